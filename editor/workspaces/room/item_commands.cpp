#include "editor/workspaces/room/item_commands.h"

#include "core/editing/project_items.h"
#include "editor/framework/action_registry.h"
#include "editor/workspaces/workspace_utilities.h"

#include <QAction>

namespace warren {
namespace {

constexpr const char* itemsMimeType = "application/x-warren-room-items";

void pasteItems(const RoomToolContext& context, const std::string& serialized) {
    Document& document = context.document;
    ItemRefs added;
    if (document.applyEdit(Tr::tr("Paste"), [&](Project& project) {
            added = deserializeRoomItems(project, document.getCurrentRoomIndex(), document.getDirectory(), serialized);
        }))
        context.selectItems(added);
}

void duplicateItems(const RoomToolContext& context, const ItemRefs& items) {
    Room copies = extractItems(context.getRoom(), items);
    // Offsets the copies so that they are visible. insertItems() moves sockets to a free wall.
    ItemRefs nonSockets = listAllItems(copies);
    std::erase_if(nonSockets, [](ItemRef item) { return item.kind == ItemKind::Socket; });
    moveItems(copies, nonSockets, {0.5, 0, 0.5}, context.getCellSize());
    context.addItems(Tr::tr("Duplicate"), copies);
}

} // namespace

std::string serializeRoomItems(const Document& document, const ItemRefs& items) {
    Project project = document.getProject();
    CopyOnWrite<Room>& room = project.rooms[document.getCurrentRoomIndex()];
    room = extractItems(*room, items);
    return serializeItems(project, document.getDirectory(), toItemPaths({}, document.getCurrentRoomIndex()));
}

ItemRefs deserializeRoomItems(Project& project, int room, const std::filesystem::path& directory,
                              std::string_view serialized) {
    const Selection containerPaths = deserializeItems(project, directory, serialized);
    if (containerPaths.empty() || containerPaths.front().segments[0] != collections::rooms)
        return {};
    const auto container = project.rooms.begin() + containerPaths.front().getIndex(1);
    const Room source = **container;
    project.rooms.erase(container);
    return insertItems(project.rooms[room].edit(), source);
}

bool executeItemCommand(const RoomToolContext& context, EditCommand command) {
    if (command == EditCommand::SelectAll) {
        ItemRefs selectable = listAllItems(context.getRoom());
        std::erase_if(selectable, [&](ItemRef item) { return !isItemSelectable(context.getRoom(), item); });
        context.selectItems(selectable);
        return true;
    }
    if (command == EditCommand::Paste) {
        const auto serialized = getClipboardData(itemsMimeType);
        if (serialized)
            pasteItems(context, *serialized);
        return serialized.has_value();
    }
    // An empty selection consumes the command, so that it is not applied to the room itself.
    const ItemRefs items = context.getSelectedItems();
    if (items.empty() || items.front().kind == ItemKind::Mesh)
        return true;
    if (command == EditCommand::Duplicate)
        duplicateItems(context, items);
    if (command == EditCommand::Copy || command == EditCommand::Cut)
        setClipboardData(itemsMimeType, serializeRoomItems(context.document, items));
    if (command == EditCommand::Delete || command == EditCommand::Cut) {
        context.editRoom(Tr::tr("Delete"), std::bind_back(removeItems, context.getMovableItems()));
        context.selectItems({});
    }
    return true;
}

void addItemCommands(Panel& scope, const RoomToolContext& context) {
    ActionRegistry& actions = scope.getContext().actions;
    actions.addAction({"room.turn", Tr::tr("Turn by a quarter"), "Room", "T", "", &scope, false, true}, [&context] {
        const ItemRefs items = context.getMovableItems();
        context.editRoom(Tr::tr("Turn by a quarter"),
                         std::bind_back(rotateItems, items, context.getPivot(items), 90, context.getCellSize()));
    });
    // A flag is set on the selected items, and cleared on all items.
    const auto addFlagCommand = [&](const QString& id, const QString& text, const QString& shortcut,
                                    bool RoomItem::* flag, bool value) {
        actions.addAction({id, text, "Room", shortcut, "", &scope}, [=, &context] {
            const ItemRefs items = value ? context.getSelectedItems() : listAllItems(context.getRoom());
            context.editRoom(text, std::bind_back(setItemFlag, items, flag, value));
            if (value)
                context.selectItems({});
        });
    };
    addFlagCommand("room.hide", Tr::tr("Hide"), "H", &RoomItem::hidden, true);
    addFlagCommand("room.show_all", Tr::tr("Show all"), "Shift+H", &RoomItem::hidden, false);
    addFlagCommand("room.lock", Tr::tr("Lock"), "Ctrl+K", &RoomItem::locked, true);
    addFlagCommand("room.unlock_all", Tr::tr("Unlock all"), "Ctrl+Shift+K", &RoomItem::locked, false);
    actions.addAction({"room.mesh", Tr::tr("Move the imported mesh"), "Room", "", "", &scope}, [&context, &actions] {
        if (!context.getRoom().mesh)
            return Q_EMIT context.document.errorReported(
                Tr::tr("This room is built from its cells, and has no imported mesh."));
        actions.findAction("room.select")->trigger();
        context.selectItems({{ItemKind::Mesh}});
    });
}

} // namespace warren
