#pragma once

#include "editor/panels/inspector/property_form.h"
#include "editor/widgets/style.h"

#include <QSet>

namespace warren {

/// Builds a form from field descriptors: one label and editor per grid row.
class FormBuilder {
public:
    /// `toggledSections` lists sections not in their default expansion state; a change calls `onRelayout`.
    FormBuilder(PropertyForm& form, QWidget& page, QSet<QString>& toggledSections, std::function<void()> onRelayout);

    void addRecord(const PropertyPath& path, const TypeDescriptor& descriptor);
    void addSpanningRow(QWidget* widget);

private:
    /// The widgets left and right of a value's editor.
    struct RowDecorations {
        QWidget* label = nullptr;
        QWidget* button = nullptr;
    };

    void addValue(const FieldBinding& binding, RowDecorations decorations);
    void addOptionalValue(const FieldBinding& binding, RowDecorations decorations);
    void addPerDifficultyValue(const FieldBinding& binding, RowDecorations decorations);
    void addList(const FieldBinding& binding, RowDecorations decorations);
    void addMap(const FieldBinding& binding, RowDecorations decorations);
    void addSection(const FieldBinding& binding);
    void addRow(RowDecorations decorations, QWidget* editor);
    QLabel* makeLabel(const QString& text, const FieldDescriptor& field) const;
    void addDefaultIndicator(QLabel* label, const FieldBinding& binding, const TypeDescriptor& record);
    QWidget* makeRemoveButton(const PropertyPath& path);

    PropertyForm& form_;
    QGridLayout* grid_;
    QSet<QString>& toggledSections_;
    std::function<void()> onRelayout_;
    int indentLevel_ = 0;
};

} // namespace warren
