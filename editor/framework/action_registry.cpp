#include "editor/framework/action_registry.h"

#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"

#include <QEvent>
#include <QSettings>

namespace warren {
namespace {

/// Makes an action's visibility track a widget's. A hidden action's shortcut is inactive.
class ActionScopeFilter : public QObject {
public:
    ActionScopeFilter(QAction* action, QWidget* scope) : QObject(action), action_(action) {
        action->setVisible(scope->isVisible());
        scope->installEventFilter(this);
    }

    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() == QEvent::Show || event->type() == QEvent::Hide)
            action_->setVisible(event->type() == QEvent::Show);
        return false;
    }

private:
    QAction* action_;
};

void applyShortcut(const ActionRegistry::Entry& entry) {
    const QKeySequence shortcut(QSettings().value("shortcuts/" + entry.spec.id, entry.spec.shortcut).toString());
    entry.action->setShortcut(shortcut);
    const QString name = QString(entry.spec.text).remove(u'…');
    const QString keys = shortcut.toString(QKeySequence::NativeText);
    entry.action->setToolTip(keys.isEmpty() ? name : Tr::tr("%1  (%2)").arg(name, keys));
}

bool scopesOverlap(const QWidget* lhs, const QWidget* rhs) {
    return !lhs || !rhs || lhs->isAncestorOf(rhs) || rhs->isAncestorOf(lhs);
}

} // namespace

QAction* ActionRegistry::addAction(const ActionSpec& spec, const std::function<void()>& handler) {
    auto* action = new QAction(spec.text, &window_);
    action->setObjectName(spec.id);
    action->setCheckable(spec.checkable);
    if (!spec.iconName.isEmpty())
        action->setIcon(getIcon(spec.iconName));
    if (spec.scope)
        new ActionScopeFilter(action, spec.scope);
    if (handler)
        QObject::connect(action, &QAction::triggered, action, handler);
    window_.addAction(action);
    applyShortcut(entries_.emplace_back(Entry{spec, action}));
    return action;
}

QAction* ActionRegistry::findAction(const QString& id) const {
    for (const Entry& entry : entries_)
        if (entry.spec.id == id)
            return entry.action;
    return nullptr;
}

QStringList ActionRegistry::setShortcut(const QString& id, const QString& shortcut) {
    const auto target = std::ranges::find(entries_, id, [](const Entry& entry) { return entry.spec.id; });
    QStringList unboundActions;
    for (const Entry& entry : entries_) {
        const bool conflicts = entry.spec.id != id && !shortcut.isEmpty() &&
                               entry.action->shortcut() == QKeySequence(shortcut) &&
                               scopesOverlap(entry.spec.scope, target->spec.scope);
        if (conflicts)
            unboundActions << entry.spec.text;
        if (conflicts || entry.spec.id == id) {
            QSettings().setValue("shortcuts/" + entry.spec.id, conflicts ? QString() : shortcut);
            applyShortcut(entry);
        }
    }
    return unboundActions;
}

void ActionRegistry::resetShortcuts() {
    QSettings().remove("shortcuts");
    for (const Entry& entry : entries_)
        applyShortcut(entry);
}

} // namespace warren
