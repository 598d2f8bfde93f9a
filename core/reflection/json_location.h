#pragma once

#include "core/base/property_path.h"

#include <span>
#include <string>
#include <string_view>

namespace warren {

/// Returns "FILE:LINE:COLUMN" for the byte at offset `endOffset` - 1 of `text`.
std::string formatTextLocation(std::string_view text, std::string_view fileName, std::size_t endOffset);

/// Returns "FILE:LINE:COLUMN" for each path. A path missing from `text` gets the location of its nearest ancestor. If
/// `text` exceeds 16 MB it is not searched, and every location is "FILE".
std::vector<std::string> findJsonLocations(std::string_view text, std::string_view fileName,
                                           std::span<const PropertyPath> paths);

} // namespace warren
