#include "editor/panels/library/library_panel.h"

#include "core/editing/field_suggestions.h"
#include "editor/framework/action_registry.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"

#include <QMenu>

namespace warren {
namespace {

enum LibraryPage { RoomsPage, PiecesPage, ProjectPage, NoRoomsPage, NoMatchPage };

QString getCreateActionId(const CollectionInfo& collection) {
    static const QHash<QString, QString> commandIds{{collections::pieces, "file.import_pieces"},
                                                    {collections::savedLevels, "level.save"},
                                                    {collections::exportTargets, "file.export"}};
    return commandIds.value(collection.key, QString(collection.singularName).replace(' ', '_') + ".new");
}

} // namespace

LibraryPanel::LibraryPanel(const EditorContext& context) : Panel(context) {
    setObjectName("library");
    registerActions();

    std::vector<const CollectionInfo*> otherCollections;
    for (const CollectionInfo& collection : getLibraryCollections().subspan(2))
        otherCollections.push_back(&collection);
    views_ = {new LibraryListView(getDocument(), {findCollection(collections::rooms)}, &thumbnails_),
              new LibraryListView(getDocument(), {findCollection(collections::pieces)}, &thumbnails_),
              new LibraryListView(getDocument(), otherCollections, nullptr)};
    for (const QString name :
         {QT_TRANSLATE_NOOP("Tr", "Rooms"), QT_TRANSLATE_NOOP("Tr", "Pieces"), QT_TRANSLATE_NOOP("Tr", "Project")}) {
        LibraryListView* view = views_[tabs_->addTab(translateIdentifier(name))];
        view->setObjectName("library." + name.toLower());
        view->onAddRequested = [this](const CollectionInfo& collection) { createItem(collection); };
        connect(view, &QWidget::customContextMenuRequested, this, &LibraryPanel::showContextMenu);
        pages_->addWidget(view);
    }
    pages_->addWidget(makeEmptyState("room", Tr::tr("No rooms yet"), Tr::tr("Paint one, or drop meshes or maps here."),
                                     {context.actions.findAction("room.new")}));
    pages_->addWidget(
        makeEmptyState("search", Tr::tr("Nothing matches"), Tr::tr("Try a shorter search, or another tag.")));
    tabs_->setObjectName("library.tabs");
    tabs_->setFocusPolicy(Qt::NoFocus);
    tabs_->setUsesScrollButtons(false);

    QWidget* header = makeHeaderBar({tabs_}, tabs_);
    header->layout()->setContentsMargins({});
    layOutVertically(*this, {header, makeSearchRow(), pages_}, pages_);

    connect(tabs_, &QTabBar::currentChanged, this, &LibraryPanel::refreshViews);
    connect(searchEdit_, &QLineEdit::textChanged, this, &LibraryPanel::refreshViews);
    connect(tagBox_, &QComboBox::activated, this, &LibraryPanel::refreshViews);
    connect(&getDocument(), &Document::changed, this, &LibraryPanel::refreshViews);
    connect(&getDocument(), &Document::projectReplaced, searchEdit_, &QLineEdit::clear);
    connect(&getDocument(), &Document::selectionChanged, this, [this] { getCurrentView().syncSelection(); });
    connect(&getDocument(), &Document::statusChanged, this, [this] { getCurrentView().viewport()->update(); });
    connect(&getDocument(), &Document::revealRequested, this, &LibraryPanel::revealItem);
    refreshViews();
}

void LibraryPanel::registerActions() {
    ActionRegistry& actions = getContext().actions;
    for (const CollectionInfo& collection : getLibraryCollections()) {
        const QString actionId = getCreateActionId(collection);
        if (!actionId.endsWith(".new"))
            continue;
        const bool isRoom = &collection == findCollection(collections::rooms);
        const QString label = Tr::tr("New %1").arg(Tr::tr(collection.singularName));
        const QString shortcut = isRoom ? "Ctrl+Shift+N" : "";
        actions.addAction({actionId, label, "Project", shortcut, collection.iconName}, [this, &collection, label] {
            PropertyPath addedPath;
            if (getDocument().applyEdit(label,
                                        [&](Project& project) { addedPath = addProjectItem(project, collection.key); }))
                getDocument().revealPath(addedPath);
        });
    }
    actions.addAction({"project.rename_tag", Tr::tr("Rename a tag…"), "Project", "", "tag", nullptr, false, true},
                      [this] { renameTagWithDialog(); });
    actions.addAction({"project.find", Tr::tr("Search the library"), "Project", "Ctrl+F", "search"}, [this] {
        searchEdit_->setFocus();
        searchEdit_->selectAll();
    });
}

QWidget* LibraryPanel::makeSearchRow() {
    searchEdit_->setObjectName("library.search");
    searchEdit_->setPlaceholderText(Tr::tr("Search"));
    searchEdit_->setClearButtonEnabled(true);
    searchEdit_->setFocusPolicy(Qt::ClickFocus);
    tagBox_->setObjectName("library.tag");
    tagBox_->setFixedWidth(82);
    tagBox_->setToolTip(Tr::tr("Show only the rooms with a tag"));
    QToolButton* addButton = makeIconButton("add", Tr::tr("Add"), [this] {
        if (tabs_->currentIndex() != ProjectPage)
            return createItem(getLibraryCollections()[tabs_->currentIndex()]);
        QMenu menu(this);
        for (const CollectionInfo& collection : getLibraryCollections().subspan(2))
            if (QAction* action = getContext().actions.findAction(getCreateActionId(collection)))
                menu.addAction(action);
        menu.exec(QCursor::pos());
    });
    addButton->setObjectName("library.add");
    QWidget* row = makeRowWidget({searchEdit_, tagBox_, addButton});
    row->layout()->setContentsMargins(6, 6, 6, 4);
    return row;
}

void LibraryPanel::refreshViews() {
    const QStringList tags = toQStringList(collectRoomTags(getDocument().getProject()));
    if (tags != tagBox_->property("tags").toStringList() || tagBox_->count() == 0) {
        const QString selectedTag = tagBox_->currentData().toString();
        tagBox_->setProperty("tags", tags);
        tagBox_->clear();
        tagBox_->addItem(Tr::tr("Any tag"));
        for (const QString& tag : tags)
            tagBox_->addItem(tag, tag);
        tagBox_->setCurrentIndex(std::max(0, tagBox_->findData(selectedTag)));
    }
    const int page = tabs_->currentIndex();
    tagBox_->setVisible(page == RoomsPage && !tags.isEmpty());
    LibraryListView& view = getCurrentView();
    view.getListModel().rebuildItems(searchEdit_->text(), tagBox_->currentData().toString());
    view.syncSelection();
    const bool hasNoRooms = page == RoomsPage && getDocument().getProject().rooms.empty();
    pages_->setCurrentIndex(hasNoRooms ? NoRoomsPage : view.getListModel().getItems().empty() ? NoMatchPage : page);
}

void LibraryPanel::revealItem(const PropertyPath& path) {
    const CollectionInfo* collection = path.segments.size() == 2 ? findCollection(path.segments[0]) : nullptr;
    if (!collection)
        return;
    tabs_->setCurrentIndex(std::min<int>(collection - getLibraryCollections().data(), ProjectPage));
    if (getCurrentView().getSelectedPaths().empty()) {
        tagBox_->setCurrentIndex(0);
        searchEdit_->clear();
        refreshViews();
    }
    getCurrentView().scrollTo(getCurrentView().currentIndex());
}

void LibraryPanel::createItem(const CollectionInfo& collection) {
    if (QAction* action = getContext().actions.findAction(getCreateActionId(collection)))
        action->trigger();
}

} // namespace warren
