#pragma once

#include "editor/framework/action_registry.h"
#include "editor/shell/files/export_controller.h"
#include "editor/shell/files/import_controller.h"
#include "editor/shell/files/project_file_controller.h"
#include "editor/shell/panel_layout.h"

#include <QMenuBar>

// The window's own commands, and the three ways to list all commands: menus, palette and shortcut dialog.
namespace warren {

void addFileCommands(QWidget& window, const EditorContext& context, ProjectFileController& files,
                     ImportController& importer, ExportController& exporter);
/// Undo, clipboard, settings and help commands.
void addEditCommands(QWidget& window, const EditorContext& context, PanelLayout& panelLayout);
/// Adds the Walk command, which shows a first-person view in `pages` instead of `panelLayout`.
void addWalkCommand(const EditorContext& context, QStackedWidget& pages, PanelLayout& panelLayout);

/// Adds each action to the menu that its spec names.
void populateMenuBar(QMenuBar& bar, const ActionRegistry& actions);
/// A popup that fuzzy-searches the commands and project items.
void showCommandPalette(QWidget& window, const EditorContext& context);
void showShortcutDialog(QWidget& window, ActionRegistry& actions);

} // namespace warren
