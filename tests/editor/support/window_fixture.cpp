#include "tests/editor/support/window_fixture.h"

#include "core/model/project_file.h"
#include "editor/framework/action_registry.h"
#include "editor/panels/problems/problems_panel.h"

#include <QAction>
#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>

namespace warren {

void WindowTest::SetUp() {
    QSettings().clear();
    window = std::make_unique<MainWindow>();
    window->setGeometry(0, 0, 1366, 768);
    getDocument().resetProject({});
    window->show();
    window->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window.get(), 30'000));
}

void WindowTest::TearDown() {
    window.reset();
}

void WindowTest::loadDocument(Project project) const {
    getDocument().resetProject(std::move(project));
    waitUntilIdle();
}

void WindowTest::loadDocumentJson(std::string_view json) const {
    loadDocument(readProject(json));
}

void WindowTest::waitUntilIdle() const {
    ASSERT_TRUE(window->waitUntilIdle(60'000));
}

void WindowTest::triggerAction(const QString& id) const {
    QAction* action = window->getContext().actions.findAction(id);
    ASSERT_TRUE(action && action->isEnabled() && action->isVisible()) << id.toStdString();
    action->trigger();
}

void WindowTest::sendShortcut(const char* keys) const {
    window->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window.get(), 30'000));
    QTest::keySequence(window->windowHandle(), QKeySequence(keys));
    waitUntilIdle();
}

const Diagnostics& WindowTest::getListedDiagnostics() const {
    return static_cast<ProblemsPanel&>(getWidget<Panel>("problems")).getDiagnostics();
}

void WindowTest::saveScreenshot(const QString& name) const {
    const QString directory = qEnvironmentVariable("WARREN_SCREENSHOTS");
    if (directory.isEmpty())
        return;
    waitUntilIdle();
    QTest::qWait(400);
    EXPECT_TRUE(window->grabScreenshot().save(directory + "/" + name + ".png"));
}

} // namespace warren

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    // Redirect settings and autosaves away from the user's directories.
    const QTemporaryDir homeDirectory;
    qputenv("XDG_CONFIG_HOME", homeDirectory.filePath("config").toUtf8());
    qputenv("XDG_DATA_HOME", homeDirectory.filePath("data").toUtf8());
    warren::configureRenderer();
    const QApplication application(argc, argv);
    warren::setUpApplication();
    return RUN_ALL_TESTS();
}
