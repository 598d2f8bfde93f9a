#include "core/reflection/json_location.h"

#include "core/base/limits.h"

#include <nlohmann/json.hpp>

#include <format>
#include <map>

namespace warren {
namespace {

class LineOffsetTable {
public:
    explicit LineOffsetTable(std::string_view text) {
        for (auto newline = text.find('\n'); newline != text.npos; newline = text.find('\n', newline + 1))
            lineStarts_.push_back(newline + 1);
    }

    std::string formatLocation(std::string_view fileName, std::size_t endOffset) const {
        const std::size_t offset = std::max<std::size_t>(endOffset, 1) - 1;
        const auto nextLine = std::ranges::upper_bound(lineStarts_, offset);
        return std::format("{}:{}:{}", fileName, nextLine - lineStarts_.begin(), offset - nextLine[-1] + 1);
    }

private:
    std::vector<std::size_t> lineStarts_{0};
};

/// Exposes the parser's read position, which nlohmann::json does not report.
struct OffsetTrackingIterator {
    // NOLINTBEGIN(readability-identifier-naming)
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;
    // NOLINTEND(readability-identifier-naming)

    const char** cursor;

    char operator*() const { return **cursor; }
    OffsetTrackingIterator& operator++() {
        ++*cursor;
        return *this;
    }
    bool operator==(const OffsetTrackingIterator& other) const { return *cursor == *other.cursor; }
};

/// SAX handler that matches the input against a trie of paths, builds no document, and stops when all are found.
class JsonPathLocator final : public nlohmann::json_sax<nlohmann::json> {
public:
    JsonPathLocator(std::string_view text, std::span<const PropertyPath> paths) : begin_(text.data()), cursor_(begin_) {
        for (const PropertyPath& path : paths) {
            std::size_t node = 0;
            for (const std::string& segment : path.segments) {
                node = nodes_[node].children.try_emplace(segment, nodes_.size()).first->second;
                nodes_.resize(std::max(nodes_.size(), node + 1));
            }
        }
        const char* end = begin_ + text.size();
        nlohmann::json::sax_parse(OffsetTrackingIterator{&cursor_}, OffsetTrackingIterator{&end}, this,
                                  nlohmann::json::input_format_t::json, true, true);
    }

    std::size_t getEndOffset(const PropertyPath& path) const {
        const Node* node = nodes_.data();
        std::size_t endOffset = node->endOffset;
        for (const std::string& segment : path.segments) {
            node = &nodes_[node->children.at(segment)];
            endOffset = std::max(endOffset, node->endOffset);
        }
        return endOffset;
    }

    bool null() override { return recordValue(); }
    bool boolean(bool) override { return recordValue(); }
    bool number_integer(number_integer_t) override { return recordValue(); }
    bool number_unsigned(number_unsigned_t) override { return recordValue(); }
    bool number_float(number_float_t, const string_t&) override { return recordValue(); }
    bool string(string_t&) override { return recordValue(); }
    bool binary(binary_t&) override { return false; }
    bool start_object(std::size_t) override { return enterContainer(false); }
    bool start_array(std::size_t) override { return enterContainer(true); }
    bool end_object() override { return end_array(); }
    bool end_array() override {
        containerStack_.pop_back();
        return true;
    }
    bool key(string_t& name) override {
        current_ = findChild(containerStack_.back().node, name);
        return true;
    }
    bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception&) override { return false; }

private:
    struct Node {
        std::map<std::string, std::size_t> children;
        std::size_t endOffset = 0;
    };
    struct OpenContainer {
        Node* node;
        bool isArray;
        std::size_t itemCount = 0;
    };

    Node* findChild(const Node* parent, const std::string& segment) {
        if (!parent)
            return nullptr;
        const auto child = parent->children.find(segment);
        return child == parent->children.end() ? nullptr : &nodes_[child->second];
    }

    bool recordValue() {
        if (containerStack_.empty())
            current_ = nodes_.data();
        else if (OpenContainer& container = containerStack_.back(); container.isArray)
            current_ = container.node ? findChild(container.node, std::to_string(container.itemCount++)) : nullptr;
        if (current_) {
            locatedCount_ += current_->endOffset == 0 ? 1 : 0;
            current_->endOffset = static_cast<std::size_t>(cursor_ - begin_);
        }
        return locatedCount_ < nodes_.size();
    }

    bool enterContainer(bool isArray) {
        const bool shouldContinue = recordValue();
        containerStack_.push_back({current_, isArray});
        return shouldContinue && containerStack_.size() <= limits::jsonDepth;
    }

    const char* begin_;
    const char* cursor_;
    std::vector<Node> nodes_{1};
    std::vector<OpenContainer> containerStack_;
    Node* current_ = nullptr;
    std::size_t locatedCount_ = 0;
};

} // namespace

std::string formatTextLocation(std::string_view text, std::string_view fileName, std::size_t endOffset) {
    return LineOffsetTable(text).formatLocation(fileName, endOffset);
}

std::vector<std::string> findJsonLocations(std::string_view text, std::string_view fileName,
                                           std::span<const PropertyPath> paths) {
    // Locating requires a second parse, and files above this size are not edited by hand.
    constexpr std::size_t maxSearchBytes = 16 << 20;
    if (text.size() > maxSearchBytes)
        return {paths.size(), std::string(fileName)};
    const JsonPathLocator locator(text, paths);
    const LineOffsetTable lines(text);
    std::vector<std::string> locations;
    for (const PropertyPath& path : paths)
        locations.push_back(lines.formatLocation(fileName, locator.getEndOffset(path)));
    return locations;
}

} // namespace warren
