#include "core/tilemap/auto_rules.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <unordered_map>

namespace warren {
namespace {

constexpr int anyValue = 1'000'001;
constexpr int groupValueStride = 1000;

/// LDtk's per-cell random number, modulo `count`. It must match exactly to preserve the existing tiles, so the product
/// is rounded to a double before truncation to 32 bits, as in JavaScript.
int sampleLdtkRandom(std::int64_t seed, Int2 cell, int count) {
    const auto hash = static_cast<std::int32_t>(seed + cell.x * 374761393LL + cell.y * 668265263LL);
    const double product = static_cast<double>(hash ^ (hash >> 13)) * 1274126177.0;
    const auto mixed = static_cast<std::int32_t>(static_cast<std::int64_t>(product));
    return (mixed ^ (mixed >> 16)) % std::max(count, 1);
}

bool matchesModulo(const AutoRule& rule, Int2 cell) {
    Int2 shiftedCell = cell - rule.moduloOffset;
    if (rule.checkerMode == AutoRule::CheckerMode::Vertical)
        shiftedCell.y = cell.y + (cell.x / rule.modulo.x) % 2;
    if (rule.checkerMode == AutoRule::CheckerMode::Horizontal)
        shiftedCell.x = cell.x + (cell.y / rule.modulo.y) % 2;
    return shiftedCell.x % rule.modulo.x == 0 && shiftedCell.y % rule.modulo.y == 0;
}

Int2 getFlipSigns(int flips) {
    return {(flips & FlipX) != 0 ? -1 : 1, (flips & FlipY) != 0 ? -1 : 1};
}

class AutoRuleEvaluator {
public:
    AutoRuleEvaluator(MapLayer& layer, const MapLayer& source, const std::vector<int>* previousValues)
        : layer_(layer), source_(source), rules_(*layer.rules), previousValues_(previousValues) {}

    void retileCells(const std::vector<bool>& stale) {
        std::unordered_map<int, int> ruleIndices;
        for (int index = 0; index < std::ssize(rules_.rules); ++index)
            ruleIndices[rules_.rules[index]->uid] = index;
        firstHidingRule_.assign(stale.size(), static_cast<int>(rules_.rules.size()));
        std::erase_if(layer_.tiles, [&](const MapTile& tile) {
            const auto match = ruleIndices.find(tile.ruleUid);
            if (match == ruleIndices.end() || !isInGrid(tile.cell, source_.intGridSize))
                return false;
            const AutoRule& rule = *rules_.rules[match->second];
            const int cell = getCellIndex(tile.cell);
            if (rule.noiseScale)
                noiseMatches_.emplace(tile.ruleUid, cell);
            if (hidesLaterRules(rule, tile.id))
                firstHidingRule_[cell] = std::min(firstHidingRule_[cell], match->second);
            return static_cast<bool>(stale[cell]);
        });
        for (int index = 0; index < std::ssize(stale); ++index)
            if (stale[index] && !blockedCells.contains(index))
                applyRulesToCell({index % source_.intGridSize.x, index / source_.intGridSize.x});

        // The first rule is drawn last.
        std::vector<std::vector<MapTile>> tilesByRule(rules_.rules.size() + 1);
        for (const MapTile& tile : layer_.tiles) {
            const auto match = ruleIndices.find(tile.ruleUid);
            tilesByRule[match == ruleIndices.end() ? rules_.rules.size() : match->second].push_back(tile);
        }
        layer_.tiles.assign_range(tilesByRule | std::views::reverse | std::views::join);
    }

    int getCellIndex(Int2 cell) const { return cell.y * source_.intGridSize.x + cell.x; }

    std::set<int> blockedCells;

private:
    bool matchesValue(int signedValue, int value) const {
        const int expected = std::abs(signedValue);
        if (expected < groupValueStride || expected == anyValue)
            return (expected == anyValue ? value != 0 : value == expected) == (signedValue > 0);
        const auto& definitions = source_.intGridDefinition->values;
        const auto definition = definitions.find(value);
        const int group = expected / groupValueStride - 1;
        return (definition != definitions.end() && definition->second.group == group) == (signedValue > 0);
    }

