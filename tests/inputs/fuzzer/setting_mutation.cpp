#include "core/base/strings.h"
#include "core/model/project_file.h"
#include "core/model/property_editing.h"
#include "core/reflection/json_writing.h"
#include "core/reflection/traversal.h"
#include "tests/inputs/fuzzer/mutation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

namespace warren {
namespace {

/// Generates valid JSON for a field, biased towards the bounds of its range.
class RandomValueGenerator {
public:
    RandomValueGenerator(const Project& project, unsigned seed) : project_(project), random_(seed) {
        traverseProject(project, [this](const TraversalNode& node) {
            if (node.type.kind == TypeDescriptor::Kind::String)
                strings_.push_back(node.getString());
            else if (node.type.kind == TypeDescriptor::Kind::Record)
                records_.emplace_back(node.getPath(), &node.type);
        });
    }

    std::pair<PropertyPath, std::string> makeRandomChange() {
        // Favour recipes: they are a small fraction of the records, but most of the code depends on them.
        if (nextIndex(2) == 0 && !project_.recipes.empty())
            std::erase_if(records_,
                          [](const auto& record) { return !record.first.startsWith(PropertyPath{} / "recipes"); });
        const auto& [path, descriptor] = records_[nextIndex(records_.size())];
        const FieldDescriptor& field = descriptor->fields[nextIndex(descriptor->fields.size())];
        return {path / field.key, makeValue(*field.type, field)};
    }

private:
    std::size_t nextIndex(std::size_t count) { return random_() % count; }

    double makeNumber(const TypeDescriptor& descriptor, const FieldDescriptor& field) {
        const double smallValue = static_cast<double>(nextIndex(12)) - 2;
        const std::array choices{field.minimum, field.maximum,  field.maximum / 2, smallValue,
                                 smallValue,    smallValue / 8, smallValue * 9,    1.0};
        const double value = std::clamp(choices[nextIndex(choices.size())], field.minimum, field.maximum);
        return descriptor.kind == TypeDescriptor::Kind::Integer ? std::floor(value) : value;
    }

    std::string makeString(const FieldDescriptor& field) {
        const std::vector<std::string> ids =
            field.referencedList.empty() ? strings_ : getIds(project_, field.referencedList);
        return toJsonString(field.usage == StringUsage::Colour              ? "#204060"
                            : field.usage == StringUsage::Id || ids.empty() ? std::format("n{}", nextIndex(50))
                                                                            : ids[nextIndex(ids.size())]);
    }

    std::string makeValue(const TypeDescriptor& descriptor, const FieldDescriptor& field) {
        std::string items;
        const auto appendItem = [&items](const std::string& item) { items += (items.empty() ? "" : ",") + item; };
        switch (descriptor.kind) {
            using enum TypeDescriptor::Kind;
        case Boolean:
            return nextIndex(2) == 0 ? "true" : "false";
        case Integer:
        case Number:
            return std::format("{}", formatNumber(makeNumber(descriptor, field)));
        case Enum:
            return toJsonString(descriptor.enumNames[nextIndex(descriptor.enumNames.size())]);
        case String:
        case Json:
            return makeString(field);
        case Optional:
        case PerDifficulty:
            return makeValue(*descriptor.elementType, field);
        case Map:
            return "{" + makeString(field) + ":" + makeValue(*descriptor.elementType, field) + "}";
        case Tuple:
        case Array:
            for (std::size_t remaining = descriptor.kind == Tuple ? descriptor.componentNames.size() : nextIndex(4);
                 remaining > 0; --remaining)
                appendItem(makeValue(*descriptor.elementType, field));
            return "[" + items + "]";
        case Record:
            for (const FieldDescriptor& childField : descriptor.fields)
                if (childField.required ||
                    (descriptor.findField(childField.key) == &childField && nextIndex(descriptor.fields.size()) < 2))
                    appendItem(toJsonString(childField.key) + ":" + makeValue(*childField.type, childField));
            return "{" + items + "}";
        }
        return items;
    }

    const Project& project_;
    std::minstd_rand random_;
    std::vector<std::string> strings_;
    std::vector<std::pair<PropertyPath, const TypeDescriptor*>> records_;
};

} // namespace

std::string mutateProjectSetting(std::string_view text, unsigned seed) {
    try {
        Project project = readProject(text);
        const auto [path, json] = RandomValueGenerator(project, seed).makeRandomChange();
        setValue(project, path, json);
        return writeProject(project);
    } catch (const InputError&) {
        return {};
    }
}

} // namespace warren
