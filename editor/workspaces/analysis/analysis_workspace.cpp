#include "editor/workspaces/analysis/analysis_workspace.h"

#include "editor/charts/chart.h"
#include "editor/charts/map_charts.h"
#include "editor/charts/summary_charts.h"
#include "editor/framework/action_registry.h"
#include "editor/framework/document.h"
#include "editor/widgets/style.h"
#include "editor/workspaces/analysis/seed_search.h"

#include <QAbstractItemView>
#include <QGridLayout>
#include <QIntValidator>
#include <QLineEdit>

namespace warren {

void AnalysisWorkspace::updateMetricBoxes() {
    const std::vector<Metric>& metrics = results_.currentSweep->metrics;
    QStringList labels;
    for (const Metric& entry : metrics)
        labels << toQString(entry.label);
    const bool hasPaths = results_.currentSweep->distributions[metric::PathLength].getCount() > 0 ||
                          results_.currentSweep->getSuccessCount() == 0;
    const std::array defaults{hasPaths ? metric::PathLength : metric::WalkableFraction,
                              hasPaths ? metric::DeadEnds : metric::HeightRange, metric::Enemies};
    for (std::size_t index = 0; index < metricBoxes_.size(); ++index) {
        QComboBox* box = metricBoxes_[index];
        const bool isSameLevelType = box->property("hasPaths") == hasPaths;
        if (isSameLevelType && box->property("labels") == labels)
            continue;
        const qsizetype selectedIndex = isSameLevelType ? labels.indexOf(box->currentText()) : -1;
        box->setProperty("hasPaths", hasPaths);
        const QSignalBlocker blocker(box);
        box->setProperty("labels", labels);
        box->clear();
        box->addItems(labels);
        box->setCurrentIndex(selectedIndex < 0 ? defaults[index] : static_cast<int>(selectedIndex));
    }
}

AnalysisWorkspace::AnalysisWorkspace(const EditorContext& context) : Workspace(context, "Analysis") {
    tabs_->setObjectName("analysis-pages");
    tabs_->setExpanding(false);
    addPages();
    stackVertically(this, {makeToolBar(), tabs_, pages_}, pages_);

    connect(tabs_, &QTabBar::currentChanged, pages_, &QStackedWidget::setCurrentIndex);
    connect(pages_, &QStackedWidget::currentChanged, this, &AnalysisWorkspace::updateCharts);
    for (QComboBox* box : metricBoxes_) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(8);
        box->setMaxVisibleItems(30);
        box->view()->setMinimumWidth(220);
        connect(box, &QComboBox::currentIndexChanged, this, &AnalysisWorkspace::updateCharts);
    }
    connect(&getDocument(), &Document::changed, this, &AnalysisWorkspace::startAnalysis);
    connect(&getDocument(), &Document::requestChanged, this, &AnalysisWorkspace::startAnalysis);
}

