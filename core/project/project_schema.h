#pragma once

#include <string>

// Both are generated from the type descriptors, so they always match the project reader.
namespace warren {

/// Returns the JSON Schema of a project file.
std::string generateProjectSchema();

/// Returns the Markdown reference of every project file key.
std::string generateProjectReference();

} // namespace warren
