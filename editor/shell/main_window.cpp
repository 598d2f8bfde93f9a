#include "editor/shell/main_window.h"

#include "core/model/recipe.h"
#include "editor/framework/dialogs.h"
#include "editor/shell/welcome_page.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QDeadlineTimer>
#include <QDropEvent>
#include <QMimeData>
#include <QRegularExpression>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>
#include <QThread>

namespace warren {
namespace {

/// Excludes item-view cell editors, which return the focus to their view themselves.
bool isFormField(const QWidget* widget) {
    return widget &&
           (widget->inherits("QLineEdit") || widget->inherits("QComboBox") || widget->inherits("QAbstractSpinBox")) &&
           !qobject_cast<QAbstractItemView*>(widget->parentWidget()->parentWidget());
}

void discardPendingInput(QWidget& field) {
    auto* lineEdit = field.inherits("QLineEdit") ? static_cast<QLineEdit*>(&field) : field.findChild<QLineEdit*>();
    if (!lineEdit)
        return;
    while (lineEdit->isUndoAvailable())
        lineEdit->undo();
    lineEdit->setModified(false);
}

QStringList getDroppedFiles(const QDropEvent& event) {
    QStringList files;
    for (const QUrl& url : event.mimeData()->urls())
        if (url.isLocalFile())
            files << url.toLocalFile();
    return files;
}

} // namespace

MainWindow::MainWindow() {
    addFileCommands(*this, context_, fileController_, importer_, exporter_);
    panelLayout_ = new PanelLayout(context_, noticeBar_);
    addEditCommands(*this, context_, *panelLayout_);
    addWalkCommand(context_, *pages_, *panelLayout_);
    requestToolBar_ = new RequestToolBar(context_);
    populateMenuBar(*menuBar(), actions_);

    pages_->addWidget(panelLayout_);
    setCentralWidget(pages_);
    addToolBar(requestToolBar_);
    levelStatus_->setObjectName("status.level");
    statusBar()->addPermanentWidget(levelStatus_);
    statusBar()->setSizeGripEnabled(false);
    // Default focus, first in the tab order. A combo box or text field would consume the tool shortcuts.
    pages_->setFocusPolicy(Qt::TabFocus);
    pages_->setFocus();
    applyStyleSheet();
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    if (!restoreGeometry(QSettings().value("layout/window").toByteArray()))
        resize(screen()->availableSize().boundedTo({1920, 1080}));
    connectDocumentSignals();
}

// The widgets reference the document, so destroy them first.
MainWindow::~MainWindow() {
    document_.blockSignals(true);
    delete requestToolBar_;
    delete pages_;
}

void MainWindow::connectDocumentSignals() {
    for (const auto signal : {&Document::messagePosted, &Document::errorReported})
        connect(&document_, signal, this, [this](const QString& text) { statusBar()->showMessage(text, 10'000); });
    connect(&document_, &Document::statusChanged, this, [this] {
        setWindowTitle(Tr::tr("%1[*] – Warren").arg(fileController_.getDisplayName()));
        setWindowModified(document_.isModified());
    });
    const auto closeWelcomePage = [this] {
        if (!welcomePage_)
            return;
        pages_->setCurrentWidget(panelLayout_);
        pages_->setFocus();
        requestToolBar_->show();
        levelStatus_->show();
        std::exchange(welcomePage_, nullptr)->deleteLater();
    };
    connect(&document_, &Document::changed, this, closeWelcomePage);
    connect(&document_, &Document::projectReplaced, this, [this] {
        noticeBar_->hide();
        const Project& project = document_.getProject();
        const bool needsRooms =
            project.rooms.empty() &&
            (project.recipes.empty() || project.recipes[0]->hasCapability(capability::PrefabPlacement));
        showWorkspace(needsRooms ? "Room" : "Level");
    });
    connect(&preview_, &PreviewModel::levelUpdated, this, &MainWindow::updateLevelStatus);
}

void MainWindow::updateLevelStatus() {
    const std::shared_ptr<const Level> level = preview_.getLevel();
    if (preview_.getFailure() || !level)
        return levelStatus_->setText(document_.getProject().rooms.empty() ? Tr::tr("No level yet")
                                                                          : Tr::tr("No level: see Problems"));
    QStringList counts;
    if (level->isTerrainOnly())
        counts << formatPlural(level->scatter.size(), Tr::tr("%1 scatter instance"), Tr::tr("%1 scatter instances"));
    else
        counts << formatPlural(level->layout.rooms.size(), Tr::tr("%1 room"), Tr::tr("%1 rooms"))
               << formatPlural(level->layout.doors.size(), Tr::tr("%1 door"), Tr::tr("%1 doors"));
    counts << formatPlural(level->spawns.size(), Tr::tr("%1 spawn"), Tr::tr("%1 spawns"));
    levelStatus_->setText(counts.join("  ·  "));
    levelStatus_->setToolTip(
        Tr::tr("Ready to draw %1 ms after the last change").arg(preview_.getLatencyMs(), 0, 'f', 1));
}

void MainWindow::showWelcomePage() {
    if (welcomePage_)
        return;
    welcomePage_ = makeWelcomePage(context_, fileController_);
    pages_->setCurrentIndex(pages_->addWidget(welcomePage_));
    requestToolBar_->hide();
    levelStatus_->hide();
}

bool MainWindow::isIdle() const {
    return BackgroundJob::areAllJobsIdle() && std::ranges::all_of(findChildren<Panel*>(), [](const Panel* panel) {
               return !panel->isVisible() || panel->isIdle();
           });
}

bool MainWindow::waitUntilIdle(int timeoutMs) const {
    // Require two consecutive idle checks: a finishing job often starts another.
    int idleCount = 0;
    for (const QDeadlineTimer deadline(timeoutMs); idleCount < 2 && !deadline.hasExpired(); QThread::msleep(1)) {
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        idleCount = isIdle() ? idleCount + 1 : 0;
    }
    return idleCount == 2;
}

QImage MainWindow::grabScreenshot() {
    return screen()->grabWindow(winId()).toImage();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    const bool canStopExport =
        !exporter_.isBusy() || showQuestionDialog(*this, Tr::tr("An export is still running."),
                                                  Tr::tr("The files already written are complete."),
                                                  {Tr::tr("Stop it and quit"), Tr::tr("Cancel")}) == 0;
    event->setAccepted(canStopExport && fileController_.confirmClose());
    if (!event->isAccepted())
        return;
    QSettings().setValue("layout/window", saveGeometry());
    if (panelLayout_->isVisible())
        panelLayout_->saveLayout();
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    // Fields propagate these keys after handling them.
    const bool isEscape = event->key() == Qt::Key_Escape;
    if ((isEscape || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && isFormField(focusWidget())) {
        if (isEscape)
            discardPendingInput(*focusWidget());
        pages_->setFocus();
    } else {
        QMainWindow::keyPressEvent(event);
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!getDroppedFiles(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    // The source application's drag blocks until this returns, so defer anything that may open a dialog.
    const auto handleDrop = [this, paths = getDroppedFiles(*event)] {
        const QStringList projects = paths.filter(QRegularExpression("\\.warren$"));
        if (!projects.isEmpty())
            fileController_.openProject(toFilePath(projects.front()));
        else if (panelLayout_->isVisible() || fileController_.createProject())
            importer_.startImport(paths, MeshImportMode::Auto);
    };
    QMetaObject::invokeMethod(this, handleDrop, Qt::QueuedConnection);
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void setUpApplication() {
    QApplication::setOrganizationName("Warren");
    QApplication::setApplicationName("Warren");
    applyStyle();
}

void configureRenderer() {
    // Qt 3D's default renderer cannot run the viewport's GLSL 330 shaders.
    qputenv("QT3D_RENDERER", "opengl");
    // Otherwise a 3D view makes each sibling widget a native window.
    QApplication::setAttribute(Qt::AA_DontCreateNativeWidgetSiblings);
}

} // namespace warren
