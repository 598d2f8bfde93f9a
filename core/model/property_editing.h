#pragma once

#include "core/base/property_path.h"
#include "core/model/project.h"
#include "core/reflection/type_descriptor.h"

#include <string>
#include <string_view>

// Reads and modifies any project value by path, with the same checks as the file reader. Values are JSON text. An
// invalid change throws InputError and leaves the project unchanged.
namespace warren {

/// Type-erased reference to the value at a path. All members are null if the path does not exist.
struct ValueRef {
    const TypeDescriptor* type = nullptr;
    const void* value = nullptr;
    /// The innermost field on the path, which supplies the range, unit and help text.
    const FieldDescriptor* field = nullptr;
    explicit operator bool() const { return type != nullptr; }
};

ValueRef resolvePath(const Project& project, const PropertyPath& path);

std::string getValueJson(const Project& project, const PropertyPath& path);
/// The last segment of `path` may be a new map key.
void setValue(Project& project, const PropertyPath& path, std::string_view json);
/// Applies all assignments or none. Much faster than repeated setValue calls.
void setValues(Project& project, const std::vector<std::pair<PropertyPath, std::string>>& values);
/// Inserts into a list before the index that ends `path`. Room items get a new uid.
void insertValue(Project& project, const PropertyPath& path, std::string_view json);
/// Removes a list item or a map entry.
void removeValue(Project& project, const PropertyPath& path);
/// Changes the key of the map entry at `path`.
void renameKey(Project& project, const PropertyPath& path, const std::string& newName);

/// Renames the item at `path` (a room, table, difficulty, prop group, graph node...) and every reference to it.
void renameItem(Project& project, const PropertyPath& path, const std::string& newName);
void renameTag(Project& project, const std::string& from, const std::string& to);

/// Returns the ids in the top-level list `listKey`, such as "tables" or "difficulties".
std::vector<std::string> getIds(const Project& project, std::string_view listKey);
/// As above, for any list of strings or of records with an id. Empty if `listPath` is not a list.
std::vector<std::string> getIds(const Project& project, const PropertyPath& listPath);
/// Returns `baseName`, with the lowest unused numeric suffix if the list already contains it.
std::string makeUniqueId(const Project& project, std::string_view listKey, const std::string& baseName);

/// Replaces every string with the given `usage`, such as every linked file path, by `transform` of it.
void rewriteStrings(Project& project, StringUsage usage,
                    const std::function<std::string(const std::string&)>& transform);

} // namespace warren
