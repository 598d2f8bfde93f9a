#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QScrollArea>
#include <QToolBar>
#include <QToolButton>

namespace warren {

/// resources/style/dark.qss refers to these by name, such as @panel.
namespace colours {
inline constexpr QColor canvas{0x14, 0x16, 0x1a};
inline constexpr QColor window{0x19, 0x1b, 0x20};
inline constexpr QColor panel{0x20, 0x23, 0x29};
inline constexpr QColor raised{0x2b, 0x2f, 0x37};
inline constexpr QColor line{0x38, 0x3d, 0x47};
inline constexpr QColor text{0xdd, 0xe1, 0xe8};
inline constexpr QColor muted{0x96, 0x9e, 0xac};
inline constexpr QColor faint{0x5f, 0x66, 0x73};
inline constexpr QColor accent{0x5a, 0xa9, 0xf5};
inline constexpr QColor selected{0x29, 0x45, 0x63};
inline constexpr QColor success{0x62, 0xc9, 0x8d};
inline constexpr QColor warning{0xee, 0xb8, 0x55};
inline constexpr QColor error{0xf0, 0x71, 0x6c};

/// The Okabe-Ito palette for series, keys and types, distinguishable with colour blindness. It repeats after eight.
QColor getSeriesColour(int index);
} // namespace colours

/// Call once, after constructing QApplication.
void applyStyle();
/// Applies resources/style/dark.qss to the application, once. Call it after building a large window: with a style
/// sheet, Qt restyles a widget whenever it or an ancestor is reparented.
void applyStyleSheet();

/// Loads resources/icons/`name`.svg at any scale. With an invalid `colour`, the tint follows the button state.
QIcon getIcon(const QString& name, const QColor& colour = {});
void setLabelIcon(QLabel& label, const QString& iconName, const QColor& colour, int sideLength);
/// The application font at 10 pixels, for captions and axis labels.
QFont getCaptionFont();

/// The toolbar at the top of a workspace.
QToolBar* makeWorkspaceToolBar(QWidget* parent = nullptr);
/// The bar at the top of a panel. `stretchWidget`, one of `widgets`, takes the remaining width.
QWidget* makeHeaderBar(const QList<QWidget*>& widgets, QWidget* stretchWidget);
/// Lays out `widgets` horizontally, without margins.
QWidget* makeRowWidget(const QList<QWidget*>& widgets);
/// Stacks `widgets` in `parent`, without margins or spacing. `stretchWidget` takes the remaining height.
QVBoxLayout* layOutVertically(QWidget& parent, const QList<QWidget*>& widgets, QWidget* stretchWidget = nullptr);
QToolButton* makeIconButton(const QString& iconName, const QString& toolTip, const std::function<void()>& onClicked);
QScrollArea* makeVerticalScrollArea();
/// Keeps the scroll position. Deletion of the previous page is deferred, because it may be handling an event.
void replaceScrollPage(QScrollArea& area, QWidget* page);
/// A plain-text label. `role` selects its rule in the style sheet.
QLabel* makeStyledLabel(const char* role, const QString& text = {});
/// A small upper-case section label.
QLabel* makeHeading(const QString& text);
/// Muted, word-wrapped plain text.
QLabel* makeNoteLabel(const QString& text = {});
/// Placeholder for an empty view: an icon, a title, a hint and a button per action.
QWidget* makeEmptyState(const QString& iconName, const QString& title, const QString& hint,
                        const QList<QAction*>& actions = {});

} // namespace warren
