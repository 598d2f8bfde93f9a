#include "core/project/mesh_import.h"

#include "core/base/strings.h"
#include "core/base/unique_name_generator.h"
#include "core/formats/mesh/mesh_file.h"
#include "core/io/file_links.h"
#include "core/model/property_editing.h"
#include "core/model/recipe.h"
#include "core/model/theme.h"
#include "core/project/cell_size.h"
#include "core/project/door_passages.h"
#include "core/project/linked_file_cache.h"
#include "core/project/map_import.h"
#include "core/scene/mesh_analysis/grid_fit.h"

#include <algorithm>
#include <ranges>

namespace warren {
namespace {

/// A whole mesh file, or one node of a kit file.
struct MeshSource {
    std::string name;
    std::string link;
    std::string node;
};

bool isRoomMesh(const RoomMeshAnalysis& analysis) {
    constexpr float minRoomWidth = 1.5F;
    return !analysis.doors.empty() &&
           std::min(analysis.bounds.getSize().x, analysis.bounds.getSize().z) >= minRoomWidth;
}

/// Pairs the detected doors of the existing mesh rooms with their current, possibly edited, sockets.
std::vector<DoorClass> collectDoorClasses(const Project& project, const std::filesystem::path& directory) {
    const Assets assets = LinkedFileCache().resolveFiles(project, directory).assets;
    std::vector<DoorClass> classes;
    for (const CopyOnWrite<Room>& room : project.rooms) {
        const MeshRef mesh = room->mesh ? assets.findMesh(room->mesh->file, room->mesh->node) : nullptr;
        if (!mesh)
            continue;
        for (const DetectedDoor& door : analyseRoomMesh(*mesh, {}).doors) {
            for (const Socket& socket : room->sockets) {
                const Aabb3f opening = Aabb3f::fromCells(socket.getOpening(), project.cellSize);
                const Vec3 sill = door.sillCentre + Vec3(room->mesh->offset);
                if (socket.face == door.face && glm::distance(glm::clamp(sill, opening.min, opening.max), sill) < 0.5F)
                    classes.push_back({{door.width, door.height},
                                       Real2{opening.getSize()[getWidthAxis(socket.face)], opening.getSize().y},
                                       socket.type});
            }
        }
    }
    return classes;
}

bool hasRoomCells(const Project& project) {
    return std::ranges::any_of(project.rooms, [](const CopyOnWrite<Room>& room) { return !room->boxes.empty(); });
}

/// True if the cell height was only estimated from imported walls, so that stairs may correct it.
bool isCellHeightEstimated(const Project& project) {
    return std::ranges::all_of(project.rooms, [](const CopyOnWrite<Room>& room) {
        return room->boxes.empty() || (room->mesh && room->getBounds().size.y == 1);
    });
}

bool hasStairs(const RoomMeshAnalysis& analysis) {
    return std::ranges::any_of(analysis.doors,
                               [&](const DetectedDoor& door) { return door.sillCentre.y - analysis.floorY > 2; });
}

class MeshImporter {
public:
    MeshImporter(Project& project, const std::filesystem::path& directory, MeshImportMode mode)
        : project_(project), directory_(directory), mode_(mode), roomNames_(getIds(project, collections::rooms)),
          pieceNames_(getIds(project, collections::pieces)) {
        for (const CopyOnWrite<Room>& room : project.rooms)
            if (room->mesh)
                linkedRooms_.emplace(resolveLink(room->mesh->file, directory), room->mesh->node);
        for (const CopyOnWrite<Piece>& piece : project.pieces)
            linkedPieces_.emplace(resolveLink(piece->file, directory), piece->node);
    }

    void importFile(const std::filesystem::path& file) try {
        const LoadedMesh loaded = readMeshFile(file);
        const std::string link = makeRelativeLink(std::filesystem::absolute(file).lexically_normal(), directory_);
        if (!loaded.missingImages.empty())
            report_.messages.push_back(formatMissingImages(link, loaded.missingImages));
        const std::filesystem::path stem = file.stem();
        const MeshSource wholeFile{pathToUtf8(hasMeshExtension(stem) ? stem.stem() : stem), link};
        if (!loaded.file.isKit || !loaded.file.markers.empty())
            return addMesh(wholeFile, *loaded.file.merged, loaded.file.markers);
        for (const auto& [node, mesh] : loaded.file.nodes)
            addMesh({node, link, node}, *mesh, {});
    } catch (const InputError& error) {
        report_.errors.emplace_back(error.what());
    }

