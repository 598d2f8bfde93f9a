#pragma once

#include <QLineEdit>

#include <functional>
#include <optional>

namespace warren {

/// A numeric field edited by typing, with the arrow keys, or by dragging horizontally while unfocused.
class NumberField : public QLineEdit {
public:
    struct Options {
        QString prefix;
        QString unit;
        double min = 0;
        double max = 1;
        bool isInteger = false;
    };
    explicit NumberField(Options options);

    void setValue(std::optional<double> value);

    /// The argument is empty if the field was cleared.
    std::function<void(std::optional<double>)> onValueEntered;
    std::function<void(const QString& input)> onInvalidInput;
    std::function<void()> onDragStarted;
    std::function<void(bool commit)> onDragEnded;

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    bool isFraction() const { return !options_.isInteger && options_.min == 0 && options_.max == 1; }
    double getStepSize(double value) const;
    void commitSteppedValue(double startValue, double stepCount);
    void commitText();
    void finishDrag(bool commit);

    Options options_;
    std::optional<double> value_;
    std::optional<int> pressX_;
    std::optional<double> dragStartValue_;
};

QString formatFieldNumber(double value);

} // namespace warren
