#pragma once

#include "core/base/copy_on_write.h"
#include "core/base/limits.h"
#include "core/geometry/geometry.h"
#include "core/reflection/type_descriptor.h"

#include <optional>
#include <tuple>
#include <type_traits>

// Templates that build a TypeDescriptor from a C++ type. Only the *_descriptor files include this header.
namespace warren {

template <class T>
class RecordBuilder;

template <class T>
const TypeDescriptor& getDescriptor();

namespace reflection {

template <class T>
const T& castTo(const void* value) {
    return *static_cast<const T*>(value);
}

template <class T>
T& castTo(void* value) {
    return *static_cast<T*>(value);
}

template <class T>
TypeDescriptor makeNumericDescriptor(TypeDescriptor::Kind kind) {
    using Underlying = std::conditional_t<std::is_enum_v<T>, int, T>;
    TypeDescriptor type{kind};
    type.getNumber = [](const void* value) { return static_cast<double>(static_cast<Underlying>(castTo<T>(value))); };
    type.setNumber = [](void* value, double number) {
        castTo<T>(value) = static_cast<T>(static_cast<Underlying>(number));
    };
    return type;
}

/// For a struct that consists only of contiguous members of type `Component`.
template <class Component>
TypeDescriptor makeTupleDescriptor(std::vector<std::string_view> componentNames) {
    TypeDescriptor type{TypeDescriptor::Kind::Tuple};
    type.elementType = &getDescriptor<Component>();
    type.getItem = [](const void* value, auto index) -> const void* { return &castTo<Component>(value) + index; };
    type.editItem = [](void* value, std::size_t index) -> void* { return &castTo<Component>(value) + index; };
    type.componentNames = std::move(componentNames);
    return type;
}

/// A record needs an overload of `describeRecord(RecordBuilder<T>&)`, declared before its first use as a field.
template <class T>
TypeDescriptor makeDescriptor(const T*) {
    RecordBuilder<T> builder;
    describeRecord(builder);
    return std::move(builder.type);
}

template <class T>
    requires std::is_arithmetic_v<T>
TypeDescriptor makeDescriptor(const T*) {
    using enum TypeDescriptor::Kind;
    return makeNumericDescriptor<T>(std::is_same_v<T, bool> ? Boolean : std::is_integral_v<T> ? Integer : Number);
}

template <class Bounds>
    requires std::is_same_v<decltype(Bounds::min), decltype(Bounds::max)>
TypeDescriptor makeDescriptor(const Bounds*) {
    TypeDescriptor type = makeTupleDescriptor<decltype(Bounds::min)>({"min", "max"});
    type.isInterval = true;
    type.allowsNullMax = std::is_same_v<Bounds, CountLimit>;
    return type;
}

template <class Component>
TypeDescriptor makeDescriptor(const glm::vec<3, Component>*) {
    return makeTupleDescriptor<Component>({"x", "y", "z"});
}
inline TypeDescriptor makeDescriptor(const Int2*) {
    return makeTupleDescriptor<int>({"first", "second"});
}
inline TypeDescriptor makeDescriptor(const Real2*) {
    return makeTupleDescriptor<double>({"x", "y"});
}
inline TypeDescriptor makeDescriptor(const CurvePoint*) {
    return makeTupleDescriptor<double>({"at", "value"});
}
inline TypeDescriptor makeDescriptor(const std::string*) {
    return {TypeDescriptor::Kind::String};
}
inline TypeDescriptor makeDescriptor(const JsonText*) {
    return {TypeDescriptor::Kind::Json};
}

template <class T>
TypeDescriptor makeDescriptor(const std::optional<T>*) {
    using Optional = std::optional<T>;
    TypeDescriptor type{TypeDescriptor::Kind::Optional};
    type.elementType = &getDescriptor<T>();
    type.getCount = [](const void* value) -> std::size_t { return castTo<Optional>(value) ? 1 : 0; };
    type.resize = [](void* value, auto count) { castTo<Optional>(value) = count > 0 ? Optional(T{}) : Optional(); };
    type.getItem = [](const void* value, std::size_t) -> const void* { return &*castTo<Optional>(value); };
    type.editItem = [](void* value, std::size_t) -> void* { return &*castTo<Optional>(value); };
    return type;
}

template <class T>
TypeDescriptor makeDescriptor(const std::vector<T>*) {
    using List = std::vector<T>;
    TypeDescriptor type{TypeDescriptor::Kind::Array};
    type.elementType = &getDescriptor<T>();
    type.getCount = [](const void* value) { return castTo<List>(value).size(); };
    type.resize = [](void* value, std::size_t count) { castTo<List>(value).resize(count); };
    type.getItem = [](const void* value, std::size_t index) -> const void* { return &castTo<List>(value)[index]; };
    type.editItem = [](void* value, std::size_t index) -> void* { return &castTo<List>(value)[index]; };
    type.moveItem = [](void* value, std::size_t from, std::size_t to) {
        for (List& list = castTo<List>(value); from != to; from < to ? ++from : --from)
            std::swap(list[from], list[from < to ? from + 1 : from - 1]);
    };
    return type;
}

template <class T>
TypeDescriptor makeDescriptor(const NameMap<T>*) {
    using Map = NameMap<T>;
    TypeDescriptor type{TypeDescriptor::Kind::Map};
    type.elementType = &getDescriptor<T>();
    type.getEntries = [](const void* value) {
        std::vector<std::pair<std::string_view, const void*>> entries;
        for (const auto& [key, entry] : castTo<Map>(value))
            entries.emplace_back(key, &entry);
        return entries;
    };
    type.editEntry = [](void* value, std::string_view key) -> void* { return &castTo<Map>(value)[std::string(key)]; };
    type.eraseEntry = [](void* value, std::string_view key) { castTo<Map>(value).erase(std::string(key)); };
    type.renameEntry = [](void* value, std::string_view from, std::string_view to) {
        if (auto node = castTo<Map>(value).extract(std::string(from)))
            castTo<Map>(value).insert_or_assign(std::string(to), std::move(node.mapped()));
    };
    return type;
}

template <class T>
TypeDescriptor makeDescriptor(const PerDifficulty<T>*) {
    static_assert(sizeof(PerDifficulty<T>) == sizeof(NameMap<T>), "PerDifficulty is accessed as its only member");
    TypeDescriptor type = getDescriptor<NameMap<T>>();
    type.kind = TypeDescriptor::Kind::PerDifficulty;
    return type;
}

template <class T>
TypeDescriptor makeDescriptor(const CopyOnWrite<T>*) {
    TypeDescriptor type = getDescriptor<T>();
    type.unwrap = [](const void* value) -> const void* { return &*castTo<CopyOnWrite<T>>(value); };
    type.unwrapMutable = [](void* value) -> void* { return &castTo<CopyOnWrite<T>>(value).edit(); };
    return type;
}

template <class T>
TypeDescriptor addValueOperations(TypeDescriptor type) {
    type.isEqual = [](const void* lhs, const void* rhs) { return castTo<T>(lhs) == castTo<T>(rhs); };
    type.reset = [](void* value) { castTo<T>(value) = T{}; };
    return type;
}

} // namespace reflection

template <class T>
const TypeDescriptor& getDescriptor() {
    using namespace reflection;
    static const TypeDescriptor type = addValueOperations<T>(makeDescriptor(static_cast<const T*>(nullptr)));
    return type;
}

/// Collects a record's fields, in the order in which they are serialized and shown in the inspector.
template <class T>
class RecordBuilder {
public:
    TypeDescriptor type;

