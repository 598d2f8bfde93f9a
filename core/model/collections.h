#pragma once

/// Keys of the project's top-level lists, as used in project files and as the first segment of a PropertyPath.
namespace warren::collections {

inline constexpr char difficulties[] = "difficulties";
inline constexpr char entities[] = "entities";
inline constexpr char exportTargets[] = "exports";
inline constexpr char pieces[] = "pieces";
inline constexpr char recipes[] = "recipes";
inline constexpr char rooms[] = "rooms";
inline constexpr char savedLevels[] = "levels";
inline constexpr char sizes[] = "sizes";
inline constexpr char socketTypes[] = "socket_types";
inline constexpr char tables[] = "tables";
inline constexpr char themes[] = "themes";
inline constexpr char weapons[] = "weapons";

} // namespace warren::collections
