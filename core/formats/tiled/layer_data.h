#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace warren {

/// The top four bits of a global tile id (GID) are flags; the lowest of them is for hexagonal maps.
inline constexpr std::uint32_t gidMask = 0x0FFF'FFFF;
std::uint8_t decodeGidFlips(std::uint32_t gid);
std::uint32_t encodeGidFlips(std::uint8_t flips);

/// Decodes the GIDs of a layer or chunk in any Tiled encoding. Throws MapFormatError unless there are `count`.
std::vector<std::uint32_t> decodeLayerData(const nlohmann::json& data, const std::string& encoding,
                                           const std::string& compression, std::size_t count);

} // namespace warren
