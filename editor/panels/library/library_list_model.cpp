#include "editor/panels/library/library_list_model.h"

#include "core/base/strings.h"
#include "core/model/property_editing.h"
#include "core/model/room.h"
#include "core/model/theme.h"
#include "core/scene/style_catalogue.h"
#include "editor/framework/workspace.h"
#include "editor/widgets/string_conversion.h"

#include <QMimeData>

namespace warren {
namespace {

const char* getDragMimeType(const LibraryListModel::Item& item) {
    static const NameMap<const char*> types{{collections::rooms, roomMimeType},
                                            {collections::pieces, pieceMimeType},
                                            {collections::tables, tableMimeType},
                                            {collections::entities, entityMimeType}};
    const auto found = types.find(item.collection->key);
    return found == types.end() ? nullptr : found->second;
}

} // namespace

LibraryListModel::LibraryListModel(Document& document, std::vector<const CollectionInfo*> collections, QObject* parent)
    : QAbstractListModel(parent), document_(document), collections_(std::move(collections)) {}

void LibraryListModel::rebuildItems(const QString& search, const QString& tag) {
    const Project& project = document_.getProject();
    const QStringList terms = search.split(' ', Qt::SkipEmptyParts);
    const auto matchesSearch = [&terms](const QString& text) {
        return std::ranges::all_of(terms,
                                   [&text](const QString& term) { return text.contains(term, Qt::CaseInsensitive); });
    };
    std::vector<Item> items;
    for (const CollectionInfo* collection : collections_) {
        if (collections_.size() > 1)
            items.push_back({collection, -1, Tr::tr(collection->pluralLabel), true});
        const QStringList names = toQStringList(getIds(project, collection->key));
        const bool isRoomCollection = collection == findCollection(collections::rooms);
        for (int index = 0; index < names.size(); ++index) {
            const QStringList tags = isRoomCollection ? toQStringList(project.rooms[index]->tags) : QStringList();
            if ((!isRoomCollection || tag.isEmpty() || tags.contains(tag)) &&
                matchesSearch(names[index] + ' ' + tags.join(' ')))
                items.push_back({collection, index, names[index]});
        }
        if (collection == findCollection(collections::pieces))
            for (const QString& name : toQStringList(getBuiltInPieceNames()))
                if (!names.contains(name) && matchesSearch(name))
                    items.push_back({collection, -1, name});
        if (!terms.isEmpty() && !items.empty() && items.back().isHeading)
            items.pop_back();
    }
    if (items == items_)
        return;
    if (items.size() == items_.size()) {
        items_ = std::move(items);
        Q_EMIT dataChanged(index(0), index(rowCount() - 1));
        return;
    }
    beginResetModel();
    items_ = std::move(items);
    endResetModel();
}

QVariant LibraryListModel::data(const QModelIndex& index, int role) const {
    const Item& item = items_[index.row()];
    if (role == Qt::DisplayRole || role == Qt::EditRole)
        return item.name;
    return role == Qt::ToolTipRole && !item.isHeading ? escapeAsRichText(makeToolTip(item)) : QVariant();
}

QString LibraryListModel::makeToolTip(const Item& item) const {
    const Project& project = document_.getProject();
    if (item.isInCollection(collections::pieces)) {
        const QString source = item.index < 0 ? Tr::tr("Built in") : toQString(project.pieces[item.index]->file);
        return Tr::tr("%1\n%2\nDrag it into a room.").arg(item.name, source);
    }
    if (!item.isInCollection(collections::rooms))
        return item.name;
    const Room& room = *project.rooms[item.index];
    const Int3 size = room.getBounds().size;
    const QString sockets = formatPlural(std::ssize(room.sockets), Tr::tr("%1 socket"), Tr::tr("%1 sockets"));
    return item.name + '\n' + Tr::tr("%1 × %2 × %3 cells, %4").arg(size.x).arg(size.y).arg(size.z).arg(sockets) +
           (room.tags.empty() ? QString() : Tr::tr("\nTagged %1").arg(toQString(formatList(room.tags))));
}

bool LibraryListModel::setData(const QModelIndex& index, const QVariant& value, int) {
    const Item item = items_[index.row()];
    return document_.applyEdit(Tr::tr("Rename %1").arg(Tr::tr(item.collection->singularName)), [&](Project& project) {
        renameItem(project, item.getPath(), value.toString().trimmed().toStdString());
    });
}

Qt::ItemFlags LibraryListModel::flags(const QModelIndex& index) const {
    if (!index.isValid() || items_[index.row()].isHeading)
        return Qt::ItemIsEnabled;
    const Item& item = items_[index.row()];
    return (Qt::ItemIsEnabled | Qt::ItemIsSelectable)
        .setFlag(Qt::ItemIsEditable, item.index >= 0)
        .setFlag(Qt::ItemIsDragEnabled, getDragMimeType(item) != nullptr);
}

QStringList LibraryListModel::mimeTypes() const {
    return {roomMimeType, pieceMimeType, tableMimeType, entityMimeType};
}

QMimeData* LibraryListModel::mimeData(const QModelIndexList& indexes) const {
    const Item& item = items_[indexes.front().row()];
    auto* mimeData = new QMimeData;
    mimeData->setData(getDragMimeType(item), item.name.toUtf8());
    return mimeData;
}

} // namespace warren