    bool matchesPattern(const AutoRule& rule, Int2 cell, int flips, const std::vector<int>& values) const {
        return (flips & ~rule.allowedFlips) == 0 &&
               std::ranges::all_of(rule.pattern, [&](const AutoRule::CellCondition& condition) {
                   const Int2 neighbour = cell + condition.offset * getFlipSigns(flips);
                   if (isInGrid(neighbour, source_.intGridSize))
                       return matchesValue(condition.value, values[getCellIndex(neighbour)]);
                   return rule.outOfBoundsValue && matchesValue(condition.value, *rule.outOfBoundsValue);
               });
    }

    /// Whether tile `id` of `rule` suppresses the tiles of later rules.
    bool hidesLaterRules(const AutoRule& rule, int id) const {
        const std::string& opaque = rules_.tileset->opaqueMask;
        const bool hasNoOffset =
            rule.tileOffset == Int2{0} && rule.minRandomOffset == Int2{0} && rule.maxRandomOffset == Int2{0};
        return rule.breakOnMatch || (id < std::ssize(opaque) && opaque[id] == '1' && hasNoOffset && rule.alpha >= 1);
    }

    bool passesModuloAndChance(const AutoRule& rule, Int2 cell) const {
        return matchesModulo(rule, cell) &&
               sampleLdtkRandom(std::int64_t{rule.uid} + layer_.seed, cell, 100) < rule.chance * 100;
    }

    /// Infers the noise mask at `cell` from the previous tiles. Returns nullopt if the rule could not have matched.
    std::optional<bool> inferNoiseMask(int ruleIndex, Int2 cell) const {
        const AutoRule& rule = *rules_.rules[ruleIndex];
        if (!isInGrid(cell, source_.intGridSize))
            return std::nullopt;
        if (noiseMatches_.contains({rule.uid, getCellIndex(cell)}))
            return true;
        if (previousValues_ && firstHidingRule_[getCellIndex(cell)] > ruleIndex &&
            !blockedCells.contains(getCellIndex(cell)) && passesModuloAndChance(rule, cell))
            for (int flips = 0; flips < 4; ++flips)
                if (matchesPattern(rule, cell, flips, *previousValues_))
                    return false;
        return std::nullopt;
    }

    bool isInNoiseMask(int ruleIndex, Int2 cell) const {
        constexpr int maxSearchRadius = 6;
        const AutoRule& rule = *rules_.rules[ruleIndex];
        const int patchSize = std::max(static_cast<int>(0.6 / rule.noiseScale.value_or(1)), 1);
        for (int radius = 0; radius <= (previousValues_ ? std::min(patchSize, maxSearchRadius) : 0); ++radius)
            for (int y = -radius; y <= radius; ++y)
                for (int x = -radius; x <= radius; x += std::abs(y) == radius ? 1 : 2 * radius)
                    if (const std::optional<bool> inferred = inferNoiseMask(ruleIndex, cell + Int2(x, y)))
                        return *inferred;
        return sampleLdtkRandom(std::int64_t{rule.uid} - layer_.seed, cell / patchSize, 100) < 50;
    }

    /// Returns whether the placed tiles suppress later rules.
    bool placeTiles(const AutoRule& rule, Int2 cell, int flips) {
        const Tileset& tileset = *rules_.tileset;
        const std::int64_t seed = std::int64_t{rule.uid} + layer_.seed;
        const std::vector<int>& ids =
            rule.tileChoices[sampleLdtkRandom(seed + flips, cell, static_cast<int>(rule.tileChoices.size()))];
        const Int2 range = rule.maxRandomOffset - rule.minRandomOffset + 1;
        const Int2 jitter(sampleLdtkRandom(seed + flips, cell, range.x), sampleLdtkRandom(seed + 1, cell, range.y));
        const Int2 offset = rule.tileOffset + rule.minRandomOffset + jitter;
        const int columnCount = tileset.columnCount;
        const auto getSheetCell = [columnCount](int id) { return Int2(id % columnCount, id / columnCount); };
        TileRect stamp{Int2{std::numeric_limits<int>::max()}, Int2{0}};
        for (const int id : ids)
            stamp.expand(getSheetCell(id));
        bool hidden = false;
        for (const int id : ids) {
            const Real2 stampCell =
                Real2(getSheetCell(id) - stamp.min) - rule.pivot * Real2(stamp.getSize()) + rules_.tilePivot;
            const Int2 stampOffset = ids.size() > 1 ? Int2(stampCell * Real2(layer_.cellSize)) : Int2{0};
            const Int2 position = cell * layer_.cellSize + (stampOffset + offset) * getFlipSigns(flips);
            layer_.tiles.emplace_back(&tileset, id, flips, std::lround(rule.alpha * 255), position, cell, rule.uid);
            hidden |= hidesLaterRules(rule, id);
        }
        return hidden;
    }

