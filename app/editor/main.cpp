#include "core/base/diagnostic.h"
#include "core/project/project_store.h"
#include "editor/framework/dialogs.h"
#include "editor/framework/document_output.h"
#include "editor/shell/main_window.h"
#include "editor/widgets/string_conversion.h"

#include <QApplication>
#include <QBuffer>
#include <QCommandLineParser>
#include <QFileInfo>
#include <QOpenGLContext>

#include <cstdio>

namespace {

using namespace warren;

constexpr const char* noDisplayMessage = QT_TRANSLATE_NOOP(
    "Tr", "it cannot open a window. Check that DISPLAY or WAYLAND_DISPLAY names a running display, or start it with "
          "xvfb-run. The warren command needs no display.");
constexpr const char* noOpenGlMessage = QT_TRANSLATE_NOOP(
    "Tr",
    "it needs OpenGL 3.3, which this display does not offer. Install the graphics driver, or libgl1-mesa-dri to draw "
    "without one. The warren command needs no OpenGL.");

int reportFailure(int status, const QString& message) {
    std::fprintf(stderr, "warren-editor: %s\n", qUtf8Printable(message));
    return status;
}

/// Qt aborts if it finds no display, or sometimes no OpenGL. While in scope, this prints a reason and exits instead.
class FatalMessageGuard {
public:
    explicit FatalMessageGuard(const char* failureReason) {
        reason = failureReason;
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& message) {
            if (type == QtFatalMsg)
                std::_Exit(reportFailure(1, Tr::tr(reason)));
            if (type != QtInfoMsg)
                std::fprintf(stderr, "%s\n", qUtf8Printable(message));
        });
    }
    ~FatalMessageGuard() { qInstallMessageHandler(nullptr); }

private:
    static inline const char* reason = "";
};

bool hasOpenGl() {
    const FatalMessageGuard guard(noOpenGlMessage);
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QOpenGLContext context;
    context.setFormat(format);
    return context.create() && context.format().version() >= std::pair(3, 3);
}

struct Arguments {
    QString projectPath;
    QString screenshotPath;
    QString workspace;
};

/// Exits on --help, --version and usage errors, none of which requires a display.
Arguments parseArguments(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    QCoreApplication::setApplicationVersion(WARREN_VERSION);
    QCommandLineParser parser;
    parser.setApplicationDescription(Tr::tr("The Warren level-design editor."));
    parser.addPositionalArgument("PROJECT", Tr::tr("The .warren file to open."), "[PROJECT]");
    parser.addOptions({{{"h", "help"}, Tr::tr("Shows this help.")},
                       {"screenshot", Tr::tr("Saves the whole window once it has drawn, and exits."), "FILE"},
                       {"workspace", Tr::tr("Starts in Room, Flow, Level, Spawns, Analysis or Tiles."), "NAME"}});
    parser.addVersionOption();
    if (!parser.parse(QCoreApplication::arguments()))
        std::exit(reportFailure(2, parser.errorText()));
    if (parser.positionalArguments().size() > 1)
        std::exit(reportFailure(2, Tr::tr("give one project at most.")));
    if (parser.isSet("help"))
        parser.showHelp();
    if (parser.isSet("version"))
        parser.showVersion();
    return {parser.positionalArguments().value(0), parser.value("screenshot"), parser.value("workspace")};
}

int saveScreenshot(MainWindow& window, const QString& path) {
    if (!window.waitUntilIdle(120'000))
        return reportFailure(1, Tr::tr("the window had not finished drawing after two minutes."));
    QBuffer bytes;
    if (!window.grabScreenshot().save(&bytes, qUtf8Printable(QFileInfo(path).suffix())))
        return reportFailure(1, Tr::tr("cannot write %1. Check that it ends in .png or .jpg.").arg(path));
    try {
        writeDocumentOutput(window.getContext().document, toFilePath(path), bytes.data().toStdString());
        return 0;
    } catch (const JobError& error) {
        return reportFailure(1, error.what());
    }
}

int runEditor(const Arguments& arguments) {
    // An unattended run cannot close a message box, so an invalid project is reported on stderr.
    const bool isUnattended = !arguments.screenshotPath.isEmpty();
    try {
        if (isUnattended && !arguments.projectPath.isEmpty())
            loadProject(toFilePath(arguments.projectPath));
    } catch (const InputError& error) {
        return reportFailure(2, error.what());
    }
    if (!hasOpenGl()) {
        QWidget dialogParent;
        const QString reason = Tr::tr(noOpenGlMessage);
        reportFailure(1, reason);
        if (!isUnattended && QGuiApplication::platformName() != "offscreen")
            showErrorDialog(dialogParent, Tr::tr("Warren cannot start."), reason.left(1).toUpper() + reason.mid(1));
        return 1;
    }

    MainWindow window;
    ProjectFileController& files = window.getFileController();
    // Validate before recovery, because exiting afterwards would discard the recovered document.
    if (!arguments.workspace.isEmpty() && !window.showWorkspace(arguments.workspace))
        return reportFailure(2, Tr::tr("there is no workspace \"%1\".").arg(arguments.workspace));
    // Offer recovery before opening the project, in case that project caused the crash.
    const bool recovered = !isUnattended && files.offerRecovery();
    if (!recovered && (arguments.projectPath.isEmpty() || !files.openProject(toFilePath(arguments.projectPath)))) {
        // Imports and additions from the welcome page go into a new project.
        files.createProject();
        window.showWelcomePage();
    }
    window.showWorkspace(arguments.workspace);
    window.show();
    return isUnattended ? saveScreenshot(window, arguments.screenshotPath) : QApplication::exec();
}

} // namespace

int main(int argc, char** argv) try {
    const Arguments arguments = parseArguments(argc, argv);
    configureRenderer();
    std::optional<FatalMessageGuard> guard(noDisplayMessage);
    const QApplication application(argc, argv);
    guard.reset();
    setUpApplication();
    return runEditor(arguments);
} catch (const std::exception& error) {
    return reportFailure(1, error.what());
}
