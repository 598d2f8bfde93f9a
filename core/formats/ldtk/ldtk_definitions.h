#pragma once

#include "core/formats/map_read_context.h"
#include "core/tilemap/auto_rules.h"
#include "core/tilemap/map_json.h"

namespace warren {

/// The definitions that an LDtk project's levels share: tilesets, IntGrid values and auto-layer rules.
class LdtkDefinitions {
public:
    /// `defs` must have absolute paths and outlive this object.
    LdtkDefinitions(const map_json::Json& defs, MapReadContext& context);

    std::vector<TilesetRef> tilesets;

    /// Returns null if `uid` is undefined.
    const Tileset* findTileset(int uid) const;
    /// getIntGridDefinition and getRules throw MapFormatError if the layer is undefined.
    std::shared_ptr<const IntGridDefinition> getIntGridDefinition(int layerUid) const {
        return getLayer(layerUid).intGridDefinition;
    }
    /// Returns the rules that are active in a layer `instance` of `level`, or null if the layer has none.
    std::shared_ptr<const AutoRules> getRules(const map_json::Json& instance, const map_json::Json& level) const;

private:
    struct Layer {
        const map_json::Json* json = nullptr;
        std::shared_ptr<const IntGridDefinition> intGridDefinition;
        std::vector<std::vector<std::shared_ptr<const AutoRule>>> ruleGroups;
    };
    const Layer& getLayer(int uid) const;

    std::map<int, Layer> layers_;
};

/// Returns the "tileRectsIds" of `rule`. Before LDtk 1.5, "tileIds" held either the random choices or one stamp.
map_json::Json::array_t getRuleTileChoices(const map_json::Json& rule);

/// Applies `rewrite` to each file path in `defs`.
void rewriteLdtkPaths(map_json::Json& defs, const std::function<std::string(const std::string&)>& rewrite);

} // namespace warren
