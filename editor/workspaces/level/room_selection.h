#pragma once

#include "editor/framework/workspace.h"

#include <set>

class QMenu;

namespace warren {

class LevelView;
struct Level;

/// The selected rooms of a level, and the commands that pin or replace them.
class RoomSelection {
public:
    /// `onChanged` is called when the selection changes. The commands are active while `scope` is visible.
    RoomSelection(LevelView& view, QWidget& scope, std::function<void()> onChanged);

    const std::set<int>& getRooms() const { return rooms_; }
    void setRooms(std::set<int> rooms);
    void toggleRoom(int room);
    /// Call for each new level. Rooms whose placement is unchanged stay selected.
    void syncWithPreview();
    void populateMenu(QMenu& menu);

private:
    void addCommands(QWidget& scope);
    void selectDominatedRooms();
    void setPinned(bool pinned);
    void replacePrefab(std::optional<int> prefab);
    void addToSavedLevels();
    /// Whether the level is complete and up to date with the project. Reports an error if not.
    bool checkLevelReady() const;

    LevelView& view_;
    std::function<void()> onChanged_;
    std::set<int> rooms_;
    std::shared_ptr<const Level> level_;
};

} // namespace warren
