#include "editor/widgets/style.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace warren {
namespace {

class TintedIconEngine : public QIconEngine {
public:
    TintedIconEngine(QString name, QColor colour) : name_(std::move(name)), colour_(colour) {}

    QIconEngine* clone() const override { return new TintedIconEngine(name_, colour_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        const QColor tint = mode == QIcon::Disabled ? colours::faint
                            : colour_.isValid()     ? colour_
                            : state == QIcon::On    ? colours::accent
                                                    : colours::text.darker(112);
        const int sideLength = std::min(size.width(), size.height());
        const QString key = name_ + tint.name(QColor::HexArgb) + QString::number(sideLength);
        QPixmap image;
        if (sideLength <= 0 || QPixmapCache::find(key, &image))
            return image;
        image = QPixmap(sideLength, sideLength);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        QSvgRenderer(":/icons/" + name_ + ".svg").render(&painter);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(image.rect(), tint);
        painter.end();
        QPixmapCache::insert(key, image);
        return image;
    }

private:
    QString name_;
    QColor colour_;
};

} // namespace

QIcon getIcon(const QString& name, const QColor& colour) {
    return QIcon(new TintedIconEngine(name, colour));
}

void setLabelIcon(QLabel& label, const QString& iconName, const QColor& colour, int sideLength) {
    label.setPixmap(getIcon(iconName, colour).pixmap(QSize(sideLength, sideLength), label.devicePixelRatio()));
}

} // namespace warren
