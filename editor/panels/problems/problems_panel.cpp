#include "editor/panels/problems/problems_panel.h"

#include "core/editing/project_items.h"
#include "core/model/property_editing.h"
#include "core/project/links.h"
#include "editor/widgets/string_conversion.h"

#include <QFileDialog>
#include <QPushButton>

namespace warren {
namespace {

class DiagnosticRow : public QFrame {
public:
    std::function<void()> onClicked;

protected:
    void mousePressEvent(QMouseEvent*) override { onClicked(); }
};

} // namespace

ProblemsPanel::ProblemsPanel(const EditorContext& context) : Panel(context) {
    setObjectName("problems");
    QLabel* heading = makeHeading(Tr::tr("Problems"));
    layOutVertically(*this, {makeHeaderBar({heading, summaryLabel_}, heading), scrollArea_}, scrollArea_);

    // Debounce: the preview and charts take priority, and a list that changed on every drag step is unreadable.
    debounceTimer_.setInterval(120);
    debounceTimer_.setSingleShot(true);
    connect(&debounceTimer_, &QTimer::timeout, this, &ProblemsPanel::startCheck);
    connect(&getPreview(), &PreviewModel::levelUpdated, &debounceTimer_, qOverload<>(&QTimer::start));
    connect(&getDocument(), &Document::changed, this, [this] {
        job_.cancel();
        debounceTimer_.start();
    });
    connect(&getDocument(), &Document::projectReplaced, this, [this] {
        checkResults_.clear();
        checkedProject_ = nullptr;
    });
    rebuildRows();
}

void ProblemsPanel::startCheck() {
    const auto project = getDocument().getSnapshot();
    const auto assets = getPreview().getAssets();
    if (project == checkedProject_ && assets == checkedAssets_)
        return mergeDiagnostics();
    // The first check of a large project takes seconds; show link and generation errors without waiting.
    if (!checkedProject_)
        mergeDiagnostics();
    job_.start([this, project, assets](const JobControl& control) {
        Diagnostics diagnostics = checker_.checkProject(*project, *assets, control.stopToken);
        control.runOnUiThread([this, project, assets, diagnostics = std::move(diagnostics)] {
            checkResults_ = diagnostics;
            checkedProject_ = project;
            checkedAssets_ = assets;
            mergeDiagnostics();
        });
    });
}

void ProblemsPanel::mergeDiagnostics() {
    diagnostics_ = checkResults_;
    // While the preview is busy its diagnostics are stale; it signals again when it finishes.
    if (!getPreview().isBusy()) {
        std::ranges::copy(getPreview().getLinkedFileDiagnostics(), std::inserter(diagnostics_, diagnostics_.begin()));
        const std::optional<LayoutFailure>& failure = getPreview().getFailure();
        if (failure && !std::ranges::contains(diagnostics_, failure->diagnostic.message, &Diagnostic::message))
            diagnostics_.insert(diagnostics_.begin(), failure->diagnostic);
    }
    // Do not report the default project for having no rooms.
    isDefaultProject_ = getDocument().getProject() == makeDefaultProject();
    if (isDefaultProject_)
        diagnostics_.clear();
    std::ranges::stable_sort(diagnostics_, std::greater{}, &Diagnostic::severity);
    rebuildRows();
}

void ProblemsPanel::rebuildRows() {
    const auto errorCount = std::ranges::count(diagnostics_, Severity::Error, &Diagnostic::severity);
    QStringList counts;
    if (errorCount > 0)
        counts << formatPlural(errorCount, Tr::tr("%1 error"), Tr::tr("%1 errors"));
    if (std::ssize(diagnostics_) > errorCount)
        counts << formatPlural(std::ssize(diagnostics_) - errorCount, Tr::tr("%1 warning"), Tr::tr("%1 warnings"));
    summaryLabel_->setText(counts.join(", "));

    const std::size_t rowCount = std::min(diagnostics_.size(), maxRows_);
    const QString emptyText = isDefaultProject_ ? Tr::tr("Nothing to check yet")
                              : checkedProject_ ? Tr::tr("No problems")
                                                : Tr::tr("Checking…");
    QStringList signature{emptyText, QString::number(diagnostics_.size())};
    for (std::size_t index = 0; index < rowCount; ++index)
        signature << toQString(diagnostics_[index].message) << getFixLabel(diagnostics_[index]);
    if (std::exchange(layoutSignature_, signature) == signature)
        return;

    if (rowCount == 0)
        return replaceScrollPage(*scrollArea_, makeEmptyState(checkedProject_ ? "ok" : "refresh", emptyText, {}));
    QList<QWidget*> rows;
    for (std::size_t index = 0; index < rowCount; ++index)
        rows << makeRow(index);
    if (rowCount < diagnostics_.size()) {
        auto* moreButton = new QPushButton(Tr::tr("Show more of the other %1").arg(diagnostics_.size() - rowCount));
        connect(moreButton, &QPushButton::clicked, this, [this] {
            maxRows_ += 50;
            rebuildRows();
        });
        rows << moreButton;
    }
    auto* page = new QWidget;
    layOutVertically(*page, rows)->addStretch();
    replaceScrollPage(*scrollArea_, page);
}

QWidget* ProblemsPanel::makeRow(std::size_t index) {
    const Diagnostic& diagnostic = diagnostics_[index];
    auto* row = new DiagnosticRow;
    row->setObjectName(QString("problem.%1").arg(index));
    row->setProperty("role", "row");
    row->setCursor(Qt::PointingHandCursor);
    row->onClicked = [this, index] { getDocument().revealPath(PropertyPath(diagnostics_[index].path)); };

    auto* iconLabel = new QLabel;
    const bool isError = diagnostic.severity == Severity::Error;
    setLabelIcon(*iconLabel, isError ? "error" : "warning", isError ? colours::error : colours::warning, 15);
    auto* message = new QLabel(toQString(diagnostic.message));
    message->setTextFormat(Qt::PlainText);
    message->setWordWrap(true);
    message->setMinimumWidth(1);

    auto* grid = new QGridLayout(row);
    grid->setContentsMargins(10, 6, 8, 6);
    grid->setColumnStretch(1, 1);
    grid->addWidget(iconLabel, 0, 0, Qt::AlignTop);
    grid->addWidget(message, 0, 1);
    if (const QString label = getFixLabel(diagnostic); !label.isEmpty()) {
        auto* button = new QPushButton(fontMetrics().elidedText(label, Qt::ElideRight, 230).replace('&', "&&"));
        button->setObjectName(row->objectName() + ".fix");
        connect(button, &QPushButton::clicked, this, [this, index] { applyFix(index); });
        grid->addWidget(button, 1, 1, Qt::AlignLeft);
    }
    return row;
}

QString ProblemsPanel::getFixLabel(const Diagnostic& diagnostic) const {
    if (diagnostic.fix)
        return toQString(diagnostic.fix->label);
    const ValueRef ref = resolvePath(getDocument().getProject(), diagnostic.path);
    return ref.field && ref.field->usage == StringUsage::File ? Tr::tr("Locate…") : "";
}

void ProblemsPanel::applyFix(std::size_t index) {
    Document& document = getDocument();
    // A fix uses indexes that are valid only in the checked project.
    if (checkedProject_ != document.getSnapshot())
        return Q_EMIT document.messagePosted(Tr::tr("The project is being checked again. Try that fix in a moment."));
    const Diagnostic diagnostic = diagnostics_[index];
    if (diagnostic.fix) {
        document.applyEdit(toQString(diagnostic.fix->label), diagnostic.fix->apply);
        return;
    }
    const auto link = *static_cast<const std::string*>(resolvePath(document.getProject(), diagnostic.path).value);
    const QString title = Tr::tr("Locate %1").arg(toQString(link));
    const QString file = QFileDialog::getOpenFileName(this, title, pathToQString(document.getDirectory()));
    if (!file.isEmpty())
        document.applyEdit(Tr::tr("Locate file"), [&](Project& project) {
            if (link.empty())
                setLink(project, document.getDirectory(), diagnostic.path, toFilePath(file));
            else
                relocateLink(project, document.getDirectory(), link, toFilePath(file));
        });
}

} // namespace warren
