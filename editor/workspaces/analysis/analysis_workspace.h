#pragma once

#include "editor/framework/background_job.h"
#include "editor/workspaces/analysis/analysis_charts.h"
#include "editor/workspaces/workspace_utilities.h"

#include <QLabel>
#include <QProgressBar>
#include <QStackedWidget>
#include <QTabBar>

class QGridLayout;

namespace warren {

class Chart;

/// Pages of charts over many seeds. The analysis runs only while the workspace is visible.
class AnalysisWorkspace : public Workspace {
public:
    explicit AnalysisWorkspace(const EditorContext& context);
    ~AnalysisWorkspace() override { pages_->disconnect(this); }

    bool canEditPath(const PropertyPath& path) const override;

private:
    using ChartFactory = std::function<ChartData(const AnalysisResults& results, const AnalysisResults& baseline)>;

    QToolBar* makeToolBar();
    void addPages();
    void addPage(const QString& name);
    /// Adds a chart to the last page. `cells` is its column, row, column span and row span.
    Chart* addChart(const QString& name, const QString& title, ChartFactory factory, QRect cells = {0, 0, 1, 1});
    /// The project's custom stats can change, so selections are restored by label.
    void updateMetricBoxes();
    void startAnalysis();
    void updateCharts();
    void showEvent(QShowEvent*) override;
    void hideEvent(QHideEvent*) override;

    QGridLayout* lastPageGrid_ = nullptr;
    QTabBar* tabs_ = new QTabBar;
    QStackedWidget* pages_ = new QStackedWidget;
    QComboBox* seedCountBox_ = new QComboBox;
    QProgressBar* progressBar_ = new QProgressBar;
    QLabel* statusLabel_ = new QLabel;
    /// The heat map's two axes, then the histogram.
    std::array<QComboBox*, 3> metricBoxes_{new QComboBox, new QComboBox, new QComboBox};
    std::vector<std::pair<Chart*, ChartFactory>> charts_;
    std::uint64_t seedCount_ = 1000;
    AnalysisResults results_;
    AnalysisResults baseline_;
    bool stale_ = true;
    BackgroundJob job_{BackgroundJob::StalePolicy::Deliver};
};

} // namespace warren
