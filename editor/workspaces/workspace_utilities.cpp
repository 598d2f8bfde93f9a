#include "editor/workspaces/workspace_utilities.h"

#include "editor/framework/action_registry.h"
#include "editor/viewport/viewport.h"

#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QMimeData>

namespace warren {

QWidget* stackVertically(QWidget* parent, const QList<QWidget*>& widgets, const QWidget* stretchWidget) {
    auto* layout = new QVBoxLayout(parent);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* widget : widgets)
        layout->addWidget(widget, widget == stretchWidget ? 1 : 0);
    return parent;
}

QComboBox* makeToolBarCombo(const QString& name, const QString& toolTip) {
    auto* combo = new QComboBox;
    combo->setObjectName(name);
    combo->setToolTip(toolTip);
    combo->setFocusPolicy(Qt::NoFocus);
    combo->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    return combo;
}

QAction* addTextButton(QToolBar& toolBar, QAction* action) {
    toolBar.addAction(action);
    static_cast<QToolButton*>(toolBar.widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return action;
}

QToolButton* addMenuButton(QToolBar& toolBar, const QString& text, QMenu* menu) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setFocusPolicy(Qt::NoFocus);
    toolBar.addWidget(button);
    return button;
}

void addViewActions(Panel& scope, const QString& menuName, Viewport& viewport, QToolBar& toolBar,
                    const std::function<void()>& frameSelection) {
    auto* modeMenu = new QMenu(&scope);
    auto* group = new QActionGroup(&scope);
    QToolButton* button = addMenuButton(toolBar, Tr::tr("3D"), modeMenu);
    button->setToolTip(Tr::tr("The view: 3D, top, front or side (1 to 4)"));
    ActionRegistry& actions = scope.getContext().actions;
    const std::array ids{"3d", "top", "front", "side"};
    const std::array names{Tr::tr("3D"), Tr::tr("Top"), Tr::tr("Front"), Tr::tr("Side")};
    for (int index = 0; index < std::ssize(ids); ++index) {
        const auto applyMode = [&viewport, frameSelection, mode = static_cast<CameraMode>(index)] {
            const bool wasFramed = viewport.isFramed();
            Camera camera = viewport.getCamera();
            camera.mode = mode;
            viewport.setCamera(camera);
            if (wasFramed)
                frameSelection();
        };
        QAction* action =
            actions.addAction({menuName.toLower() + ".view_" + ids[index], Tr::tr("%1 view").arg(names[index]),
                               menuName + "/View", QString::number(index + 1), "", &scope, true, index == 0},
                              applyMode);
        action->setChecked(index == 0);
        action->setIconText(names[index]);
        modeMenu->addAction(group->addAction(action));
    }
    QObject::connect(&viewport, &Viewport::cameraMoved, button, [&viewport, group, button] {
        QAction* current = group->actions().at(static_cast<int>(viewport.getCamera().mode));
        current->setChecked(true);
        button->setText(current->iconText());
    });
    const ActionSpec frameSpec{
        menuName.toLower() + ".frame", Tr::tr("Frame the selection, or all"), menuName, "F", "frame", &scope};
    toolBar.addAction(actions.addAction(frameSpec, frameSelection));
}

void setClipboardData(const char* mimeType, const std::string& bytes) {
    auto* mimeData = new QMimeData;
    mimeData->setData(mimeType, QByteArray::fromStdString(bytes));
    QApplication::clipboard()->setMimeData(mimeData);
}

std::optional<std::string> getClipboardData(const char* mimeType) {
    const QMimeData* mimeData = QApplication::clipboard()->mimeData();
    if (!mimeData || !mimeData->hasFormat(mimeType))
        return std::nullopt;
    return mimeData->data(mimeType).toStdString();
}

} // namespace warren
