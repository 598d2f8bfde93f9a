#pragma once

#include "core/base/value_types.h"
#include "core/model/level.h"
#include "core/runtime/c_api/warren/warren.h"

#include <span>

namespace warren {

struct Socket;
struct SocketVariant;
struct Doorway;

/// Converts levels to warren_object arrays. Data that depends only on the project is computed once.
class ObjectArrayBuilder {
public:
    explicit ObjectArrayBuilder(const Project& project);
    /// Adds the generated prefabs of `level`, using the string table of `projectBuilder`, which must outlive this
    /// object.
    ObjectArrayBuilder(const Level& level, const ObjectArrayBuilder& projectBuilder);
    ObjectArrayBuilder(const ObjectArrayBuilder&) = delete;
    ObjectArrayBuilder& operator=(const ObjectArrayBuilder&) = delete;

    std::span<const char* const> getStrings() const { return strings_; }

    /// Returns 0 if `text` is unknown. A name such as "hall#2" or "corridor#7" falls back to the part before the #.
    int findStringIndex(std::string_view text) const;

    /// Throws InputError for an unknown `kind`.
    static std::size_t countObjects(const Level& level, int kind);
    /// `objects` must have capacity for countObjects(level, kind) elements.
    void writeObjects(const Level& level, int kind, warren_object* objects) const;

private:
    /// Objects of a room at the origin, for each of the 8 combinations of rotation and mirroring.
    using OrientedObjects = std::array<std::vector<warren_object>, 8>;
    struct PrefabObjects {
        OrientedObjects room;
        OrientedObjects props;
        OrientedObjects spawnPoints;
    };

    int internString(std::string_view text);
    void internStrings(const auto&... texts) { (internString(texts), ...); }
    warren_object makeNamedObject(const std::string& name, const std::string& asset, const std::string& piece, int uid);
    void addPrefab(const Room& room, std::uint8_t orientationCount);
    void internLayoutNames(const Project& project);
    void internTileAndTerrainNames(const Project& project);
    void writeScatter(const Level& level, warren_object* objects) const;
    warren_object makeDoorwayObject(const Doorway& doorway, int room, const Socket& socket,
                                    const SocketVariant* variant) const;
    warren_object makePlacedObject(const Level& level, int room, OrientedObjects PrefabObjects::* list,
                                   int index) const;

    const ObjectArrayBuilder* projectBuilder_ = nullptr;
    NameMap<int> stringIndexes_;
    std::vector<const char*> strings_;
    std::vector<PrefabObjects> prefabs_;
    std::vector<warren_object> entityObjects_;
    std::vector<int> themeStringIndexes_;
    Real3 cellSize_;
};

void copyPoint(Real3 point, float* target);

} // namespace warren
