#include "editor/widgets/name_picker.h"

#include <QCompleter>
#include <QLineEdit>

namespace warren {

NamePicker::NamePicker(bool editable, std::function<QStringList()> getNames,
                       std::function<void(const QString&)> onPicked)
    : getNames_(std::move(getNames)), onPicked_(std::move(onPicked)) {
    setEditable(editable);
    setInsertPolicy(NoInsert);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMaxVisibleItems(20);
    connect(this, &QComboBox::activated, this, [this](int index) { commitName(itemData(index).toString()); });
    if (!editable)
        return;
    // Inline completion would replace a new name with an existing one that shares its prefix.
    completer()->setCompletionMode(QCompleter::PopupCompletion);
    completer()->setCaseSensitivity(Qt::CaseSensitive);
    completer()->setFilterMode(Qt::MatchContains);
    connect(lineEdit(), &QLineEdit::editingFinished, this, [this] {
        if (lineEdit()->isModified())
            commitName(currentText().trimmed());
    });
}

void NamePicker::commitName(const QString& name) {
    const bool isChanged = name != currentName_;
    setCurrentName(currentName_);
    if (isChanged)
        onPicked_(name);
}

void NamePicker::setCurrentName(const QString& name) {
    currentName_ = name;
    if (isEditable())
        lineEdit()->setText(name);
    else
        populateItems(hasFocus() ? getNames_() : QStringList());
}

void NamePicker::populateItems(const QStringList& names) {
    const QString input = currentText();
    const bool wasModified = isEditable() && lineEdit()->isModified();
    clear();
    for (const QString& name : names)
        addItem(name.isEmpty() ? placeholderText() : name, name);
    if (!isEditable() && !currentName_.isEmpty() && !names.contains(currentName_))
        addItem(currentName_, currentName_);
    setCurrentIndex(findData(currentName_));
    if (isEditable()) {
        lineEdit()->setText(input);
        lineEdit()->setModified(wasModified);
    }
}

void NamePicker::showPopup() {
    populateItems(getNames_());
    QComboBox::showPopup();
}

void NamePicker::focusInEvent(QFocusEvent* event) {
    if (event->reason() != Qt::PopupFocusReason)
        populateItems(getNames_());
    QComboBox::focusInEvent(event);
}

void NamePicker::setPlaceholder(const QString& text) {
    isEditable() ? lineEdit()->setPlaceholderText(text) : setPlaceholderText(text);
}

} // namespace warren
