#pragma once

#include <QAction>
#include <QWidget>

#include <functional>
#include <vector>

namespace warren {

struct ActionSpec {
    /// Such as "room.brush". The settings key of a custom shortcut, and the action's object name.
    QString id;
    QString text;
    /// The untranslated name of the menu that lists it, such as "File". "Room/Tools" denotes a submenu.
    QString menu;
    /// The default shortcut, such as "Ctrl+Shift+E".
    QString shortcut;
    /// A file name in resources/icons, without its extension.
    QString iconName;
    /// If set, the action is available only while this widget is visible, so workspaces can share a shortcut.
    QWidget* scope = nullptr;
    bool checkable = false;
    /// Inserts a separator before the action in its menu.
    bool startsGroup = false;
};

/// All editor actions. The menus, command palette and shortcut dialog are built from it.
class ActionRegistry {
public:
    explicit ActionRegistry(QWidget& window) : window_(window) {}

    /// `handler` runs when the action is triggered. The caller may add the action to toolbars or buttons.
    QAction* addAction(const ActionSpec& spec, const std::function<void()>& handler = {});
    /// Null if no action has `id`.
    QAction* findAction(const QString& id) const;

    struct Entry {
        ActionSpec spec;
        QAction* action = nullptr;
    };
    const std::vector<Entry>& getEntries() const { return entries_; }

    /// Persisted in QSettings. Unbinds `shortcut` from actions with an overlapping scope, and returns their names.
    QStringList setShortcut(const QString& id, const QString& shortcut);
    void resetShortcuts();

private:
    QWidget& window_;
    std::vector<Entry> entries_;
};

} // namespace warren
