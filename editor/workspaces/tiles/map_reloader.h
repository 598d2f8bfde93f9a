#pragma once

#include "core/base/copy_on_write.h"
#include "core/model/map_rules.h"
#include "editor/framework/workspace.h"

#include <QTimer>

namespace warren {

class Assets;

/// Reimports map rooms: as a new undo step when their files change, and within the same undo step when the map rules
/// are edited.
class MapReloader : public QObject {
public:
    MapReloader(const EditorContext& context, QObject* parent);

private:
    void handleAssetsChanged();
    void handleRulesChanged();
    void reimportRooms(bool mergeWithLastEdit);

    Document& document_;
    const PreviewModel& preview_;
    std::shared_ptr<const Assets> assets_;
    CopyOnWrite<MapRules> rules_;
    QTimer retryTimer_;
};

} // namespace warren
