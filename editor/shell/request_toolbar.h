#pragma once

#include "editor/framework/workspace.h"

#include <QComboBox>
#include <QLineEdit>
#include <QToolBar>

namespace warren {

/// The main toolbar: generation request, seed, and the walk and export actions.
class RequestToolBar : public QToolBar {
public:
    /// Construct it after the components that register its actions.
    explicit RequestToolBar(const EditorContext& context);

private:
    QComboBox* addComboBox(const QString& id, const QString& label, int width);
    void addSeedControls();
    void updateControls();
    void applyComboBoxValue(QComboBox& box);

    EditorContext context_;
    QComboBox* recipeBox_;
    QComboBox* sizeBox_;
    QComboBox* difficultyBox_;
    QComboBox* playersBox_;
    QLineEdit* seedEdit_ = new QLineEdit;
};

} // namespace warren
