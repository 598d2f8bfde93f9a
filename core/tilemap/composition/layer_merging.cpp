#include "core/base/strings.h"
#include "core/tilemap/composition/tile_level.h"

#include <algorithm>
#include <ranges>

namespace warren {
namespace {

std::string makeMergeKey(const MapLayer& layer, const std::string& name, bool isSingleMap) {
    std::string key =
        std::format("{} {} {}", static_cast<int>(layer.kind), layer.isGenerated, layer.intGridDefinition != nullptr);
    if (isSingleMap)
        key += std::format(" {} {} {} {}", formatNumber(layer.offset.x), formatNumber(layer.offset.y),
                           formatNumber(layer.opacity), layer.visible);
    return key + ' ' + name;
}

void mergePartLayers(std::vector<MergedLayer>& merged, const std::vector<MapLayer>& layers, int partIndex,
                     const std::string& prefix, bool isSingleMap) {
    std::vector<std::string> keys;
    std::map<std::string, int> duplicateCounts;
    for (const MapLayer& layer : layers) {
        const std::string key = makeMergeKey(layer, prefix + layer.name, isSingleMap);
        keys.push_back(std::to_string(duplicateCounts[key]++) + key);
    }
    // A new layer is inserted directly above its predecessor in its own part.
    auto insertPosition = std::ranges::find_first_of(merged, keys, {}, &MergedLayer::mergeKey);
    for (std::size_t index = 0; index < layers.size(); ++index) {
        auto found = std::ranges::find(merged, keys[index], &MergedLayer::mergeKey);
        if (found == merged.end())
            found = merged.insert(insertPosition, {.name = prefix + layers[index].name, .mergeKey = keys[index]});
        found->sources.emplace_back(partIndex, &layers[index]);
        mergePartLayers(found->layers, layers[index].layers, partIndex, "", isSingleMap);
        insertPosition = found + 1;
    }
}

} // namespace

std::span<const MapObject> TileLevelPart::getObjects(const MapLayer& layer) const {
    const auto found = objects.find(&layer);
    return found == objects.end() ? std::span<const MapObject>() : found->second;
}

std::pair<Int2, Int2> TileLevel::getBounds() const {
    TileRect bounds = TileRect::fromSize(parts.front().position, Int2{0});
    for (const TileLevelPart& part : parts)
        bounds.expand(TileRect::fromSize(part.position, part.map->size));
    return {bounds.min, bounds.max};
}

std::vector<MergedLayer> mergeLayers(const TileLevel& level, bool isSingleMap) {
    std::vector order(std::from_range, std::views::iota(0, static_cast<int>(level.parts.size())));
    std::ranges::stable_sort(order, {}, [&level](int partIndex) { return level.parts[partIndex].floor; });
    std::vector<MergedLayer> merged;
    // Separate floors share no layer, so each is merged independently.
    const bool splitByFloor = isSingleMap && level.hasFloors;
    for (auto next = order.begin(); next != order.end();) {
        const int floor = level.parts[*next].floor;
        std::vector<MergedLayer> floorLayers;
        for (; next != order.end() && (!splitByFloor || level.parts[*next].floor == floor); ++next)
            mergePartLayers(floorLayers, level.parts[*next].map->layers, *next,
                            splitByFloor ? std::format("Floor {} ", floor) : "", isSingleMap);
        std::ranges::move(floorLayers, std::back_inserter(merged));
    }
    std::erase_if(merged, [&level](const MergedLayer& layer) {
        return layer.getPrototype().isGenerated && std::ranges::all_of(layer.sources, [&level](const auto& source) {
                   return level.parts[source.first].getObjects(*source.second).empty();
               });
    });
    return merged;
}

} // namespace warren
