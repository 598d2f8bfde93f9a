#include "editor/widgets/style.h"

#include <QAction>
#include <QPushButton>
#include <QScrollBar>

namespace warren {

QToolBar* makeWorkspaceToolBar(QWidget* parent) {
    auto* toolBar = new QToolBar(parent);
    toolBar->setIconSize({18, 18});
    toolBar->setMovable(false);
    return toolBar;
}

QWidget* makeHeaderBar(const QList<QWidget*>& widgets, QWidget* stretchWidget) {
    auto* bar = new QWidget;
    bar->setProperty("role", "bar");
    bar->setFixedHeight(32);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(10, 0, 8, 0);
    for (QWidget* widget : widgets)
        row->addWidget(widget, widget == stretchWidget ? 1 : 0);
    return bar;
}

QWidget* makeRowWidget(const QList<QWidget*>& widgets) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    for (QWidget* widget : widgets)
        layout->addWidget(widget, qobject_cast<QToolButton*>(widget) ? 0 : 1);
    return row;
}

QVBoxLayout* layOutVertically(QWidget& parent, const QList<QWidget*>& widgets, QWidget* stretchWidget) {
    auto* column = new QVBoxLayout(&parent);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (QWidget* widget : widgets)
        column->addWidget(widget, widget == stretchWidget ? 1 : 0);
    return column;
}

QToolButton* makeIconButton(const QString& iconName, const QString& toolTip, const std::function<void()>& onClicked) {
    auto* button = new QToolButton;
    button->setIcon(getIcon(iconName));
    button->setIconSize({14, 14});
    button->setFixedSize(22, 22);
    button->setToolTip(toolTip);
    button->setAccessibleName(toolTip);
    QObject::connect(button, &QToolButton::clicked, button, onClicked);
    return button;
}

QScrollArea* makeVerticalScrollArea() {
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

void replaceScrollPage(QScrollArea& area, QWidget* page) {
    const int scrollPosition = area.verticalScrollBar()->value();
    if (QWidget* oldPage = area.takeWidget())
        oldPage->deleteLater();
    area.setWidget(page);
    area.verticalScrollBar()->setValue(scrollPosition);
}

QLabel* makeStyledLabel(const char* role, const QString& text) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", role);
    return label;
}

QLabel* makeHeading(const QString& text) {
    return makeStyledLabel("heading", text.toUpper());
}

QLabel* makeNoteLabel(const QString& text) {
    QLabel* label = makeStyledLabel("note", text);
    label->setWordWrap(true);
    return label;
}

QWidget* makeEmptyState(const QString& iconName, const QString& title, const QString& hint,
                        const QList<QAction*>& actions) {
    auto* container = new QWidget;
    auto* iconLabel = new QLabel;
    setLabelIcon(*iconLabel, iconName, colours::faint, 40);

    auto* column = new QVBoxLayout(container);
    column->addStretch();
    for (QLabel* label : {iconLabel, makeStyledLabel("title", title), makeNoteLabel(hint)}) {
        label->setAlignment(Qt::AlignCenter);
        column->addWidget(label);
    }
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    for (QAction* action : actions) {
        if (!action)
            continue;
        auto* button = new QPushButton(action->icon(), action->text());
        QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    column->addSpacing(6);
    column->addLayout(buttons);
    column->addStretch();
    return container;
}

} // namespace warren