    void applyRulesToCell(Int2 cell) {
        for (int ruleIndex = 0; ruleIndex < std::ssize(rules_.rules); ++ruleIndex) {
            const AutoRule& rule = *rules_.rules[ruleIndex];
            if (!passesModuloAndChance(rule, cell))
                continue;
            bool hidden = false;
            for (int flips = 0; flips < 4 && !(hidden && rule.breakOnMatch); ++flips)
                if (matchesPattern(rule, cell, flips, source_.intGrid) &&
                    (!rule.noiseScale || isInNoiseMask(ruleIndex, cell)))
                    hidden |= placeTiles(rule, cell, flips);
            if (hidden)
                return;
        }
    }

    MapLayer& layer_;
    const MapLayer& source_;
    const AutoRules& rules_;
    const std::vector<int>* previousValues_;
    std::set<std::pair<int, int>> noiseMatches_;
    /// Per cell, the index of the first rule whose previous tile suppressed later rules.
    std::vector<int> firstHidingRule_;
};

int getPatternRadius(const AutoRules& rules) {
    int radius = 0;
    for (const auto& rule : rules.rules)
        for (const AutoRule::CellCondition& condition : rule->pattern)
            radius = std::max({radius, std::abs(condition.offset.x), std::abs(condition.offset.y)});
    return radius;
}

/// Empty `changedCells` selects every cell.
void reapplyRulesForSource(TileMap& map, const TileMap* previousMap, const MapLayer& source,
                           const std::vector<Int2>& changedCells) {
    const auto* previousValues = previousMap ? &previousMap->layers[&source - map.layers.data()].intGrid : nullptr;
    for (MapLayer& layer : map.layers) {
        if (!layer.rules || layer.rules->sourceLayerUid != source.uid)
            continue;
        AutoRuleEvaluator evaluator(layer, source, previousValues);
        for (const MapLayer& blockerLayer : map.layers)
            if (blockerLayer.uid == layer.rules->blockerLayerUid)
                for (const MapTile& tile : blockerLayer.tiles)
                    evaluator.blockedCells.insert(evaluator.getCellIndex(tile.cell));
        std::vector<bool> stale(source.intGrid.size(), changedCells.empty());
        const int radius = getPatternRadius(*layer.rules);
        for (const Int2 cell : changedCells)
            for (int y = -radius; y <= radius; ++y)
                for (int x = -radius; x <= radius; ++x)
                    if (const Int2 neighbour = cell + Int2(x, y); isInGrid(neighbour, source.intGridSize))
                        stale[evaluator.getCellIndex(neighbour)] = true;
        evaluator.retileCells(stale);
    }
}

} // namespace

void reapplyAutoRules(TileMap& map, const TileMap& previousMap, int sourceUid, const std::vector<Int2>& changedCells) {
    for (const MapLayer& layer : map.layers)
        if (layer.intGridDefinition && layer.uid == sourceUid && !changedCells.empty())
            reapplyRulesForSource(map, &previousMap, layer, changedCells);
}

void reapplyAllAutoRules(TileMap& map, const TileMap* previousMap) {
    for (const MapLayer& layer : map.layers)
        if (layer.intGridDefinition)
            reapplyRulesForSource(map, previousMap, layer, {});
}

} // namespace warren
