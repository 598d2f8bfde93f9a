#include "tests/editor/support/ui_driver.h"

#include "editor/widgets/string_conversion.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QTest>
#include <gmock/gmock.h>

namespace warren {

void enterText(QWidget& field, const QString& text) {
    field.setFocus();
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&field, Qt::Key_Backspace);
    QTest::keyClicks(&field, text);
    if (QWidget* popup = QApplication::activePopupWidget(); popup && !popup->isAncestorOf(&field))
        popup->hide();
    QTest::keyClick(&field, Qt::Key_Return);
}

void clickWidget(QWidget& widget) {
    QTest::mouseClick(&widget, Qt::LeftButton, {}, QPoint(7, widget.height() / 2));
}

void dragMouse(QWidget& widget, QPoint from, QPoint to, bool release) {
    QTest::mousePress(&widget, Qt::LeftButton, {}, from);
    for (const QPoint position : {(from + to) / 2, to}) {
        QMouseEvent moveEvent(QEvent::MouseMove, position, widget.mapToGlobal(position), Qt::NoButton, Qt::LeftButton,
                              {});
        QApplication::sendEvent(&widget, &moveEvent);
    }
    if (release)
        QTest::mouseRelease(&widget, Qt::LeftButton, {}, to);
}

void selectComboItem(QWidget& comboBox, const QString& text) {
    auto& box = dynamic_cast<QComboBox&>(comboBox);
    box.showPopup();
    ASSERT_GE(box.findText(text), 0) << text.toStdString();
    box.view()->setCurrentIndex(box.model()->index(box.findText(text), 0));
    QTest::keyClick(box.view(), Qt::Key_Return);
}

void dropFiles(QWidget& window, const std::vector<std::filesystem::path>& files) {
    QMimeData mimeData;
    for (const std::filesystem::path& file : files)
        mimeData.setUrls(mimeData.urls() << QUrl::fromLocalFile(pathToQString(file)));
    QDragEnterEvent enterEvent({5, 5}, Qt::CopyAction, &mimeData, Qt::LeftButton, {});
    QDropEvent dropEvent({5, 5}, Qt::CopyAction, &mimeData, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enterEvent);
    QApplication::sendEvent(&window, &dropEvent);
}

void clickButton(QWidget& dialog, const QString& text) {
    for (QPushButton* button : dialog.findChildren<QPushButton*>())
        if (button->text().remove('&') == text)
            return button->click();
    ADD_FAILURE() << "The dialog has no button " << text.toStdString();
    dialog.close();
}

DialogResponder::DialogResponder() {
    // Queued, so that the timer keeps firing if a handler opens another dialog.
    QObject::connect(&timer_, &QTimer::timeout, &timer_, [this] { respondToActiveDialog(); }, Qt::QueuedConnection);
    timer_.start(5);
}

DialogResponder::~DialogResponder() {
    EXPECT_TRUE(isQueueEmpty()) << "An expected dialog did not open. Text of the dialogs that opened: " << dialogText_;
}

DialogResponder& DialogResponder::queueHandler(std::function<void(QWidget&)> handler) {
    handlers_.push_back(std::move(handler));
    return *this;
}

DialogResponder& DialogResponder::queueButton(const QString& buttonText) {
    return queueHandler([buttonText](QWidget& dialog) { clickButton(dialog, buttonText); });
}

DialogResponder& DialogResponder::queueFile(const std::filesystem::path& file) {
    return queueHandler([file](QWidget& dialog) {
        dialog.findChild<QAbstractItemView*>("listView")->clearSelection();
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(pathToQString(file));
        dynamic_cast<QDialog&>(dialog).accept();
    });
}

DialogResponder& DialogResponder::queueExport(const QString& file) {
    return queueHandler([file](QWidget& dialog) {
        dialog.findChild<QLineEdit*>("export.file")->setText(file);
        clickButton(dialog, "Export");
    });
}

void DialogResponder::respondToActiveDialog() {
    QWidget* dialog = QApplication::activeModalWidget();
    if (!dialog)
        return;
    for (const QLabel* label : dialog->findChildren<QLabel*>())
        dialogText_ += label->text().toStdString();
    if (handlers_.empty()) {
        ADD_FAILURE() << "An unexpected dialog opened: " << dialogText_;
        dialog->close();
        return;
    }
    const auto handler = std::move(handlers_.front());
    handlers_.pop_front();
    handler(*dialog);
}

} // namespace warren
