#include "core/reflection/json_writing.h"

#include "core/base/strings.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace warren {
namespace {

using Kind = TypeDescriptor::Kind;

bool needsMultipleLines(const TypeDescriptor& type, const void* value) {
    if (type.kind != Kind::Record)
        return type.isRecordArray() && type.getCount(value) > 0;
    return type.formatVersion || std::ranges::any_of(type.fields, [&](const FieldDescriptor& field) {
               return needsMultipleLines(*field.type, field.getValue(type.getRecord(value)));
           });
}

class JsonValueWriter {
public:
    std::string out;
    DefaultsPolicy defaultsPolicy = DefaultsPolicy::Omit;

    void write(const TypeDescriptor& type, const void* value) {
        using enum TypeDescriptor::Kind;
        switch (type.kind) {
        case Boolean:
            out += type.getNumber(value) != 0 ? "true" : "false";
            return;
        case Integer:
        case Number:
            return writeNumber(type.getNumber(value));
        case Enum:
            out += toJsonString(type.enumNames[static_cast<std::size_t>(type.getNumber(value))]);
            return;
        case String:
            out += toJsonString(*static_cast<const std::string*>(value));
            return;
        case Json:
            out += static_cast<const JsonText*>(value)->text;
            return;
        case Optional:
            if (type.getCount(value) > 0)
                return write(*type.elementType, type.getItem(value, 0));
            out += "null";
            return;
        case Tuple:
        case Array:
            return writeItems(type, value);
        case Map:
        case PerDifficulty:
            return writeEntries(type, value);
        case Record:
            return writeRecord(type, value);
        }
    }

private:
    struct Container {
        bool multiline;
        bool isEmpty = true;
    };

    void writeNumber(double number) {
        const bool isSmallInteger = number == std::trunc(number) && std::abs(number) < 1e9;
        out += isSmallInteger ? std::to_string(static_cast<int>(number)) : formatNumber(number);
    }

    Container openContainer(char bracket, bool multiline) {
        out += bracket;
        depth_ += multiline ? 1 : 0;
        return {multiline};
    }

    void writeNewline() { out.append("\n").append(2 * depth_, ' '); }

    void beginItem(Container& container) {
        if (!std::exchange(container.isEmpty, false))
            out += container.multiline ? "," : ", ";
        if (container.multiline)
            writeNewline();
    }

    void beginMember(Container& container, std::string_view key) {
        beginItem(container);
        out.append(toJsonString(key)).append(": ");
    }

    void closeContainer(Container container, char bracket) {
        if (container.multiline) {
            --depth_;
            writeNewline();
        }
        out += bracket;
    }

    void writeItems(const TypeDescriptor& type, const void* value) {
        const std::size_t count = type.kind == Kind::Tuple ? type.componentNames.size() : type.getCount(value);
        Container container = openContainer('[', needsMultipleLines(type, value));
        for (std::size_t index = 0; index < count; ++index) {
            beginItem(container);
            if (type.allowsNullMax && type.elementType->getNumber(type.getItem(value, index)) == unlimited)
                out += "null";
            else
                write(*type.elementType, type.getItem(value, index));
        }
        closeContainer(container, ']');
    }

    void writeEntries(const TypeDescriptor& type, const void* value) {
        const auto entries = type.getEntries(value);
        if (type.kind == Kind::PerDifficulty && entries.size() == 1 && entries[0].first == defaultDifficultyKey)
            return write(*type.elementType, entries[0].second);
        Container container = openContainer('{', false);
        for (const auto& [key, entry] : entries) {
            beginMember(container, key);
            write(*type.elementType, entry);
        }
        closeContainer(container, '}');
    }

    void writeRecord(const TypeDescriptor& type, const void* value) {
        const void* record = type.getRecord(value);
        Container container = openContainer('{', needsMultipleLines(type, value));
        for (const FieldDescriptor& field : type.fields) {
            const bool writesDefault = field.alwaysSerialized || defaultsPolicy == DefaultsPolicy::Include;
            if ((writesDefault && type.isConditionMet(field, record)) ||
                (!field.type->isEqual(field.getValue(record), field.getValue(type.defaults)) &&
                 type.isSelectedForKey(field, record))) {
                beginMember(container, field.key);
                if (field.type->usesNestedUnknownKeys())
                    nestedKeys_ = {type.getUnknownKeys(const_cast<void*>(record)), field.key};
                write(*field.type, field.getValue(record));
            }
        }
        if (type.getUnknownKeys)
            writeUnknownKeys(container, *type.getUnknownKeys(const_cast<void*>(record)), {});
        else if (nestedKeys_.keys && !nestedKeys_.keys->empty())
            writeUnknownKeys(container, *nestedKeys_.keys, makeNestedKey(nestedKeys_.listKey, nestedKeys_.index++, {}));
        closeContainer(container, '}');
    }

    void writeUnknownKeys(Container& container, const Properties& keys, const std::string& prefix) {
        for (auto entry = keys.lower_bound(prefix); entry != keys.end() && entry->first.starts_with(prefix); ++entry) {
            if (!prefix.empty() || !entry->first.starts_with(nestedKeyPrefix)) {
                beginMember(container, std::string_view(entry->first).substr(prefix.size()));
                out += entry->second.text;
            }
        }
    }

    /// Source of the unknown keys of the next record that cannot store its own.
    struct {
        const Properties* keys = nullptr;
        std::string_view listKey;
        std::size_t index = 0;
    } nestedKeys_;
    std::size_t depth_ = 0;
};

} // namespace

std::string toJsonString(std::string_view text) {
    // Fast path: nearly all strings need no escaping, and nlohmann::json is 20 times slower for them.
    const auto needsNoEscape = [](unsigned char character) {
        return character >= ' ' && character <= '~' && character != '"' && character != '\\';
    };
    if (std::ranges::all_of(text, needsNoEscape))
        return std::string(1, '"').append(text) + '"';
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string toJsonObject(const Properties& properties) {
    std::string result = "{";
    for (const auto& [key, json] : properties)
        result += std::format("{}{}:{}", result.size() > 1 ? "," : "", toJsonString(key), json.text);
    return result + "}";
}

std::string writeJsonValue(const TypeDescriptor& type, const void* value, DefaultsPolicy defaultsPolicy) {
    JsonValueWriter writer;
    writer.defaultsPolicy = defaultsPolicy;
    writer.write(type, value);
    return std::move(writer.out);
}

} // namespace warren
