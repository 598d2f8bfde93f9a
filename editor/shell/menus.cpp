

#include "editor/shell/commands.h"
#include "editor/widgets/string_conversion.h"

namespace warren {
namespace {

bool hasVisibleActions(const QMenu& menu) {
    return std::ranges::any_of(menu.actions(),
                               [](const QAction* action) { return action->isVisible() && !action->isSeparator(); });
}

QMenu* findOrAddSubmenu(QMenu& menu, const QString& title) {
    if (auto* existing = menu.findChild<QMenu*>(title))
        return existing;
    QMenu* submenu = menu.addMenu(translateIdentifier(title));
    submenu->setObjectName(title);
    return submenu;
}

/// An empty top-level menu is disabled rather than hidden, so that the other menus do not shift.
void updateMenuAvailability(QMenu& menu) {
    for (QMenu* submenu : menu.findChildren<QMenu*>())
        submenu->menuAction()->setVisible(hasVisibleActions(*submenu));
    menu.menuAction()->setEnabled(hasVisibleActions(menu));
}

} // namespace

void populateMenuBar(QMenuBar& bar, const ActionRegistry& actions) {
    const std::initializer_list<std::pair<const char*, QString>> menus{
        {"File", Tr::tr("&File")},   {"Edit", Tr::tr("&Edit")},     {"Project", Tr::tr("&Project")},
        {"View", Tr::tr("&View")},   {"Room", Tr::tr("&Room")},     {"Flow", Tr::tr("Fl&ow")},
        {"Level", Tr::tr("&Level")}, {"Spawns", Tr::tr("&Spawns")}, {"Analysis", Tr::tr("&Analysis")},
        {"Help", Tr::tr("&Help")}};
    for (const auto& [name, title] : menus) {
        QMenu* menu = bar.addMenu(title);
        for (const ActionRegistry::Entry& entry : actions.getEntries()) {
            const QStringList path = entry.spec.menu.split('/');
            if (path.front() != name)
                continue;
            QMenu* parentMenu = path.size() > 1 ? findOrAddSubmenu(*menu, path.back()) : menu;
            if (entry.spec.startsGroup)
                parentMenu->addSeparator();
            parentMenu->addAction(entry.action);
            QObject::connect(entry.action, &QAction::visibleChanged, menu, [menu] { updateMenuAvailability(*menu); });
        }
        updateMenuAvailability(*menu);
    }
}

} // namespace warren
