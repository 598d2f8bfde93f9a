#include "editor/workspaces/level/seed_gallery.h"

#include "core/generation/progression/level_graph.h"
#include "core/runtime/generator.h"
#include "editor/framework/document.h"
#include "editor/panels/map/map_painter.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"

#include <QPainter>
#include <QWheelEvent>

namespace warren {
namespace {

constexpr int minGalleryTileSize = 132;
constexpr int galleryTileGap = 3;
constexpr int galleryCaptionHeight = 20;

} // namespace

SeedGallery::SeedGallery(const EditorContext& context) : Panel(context) {
    setObjectName("level.seed_gallery");
    setMinimumSize(minGalleryTileSize, minGalleryTileSize);
    setCursor(Qt::PointingHandCursor);
    setToolTip(Tr::tr("Click a level to take its seed. Scroll for more."));
    for (const auto signal : {&Document::changed, &Document::requestChanged})
        connect(&getDocument(), signal, this, &SeedGallery::regenerateTiles);
    connect(&getDocument(), &Document::seedChanged, this, &SeedGallery::scrollToCurrentSeed);
}

QRect SeedGallery::getTileRect(int tile) const {
    const auto getCorner = [this](int column, int row) {
        return QPoint(column * width() / columnCount_, row * height() / rowCount_);
    };
    const int column = tile % columnCount_;
    const int row = tile / columnCount_;
    return QRect(getCorner(column, row), getCorner(column + 1, row + 1))
        .adjusted(galleryTileGap, galleryTileGap, -galleryTileGap, -galleryTileGap);
}

void SeedGallery::scrollToCurrentSeed() {
    if (getDocument().getSeed() - firstSeed_ >= static_cast<std::uint64_t>(getTileCount())) {
        firstSeed_ = getDocument().getSeed();
        regenerateTiles();
    }
    update();
}

void SeedGallery::regenerateTiles() {
    if (!isVisible())
        return;
    columnCount_ = std::max(1, width() / minGalleryTileSize);
    rowCount_ = std::max(1, height() / minGalleryTileSize);
    tiles_.resize(getTileCount());
    const QSize size = getTileRect(0).size() - QSize(0, galleryCaptionHeight);
    job_.start([this, project = getDocument().getSnapshot(), request = getDocument().getRequest(),
                firstSeed = firstSeed_, count = getTileCount(), size,
                pixelRatio = devicePixelRatioF()](const JobControl& control) mutable {
        const auto deliverTile = [&](int index, Tile tile) {
            control.runOnUiThread([this, index, tile = std::move(tile)] {
                tiles_[index] = tile;
                update();
            });
        };
        request.savedLevel.clear();
        std::optional<Generator> generator;
        try {
            generator.emplace(project, request);
        } catch (const std::runtime_error&) {
            for (int index = 0; index < count; ++index)
                deliverTile(index, {{}, Tr::tr("no level"), true});
            return;
        }
        for (int index = 0; index < count && !control.isCancelled(); ++index) {
            const auto level = std::make_shared<Level>();
            const bool failed = generator->generateLayout(firstSeed + static_cast<Seed>(index), *level).has_value();
            const MapPainter mapPainter(level);
            const QString caption =
                failed ? Tr::tr("no level") : Tr::tr("path %1").arg(LevelGraph(*level).getMainPath().size());
            deliverTile(index,
                        {mapPainter.renderImage({mapPainter.makeFittedView(size), pixelRatio}), caption, failed});
        }
    });
}

bool SeedGallery::event(QEvent* event) {
    if (event->type() == QEvent::Show)
        firstSeed_ = getDocument().getSeed();
    if (event->type() == QEvent::Show || event->type() == QEvent::Resize)
        regenerateTiles();
    return Panel::event(event);
}

void SeedGallery::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colours::window);
    for (int index = 0; index < getTileCount(); ++index) {
        const Tile& tile = tiles_[index];
        const QRect tileRect = getTileRect(index);
        const bool isCurrent = getTileSeed(index) == getDocument().getSeed();
        painter.fillRect(tileRect, colours::canvas);
        painter.drawImage(tileRect.topLeft(), tile.image);
        const QRect captionRect(tileRect.left() + 6, tileRect.bottom() - galleryCaptionHeight, tileRect.width() - 12,
                                galleryCaptionHeight);
        painter.setPen(tile.failed ? colours::error : colours::muted);
        painter.drawText(captionRect, Qt::AlignRight | Qt::AlignVCenter, tile.caption);
        painter.setPen(isCurrent ? colours::accent : colours::text);
        painter.drawText(
            captionRect, Qt::AlignLeft | Qt::AlignVCenter,
            fontMetrics().elidedText(QString::number(getTileSeed(index)), Qt::ElideLeft,
                                     captionRect.width() - 8 - fontMetrics().horizontalAdvance(tile.caption)));
        painter.setPen(isCurrent ? colours::accent : colours::line);
        painter.drawRect(tileRect.adjusted(0, 0, -1, -1));
    }
}

void SeedGallery::wheelEvent(QWheelEvent* event) {
    wheelDelta_ += event->angleDelta().y();
    const int rowDelta = wheelDelta_ / 120;
    wheelDelta_ %= 120;
    const auto seedDelta = static_cast<std::uint64_t>(std::abs(rowDelta)) * columnCount_;
    firstSeed_ = rowDelta < 0 ? firstSeed_ + seedDelta : firstSeed_ - std::min(firstSeed_, seedDelta);
    if (rowDelta != 0)
        regenerateTiles();
}

void SeedGallery::mouseReleaseEvent(QMouseEvent* event) {
    for (int index = 0; index < getTileCount(); ++index) {
        if (!getTileRect(index).contains(event->pos()))
            continue;
        GenerationRequest request = getDocument().getRequest();
        request.savedLevel.clear();
        getDocument().setRequest(request);
        getDocument().setSeed(getTileSeed(index));
        return;
    }
}

} // namespace warren
