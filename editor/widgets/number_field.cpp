#include "editor/widgets/number_field.h"

#include "editor/widgets/style.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace warren {

QString formatFieldNumber(double value) {
    return QString::number(value, 'g', 12);
}

NumberField::NumberField(Options options) : options_(std::move(options)) {
    const auto measureWidth = [this](const QString& text) {
        return text.isEmpty() ? 0 : fontMetrics().horizontalAdvance(text) + 2;
    };
    setTextMargins(measureWidth(options_.prefix), 0, measureWidth(options_.unit), 0);
    setMinimumWidth(30);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    // A click takes the focus only on release, if it was not a drag.
    setFocusPolicy(Qt::TabFocus);
    connect(this, &QLineEdit::editingFinished, this, &NumberField::commitText);
}

void NumberField::setValue(std::optional<double> value) {
    value_ = value;
    if (const QString displayText = value ? formatFieldNumber(*value) : QString(); displayText != text()) {
        setText(displayText);
        setCursorPosition(0);
    }
    setModified(false);
}

void NumberField::commitText() {
    if (!isModified())
        return;
    const QString input = text().trimmed();
    QLocale cLocale = QLocale::c();
    QLocale userLocale;
    for (QLocale* locale : {&cLocale, &userLocale})
        locale->setNumberOptions(QLocale::RejectGroupSeparator);
    bool isValid = false;
    double value = cLocale.toDouble(input, &isValid);
    if (!isValid)
        value = userLocale.toDouble(input, &isValid);
    setValue(value_);
    if (input.isEmpty())
        onValueEntered(std::nullopt);
    else if (isValid && std::isfinite(value))
        onValueEntered(value);
    else
        onInvalidInput(input);
}

double NumberField::getStepSize(double value) const {
    if (options_.isInteger || options_.unit == "°")
        return 1;
    return isFraction()           ? 0.01
           : std::abs(value) < 20 ? 0.05
                                  : std::pow(10.0, std::floor(std::log10(std::abs(value) / 2)) - 1);
}

void NumberField::commitSteppedValue(double startValue, double stepCount) {
    const double step = getStepSize(startValue);
    onValueEntered(std::clamp(formatFieldNumber((std::round(startValue / step) + stepCount) * step).toDouble(),
                              options_.min, options_.max));
}

void NumberField::paintEvent(QPaintEvent* event) {
    QLineEdit::paintEvent(event);
    QPainter painter(this);
    if (isFraction() && value_)
        painter.fillRect(QRectF(3, height() - 3, (width() - 6) * *value_, 2), colours::accent.darker(130));
    painter.setPen(colours::muted.darker(115));
    const QRect textRect = rect().adjusted(5, 0, -5, 0);
    painter.drawText(textRect, Qt::AlignVCenter | Qt::AlignLeft, options_.prefix);
    painter.drawText(textRect, Qt::AlignVCenter | Qt::AlignRight, options_.unit);
}

void NumberField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        // Restore the text first: losing the focus would commit it.
        setValue(value_);
        finishDrag(false);
    } else if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
        const int stepCount = event->modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1;
        commitSteppedValue(value_.value_or(0), event->key() == Qt::Key_Up ? stepCount : -stepCount);
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void NumberField::mousePressEvent(QMouseEvent* event) {
    if (hasFocus() || event->button() != Qt::LeftButton)
        QLineEdit::mousePressEvent(event);
    else
        pressX_ = event->pos().x();
}

void NumberField::mouseMoveEvent(QMouseEvent* event) {
    if (!pressX_) {
        QLineEdit::mouseMoveEvent(event);
        setCursor(hasFocus() ? Qt::IBeamCursor : Qt::SizeHorCursor);
        return;
    }
    const int deltaX = event->pos().x() - *pressX_;
    if (!dragStartValue_ && std::abs(deltaX) > 4) {
        dragStartValue_ = value_.value_or(0);
        setFocus();
        onDragStarted();
    }
    if (dragStartValue_)
        commitSteppedValue(*dragStartValue_, std::trunc(deltaX / (options_.isInteger ? 6.0 : 2.0)));
}

void NumberField::mouseReleaseEvent(QMouseEvent* event) {
    if (!pressX_) {
        QLineEdit::mouseReleaseEvent(event);
    } else if (dragStartValue_) {
        finishDrag(true);
    } else {
        pressX_.reset();
        setFocus();
        selectAll();
    }
}

void NumberField::finishDrag(bool commit) {
    pressX_.reset();
    if (std::exchange(dragStartValue_, std::nullopt))
        onDragEnded(commit);
    clearFocus();
}

} // namespace warren
