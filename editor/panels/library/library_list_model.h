#pragma once

#include "core/editing/project_items.h"
#include "editor/framework/document.h"

#include <QAbstractListModel>

namespace warren {

/// The items of one library page that match the search.
class LibraryListModel : public QAbstractListModel {
public:
    struct Item {
        const CollectionInfo* collection = nullptr;
        /// Index in the collection; -1 for a heading or a built-in piece.
        int index = -1;
        QString name;
        bool isHeading = false;

        bool isInCollection(std::string_view key) const { return collection->key == key; }
        PropertyPath getPath() const { return PropertyPath{} / collection->key / static_cast<std::size_t>(index); }
        bool operator==(const Item&) const = default;
    };

    /// With several collections, each gets a heading.
    LibraryListModel(Document& document, std::vector<const CollectionInfo*> collections, QObject* parent);

    /// Lists the items whose name or tags contain every term of `search`, and that have `tag` unless it is empty.
    void rebuildItems(const QString& search, const QString& tag);
    const std::vector<Item>& getItems() const { return items_; }

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : std::ssize(items_); }
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QStringList mimeTypes() const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;

private:
    QString makeToolTip(const Item& item) const;

    Document& document_;
    std::vector<const CollectionInfo*> collections_;
    std::vector<Item> items_;
};

} // namespace warren
