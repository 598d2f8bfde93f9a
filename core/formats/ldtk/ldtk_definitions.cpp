#include "core/formats/ldtk/ldtk_definitions.h"

#include "core/base/strings.h"
#include "core/tilemap/map_canvas.h"

namespace warren {
namespace {

using namespace map_json;

constexpr int maxPatternSize = 15;
constexpr int maxGridValues = 999;
constexpr int maxSwatchImageWidth = 16'384;

TilesetRef parseLdtkTileset(const Json& json, MapReadContext& context) {
    auto tileset = std::make_shared<Tileset>();
    tileset->name = getString(json, "identifier");
    tileset->uid = getInt(json, "uid");
    tileset->tileSize = Int2{getInt(json, "tileGridSize", 16, 1, limits::tileSizeInPixels)};
    tileset->margin = getInt(json, "padding", 0, 0, limits::tileSizeInPixels);
    tileset->spacing = getInt(json, "spacing", 0, 0, limits::tileSizeInPixels);
    tileset->imageSize = {getInt(json, "pxWid", 0, 0, 1 << 15), getInt(json, "pxHei", 0, 0, 1 << 15)};
    // Unlike Tiled, LDtk counts a partial last column.
    const int pitch = tileset->tileSize.x + tileset->spacing;
    const Int2 gridSize = glm::max((tileset->imageSize - 2 * tileset->margin + pitch - 1) / pitch, 1);
    tileset->columnCount = gridSize.x;
    tileset->tileCount = gridSize.x * gridSize.y;
    tileset->opaqueMask = getString(getMember(json, "cachedPixelData"), "opaqueTiles");
    const std::string imagePath = getString(json, "relPath");
    if (!imagePath.empty())
        tileset->image = context.loadImage(imagePath);
    tileset->deduplicationKey =
        std::format("{} {} {} {}", imagePath, tileset->tileSize.x, tileset->margin, tileset->spacing);
    return tileset;
}

std::shared_ptr<const IntGridDefinition> parseLegend(const Json& layer) {
    const Json::array_t& values = getArray(layer, "intGridValues");
    const int cellSize = getInt(layer, "gridSize", 16, 1, limits::tileSizeInPixels);
    const int count = std::max<int>(std::ssize(values), 1);
    if (count > maxGridValues || count * cellSize > maxSwatchImageWidth)
        throw MapFormatError{std::format("the layer {} has too many IntGrid values", getString(layer, "identifier"))};
    auto legend = std::make_shared<IntGridDefinition>();
    MapCanvas canvas({count * cellSize, cellSize});
    for (int index = 0; index < std::ssize(values); ++index) {
        const Json& value = values[index];
        legend->values[getInt(value, "value", index + 1, 1)] = {
            getString(value, "identifier"), getInt(value, "groupUid"), index, getString(value, "color")};
        canvas.fillRect({index * cellSize, 0}, Real2(cellSize), getString(value, "color"));
    }
    const auto swatches =
        makeTileset(getString(layer, "identifier") + " values", std::move(canvas.image), Int2{cellSize});
    for (const auto& [value, valueInfo] : legend->values)
        swatches->entries[valueInfo.swatch].className = valueInfo.name.empty() ? std::to_string(value) : valueInfo.name;
    legend->swatches = swatches;
    return legend;
}

AutoRule parseAutoRule(const Json& json) {
    AutoRule rule{getInt(json, "uid", 0, 0)};
    const int size = getInt(json, "size", 1, 1, maxPatternSize);
    const Json::array_t& pattern = getArray(json, "pattern");
    if (std::ssize(pattern) != size * size)
        throw MapFormatError{std::format("the pattern of rule {} is not {} by {}", rule.uid, size, size)};
    for (int index = 0; index < size * size; ++index)
        if (const auto value = static_cast<int>(toDouble(pattern[index], "pattern", -1e9, 1e9)); value != 0)
            rule.pattern.push_back({Int2(index % size, index / size) - size / 2, value});
    for (const Json& choice : getRuleTileChoices(json)) {
        std::vector<int>& ids = rule.tileChoices.emplace_back();
        for (const Json& id : choice)
            if (!id.is_null())
                ids.push_back(static_cast<int>(toDouble(id, "tileRectsIds", 0, limits::mapTiles)));
    }

    const auto getInt2 = [&json](const char* x, const char* y, int defaultValue, int min) {
        return Int2(getInt(json, x, defaultValue, min, 1 << 20), getInt(json, y, defaultValue, min, 1 << 20));
    };
    constexpr int minOffset = -(1 << 20);
    rule.chance = getDouble(json, "chance", 1);
    rule.alpha = getDouble(json, "alpha", 1, 0, 1);
    rule.breakOnMatch = getBool(json, "breakOnMatch");
    if (getBool(json, "perlinActive"))
        rule.noiseScale = std::clamp(getDouble(json, "perlinScale", 0.2), 0.01, 1.0);
    rule.allowedFlips = (getBool(json, "flipX") ? FlipX : 0) | (getBool(json, "flipY") ? FlipY : 0);
    if (!getMember(json, "outOfBoundsValue").is_null())
        rule.outOfBoundsValue = getInt(json, "outOfBoundsValue");
    rule.modulo = glm::max(getInt2("xModulo", "yModulo", 1, 0), 1);
    rule.moduloOffset = getInt2("xOffset", "yOffset", 0, minOffset);
    const std::string checker = getString(json, "checker");
    rule.checkerMode = checker == "Horizontal" ? AutoRule::CheckerMode::Horizontal
                       : checker == "Vertical" ? AutoRule::CheckerMode::Vertical
                                               : AutoRule::CheckerMode::None;
    rule.pivot = {getDouble(json, "pivotX", 0, 0, 1), getDouble(json, "pivotY", 0, 0, 1)};
    rule.tileOffset = getInt2("tileXOffset", "tileYOffset", 0, minOffset);
    rule.minRandomOffset = getInt2("tileRandomXMin", "tileRandomYMin", 0, minOffset);
    rule.maxRandomOffset = getInt2("tileRandomXMax", "tileRandomYMax", 0, minOffset);
    return rule;
}

bool matchesBiome(const Json& group, const Json& layer, const Json& level) {
    const Json::array_t& required = getArray(group, "requiredBiomeValues");
    if (required.empty() || getMember(layer, "biomeFieldUid").is_null())
        return true;
    std::ptrdiff_t matchCount = 0;
    for (const Json& field : getArray(level, "fieldInstances"))
        if (getMember(field, "defUid") == layer["biomeFieldUid"])
            matchCount = std::ranges::count_if(required, [&biomes = getMember(field, "__value")](const Json& biome) {
                return std::find(biomes.begin(), biomes.end(), biome) != biomes.end();
            });
    return getInt(group, "biomeRequirementMode") == 0 ? matchCount > 0 : matchCount == std::ssize(required);
}

} // namespace

LdtkDefinitions::LdtkDefinitions(const Json& defs, MapReadContext& context) {
    ResourceBudget(limits::mapLayers, "layers").consume(std::ssize(getArray(defs, "layers")));
    for (const Json& json : getArray(defs, "tilesets"))
        tilesets.push_back(parseLdtkTileset(json, context));
    for (const Json& json : getArray(defs, "layers")) {
        Layer& layer = layers_[getInt(json, "uid")] = {&json};
        if (getString(json, "__type") == "IntGrid")
            layer.intGridDefinition = parseLegend(json);
        for (const Json& group : getArray(json, "autoRuleGroups")) {
            auto& rules = layer.ruleGroups.emplace_back();
            for (const Json& entry : getArray(group, "rules"))
                if (AutoRule rule = parseAutoRule(entry); getBool(entry, "active", true) && !rule.tileChoices.empty())
                    rules.push_back(std::make_shared<AutoRule>(std::move(rule)));
        }
    }
}

const Tileset* LdtkDefinitions::findTileset(int uid) const {
    const auto found = std::ranges::find(tilesets, uid, &Tileset::uid);
    return found == tilesets.end() ? nullptr : found->get();
}

const LdtkDefinitions::Layer& LdtkDefinitions::getLayer(int uid) const {
    const auto found = layers_.find(uid);
    if (found == layers_.end())
        throw MapFormatError{std::format("it uses layer {}, which the project does not define", uid)};
    return found->second;
}

std::shared_ptr<const AutoRules> LdtkDefinitions::getRules(const Json& instance, const Json& level) const {
    const int uid = getInt(instance, "layerDefUid");
    const Layer& definition = getLayer(uid);
    const Tileset* tileset = findTileset(getInt(instance, "__tilesetDefUid", -1));
    if (definition.ruleGroups.empty() || !tileset)
        return nullptr;
    const Json& json = *definition.json;
    auto rules = std::make_shared<AutoRules>();
    rules->tileset = tileset;
    rules->tilePivot = {getDouble(json, "tilePivotX", 0, 0, 1), getDouble(json, "tilePivotY", 0, 0, 1)};
    rules->sourceLayerUid = definition.intGridDefinition ? uid : getInt(json, "autoSourceLayerDefUid", -1);
    rules->blockerLayerUid = getInt(json, "autoTilesKilledByOtherLayerUid", -1);
    const Json::array_t& optionalRules = getArray(instance, "optionalRules");
    for (std::size_t index = 0; index < definition.ruleGroups.size(); ++index) {
        const Json& group = json["autoRuleGroups"][index];
        const bool isEnabled = (getBool(group, "active", true) && !getBool(group, "isOptional")) ||
                               std::ranges::contains(optionalRules, getMember(group, "uid"));
        if (isEnabled && matchesBiome(group, json, level))
            rules->rules.insert(rules->rules.end(), definition.ruleGroups[index].begin(),
                                definition.ruleGroups[index].end());
    }
    return rules;
}

Json::array_t getRuleTileChoices(const Json& rule) {
    const Json::array_t& legacyIds = getArray(rule, "tileIds");
    if (getString(rule, "tileMode") == "Stamp" && !legacyIds.empty())
        return Json::array_t(1, legacyIds);
    Json::array_t choices = getArray(rule, "tileRectsIds");
    for (const Json& id : legacyIds)
        choices.push_back(Json::array({id}));
    return choices;
}

void rewriteLdtkPaths(Json& defs, const std::function<std::string(const std::string&)>& rewrite) {
    for (const char* arrayKey : {"tilesets", "enums", "externalEnums"})
        for (std::size_t index = 0; index < getArray(defs, arrayKey).size(); ++index)
            for (const char* key : {"relPath", "externalRelPath"})
                if (Json& item = defs[arrayKey][index]; !getString(item, key).empty())
                    item[key] = rewrite(getString(item, key));
}

} // namespace warren
