#pragma once

#include "editor/framework/workspace.h"
#include "editor/workspaces/room/room_tool_context.h"

namespace warren {

/// Cut, copy, paste, duplicate, delete and select all, for the items of the current room.
bool executeItemCommand(const RoomToolContext& context, EditCommand command);
/// Adds the rotate, hide and lock commands. They are active while `scope` is visible.
void addItemCommands(Panel& scope, const RoomToolContext& context);

/// Clipboard text for `items`, including the pieces and tables that they reference.
std::string serializeRoomItems(const Document& document, const ItemRefs& items);
ItemRefs deserializeRoomItems(Project& project, int room, const std::filesystem::path& directory,
                              std::string_view serialized);

} // namespace warren
