#include "core/reflection/type_descriptor.h"

#include <format>
#include <ranges>

namespace warren {

const FieldDescriptor* TypeDescriptor::findField(std::string_view key, const void* record) const {
    const FieldDescriptor* firstMatch = nullptr;
    for (const FieldDescriptor& field : fields) {
        if (field.key != key)
            continue;
        if (!record || isConditionMet(field, record))
            return &field;
        firstMatch = firstMatch ? firstMatch : &field;
    }
    return firstMatch;
}

bool TypeDescriptor::isConditionMet(const FieldDescriptor& field, const void* record) const {
    if (field.conditionKey.empty())
        return true;
    const FieldDescriptor& enumField = *findField(field.conditionKey);
    const auto enumIndex = static_cast<std::size_t>(enumField.type->getNumber(enumField.getValue(record)));
    for (const auto value : std::views::split(field.conditionValues, ' '))
        if (std::string_view(value) == enumField.type->enumNames[enumIndex])
            return isConditionMet(enumField, record);
    return false;
}

std::string makeNestedKey(std::string_view listKey, std::size_t index, std::string_view key) {
    return std::format("{}{}/{}/{}", nestedKeyPrefix, listKey, index, key);
}

} // namespace warren