QToolBar* AnalysisWorkspace::makeToolBar() {
    seedCountBox_->setObjectName("analysis-seeds");
    seedCountBox_->addItems({"100", "1000", "10000", "100000"});
    seedCountBox_->setEditable(true);
    seedCountBox_->setInsertPolicy(QComboBox::NoInsert);
    seedCountBox_->setCompleter(nullptr);
    seedCountBox_->setValidator(new QIntValidator(1, 1'000'000'000, this));
    seedCountBox_->setCurrentText(QString::number(seedCount_));
    const auto applySeedCount = [this] {
        const std::uint64_t count = std::max(1, locale().toInt(seedCountBox_->currentText()));
        if (std::exchange(seedCount_, count) != count)
            startAnalysis();
    };
    connect(seedCountBox_, &QComboBox::activated, this, applySeedCount);
    connect(seedCountBox_->lineEdit(), &QLineEdit::editingFinished, this, applySeedCount);
    progressBar_->setFixedWidth(70);
    progressBar_->setTextVisible(false);
    statusLabel_->setTextFormat(Qt::PlainText);
    statusLabel_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    ActionRegistry& actions = getContext().actions;
    QAction* freezeAction =
        actions.addAction({"analysis.baseline", Tr::tr("Freeze baseline"), "Analysis", "", "pin", this, true});
    connect(freezeAction, &QAction::toggled, this, [this](bool frozen) {
        const bool hasLevels = results_.currentSweep && results_.currentSweep->getSuccessCount() > 0;
        baseline_ = frozen && hasLevels ? results_ : AnalysisResults{};
        updateCharts();
    });
    connect(&getDocument(), &Document::projectReplaced, freezeAction,
            [freezeAction] { freezeAction->setChecked(false); });
    QToolBar* toolBar = makeWorkspaceToolBar();
    toolBar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    toolBar->addWidget(new QLabel(Tr::tr("Seeds")));
    toolBar->addWidget(seedCountBox_);
    toolBar->addSeparator();
    toolBar->addAction(freezeAction);
    toolBar->addAction(actions.addAction({"analysis.assumptions", Tr::tr("Assumptions"), "Analysis", "", "settings"},
                                         [this] { getDocument().revealPath(PropertyPath{} / "estimates"); }));
    toolBar->addAction(actions.findAction("spawns.tune"));
    toolBar->addSeparator();
    toolBar->addWidget(progressBar_);
    QWidget* statusContainer = stackVertically(new QWidget, {statusLabel_});
    statusContainer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    toolBar->addWidget(statusContainer);
    return toolBar;
}

void AnalysisWorkspace::addPage(const QString& name) {
    auto* page = new QWidget;
    tabs_->addTab(name);
    pages_->addWidget(page);
    lastPageGrid_ = new QGridLayout(page);
    lastPageGrid_->setContentsMargins(5, 5, 5, 5);
    lastPageGrid_->setSpacing(5);
}

Chart* AnalysisWorkspace::addChart(const QString& name, const QString& title, ChartFactory factory, QRect cells) {
    auto* chart = new Chart(getDocument(), name, title, Chart::Size::Full);
    chart->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    charts_.emplace_back(chart, std::move(factory));
    lastPageGrid_->addWidget(chart, cells.y(), cells.x(), cells.height(), cells.width());
    return chart;
}

void AnalysisWorkspace::addPages() {
    addPage(Tr::tr("Balance"));
    addChart("balance", Tr::tr("Balance by difficulty"), makeBalanceChart, {0, 0, 5, 1});
    addChart("route", Tr::tr("Along the route"), makeAmmunitionAndThreatChart, {0, 1, 3, 1});
    addChart("win-rate", Tr::tr("Win rate"), makeWinRateChart, {3, 1, 2, 1});

    addPage(Tr::tr("Diversity"));
    const auto bindCurrentSweeps = [](auto makeChart) {
        return [=](auto& results, auto& baseline) {
            return makeChart(*results.currentSweep, baseline.currentSweep.get());
        };
    };
    addChart("room-use", Tr::tr("Room use against weight"), bindCurrentSweeps(makeRoomUseChart), {0, 0, 2, 1});
    addChart("map-shares", Tr::tr("What the map is made of"), bindCurrentSweeps(makeMapCoverageChart));
    const auto makeMapEntropy = [](auto& results, auto&) { return makeMapEntropyChart(*results.currentSweep); };
    addChart("map-variety", Tr::tr("Where maps differ"), makeMapEntropy, {1, 0, 1, 1});
    addChart("bits", Tr::tr("Diversity"), makeEntropyChart, {0, 1, 1, 1});
    addChart("layouts", Tr::tr("Layouts"), makeDistinctLayoutsChart, {1, 1, 1, 1});

    addPage(Tr::tr("Heat map"));
    Chart* heatMap =
        addChart("heat-map", Tr::tr("Heat map"), [this](const AnalysisResults& results, const AnalysisResults&) {
            return makeHeatMapChart(results, metricBoxes_[0]->currentIndex(), metricBoxes_[1]->currentIndex());
        });
    heatMap->addControl(metricBoxes_[1]);
    heatMap->addControl(new QLabel(Tr::tr(" against ")));
    heatMap->addControl(metricBoxes_[0]);

    addPage(Tr::tr("Load time"));
    addChart("stage-times", Tr::tr("Generating: median"), makeMedianGenerationTimeChart);
    addChart("worst-times", Tr::tr("Generating: worst"), makeMaxGenerationTimeChart, {0, 1, 1, 1});
    addChart("game-load", Tr::tr("Loading in the game"), makeLoadTimeChart, {1, 0, 1, 2});

    addPage(Tr::tr("Performance"));
    addChart("live-objects", Tr::tr("Live objects"), makeLiveObjectsChart);
    addChart("triangles", Tr::tr("Triangles"), makeTrianglesChart, {1, 0, 1, 1});
    addChart("live-over-time", Tr::tr("Live objects over time"), makeLiveObjectsOverTimeChart, {0, 1, 2, 1});

    addPage(Tr::tr("Adaptability"));
    addChart("adaptability", Tr::tr("Mode × size × difficulty"), makeAdaptabilityChart);

    addPage(Tr::tr("Seeds"));
    addChart("any-metric", Tr::tr("Metric"), [this](const AnalysisResults& results, const AnalysisResults& baseline) {
        return makeDistributionChart(*results.currentSweep, metricBoxes_[2]->currentIndex(),
                                     baseline.currentSweep.get());
    })->addControl(metricBoxes_[2]);
    lastPageGrid_->addWidget(new SeedSearchWidget(getDocument()), 0, 1);
}

bool AnalysisWorkspace::canEditPath(const PropertyPath& path) const {
    return path.startsWith(PropertyPath{} / "estimates");
}

void AnalysisWorkspace::showEvent(QShowEvent*) {
    if (stale_)
        startAnalysis();
}

void AnalysisWorkspace::hideEvent(QHideEvent*) {
    stale_ |= job_.isBusy();
    job_.cancel();
}

void AnalysisWorkspace::startAnalysis() {
    stale_ = !isVisible();
    if (stale_)
        return;
    job_.start([this, project = getDocument().getSnapshot(), request = getDocument().getRequest(),
                seedCount = seedCount_](const JobControl& control) {
        runAnalysis(project, request, seedCount, control, [&](AnalysisResults results) {
            control.runOnUiThread([this, results = std::move(results)] {
                results_ = results;
                updateCharts();
            });
        });
    });
}

void AnalysisWorkspace::updateCharts() {
    const SweepSummary* current = results_.currentSweep.get();
    progressBar_->setValue(static_cast<int>(results_.progress * 100));
    statusLabel_->setText(current ? Tr::tr("%1 levels").arg(current->getSuccessCount()) : "");
    if (current && current->failedCount > 0)
        statusLabel_->setText(Tr::tr("%1, %2 seeds failed").arg(statusLabel_->text()).arg(current->failedCount));
    if (current)
        updateMetricBoxes();
    const QString errorMessage =
        toQString(current && current->getSuccessCount() == 0 ? current->failures.front().diagnostic.message
                                                             : results_.errorMessage);
    for (const auto& [chart, factory] : charts_) {
        if (const QString name = chart->objectName(); name == "room-use" || name.startsWith("map-"))
            chart->setVisible((current && current->hasMapCategories()) != (name == "room-use"));
        if (!chart->isVisibleTo(pages_))
            continue;
        if (current && (errorMessage.isEmpty() || chart->objectName() == "adaptability"))
            chart->setData(factory(results_, baseline_));
        else
            chart->setMessage(errorMessage.isEmpty() ? Tr::tr("Measuring…") : errorMessage);
    }
}

} // namespace warren
