#pragma once

#include "core/tilemap/map_json.h"

#include <set>

namespace warren {

/// Builds the JSON of an LDtk project, except its levels. Adds definitions on demand.
class LdtkProjectBuilder {
public:
    /// Copies the settings and definitions of `source` unless it is null.
    LdtkProjectBuilder(const LdtkProject* source, int gridSize, const std::filesystem::path& directory);

    map_json::Json root;

    int allocateUid();
    /// Reduces `name` to ASCII letters, digits and underscores, makes it unique, and adds it to `usedNames`.
    static std::string makeIdentifier(std::string_view name, std::set<std::string>& usedNames);

    /// Adds a top layer and returns its definition. `type` is "Tiles", "IntGrid" or "Entities".
    map_json::Json addLayer(const std::string& name, const char* type, const MapLayer& prototype, int tilesetUid);
    void addTileset(const char* name, int uid, const std::string& imagePath, Int2 size);
    /// The getOrAdd methods return references that are valid until the next call.
    map_json::Json& getOrAddEntityDefinition(const MapObject& object);
    const map_json::Json& getOrAddField(map_json::Json& definitions, const MapField& field);
    /// The field whose tile LDtk displays instead of the entity's rectangle.
    const map_json::Json& getOrAddTileField(map_json::Json& definitions, int tilesetUid);

private:
    map_json::Json makeDefinition(const char* defaults, const std::string& name, std::set<std::string>& usedNames);
    map_json::Json& getOrAddTypedField(map_json::Json& definitions, const std::string& name, const char* instanceType,
                                       const char* definitionType);

    int gridSize_;
    std::set<std::string> layerNames_;
    std::set<std::string> entityNames_;
    std::map<std::string, std::size_t> entityIndices_;
};

} // namespace warren
