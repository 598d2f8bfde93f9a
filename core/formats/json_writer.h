#pragma once

#include "core/base/strings.h"
#include "core/formats/output_files.h"
#include "core/reflection/json_writing.h"

#include <algorithm>
#include <cstring>
#include <ranges>
#include <utility>

namespace warren {

/// Appends compact JSON to a buffer and inserts the commas. Building a document tree would take ten times as long.
/// A value is a boolean, number, string, JsonText, Properties, glm vector, or a range of these.
class JsonWriter {
public:
    /// Both round-trip. `Shortest` writes 1e+05, where `Readable` (formatNumber) writes 100000.
    enum class FloatNotation { Shortest, Readable };
    explicit JsonWriter(FloatNotation notation = FloatNotation::Shortest) : notation_(notation) {}

    /// The object starts with the members of the serialised `initialObject`.
    JsonWriter& beginObject(std::string_view initialObject) {
        addRaw(initialObject.substr(0, initialObject.size() - 1)).needsComma_ = initialObject.size() > 2;
        return *this;
    }
    JsonWriter& beginObject() { return endToken(beginToken(1), '{'); }
    JsonWriter& endObject() { return endToken(ensureCapacity(1), '}', true); }
    JsonWriter& beginArray() { return endToken(beginToken(1), '['); }
    JsonWriter& endArray() { return endToken(ensureCapacity(1), ']', true); }
    /// Puts the next item or member on a new line, after `indent` spaces.
    JsonWriter& breakLine(int indent = 0) {
        char* const start = beginToken(1 + indent);
        *start = '\n';
        return endToken(std::fill_n(start + 1, indent, ' '));
    }
    /// Adds values or members that are already serialised.
    JsonWriter& addRaw(std::string_view json) {
        return endToken(std::ranges::copy(json, beginToken(json.size())).out, true);
    }

    /// A string literal is assumed to need no escaping.
    template <class Key>
    JsonWriter& addKey(const Key& key) {
        if constexpr (std::is_array_v<Key>) {
            char* const start = beginToken(sizeof key + 2);
            std::memcpy(start + 1, key, sizeof key);
            start[0] = start[sizeof key] = '"';
            return endToken(start + sizeof key + 1, ':');
        } else {
            return endToken(addValue(key).ensureCapacity(1), ':');
        }
    }

    template <class Value>
    JsonWriter& addValue(const Value& value) {
        if constexpr (std::same_as<Value, bool>) {
            addRaw(value ? "true" : "false");
        } else if constexpr (std::is_arithmetic_v<Value>) {
            endToken(writeNumber(beginToken(maxNumberLength), value), true);
        } else if constexpr (std::convertible_to<Value, std::string_view>) {
            addRaw(toJsonString(value));
        } else if constexpr (std::same_as<Value, JsonText>) {
            addRaw(value.text);
        } else if constexpr (std::same_as<Value, Properties>) {
            addRaw(toJsonObject(value));
        } else if constexpr (std::ranges::range<Value>) {
            beginArray();
            for (const auto& item : value)
                addValue(item);
            endArray();
        } else {
            char* end = beginToken(Value::length() * (1 + maxNumberLength) + 1);
            for (int component = 0; component < Value::length(); ++component) {
                *end = component == 0 ? '[' : ',';
                end = writeNumber(end + 1, value[component] + 0); // Converts -0 to 0.
            }
            endToken(end, ']', true);
        }
        return *this;
    }

    /// The arguments of addMembers, addNonEmptyMembers and addObject alternate between keys and values.
    JsonWriter& addMembers(const auto& key, const auto& value, const auto&... rest) {
        addKey(key).addValue(value);
        if constexpr (sizeof...(rest) > 0)
            addMembers(rest...);
        return *this;
    }
    JsonWriter& addNonEmptyMembers(const auto& key, const auto& value, const auto&... rest) {
        if (!value.empty())
            addMembers(key, value);
        if constexpr (sizeof...(rest) > 0)
            addNonEmptyMembers(rest...);
        return *this;
    }
    JsonWriter& addObject(const auto&... members) { return beginObject().addMembers(members...).endObject(); }

    void reserve(std::size_t byteCount) { buffer_.reserve(byteCount); }
    std::string_view getText() const { return {buffer_.data(), size_}; }
    std::string takeText() {
        buffer_.resize(std::exchange(size_, 0));
        return std::exchange(buffer_, {});
    }
    /// Passes the buffered text to `sink`. The document continues in the emptied buffer.
    void flush(const ByteSink& sink) { sink({buffer_.data(), std::exchange(size_, 0)}); }

private:
    static constexpr std::size_t maxNumberLength = 32;

    char* writeNumber(char* start, auto number) const {
        if constexpr (std::floating_point<decltype(number)>)
            if (notation_ == FloatNotation::Readable)
                return std::ranges::copy(formatNumber(number), start).out;
        return std::to_chars(start, start + maxNumberLength, number).ptr;
    }
    char* ensureCapacity(std::size_t byteCount) {
        // Resizing for each token would take longer than writing it.
        if (constexpr std::size_t spareBytes = 256; size_ + byteCount > buffer_.size()) [[unlikely]]
            buffer_.resize(size_ + byteCount + spareBytes);
        return buffer_.data() + size_;
    }
    /// Writes a comma if one is due, and returns space for `maxLength` characters.
    char* beginToken(std::size_t maxLength) {
        char* const start = ensureCapacity(1 + maxLength);
        *start = ',';
        return start + (needsComma_ ? 1 : 0);
    }
    JsonWriter& endToken(char* end, bool endsValue = false) {
        size_ = end - buffer_.data();
        needsComma_ = endsValue;
        return *this;
    }
    JsonWriter& endToken(char* end, char lastCharacter, bool endsValue = false) {
        *end = lastCharacter;
        return endToken(end + 1, endsValue);
    }

    FloatNotation notation_;
    std::string buffer_;
    std::size_t size_ = 0;
    bool needsComma_ = false;
};

/// `members` alternates between keys and values.
JsonText formatJsonObject(const auto&... members) {
    return {JsonWriter().addObject(members...).takeText()};
}

} // namespace warren
