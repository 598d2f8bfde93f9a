#pragma once

#include "core/model/room.h"
#include "core/scene/thumbnail_rasterizer.h"
#include "editor/framework/preview_model.h"
#include "editor/framework/workspace.h"

namespace warren {

/// Calls `rasterizeThumbnail` for `size` logical pixels. Safe on any thread.
QImage renderThumbnail(Scene scene, QSize size, qreal pixelRatio, ThumbnailView view, float clipHeight = HUGE_VALF);

/// Thumbnails of rooms, pieces and themes, rendered in the background on first request and after changes.
class ThumbnailCache : public QObject {
public:
    static constexpr QSize defaultSize{96, 66};

    ThumbnailCache(const EditorContext& context, std::function<void()> onUpdated, QSize size = defaultSize);

    /// The most recently rendered image, which may be null or stale.
    QPixmap getRoomImage(int index, qreal pixelRatio);
    /// Shows the theme on a plain room with one door.
    QPixmap getThemeImage(int index, qreal pixelRatio);
    QPixmap getPieceImage(const std::string& id, qreal pixelRatio);

private:
    /// All inputs that a thumbnail depends on.
    struct Input {
        /// For a piece, an empty room with the piece's id.
        CopyOnWrite<Room> room;
        bool isPiece = false;
        qreal pixelRatio = 0;
        /// Incremented by changes that can affect every thumbnail.
        int epoch = -1;
        int theme = 0;
        bool isSideView = false;
        bool operator==(const Input&) const = default;
    };
    struct Entry {
        Input input;
        QPixmap image;
    };
    using Key = std::pair<bool, std::string>;

    QPixmap getOrRequestImage(const Input& input);
    void renderPendingImages();
    QImage renderImage(Project project, const Assets& assets, const Input& input);
    void onProjectChanged();

    EditorContext context_;
    std::function<void()> onUpdated_;
    QSize size_;
    std::map<Key, Entry> entries_;
    std::map<Key, Input> pendingInputs_;
    ProjectSnapshot lastProject_ = context_.document.getSnapshot();
    int epoch_ = 0;
    SceneBuilder builder_;
    BackgroundJob job_{BackgroundJob::StalePolicy::Deliver, BackgroundJob::Priority::Low};
};

} // namespace warren