    ImportReport finish() {
        if (!analyses_.empty())
            addRooms();
        report_.messages.append_range(summaries_);
        return report_;
    }

private:
    void addRooms() {
        const bool isCellFixed = hasTileOrTerrainRecipes(project_) || hasMapRooms(project_);
        std::optional<Real3> currentCellSize =
            isCellFixed || hasRoomCells(project_) ? std::optional(project_.cellSize) : std::nullopt;
        if (currentCellSize && !isCellFixed && isCellHeightEstimated(project_) &&
            std::ranges::any_of(analyses_, hasStairs))
            currentCellSize->y = 0;
        GridFit fit = fitGrid(analyses_, collectDoorClasses(project_, directory_), currentCellSize, isCellFixed);
        const std::string cellText =
            std::format("{:g} × {:g} × {:g} m", fit.cellSize.x, fit.cellSize.y, fit.cellSize.z);
        const char* const rescaleText = ", and the rooms already there were rescaled to keep their size";
        if (fit.cellSize != project_.cellSize)
            report_.messages.push_back(
                std::format("The cell is now {}{}.", cellText, currentCellSize ? rescaleText : ""));
        if (!fit.isExact && isCellFixed)
            report_.messages.push_back(std::format(
                "The cell stays {}, as a finer one would shrink the project's carved maps, terrain or tile maps. "
                "Check the joins of the new rooms; for an exact fit, use a separate project.",
                cellText));
        else if (!fit.isExact)
            report_.messages.emplace_back(
                "No cell size fits all doors, so some sockets were snapped to the nearest cell. Check their joins.");
        changeCellSize(project_, fit.cellSize);
        for (auto&& [room, analysis, source] : std::views::zip(fit.rooms, analyses_, roomSources_)) {
            if (!fit.isExact && isCellFixed && addDoorPassages(room, analysis, fit.cellSize))
                report_.messages.push_back(
                    std::format("Short passages join the doors of {} to the grid.", source.name));
            addRoom(std::move(room), source);
        }
        if (project_.recipes.empty())
            project_.recipes.emplace_back().edit().id = "maze";
    }

    void addMesh(const MeshSource& source, const Mesh& mesh, std::span<const SocketMarker> markers) {
        const std::pair key(resolveLink(source.link, directory_), source.node);
        if ((linkedRooms_.contains(key) && mode_ != MeshImportMode::Pieces) ||
            (linkedPieces_.contains(key) && mode_ != MeshImportMode::Rooms)) {
            report_.messages.push_back(std::format(
                "{} is already linked, and was left as it is. Delete it to import it afresh.", source.name));
            return;
        }
        if (mode_ != MeshImportMode::Pieces) {
            RoomMeshAnalysis analysis = analyseRoomMesh(mesh, markers);
            if (mode_ == MeshImportMode::Rooms || isRoomMesh(analysis)) {
                analyses_.push_back(std::move(analysis));
                roomSources_.push_back(source);
                linkedRooms_.insert(key);
                return;
            }
        }
        linkedPieces_.insert(key);
        Piece piece;
        piece.id = report_.addedPieceIds.emplace_back(pieceNames_.generateName(source.name));
        piece.file = source.link;
        piece.node = source.node;
        const Vec3 size = computeMeshBounds(mesh).getSize();
        summaries_.push_back(std::format("Piece {}: {:.2f} × {:.2f} × {:.2f} m, {}.", piece.id, size.x, size.y, size.z,
                                         formatCount(static_cast<long long>(countTriangles(mesh)), "triangle")));
        project_.pieces.emplace_back(std::move(piece));
    }

    void addRoom(Room room, const MeshSource& source) {
        room.id = report_.addedRoomIds.emplace_back(roomNames_.generateName(source.name));
        room.mesh->file = source.link;
        room.mesh->node = source.node;
        if (project_.cellSize.x != project_.cellSize.z)
            room.allowedQuarterTurns = {0, 2};
        std::vector<std::string> doorFaces;
        for (const Socket& socket : room.sockets)
            doorFaces.emplace_back(faceKeys[static_cast<int>(socket.face)]);
        const Int3 size = room.getBounds().size;
        summaries_.push_back(
            std::format("Room {}: {} × {} × {} cells, {}.", room.id, size.x, size.y, size.z,
                        doorFaces.empty() ? "with no door found" : "with doors at " + formatList(doorFaces)));
        project_.rooms.emplace_back(std::move(room));
    }

    Project& project_;
    const std::filesystem::path& directory_;
    MeshImportMode mode_;
    UniqueNameGenerator roomNames_;
    UniqueNameGenerator pieceNames_;
    /// Pairs of a file path and a node name.
    std::set<std::pair<std::filesystem::path, std::string>> linkedRooms_;
    std::set<std::pair<std::filesystem::path, std::string>> linkedPieces_;
    /// One line per imported room or piece. They follow the warnings in the report.
    std::vector<std::string> summaries_;
    std::vector<RoomMeshAnalysis> analyses_;
    std::vector<MeshSource> roomSources_;
    ImportReport report_;
};

} // namespace

void ImportReport::append(const ImportReport& other) {
    for (const auto member :
         {&ImportReport::addedRoomIds, &ImportReport::addedPieceIds, &ImportReport::messages, &ImportReport::errors})
        (this->*member).append_range(other.*member);
}

bool isMeshFile(const std::filesystem::path& file) {
    return hasMeshExtension(file);
}

ImportReport importMeshes(Project& project, const std::filesystem::path& directory,
                          const std::vector<std::filesystem::path>& files, MeshImportMode mode) {
    Project copy = project;
    MeshImporter importer(copy, directory, mode);
    for (const std::filesystem::path& file : files)
        importer.importFile(file);
    ImportReport report = importer.finish();
    project = std::move(copy);
    return report;
}

} // namespace warren
