#pragma once

#include <QWidget>

namespace warren {

/// Returns the index of the clicked button. The first is the default; Escape selects the last.
int showQuestionDialog(QWidget& parent, const QString& question, const QString& detail,
                       const QStringList& buttonLabels);
void showErrorDialog(QWidget& parent, const QString& title, const QString& detail);
/// Appends `defaultSuffix` to a name without an extension. Empty if the user cancels.
QString showSaveFileDialog(QWidget& parent, const QString& title, const QString& initialPath, const QString& filter,
                           const QString& defaultSuffix);

/// Makes the focused field commit its text, as Enter would.
void commitPendingInput();

} // namespace warren
