
#include "core/editing/project_items.h"
#include "core/model/property_editing.h"
#include "editor/shell/commands.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>

namespace warren {
namespace {

struct PaletteEntry {
    QString text;
    QString group;
    QString shortcut;
    QIcon icon;
    std::function<void()> handler;
};

std::vector<PaletteEntry> collectPaletteEntries(const EditorContext& context) {
    std::vector<PaletteEntry> entries;
    for (const auto& [spec, action] : context.actions.getEntries()) {
        const QString menu = translateIdentifier(spec.menu.section('/', 0, 0));
        const QString shortcut = action->shortcut().toString(QKeySequence::NativeText);
        if (action->isVisible() && action->isEnabled() && !action->menu() && spec.id != "view.palette")
            entries.push_back({spec.text, menu, shortcut, action->icon(), [action] { action->trigger(); }});
    }
    for (const CollectionInfo& collection : getLibraryCollections()) {
        const QString group = keyToLabel(Tr::tr(collection.singularName).toStdString());
        for (std::size_t index = 0; const std::string& id : getIds(context.document.getProject(), collection.key)) {
            const auto reveal = [context, path = PropertyPath{} / collection.key / index++] {
                context.document.revealPath(path);
            };
            entries.push_back({toQString(id), group, {}, getIcon(collection.iconName), reveal});
        }
    }
    return entries;
}

/// Lower is better; negative means no match.
int computeMatchRank(const PaletteEntry& entry, const QString& query) {
    if (entry.text.startsWith(query, Qt::CaseInsensitive))
        return entry.text.size() == query.size() ? 0 : 1;
    const QString searchText = (entry.group + ' ' + entry.text).toLower();
    if (std::ranges::all_of(query.toLower().split(' '),
                            [&searchText](const QString& word) { return searchText.contains(word); }))
        return 2;
    qsizetype position = -1;
    for (const QChar character : query)
        if (position = entry.text.indexOf(character, position + 1, Qt::CaseInsensitive); position < 0)
            return -1;
    return 3;
}

class CommandPalette : public QFrame {
public:
    CommandPalette(QWidget& window, std::vector<PaletteEntry> entries)
        : QFrame(&window, Qt::Popup), entries_(std::move(entries)) {
        setObjectName("palette");
        setProperty("role", "card");
        setAttribute(Qt::WA_DeleteOnClose);
        searchEdit_->setPlaceholderText(Tr::tr("Type a command, or the name of a room, recipe or table"));
        searchEdit_->installEventFilter(this);
        list_->setColumnCount(3);
        list_->setHeaderHidden(true);
        list_->setRootIsDecorated(false);
        list_->setFocusPolicy(Qt::NoFocus);
        list_->header()->setStretchLastSection(false);
        list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        auto* column = new QVBoxLayout(this);
        column->addWidget(searchEdit_);
        column->addWidget(list_);
        connect(searchEdit_, &QLineEdit::textChanged, this, &CommandPalette::applyFilter);
        connect(searchEdit_, &QLineEdit::returnPressed, this, &CommandPalette::runCurrentEntry);
        connect(list_, &QTreeWidget::itemClicked, this, &CommandPalette::runCurrentEntry);
        applyFilter({});
        setGeometry({window.mapToGlobal(QPoint(window.width() / 2 - 280, 70)), QSize(560, 380)});
        searchEdit_->setFocus();
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        const bool isNavigationKey =
            key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
        return isNavigationKey && QApplication::sendEvent(list_, event);
    }

private:
    void applyFilter(const QString& query) {
        std::vector<std::pair<int, int>> ranked;
        for (int index = 0; index < std::ssize(entries_); ++index)
            if (const int rank = computeMatchRank(entries_[index], query.trimmed()); rank >= 0)
                ranked.emplace_back(rank, index);
        std::ranges::sort(ranked);
        ranked.resize(std::min<std::size_t>(ranked.size(), 200));
        list_->clear();
        for (const auto& [rank, index] : ranked) {
            const PaletteEntry& entry = entries_[index];
            auto* item = new QTreeWidgetItem(list_, {entry.text, entry.group, entry.shortcut});
            item->setIcon(0, entry.icon.isNull() ? getIcon("next", Qt::transparent) : entry.icon);
            item->setData(0, Qt::UserRole, index);
            item->setForeground(1, colours::muted);
            item->setForeground(2, colours::muted);
        }
        list_->setCurrentItem(list_->topLevelItem(0));
    }

    void runCurrentEntry() {
        if (!list_->currentItem())
            return;
        const std::function<void()> handler = entries_[list_->currentItem()->data(0, Qt::UserRole).toInt()].handler;
        close();
        QMetaObject::invokeMethod(parent(), handler, Qt::QueuedConnection);
    }

    std::vector<PaletteEntry> entries_;
    QLineEdit* searchEdit_ = new QLineEdit;
    QTreeWidget* list_ = new QTreeWidget;
};

} // namespace

void showCommandPalette(QWidget& window, const EditorContext& context) {
    (new CommandPalette(window, collectPaletteEntries(context)))->show();
}

} // namespace warren
