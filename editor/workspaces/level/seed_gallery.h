#pragma once

#include "editor/framework/background_job.h"
#include "editor/framework/workspace.h"

#include <QImage>

#include <cstdint>

namespace warren {

/// Floor plans of consecutive seeds, regenerated after each edit. A click selects a seed; the wheel scrolls.
class SeedGallery : public Panel {
public:
    explicit SeedGallery(const EditorContext& context);

    int getTileCount() const { return columnCount_ * rowCount_; }
    QRect getTileRect(int tile) const;
    std::uint64_t getTileSeed(int tile) const { return firstSeed_ + static_cast<std::uint64_t>(tile); }
    /// Empty until the tile's level has been generated.
    QString getTileCaption(int tile) const { return tiles_[tile].caption; }

    QSize sizeHint() const override { return {560, 400}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Tile {
        QImage image;
        QString caption;
        bool failed = false;
    };

    void regenerateTiles();
    void scrollToCurrentSeed();

    std::uint64_t firstSeed_ = 0;
    int columnCount_ = 1;
    int rowCount_ = 1;
    int wheelDelta_ = 0;
    std::vector<Tile> tiles_{1};
    BackgroundJob job_{BackgroundJob::StalePolicy::Drop, BackgroundJob::Priority::Low};
};

} // namespace warren
