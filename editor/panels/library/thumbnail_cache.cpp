#include "editor/panels/library/thumbnail_cache.h"

#include "core/model/map_rules.h"
#include "core/model/theme.h"

namespace warren {

QImage renderThumbnail(Scene scene, QSize size, qreal pixelRatio, ThumbnailView view, float clipHeight) {
    size *= pixelRatio;
    const Image pixels = rasterizeThumbnail(std::move(scene), {size.width(), size.height()}, view, clipHeight);
    QImage image = QImage(pixels.bytes.data(), size.width(), size.height(), QImage::Format_RGBA8888).copy();
    image.setDevicePixelRatio(pixelRatio);
    return image;
}

ThumbnailCache::ThumbnailCache(const EditorContext& context, std::function<void()> onUpdated, QSize size)
    : context_(context), onUpdated_(std::move(onUpdated)), size_(size) {
    connect(&context.document, &Document::changed, this, &ThumbnailCache::onProjectChanged);
    connect(&context.document, &Document::projectReplaced, this, [this] {
        job_.cancel();
        entries_.clear();
        pendingInputs_.clear();
    });
    connect(&context.preview, &PreviewModel::levelUpdated, this, &ThumbnailCache::renderPendingImages);
    connect(&context.preview, &PreviewModel::assetsChanged, this, [this] {
        ++epoch_;
        onUpdated_();
    });
}

QPixmap ThumbnailCache::getOrRequestImage(const Input& input) {
    const Key key{input.isPiece, input.room->id};
    const Entry& cached = entries_[key];
    // Defer rendering during a gesture, which needs the CPU.
    if (cached.input != input && !context_.document.isInGesture() && std::exchange(pendingInputs_[key], input) != input)
        renderPendingImages();
    return cached.image;
}

void ThumbnailCache::renderPendingImages() {
    // A mesh that is not loaded yet would render as missing.
    if (pendingInputs_.empty() || !context_.preview.areAssetsCurrent())
        return;
    job_.start([this, requests = pendingInputs_, project = context_.document.getSnapshot(),
                assets = context_.preview.getAssets()](const JobControl& control) {
        for (const auto& [key, input] : requests) {
            if (control.isCancelled())
                return;
            control.runOnUiThread([this, key, input, image = renderImage(*project, *assets, input)] {
                entries_[key] = {input, QPixmap::fromImage(image)};
                if (const auto entry = pendingInputs_.find(key);
                    entry != pendingInputs_.end() && entry->second == input)
                    pendingInputs_.erase(entry);
                onUpdated_();
            });
        }
    });
}

QImage ThumbnailCache::renderImage(Project project, const Assets& assets, const Input& input) {
    using enum ThumbnailView;
    if (input.isPiece)
        return renderThumbnail({{builder_.buildPieceMesh(project, input.room->id, assets)}, {Instance{}}}, size_,
                               input.pixelRatio, Oblique);
    project.rooms = {input.room};
    Scene scene =
        builder_.buildPrefabScene(project, 0, input.theme < std::ssize(project.themes) ? input.theme : -1, assets);
    if (input.isSideView || input.room->map)
        return renderThumbnail(std::move(scene), size_, input.pixelRatio, input.isSideView ? Front : Top);
    const double clipHeight = (input.room->getBounds().getEnd().y - 0.3) * project.cellSize.y;
    return renderThumbnail(std::move(scene), size_, input.pixelRatio, Oblique, static_cast<float>(clipHeight));
}

void ThumbnailCache::onProjectChanged() {
    const auto previous = std::exchange(lastProject_, context_.document.getSnapshot());
    if (previous->cellSize != lastProject_->cellSize || previous->themes != lastProject_->themes ||
        previous->pieces != lastProject_->pieces)
        ++epoch_;
    // Evict the entries of renamed and deleted items, which would otherwise accumulate.
    if (entries_.size() > 2 * (lastProject_->rooms.size() + lastProject_->pieces.size()) + 200)
        entries_.clear();
}

QPixmap ThumbnailCache::getRoomImage(int index, qreal pixelRatio) {
    const Project& project = context_.document.getProject();
    const CopyOnWrite<Room>& room = project.rooms[index];
    // Painted rooms have a front wall, so only the oblique view shows their interior.
    return getOrRequestImage(
        {room, false, pixelRatio, epoch_, 0, room->map && project.mapRules->view == MapView::Side});
}

QPixmap ThumbnailCache::getThemeImage(int index, qreal pixelRatio) {
    Room sampleRoom;
    sampleRoom.id = std::to_string(index);
    sampleRoom.boxes = {{{0, 0, 0}, {4, 1, 4}}};
    Socket& door = sampleRoom.sockets.emplace_back();
    door.position = {1, 0, 0};
    door.face = Face::MinusZ;
    return getOrRequestImage({sampleRoom, false, pixelRatio, epoch_, index});
}

QPixmap ThumbnailCache::getPieceImage(const std::string& id, qreal pixelRatio) {
    Room placeholder;
    placeholder.id = id;
    return getOrRequestImage({placeholder, true, pixelRatio, epoch_});
}

} // namespace warren