    RecordBuilder() {
        static const T defaults{};
        type.defaults = &defaults;
        if constexpr (std::is_base_of_v<Record, T>)
            type.getUnknownKeys = [](void* record) { return &reflection::castTo<T>(record).unknownKeys; };
    }

    template <class Value, class Owner>
    FieldDescriptor& operator()(std::string_view key, Value Owner::* member, std::string_view help) {
        return addField(key, help, getDescriptor<Value>(), makeAccessor(member));
    }

    /// `names` lists the serialized name of each enumerator, in order. It must be the same for all fields of an `Enum`.
    template <class Enum, class Owner, class Names = std::vector<std::string_view>>
    FieldDescriptor& operator()(std::string_view key, Enum Owner::* member, const Names& names, std::string_view help) {
        static const TypeDescriptor enumType = [&names] {
            TypeDescriptor numericType = reflection::makeNumericDescriptor<Enum>(TypeDescriptor::Kind::Enum);
            numericType.enumNames.assign(names.begin(), names.end());
            return reflection::addValueOperations<Enum>(std::move(numericType));
        }();
        return addField(key, help, enumType, makeAccessor(member));
    }

    /// Adds the required "id" field, by which other records reference this one.
    FieldDescriptor& addId(std::string_view help) {
        return (*this)("id", &T::id, help).setUsage(StringUsage::Id).setRequired();
    }

    /// Adds a probability, or another number in [0, 1].
    FieldDescriptor& addFraction(std::string_view key, auto member, std::string_view help) {
        return (*this)(key, member, help).setRange(0, 1);
    }
    FieldDescriptor& addFile(std::string_view key, auto member, std::string_view help) {
        return (*this)(key, member, help).setUsage(StringUsage::File);
    }
    FieldDescriptor& addTag(std::string_view key, auto member, std::string_view help) {
        return (*this)(key, member, help).setUsage(StringUsage::Tag);
    }
    FieldDescriptor& addWeight(std::string_view help) {
        return (*this)("weight", &T::weight, help).setRange(0, limits::weight);
    }
    void addCurve(std::string_view key, Curve T::* member, std::string_view help) {
        (*this)(key, member, help).setRange(0, 1e6).setMaxItems(100);
    }

    /// Returns a function of (values, key, member, help) that adds a field which applies only while the field `enumKey`
    /// has one of the space-separated values.
    auto bindCondition(std::string_view enumKey) {
        return [this, enumKey](std::string_view values, auto... arguments) -> FieldDescriptor& {
            return (*this)(arguments...).setCondition(enumKey, values);
        };
    }
    auto bindCondition(std::string_view enumKey, std::string_view values) {
        return std::bind_front(bindCondition(enumKey), values);
    }

private:
    template <class Value, class Owner>
    static std::function<void*(void*)> makeAccessor(Value Owner::* member) {
        return [member](void* record) -> void* {
            if constexpr (std::is_base_of_v<Owner, T>)
                return &(reflection::castTo<T>(record).*member);
            else
                return &(std::get<Owner&>(reflection::castTo<T>(record).tieSettings()).*member);
        };
    }

    FieldDescriptor& addField(std::string_view key, std::string_view help, const TypeDescriptor& fieldType,
                              std::function<void*(void*)> accessor) {
        return type.fields.emplace_back(FieldDescriptor{key, help, &fieldType, std::move(accessor)});
    }
};

} // namespace warren
