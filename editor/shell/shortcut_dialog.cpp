#include "editor/shell/commands.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace warren {
namespace {

class ShortcutDialog : public QDialog {
public:
    ShortcutDialog(QWidget& window, ActionRegistry& actions) : QDialog(&window), actions_(actions) {
        setWindowTitle(Tr::tr("Keyboard shortcuts"));
        resize(560, 560);
        auto* searchEdit = new QLineEdit;
        searchEdit->setPlaceholderText(Tr::tr("Search commands and keys"));
        list_->setHeaderLabels({Tr::tr("Command"), Tr::tr("Menu"), Tr::tr("Shortcut")});
        list_->setRootIsDecorated(false);
        list_->setColumnWidth(0, 280);
        for (const ActionRegistry::Entry& entry : actions.getEntries())
            if (!entry.action->menu())
                (new QTreeWidgetItem(list_, {entry.spec.text, translateIdentifier(entry.spec.menu.section('/', 0, 0))}))
                    ->setData(0, Qt::UserRole, entry.spec.id);
        list_->sortItems(1, Qt::AscendingOrder);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close | QDialogButtonBox::RestoreDefaults);

        auto* column = new QVBoxLayout(this);
        column->addWidget(searchEdit);
        column->addWidget(list_, 1);
        column->addWidget(makeRowWidget(
            {shortcutEdit_, makeIconButton("close", Tr::tr("No shortcut"), [this] { assignShortcut({}); })}));
        column->addWidget(hintLabel_);
        column->addWidget(buttons);

        connect(searchEdit, &QLineEdit::textChanged, this, &ShortcutDialog::applyFilter);
        connect(list_, &QTreeWidget::itemClicked, shortcutEdit_, qOverload<>(&QWidget::setFocus));
        connect(list_, &QTreeWidget::currentItemChanged, this, &ShortcutDialog::updateShortcutColumn);
        shortcutEdit_->setObjectName("keys");
        shortcutEdit_->setReadOnly(true);
        shortcutEdit_->setPlaceholderText(Tr::tr("Press the new keys here"));
        shortcutEdit_->installEventFilter(this);

        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this, [this] {
            actions_.resetShortcuts();
            updateShortcutColumn();
        });
        list_->setCurrentItem(list_->topLevelItem(0));
    }

private:
    static QString getActionId(const QTreeWidgetItem* item) { return item->data(0, Qt::UserRole).toString(); }

    void applyFilter(const QString& query) {
        for (QTreeWidgetItemIterator item(list_); *item; ++item)
            (*item)->setHidden(!((*item)->text(1) + ' ' + (*item)->text(0) + ' ' + (*item)->text(2))
                                    .contains(query, Qt::CaseInsensitive));
    }

    void updateShortcutColumn() {
        for (QTreeWidgetItemIterator item(list_); *item; ++item)
            (*item)->setText(2, actions_.findAction(getActionId(*item))->shortcut().toString(QKeySequence::NativeText));
    }

    bool eventFilter(QObject* target, QEvent* event) override {
        if (target != shortcutEdit_ || event->type() != QEvent::KeyPress)
            return QDialog::eventFilter(target, event);
        const QKeyCombination combination = static_cast<QKeyEvent*>(event)->keyCombination();
        if (combination.key() == Qt::Key_Escape || combination.key() == Qt::Key_Tab)
            return false;
        if (combination.key() < Qt::Key_Shift || combination.key() > Qt::Key_ScrollLock)
            assignShortcut(QKeySequence(combination).toString());
        return true;
    }

    void assignShortcut(const QString& shortcut) {
        if (!list_->currentItem())
            return;
        const QStringList unboundActions = actions_.setShortcut(getActionId(list_->currentItem()), shortcut);
        if (!unboundActions.isEmpty())
            hintLabel_->setText(Tr::tr("%1 was taken from: %2").arg(shortcut, unboundActions.join(", ")));
        updateShortcutColumn();
    }

    ActionRegistry& actions_;
    QTreeWidget* list_ = new QTreeWidget;
    QLineEdit* shortcutEdit_ = new QLineEdit;
    QLabel* hintLabel_ = makeNoteLabel(Tr::tr("Click a command, then press its new keys."));
};

} // namespace

void showShortcutDialog(QWidget& window, ActionRegistry& actions) {
    ShortcutDialog(window, actions).exec();
}

} // namespace warren
