#pragma once

#include "core/base/value_types.h"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

// Each field is described once. Reading, writing, validation, renaming, the inspector, the JSON Schema and the
// reference page all use these descriptors.
namespace warren {

struct TypeDescriptor;

/// Meaning of a string field, which selects its validation and its editor widget.
enum class StringUsage { Plain, Id, Tag, Colour, File };

/// One key of a record. Its range, unit and reference apply to every number or string inside its value.
struct FieldDescriptor {
    std::string_view key;
    std::string_view help;
    const TypeDescriptor* type = nullptr;
    std::function<void*(void*)> accessor;

    std::string_view unit;
    double minimum = -1e6;
    double maximum = 1e6;
    /// Applies to arrays and maps.
    std::size_t maxItems = 100'000;
    StringUsage usage = StringUsage::Plain;
    /// Key of the top-level list whose ids the field's strings or map keys reference.
    std::string_view referencedList;
    /// Whether an id missing from `referencedList`, such as a built-in name, is valid.
    bool allowsUnknownId = false;
    /// The key must be present in a file.
    bool required = false;
    /// Serialized even when it has its default value.
    bool alwaysSerialized = false;
    /// Edited in a workspace or maintained by Warren.
    bool hiddenInInspector = false;
    /// If set, the field applies only while the enum field `conditionKey` applies and is one of `conditionValues`.
    std::string_view conditionKey;
    std::string_view conditionValues;

    const void* getValue(const void* record) const { return accessor(const_cast<void*>(record)); }

    FieldDescriptor& setRange(double min, double max) { return minimum = min, maximum = max, *this; }
    FieldDescriptor& setRange(double min, double max, std::string_view name) {
        return setUnit(name).setRange(min, max);
    }
    FieldDescriptor& setUnit(std::string_view name) { return unit = name, *this; }
    FieldDescriptor& setMaxItems(std::size_t count) { return maxItems = count, *this; }
    FieldDescriptor& setUsage(StringUsage newUsage) { return usage = newUsage, *this; }
    FieldDescriptor& setReference(std::string_view listKey) { return referencedList = listKey, *this; }
    FieldDescriptor& setUncheckedReference(std::string_view listKey) {
        return allowsUnknownId = true, setReference(listKey);
    }
    FieldDescriptor& setRequired() { return required = alwaysSerialized = true, *this; }
    FieldDescriptor& alwaysSerialize() { return alwaysSerialized = true, *this; }
    FieldDescriptor& hideInInspector() { return hiddenInInspector = true, *this; }
    FieldDescriptor& setCondition(std::string_view enumKey, std::string_view values) {
        return conditionKey = enumKey, conditionValues = values, *this;
    }
};

/// Type-erased description of a C++ type: its representation in a project file, and accessors for its values.
struct TypeDescriptor {
    enum class Kind {
        Boolean,
        Integer,
        Number,
        Enum,
        String,
        Json,
        Optional,
        Tuple,
        Array,
        Map,
        PerDifficulty,
        Record
    };
    Kind kind = Kind::Record;
    /// Non-zero for the root record of a file: the highest "format" that can be read.
    int formatVersion = 0;
    bool (*isEqual)(const void*, const void*) = nullptr;
    void (*reset)(void*) = nullptr;

    // Boolean, Integer, Number and Enum. A String value is a std::string, and a Json value is a JsonText.
    double (*getNumber)(const void*) = nullptr;
    void (*setNumber)(void*, double) = nullptr;
    std::vector<std::string_view> enumNames;

    // Optional (zero or one item), Tuple and Array.
    const TypeDescriptor* elementType = nullptr;
    std::size_t (*getCount)(const void*) = nullptr;
    void (*resize)(void*, std::size_t) = nullptr;
    const void* (*getItem)(const void*, std::size_t) = nullptr;
    void* (*editItem)(void*, std::size_t) = nullptr;
    /// Moves the item at the first index to the second.
    void (*moveItem)(void*, std::size_t, std::size_t) = nullptr;
    /// For a Tuple, such as "x", "y", "z".
    std::vector<std::string_view> componentNames;
    /// Whether a Tuple is [min, max], and whether its max may be null.
    bool isInterval = false;
    bool allowsNullMax = false;

    // Map and PerDifficulty, whose values are of `elementType`.
    std::vector<std::pair<std::string_view, const void*>> (*getEntries)(const void*) = nullptr;
    void* (*editEntry)(void*, std::string_view) = nullptr;
    void (*renameEntry)(void*, std::string_view, std::string_view) = nullptr;
    void (*eraseEntry)(void*, std::string_view) = nullptr;

    // Record. `name` is its display name, such as "socket".
    std::string_view name;
    std::vector<FieldDescriptor> fields;
    const void* defaults = nullptr;
    /// Null for the few record types that cannot store unknown keys.
    Properties* (*getUnknownKeys)(void*) = nullptr;
    /// Sets defaults that depend on other fields. Called after the record is read or modified.
    void (*finalize)(void*) = nullptr;
    /// Set if the value is a CopyOnWrite<T>. Both return the wrapped record.
    const void* (*unwrap)(const void*) = nullptr;
    void* (*unwrapMutable)(void*) = nullptr;

    const void* getRecord(const void* value) const { return unwrap ? unwrap(value) : value; }
    void* editRecord(void* value) const { return unwrapMutable ? unwrapMutable(value) : value; }
    /// If several conditional fields share `key`, returns the one that applies to `record`, or else the first.
    const FieldDescriptor* findField(std::string_view key, const void* record = nullptr) const;
    /// Whether findField resolves the key of `field` to `field` for `record`.
    bool isSelectedForKey(const FieldDescriptor& field, const void* record) const {
        return field.conditionKey.empty() || findField(field.key, record) == &field;
    }
    bool isConditionMet(const FieldDescriptor& field, const void* record) const;
    bool isRecordArray() const { return kind == Kind::Array && elementType->kind == Kind::Record; }
    /// Box is too small and too performance-critical to store unknown keys, so its room stores them as nested keys.
    bool usesNestedUnknownKeys() const { return isRecordArray() && !elementType->getUnknownKeys; }
};

inline constexpr char nestedKeyPrefix = '\x1F';
/// Returns the name under which a record stores the unknown `key` of item `index` of its list `listKey`.
std::string makeNestedKey(std::string_view listKey, std::size_t index, std::string_view key);

} // namespace warren
