#include "editor/shell/welcome_page.h"

#include "core/model/side_view.h"
#include "core/project/project_store.h"
#include "editor/framework/action_registry.h"
#include "editor/panels/library/thumbnail_cache.h"
#include "editor/shell/files/project_file_controller.h"
#include "editor/shell/files/sample_projects.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"

#include <QPushButton>

namespace warren {
namespace {

constexpr QSize sampleThumbnailSize{300, 170};

QImage renderSampleThumbnail(const std::filesystem::path& file, qreal pixelRatio) {
    const Project project = loadProject(file);
    const Assets assets = LinkedFileCache().resolveFiles(project, file.parent_path()).assets;
    return renderThumbnail(SceneBuilder().buildLevelScene(generateLevel(project, {}, 1), assets), sampleThumbnailSize,
                           pixelRatio, isSideView(project) ? ThumbnailView::Front : ThumbnailView::Oblique);
}

class WelcomePage : public Panel {
public:
    WelcomePage(const EditorContext& context, ProjectFileController& files) : Panel(context), files_(files) {
        setObjectName("welcome");
        auto* logo = new QLabel;
        setLabelIcon(*logo, "warren", colours::accent, 44);
        auto* titleRow = new QHBoxLayout;
        titleRow->addWidget(logo);
        titleRow->addWidget(makeStyledLabel("display", "Warren"), 1);

        auto* columns = new QHBoxLayout;
        columns->setSpacing(48);
        columns->addLayout(makeStartColumn());
        columns->addLayout(makeSampleColumn());
        auto* page = new QVBoxLayout;
        page->addStretch(2);
        page->addLayout(titleRow);
        page->addWidget(makeNoteLabel(Tr::tr("Author rooms, and watch them join into levels.")));
        page->addSpacing(30);
        page->addLayout(columns);
        page->addStretch(3);
        auto* outerLayout = new QHBoxLayout(this);
        outerLayout->addStretch();
        outerLayout->addLayout(page);
        outerLayout->addStretch();
    }

private:
    /// Queued, because opening a project destroys this page.
    void connectOpenAction(QAbstractButton* button, const QString& file) {
        const auto openFile = [&files = files_, file] { files.openProject(toFilePath(file)); };
        connect(button, &QAbstractButton::clicked, &getDocument(), openFile, Qt::QueuedConnection);
    }

    static QPushButton* makeLinkButton(const QIcon& icon, const QString& text) {
        auto* link = new QPushButton(icon, " " + QString(text).replace('&', "&&"));
        link->setProperty("role", "link");
        link->setFixedWidth(230);
        return link;
    }

    QLayout* makeStartColumn() {
        auto* column = new QVBoxLayout;
        column->setSpacing(2);
        column->addWidget(makeHeading(Tr::tr("Start")));
        column->addSpacing(6);
        for (const QString id : {"file.new", "file.open"}) {
            QAction* action = getContext().actions.findAction(id);
            QPushButton* link = makeLinkButton(action->icon(), action->text());
            connect(link, &QPushButton::clicked, action, &QAction::trigger, Qt::QueuedConnection);
            column->addWidget(link);
        }
        const QStringList recent = ProjectFileController::getRecentFiles().mid(0, 7);
        if (!recent.isEmpty()) {
            column->addSpacing(22);
            column->addWidget(makeHeading(Tr::tr("Recent")));
            column->addSpacing(6);
        }
        for (const QString& file : recent) {
            QPushButton* link = makeLinkButton(
                getIcon("level"), fontMetrics().elidedText(QFileInfo(file).completeBaseName(), Qt::ElideMiddle, 180));
            link->setToolTip(escapeAsRichText(file));
            connectOpenAction(link, file);
            column->addWidget(link);
        }
        column->addStretch();
        return column;
    }

    QLayout* makeSampleColumn() {
        const QFileInfoList samples = findSampleProjects();
        auto* grid = new QGridLayout;
        grid->setSpacing(10);
        if (!samples.isEmpty())
            grid->addWidget(makeHeading(Tr::tr("Samples")), 0, 0);
        std::vector<std::pair<QToolButton*, std::filesystem::path>> cards;
        for (int index = 0; index < samples.size(); ++index) {
            auto* card = new QToolButton;
            card->setObjectName("sample." + samples[index].baseName());
            card->setProperty("role", "card");
            card->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
            card->setIconSize(sampleThumbnailSize);
            card->setFixedSize(sampleThumbnailSize + QSize(16, 56));
            card->setText(keyToLabel(samples[index].baseName().toStdString()) + "\n" +
                          getSampleDescription(samples[index]));
            connectOpenAction(card, samples[index].filePath());
            grid->addWidget(card, 1 + index / 2, index % 2);
            cards.emplace_back(card, toFilePath(samples[index].filePath()));
        }
        grid->setRowStretch(grid->rowCount(), 1);
        job_.start([cards, pixelRatio = devicePixelRatio()](const JobControl& control) {
            for (const auto& [card, file] : cards)
                if (!control.isCancelled())
                    control.runOnUiThread([card, image = renderSampleThumbnail(file, pixelRatio)] {
                        card->setIcon(QPixmap::fromImage(image));
                    });
        });
        return grid;
    }

    ProjectFileController& files_;
    BackgroundJob job_;
};

} // namespace

QWidget* makeWelcomePage(const EditorContext& context, ProjectFileController& files) {
    return new WelcomePage(context, files);
}

} // namespace warren
