#include "core/editing/field_suggestions.h"
#include "core/model/property_editing.h"
#include "editor/framework/action_registry.h"
#include "editor/panels/library/library_panel.h"
#include "editor/widgets/string_conversion.h"

#include <QApplication>
#include <QClipboard>
#include <QInputDialog>
#include <QMenu>
#include <QMimeData>

// LibraryPanel's rename, clipboard and delete commands.
namespace warren {
static constexpr const char* projectItemsMimeType = "application/x-warren-items";

bool LibraryPanel::beginRename() {
    LibraryListView& view = getCurrentView();
    if (!view.isVisible() || view.getSelectedPaths().size() != 1)
        return false;
    view.edit(view.selectionModel()->selectedIndexes().front());
    return true;
}

bool LibraryPanel::handleEditCommand(EditCommand command) {
    Document& document = getDocument();
    const Selection items = getCurrentView().getSelectedPaths();
    const auto editAndReveal = [&document](const QString& label, const std::function<Selection(Project&)>& change) {
        Selection added;
        if (document.applyEdit(label, [&](Project& project) { added = change(project); }) && !added.empty()) {
            document.revealPath(added.front());
            document.setSelection(added);
        }
    };
    if (command == EditCommand::SelectAll) {
        getCurrentView().selectAll();
        return true;
    }
    if (command == EditCommand::Paste) {
        const QMimeData* mimeData = QApplication::clipboard()->mimeData();
        const std::string serialized = mimeData ? mimeData->data(projectItemsMimeType).toStdString() : "";
        if (!serialized.empty())
            editAndReveal(Tr::tr("Paste"), [&](Project& project) {
                return deserializeItems(project, document.getDirectory(), serialized);
            });
        return !serialized.empty();
    }
    if (items.empty())
        return false;

    const QString description = items.size() == 1 ? Tr::tr(findCollection(items[0].segments[0])->singularName)
                                                  : Tr::tr("%1 items").arg(items.size());
    if (command == EditCommand::Duplicate)
        editAndReveal(Tr::tr("Duplicate %1").arg(description),
                      [&](Project& project) { return duplicateProjectItems(project, items); });
    if (command == EditCommand::Copy || command == EditCommand::Cut) {
        auto* mimeData = new QMimeData;
        const std::string serialized = serializeItems(document.getProject(), document.getDirectory(), items);
        mimeData->setData(projectItemsMimeType, QByteArray::fromStdString(serialized));
        QApplication::clipboard()->setMimeData(mimeData);
        Q_EMIT document.messagePosted(Tr::tr("Copied the %1. It pastes into any project.").arg(description));
    }
    if (command == EditCommand::Delete || command == EditCommand::Cut) {
        document.applyEdit(Tr::tr("Delete %1").arg(description),
                           [&](Project& project) { removeProjectItems(project, items); });
        document.setSelection({});
    }
    return true;
}

void LibraryPanel::showContextMenu(const QPoint& position) {
    QMenu menu(this);
    const bool hasSelection = !getCurrentView().getSelectedPaths().empty();
    for (const QString id : {"rename", "duplicate", "cut", "copy", "paste", "delete"})
        if (hasSelection || id == "paste")
            menu.addAction(getContext().actions.findAction("edit." + id));
    menu.exec(getCurrentView().viewport()->mapToGlobal(position));
}

void LibraryPanel::renameTagWithDialog() {
    const QStringList tags = toQStringList(collectRoomTags(getDocument().getProject()));
    if (tags.isEmpty())
        return Q_EMIT getDocument().messagePosted(Tr::tr("No room has a tag yet."));
    const QString title = Tr::tr("Rename a tag");
    const int tagIndex = std::max(0, tagBox_->currentIndex() - 1);
    bool accepted = false;
    const QString oldTag = QInputDialog::getItem(this, title, Tr::tr("Tag"), tags, tagIndex, false, &accepted);
    const QString prompt = Tr::tr("New name, in every room and recipe");
    const QString newTag = accepted ? QInputDialog::getText(this, title, prompt, {}, oldTag).trimmed() : "";
    if (!newTag.isEmpty())
        getDocument().applyEdit(Tr::tr("Rename tag"), [&](Project& project) {
            renameTag(project, oldTag.toStdString(), newTag.toStdString());
        });
}

} // namespace warren
