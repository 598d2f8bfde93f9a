#pragma once

#include "core/formats/json_writer.h"
#include "core/formats/ldtk/ldtk_project_builder.h"
#include "core/formats/ldtk/tile_atlas.h"
#include "core/tilemap/composition/tile_level.h"

namespace warren {

/// Returns a UUID that is stable across exports of `level`. `partIndex` is -1 for project-level ids.
JsonText makeLdtkIid(const TileLevel& level, int partIndex, std::string_view key);

/// Writes objects as LDtk entities, and entity and level fields. Adds missing definitions to the project.
class LdtkEntityWriter {
public:
    /// `hasSourceDefs` is true if `project` contains the definitions of the rooms' source project.
    LdtkEntityWriter(const TileLevel& level, LdtkProjectBuilder& project, bool hasSourceDefs,
                     std::filesystem::path directory)
        : atlas(level.tileSize.x), level_(level), project_(project), hasSourceDefs_(hasSourceDefs),
          directory_(std::move(directory)) {}

    /// `layers` pairs each layer of the part with its iid key. `origin` is in world pixels.
    void beginLevel(int partIndex, Int2 origin, const std::vector<std::pair<const MapLayer*, std::string>>& layers);
    /// writeEntities and writeLevelFields each add an array to `json`.
    void writeEntities(JsonWriter& json, const MapLayer& layer, int gridSize);
    void writeLevelFields(JsonWriter& json);

    /// Returns the project's "toc" (table of contents) array.
    map_json::Json buildToc() const;
    ObjectAtlas atlas;
    /// Set once an entity uses a tile of `atlas`.
    std::optional<int> atlasUid;

private:
    /// A field's "__value", which games read, and its "realEditorValues" item, which LDtk reads.
    using FieldValue = std::pair<JsonText, JsonText>;
    JsonText formatEntityRef(const std::string& key) const;
    FieldValue encodeValue(const MapField& field) const;
    void writeField(JsonWriter& json, const MapField& field, bool isDefined, map_json::Json& definitions);
    JsonText writeTileField(JsonWriter& json, const MapObject& object, map_json::Json& definitions);
    void writeEntity(JsonWriter& json, const MapObject& object, int gridSize);
    void addTocEntry(const map_json::Json& entity, const map_json::Json& definition, const std::string& key);

    const TileLevel& level_;
    LdtkProjectBuilder& project_;
    bool hasSourceDefs_;
    std::filesystem::path directory_;
    NameMap<map_json::Json> tocEntries_;

    int partIndex_ = 0;
    Int2 origin_{0};
    NameMap<std::string> layerKeyByObject_;
};

} // namespace warren
