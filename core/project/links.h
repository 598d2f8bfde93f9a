#pragma once

#include "core/io/file_links.h"

namespace warren {

struct PropertyPath;
struct Project;

/// Rewrites each link from directory `from` to directory `to`. If `to` is empty, links become absolute.
void rebaseLinks(Project& project, const std::filesystem::path& from, const std::filesystem::path& to);

/// Sets the empty file link at `path` to `file`.
void setLink(Project& project, const std::filesystem::path& directory, const PropertyPath& path,
             const std::filesystem::path& file);

/// Redirects every use of `link` to `file`, and other missing files that moved in the same way.
void relocateLink(Project& project, const std::filesystem::path& directory, const std::string& link,
                  const std::filesystem::path& file);

} // namespace warren
