#pragma once

#include <QComboBox>
#include <QWheelEvent>

#include <functional>

namespace warren {

/// A combo box that loads its items on demand and ignores wheel events.
class NamePicker : public QComboBox {
public:
    /// If `editable`, any name may be typed.
    NamePicker(bool editable, std::function<QStringList()> getNames, std::function<void(const QString&)> onPicked);

    void setCurrentName(const QString& name);
    /// Unlike `setPlaceholderText`, also applies to an editable picker.
    void setPlaceholder(const QString& text);
    void showPopup() override;

protected:
    void focusInEvent(QFocusEvent* event) override;
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

private:
    void populateItems(const QStringList& names);
    void commitName(const QString& name);

    std::function<QStringList()> getNames_;
    std::function<void(const QString&)> onPicked_;
    QString currentName_;
};

} // namespace warren
