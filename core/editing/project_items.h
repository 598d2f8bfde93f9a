#pragma once

#include "core/editing/path_remapper.h"

#include <filesystem>
#include <span>

// Creation, copying and deletion of a project's named items: rooms, tables, themes and so on.
namespace warren {

/// Describes one of the project's top-level lists of named items.
struct CollectionInfo {
    const char* key;
    const char* pluralLabel;
    const char* singularName;
    const char* iconName;
    /// The JSON members of a new item that follow its id.
    const char* defaultFields = "";
};

/// In the order that the library panel lists them.
std::span<const CollectionInfo> getLibraryCollections();
/// Null if `key` is not a library collection.
const CollectionInfo* findCollection(std::string_view key);

/// The project of File > New: no rooms, one recipe, and a spawn table with its entities.
Project makeDefaultProject();

/// Appends a default item to `collection` (such as "rooms") and returns its path.
PropertyPath addProjectItem(Project& project, const std::string& collection);
void removeProjectItems(Project& project, const Selection& itemPaths);
Selection duplicateProjectItems(Project& project, const Selection& itemPaths);

/// Removes per-difficulty values whose key is not in `difficulties`, and ensures that each difficulty has a value.
void syncPerDifficultyValues(Project& project, const std::vector<std::string>& difficulties);

/// Returns the JSON of a minimal project with the items and their dependencies. Its links are absolute.
std::string serializeItems(const Project& project, const std::filesystem::path& directory, const Selection& itemPaths);
/// Adds copies of the serialized items and any dependencies that `project` lacks. Returns the copies' paths.
Selection deserializeItems(Project& project, const std::filesystem::path& directory, std::string_view serialized);

} // namespace warren
