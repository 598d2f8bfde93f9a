#include "editor/workspaces/analysis/seed_search.h"

#include "core/analysis/conditions.h"
#include "core/analysis/metric_calculator.h"
#include "core/analysis/sweep.h"
#include "editor/charts/chart.h"
#include "editor/charts/summary_charts.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"

#include <QBoxLayout>
#include <QElapsedTimer>
#include <QMenu>
#include <QToolButton>

namespace warren {
namespace {

constexpr int maxListedSeeds = 100;
constexpr Seed maxSearchSeed = 999'999;

} // namespace

SeedSearchWidget::SeedSearchWidget(Document& document)
    : document_(document), searchButton_(new QPushButton(Tr::tr("Search"))),

      statusLabel_(makeNoteLabel(Tr::tr("Conditions on any metrics, with commas between them."))) {
    setObjectName("seed-search");
    setProperty("role", "card");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    conditionsEdit_->setPlaceholderText(QStringLiteral("balance > 1.2, floors >= 3"));
    resultList_->setRootIsDecorated(false);
    resultList_->setHeaderLabels({Tr::tr("Seed")});
    auto* metricButton = new QToolButton;
    metricButton->setIcon(getIcon("add"));
    metricButton->setToolTip(Tr::tr("Add a condition on a metric"));
    metricButton->setPopupMode(QToolButton::InstantPopup);
    metricButton->setMenu(new QMenu(metricButton));
    connect(metricButton->menu(), &QMenu::aboutToShow, this, [this, menu = metricButton->menu()] {
        menu->clear();
        for (const Metric& entry : listMetrics(document_.getProject()))
            menu->addAction(toQString(entry.getTitle()).replace('&', "&&"), this, [this, name = toQString(entry.name)] {
                conditionsEdit_->setText(conditionsEdit_->text() + (conditionsEdit_->text().isEmpty() ? "" : ", ") +
                                         name + " >= ");
                conditionsEdit_->setFocus();
            });
    });

    auto* row = new QHBoxLayout;
    row->addWidget(conditionsEdit_, 1);
    row->addWidget(metricButton);
    row->addWidget(searchButton_);
    auto* column = new QVBoxLayout(this);
    column->addWidget(makeHeading(Tr::tr("Find seeds")));
    column->addLayout(row);
    column->addWidget(statusLabel_);
    column->addWidget(resultList_, 1);

    connect(conditionsEdit_, &QLineEdit::returnPressed, this, &SeedSearchWidget::startSearch);
    connect(searchButton_, &QPushButton::clicked, this,
            [this] { job_.isBusy() ? stopSearch(Tr::tr("Stopped.")) : startSearch(); });
    connect(resultList_, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item)
            openChartLink(document_, {request_, item->text(0).toULongLong()});
    });
    connect(&document, &Document::changed, this, [this] {
        if (job_.isBusy() || resultList_->topLevelItemCount() > 0)
            stopSearch(Tr::tr("The project has changed since this search."));
    });
}

void SeedSearchWidget::stopSearch(const QString& status) {
    job_.cancel();
    searchButton_->setText(Tr::tr("Search"));
    statusLabel_->setText(status);
}

void SeedSearchWidget::startSearch() {
    const QSignalBlocker blocker(resultList_);
    resultList_->clear();
    const std::vector<Metric> metrics = listMetrics(document_.getProject());
    std::vector<MetricCondition> conditions;
    try {
        conditions = parseConditions(conditionsEdit_->text().toStdString(), metrics);
    } catch (const InputError& error) {
        return stopSearch(error.what());
    }
    QStringList headers{Tr::tr("Seed")};
    for (const MetricCondition& condition : conditions)
        headers << toQString(metrics[condition.metricIndex].label);
    resultList_->setColumnCount(static_cast<int>(headers.size()));
    resultList_->setHeaderLabels(headers);
    searchButton_->setText(Tr::tr("Stop"));
    request_ = document_.getRequest();

    const SweepOptions options{.lastSeed = request_.savedLevel.empty() ? maxSearchSeed : 0,
                               .playtestCount = requiresPlaytest(conditions, metrics) ? UINT64_MAX : 0};
    job_.start([this, project = document_.getSnapshot(), request = request_, conditions,
                options = options](const JobControl& control) mutable {
        int matchCount = 0;
        std::uint64_t testedCount = 0;
        QElapsedTimer timer;
        timer.start();
        const auto formatStatus = [&] {
            return Tr::tr("%1 of the first %2 seeds match.").arg(matchCount).arg(testedCount);
        };
        options.onLevel = [&](const LevelMetrics& level) {
            if (matchCount == maxListedSeeds || (++testedCount, !areAllSatisfied(conditions, level.values)))
                return;
            ++matchCount;
            QStringList cells{QString::number(level.seed)};
            for (const MetricCondition& condition : conditions)
                cells << formatChartValue(level.values[condition.metricIndex]);
            control.runOnUiThread([this, cells] { resultList_->addTopLevelItem(new QTreeWidgetItem(cells)); });
        };
        options.onProgress = [&](auto, auto&) {
            if (timer.hasExpired(100) && timer.restart() > 0)
                control.runOnUiThread([this, text = formatStatus()] { statusLabel_->setText(text); });
            return matchCount < maxListedSeeds && !control.isCancelled();
        };
        QString message;
        try {
            sweepSeeds(project, request, options);
            message = formatStatus();
        } catch (const std::runtime_error& error) {
            message = error.what();
        }
        control.runOnUiThread([this, message] { stopSearch(message); });
    });
}

} // namespace warren
