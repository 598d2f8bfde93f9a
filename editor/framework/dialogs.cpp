#include "editor/framework/dialogs.h"

#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"

#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace warren {
namespace {

int showMessageBox(QWidget& parent, const QIcon& icon, const QString& title, const QString& detail,
                   const QStringList& buttonLabels) {
    QMessageBox box(&parent);
    box.setWindowTitle("Warren");
    box.setIconPixmap(icon.pixmap(QSize(32, 32), parent.devicePixelRatio()));
    box.setText("<p><b>" + escapeAsRichText(title) + "</b></p><p>" + escapeAsRichText(detail) + "</p>");
    QList<QPushButton*> buttons;
    for (const QString& label : buttonLabels)
        buttons << box.addButton(label, QMessageBox::ActionRole);
    box.setDefaultButton(buttons.front());
    box.setEscapeButton(buttons.back());
    box.exec();
    const qsizetype clickedIndex = buttons.indexOf(box.clickedButton());
    return static_cast<int>(clickedIndex < 0 ? buttonLabels.size() - 1 : clickedIndex);
}

} // namespace

int showQuestionDialog(QWidget& parent, const QString& question, const QString& detail,
                       const QStringList& buttonLabels) {
    return showMessageBox(parent, getIcon("warning", colours::warning), question, detail, buttonLabels);
}

void showErrorDialog(QWidget& parent, const QString& title, const QString& detail) {
    showMessageBox(parent, getIcon("error", colours::error), title, detail, {Tr::tr("OK")});
}

QString showSaveFileDialog(QWidget& parent, const QString& title, const QString& initialPath, const QString& filter,
                           const QString& defaultSuffix) {
    QFileDialog dialog(&parent, title, initialPath, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(defaultSuffix);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().front() : QString();
}

void commitPendingInput() {
    if (QWidget* field = QApplication::focusWidget()) {
        field->clearFocus();
        field->setFocus();
    }
}

} // namespace warren
