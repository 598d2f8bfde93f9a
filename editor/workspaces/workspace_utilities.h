#pragma once

#include "editor/framework/workspace.h"
#include "editor/widgets/string_conversion.h"

#include <QComboBox>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

// Widget construction and clipboard access that several workspaces share.
namespace warren {

class Viewport;

/// Lays out `widgets` in a column of `parent`, without margins, and returns `parent`.
QWidget* stackVertically(QWidget* parent, const QList<QWidget*>& widgets, const QWidget* stretchWidget = nullptr);
/// Creates a combo box that never takes the focus, so that it consumes no shortcuts.
QComboBox* makeToolBarCombo(const QString& name, const QString& toolTip = {});
/// Adds a button that shows the text of `action` beside its icon, and returns `action`.
QAction* addTextButton(QToolBar& toolBar, QAction* action);

/// Adds a text button that opens `menu`.
QToolButton* addMenuButton(QToolBar& toolBar, const QString& text, QMenu* menu);

/// Adds the 3D, top, front, side and frame actions to a menu and `toolBar`. Action ids start with `menuName`.
void addViewActions(Panel& scope, const QString& menuName, Viewport& viewport, QToolBar& toolBar,
                    const std::function<void()>& frameSelection);

void setClipboardData(const char* mimeType, const std::string& bytes);
/// Returns nullopt if the clipboard has no data of `mimeType`.
std::optional<std::string> getClipboardData(const char* mimeType);

} // namespace warren
