#pragma once

#include "editor/framework/preview_model.h"
#include "editor/shell/commands.h"
#include "editor/shell/request_toolbar.h"

#include <QMainWindow>

namespace warren {

/// Owns one document, and the panels and controllers that operate on it.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    MainWindow();
    ~MainWindow() override;

    const EditorContext& getContext() const { return context_; }
    ProjectFileController& getFileController() { return fileController_; }

    /// The page closes when a project is opened.
    void showWelcomePage();
    /// `name` is the untranslated tab text. Returns null if no workspace matches.
    Workspace* showWorkspace(const QString& name) { return panelLayout_->showWorkspace(name); }
    Workspace* getCurrentWorkspace() const { return panelLayout_->getCurrentWorkspace(); }
    /// True if no job is busy and every visible panel is idle.
    bool isIdle() const;
    /// Processes events while it waits. False on timeout.
    bool waitUntilIdle(int timeoutMs) const;
    /// Captures the window from the screen, including 3D views.
    QImage grabScreenshot();

protected:
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void connectDocumentSignals();
    void updateLevelStatus();

    Document document_;
    PreviewModel preview_{document_};
    ActionRegistry actions_{*this};
    EditorContext context_{document_, preview_, actions_};
    NoticeBar* noticeBar_ = new NoticeBar;
    ProjectFileController fileController_{*this, document_, *noticeBar_};
    ImportController importer_{*this, document_, *noticeBar_};
    ExportController exporter_{*this, document_, *noticeBar_};
    QStackedWidget* pages_ = new QStackedWidget;
    QLabel* levelStatus_ = new QLabel;
    PanelLayout* panelLayout_ = nullptr;
    RequestToolBar* requestToolBar_ = nullptr;
    QWidget* welcomePage_ = nullptr;
};

/// Sets the application name and style. Call once, after constructing QApplication.
void setUpApplication();
/// Call before constructing QApplication.
void configureRenderer();

} // namespace warren
