#include "editor/workspaces/tiles/map_reloader.h"

#include "core/base/diagnostic.h"
#include "core/base/strings.h"
#include "core/project/map_import.h"
#include "editor/framework/document.h"
#include "editor/framework/preview_model.h"
#include "editor/widgets/string_conversion.h"

namespace warren {

MapReloader::MapReloader(const EditorContext& context, QObject* parent)
    : QObject(parent), document_(context.document), preview_(context.preview), rules_(document_.getProject().mapRules) {
    connect(&document_, &Document::projectReplaced, this, [this] {
        assets_.reset();
        rules_ = document_.getProject().mapRules;
    });
    retryTimer_.setSingleShot(true);
    retryTimer_.setInterval(20);
    connect(&retryTimer_, &QTimer::timeout, this, &MapReloader::handleAssetsChanged);
    // Queued, because the history must not change while other slots are handling the last change.
    connect(&preview_, &PreviewModel::levelUpdated, this, &MapReloader::handleAssetsChanged, Qt::QueuedConnection);
    connect(&document_, &Document::statusChanged, this, &MapReloader::handleRulesChanged, Qt::QueuedConnection);
}

void MapReloader::handleAssetsChanged() {
    if (assets_ == preview_.getAssets())
        return;
    // The preview can stay busy briefly after it is ready, and no signal marks the end, so this polls.
    if (preview_.isBusy() || document_.isInGesture())
        return retryTimer_.start();
    assets_ = preview_.getAssets();
    reimportRooms(false);
}

void MapReloader::handleRulesChanged() {
    if (document_.isInGesture())
        return;
    if (std::exchange(rules_, document_.getProject().mapRules) != document_.getProject().mapRules &&
        document_.getRedoLabel().isEmpty())
        reimportRooms(!document_.getUndoLabel().isEmpty());
}

void MapReloader::reimportRooms(bool mergeWithLastEdit) {
    Project refreshed = document_.getProject();
    ImportReport report;
    try {
        report = refreshMapRooms(refreshed, *preview_.getAssets(), document_.getDirectory());
    } catch (const InputError& error) {
        Q_EMIT document_.errorReported(error.what());
    }
    if (report.addedRoomIds.empty())
        return;
    const QString label = mergeWithLastEdit ? document_.getUndoLabel() : Tr::tr("Reload rooms");
    const Selection selection = document_.getSelection();
    if (mergeWithLastEdit)
        document_.undo();
    document_.applyEdit(label, [&refreshed](Project& project) { project = refreshed; });
    if (mergeWithLastEdit)
        document_.setSelection(selection);
    Q_EMIT document_.messagePosted(Tr::tr("Reloaded %1.").arg(toQString(formatList(report.addedRoomIds))));
}

} // namespace warren
