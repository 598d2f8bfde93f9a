#pragma once

#include "core/base/diagnostic.h"
#include "core/model/project.h"

#include <string>
#include <string_view>

namespace warren {

/// Parses the text of a .warren file. Throws InputError with the message "FILE:LINE:COLUMN: path: cause". Checks only
/// types and ranges, so that a project with a broken reference can be opened and repaired.
Project readProject(std::string_view text, std::string_view fileName = "project");

/// Writes one line per small record and omits defaults, so that an edit produces a small diff.
std::string writeProject(const Project& project);

/// Formats each diagnostic as "FILE:LINE:COLUMN: error: path: message". `text` is the project file's content.
std::vector<std::string> formatLocatedDiagnostics(const Diagnostics& diagnostics, std::string_view text,
                                                  std::string_view fileName);

} // namespace warren
