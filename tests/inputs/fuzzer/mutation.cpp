#include "tests/inputs/fuzzer/mutation.h"

#include <nlohmann/json.hpp>

#include <array>
#include <random>

namespace warren {
namespace {

using Json = nlohmann::json;
using RandomEngine = std::minstd_rand;

constexpr std::array boundaryValues{
    "0",     "1",    "-1",    "2",          "3",          "0.5",         "1e-300",
    "7",     "33",   "65",    "255",        "1000",       "4096",        "-4096",
    "65536", "1e6",  "1e300", "2147483647", "4294967295", "-2147483648", "1000000000",
    "null",  "true", "false", "[]",         "{}",         "\"\"",        "\"a<\\\"/..\""};

template <class Container>
const auto& pickRandom(const Container& container, RandomEngine& random) {
    return container[random() % container.size()];
}

struct JsonNode {
    Json* value;
    /// Key in the nearest enclosing object. Nodes with equal keys are interchangeable.
    std::string_view key;
};

void collectJsonNodes(Json& value, std::string_view key, int depth, std::vector<JsonNode>& nodes) {
    nodes.push_back({&value, key});
    if (depth == 0 || !value.is_structured())
        return;
    // Long tile arrays would otherwise dominate the selection.
    constexpr int maxItems = 40;
    int count = 0;
    for (auto item = value.begin(); item != value.end() && (value.is_object() || count++ < maxItems); ++item)
        collectJsonNodes(*item, value.is_object() ? item.key() : key, depth - 1, nodes);
}

void mutateJson(Json& document, Json& donor, RandomEngine& random) {
    std::vector<JsonNode> nodes;
    std::vector<JsonNode> donorNodes;
    collectJsonNodes(document, {}, 12, nodes);
    collectJsonNodes(donor, {}, 12, donorNodes);
    const JsonNode node = pickRandom(nodes, random);
    Json& value = *node.value;
    const bool ignoreKey = value.is_string() && random() % 3 == 0;
    std::erase_if(donorNodes, [&](const JsonNode& donorNode) {
        return donorNode.value->type() != value.type() || donorNode.value->empty() ||
               (!ignoreKey && donorNode.key != node.key);
    });
    const unsigned operation = random() % 3;
    const auto pickItem = [&random](Json& container) {
        return std::next(container.begin(), static_cast<int>(random() % container.size()));
    };
    if (operation == 0 && value.is_structured() && !value.empty()) {
        value.erase(pickItem(value));
    } else if (donorNodes.empty() || (value.is_number() && operation > 0) || value.is_boolean() || random() % 16 == 0) {
        value = Json::parse(pickRandom(boundaryValues, random));
    } else if (Json& donorNode = *pickRandom(donorNodes, random).value; value.is_array()) {
        value.push_back(*pickItem(donorNode));
    } else if (value.is_object()) {
        const auto member = pickItem(donorNode);
        value[member.key()] = *member;
    } else {
        value = donorNode;
    }
}

std::string_view pickRandomToken(std::string_view text, std::string_view separators, RandomEngine& random) {
    const std::size_t offset = random() % (text.size() + 1);
    const std::size_t start = text.substr(0, offset).find_last_of(separators) + 1;
    return text.substr(start, text.find_first_of(separators, offset) - start);
}

std::string mutateText(std::string_view text, std::string_view donor, RandomEngine& random) {
    const bool isLineMode = random() % 3 == 0;
    const std::string_view separators = isLineMode ? "\n" : "\n\",;\t";
    const std::string_view oldToken = pickRandomToken(text, separators, random);
    std::string newToken(isLineMode || random() % 2 == 0 ? pickRandomToken(donor, separators, random)
                                                         : pickRandom(boundaryValues, random));
    if (isLineMode)
        newToken = random() % 3 == 0 ? "" : newToken.append("\n").append(oldToken);
    return std::string(text).replace(oldToken.data() - text.data(), oldToken.size(), newToken);
}

} // namespace

std::string mutateInput(std::string_view text, std::string_view donor, unsigned seed) {
    RandomEngine random(seed);
    Json document = Json::parse(text, nullptr, false);
    Json donorDocument = Json::parse(donor, nullptr, false);
    if (document.is_discarded() || donorDocument.is_discarded())
        return mutateText(text, donor, random);
    mutateJson(document, donorDocument, random);
    return document.dump();
}

} // namespace warren
