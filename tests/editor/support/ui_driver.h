#pragma once

#include <QTimer>
#include <QWidget>

#include <deque>
#include <filesystem>
#include <functional>

// Simulated user input.
namespace warren {

/// Replaces the text of a field or editable combo box, and presses Enter.
void enterText(QWidget& field, const QString& text);
void clickWidget(QWidget& widget);
/// Uses the left button, which stays pressed unless `release` is true.
void dragMouse(QWidget& widget, QPoint from, QPoint to, bool release = true);
/// Opens the popup and selects the item with `text`.
void selectComboItem(QWidget& comboBox, const QString& text);
void dropFiles(QWidget& window, const std::vector<std::filesystem::path>& files);

/// Responds to modal dialogs in queue order. An unexpected dialog or an unused response fails the test.
class DialogResponder {
public:
    DialogResponder();
    ~DialogResponder();

    DialogResponder& queueButton(const QString& buttonText);
    DialogResponder& queueFile(const std::filesystem::path& file);
    /// Enters `file` in the export dialog and accepts it.
    DialogResponder& queueExport(const QString& file);
    DialogResponder& queueHandler(std::function<void(QWidget& dialog)> handler);

    bool isQueueEmpty() const { return handlers_.empty(); }
    /// The concatenated label text of all dialogs so far.
    const std::string& getDialogText() const { return dialogText_; }

private:
    void respondToActiveDialog();

    std::deque<std::function<void(QWidget&)>> handlers_;
    std::string dialogText_;
    QTimer timer_;
};

void clickButton(QWidget& dialog, const QString& text);

} // namespace warren
