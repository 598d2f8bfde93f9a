#pragma once

namespace warren {

struct Door;
struct Level;
struct SocketVariant;

/// Selects the variant for a door, or for an unused socket. Returns null if the socket type has none.
const SocketVariant* selectDoorVariant(const Level& level, const Door& door);
const SocketVariant* selectCapVariant(const Level& level, int room, int socket);

} // namespace warren
