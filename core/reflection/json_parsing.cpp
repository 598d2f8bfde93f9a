#include "core/reflection/json_parsing.h"

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/strings.h"
#include "core/reflection/json_location.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace warren {
namespace {

using Json = nlohmann::json;

struct JsonSyntaxError {
    std::size_t offset;
    std::string message;
};

/// Builds the same document as the library's DOM parser, and tracks the path of the current value.
class JsonDocumentBuilder final : public nlohmann::json_sax<Json> {
public:
    Json takeDocument() { return std::move(document_); }

    PropertyPath getCurrentPath() const {
        PropertyPath path;
        for (const auto& [value, member] : containerStack_)
            path.segments.push_back(value->is_array() ? std::to_string(value->size() - 1) : member->first);
        return path;
    }

    bool null() override { return addValue(nullptr); }
    bool boolean(bool value) override { return addValue(value); }
    bool number_integer(number_integer_t value) override { return addValue(value); }
    bool number_unsigned(number_unsigned_t value) override { return addValue(value); }
    bool number_float(number_float_t value, const string_t&) override { return addValue(value); }
    bool string(string_t& value) override { return addValue(value); }
    bool binary(binary_t&) override { return false; }
    bool start_object(std::size_t) override { return enterContainer(Json::object()); }
    bool start_array(std::size_t) override { return enterContainer(Json::array()); }
    bool end_object() override { return end_array(); }
    bool end_array() override {
        containerStack_.pop_back();
        return true;
    }

    bool key(string_t& name) override {
        OpenContainer& container = containerStack_.back();
        auto& members = container.value->get_ref<Json::object_t&>();
        const auto [member, inserted] = members.try_emplace(name);
        container.member = &*member;
        if (!inserted)
            throw ValueError{getCurrentPath(), "this key is duplicated"};
        if (members.size() > limits::jsonKeys)
            throw ValueError{getCurrentPath().getParent(),
                             std::format("it has more than the limit of {} keys", limits::jsonKeys)};
        return true;
    }

    bool parse_error(std::size_t offset, const std::string&, const Json::exception& error) override {
        std::string message = error.what();
        const std::size_t separator = message.find(" - ");
        message.erase(0, separator == std::string::npos ? message.find("] ") + 2 : separator + 3);
        // Drops the "last read" excerpt, which can be a whole file of arbitrary bytes.
        throw JsonSyntaxError{offset, message.substr(0, std::min<std::size_t>(message.find("; last read"), 160))};
    }

private:
    struct OpenContainer {
        Json* value;
        Json::object_t::value_type* member = nullptr;
    };

    Json* addValue(Json value) {
        if (containerStack_.empty())
            return &(document_ = std::move(value));
        const auto [parent, member] = containerStack_.back();
        return &((parent->is_array() ? parent->emplace_back() : member->second) = std::move(value));
    }

    bool enterContainer(Json container) {
        Json* target = addValue(std::move(container));
        if (containerStack_.size() == limits::jsonDepth)
            throw ValueError{getCurrentPath().getPrefix(3),
                             std::format("it is nested more than {} deep", limits::jsonDepth)};
        containerStack_.push_back({target});
        return true;
    }

    Json document_;
    std::vector<OpenContainer> containerStack_;
};

} // namespace

bool hasTooManyJsonValues(std::string_view text) {
    const auto startsValue = [](char character) { return character == ',' || character == '[' || character == '{'; };
    return text.size() > limits::jsonValues &&
           std::cmp_greater(std::ranges::count_if(text, startsValue), limits::jsonValues);
}

Json parseJson(std::string_view text, std::string_view fileName) {
    if (hasTooManyJsonValues(text))
        throw InputError(std::format("{} contains more than the limit of {} values", fileName, limits::jsonValues));
    JsonDocumentBuilder builder;
    try {
        Json::sax_parse(text, &builder, Json::input_format_t::json, true, true);
    } catch (const JsonSyntaxError& error) {
        throw InputError(std::format("{}: this is not valid JSON: {}", formatTextLocation(text, fileName, error.offset),
                                     error.message));
    } catch (const ValueError& error) {
        throwWithLocation(error, text, fileName);
    }
    return builder.takeDocument();
}

void throwWithLocation(const ValueError& error, std::string_view text, std::string_view fileName) {
    const std::string location = findJsonLocations(text, fileName, {&error.path, 1}).front();
    throw InputError(std::format("{}: {}{}{}", location, error.path.toString(), error.path.segments.empty() ? "" : ": ",
                                 error.message));
}

} // namespace warren
