#include "core/analysis/request_comparison.h"
#include "core/analysis/tuner.h"
#include "core/model/difficulty_values.h"
#include "core/model/recipe.h"
#include "editor/framework/background_job.h"
#include "editor/widgets/style.h"
#include "editor/workspaces/spawns/spawns_workspace.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace warren {
namespace {

class BalanceTuningDialog : public QDialog {
public:
    BalanceTuningDialog(QWidget* parent, Document& document)
        : QDialog(parent), document_(document), request_(document.getRequest()) {
        setObjectName("tune-dialog");
        setWindowTitle(Tr::tr("Tune to target"));
        setAttribute(Qt::WA_DeleteOnClose);
        resize(640, 500);
        if (const int recipe = document.getCurrentRecipeIndex(); recipe >= 0)
            request_.recipe = document.getProject().recipes[recipe]->id;
        changeTree_->setHeaderLabels({Tr::tr("Change"), Tr::tr("Now"), Tr::tr("Tuned"), Tr::tr("By")});
        changeTree_->header()->setStretchLastSection(false);
        changeTree_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        statusLabel_->setObjectName("verdict");
        buttons_->button(QDialogButtonBox::Ok)->setText(Tr::tr("Apply"));

        auto* form = new QGridLayout;
        for (const GenerationRequest& request : expandByDifficulty(document.getProject(), request_))
            addTargetRow(*form, request);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(makeNoteLabel(Tr::tr(
            "Finds the smallest change to the unlocked weights and chances that puts each difficulty's mean balance on "
            "its target. Above 1 there is damage to spare; below 1 there is not enough to kill everything.")));
        layout->addLayout(form);
        layout->addWidget(changeTree_, 1);
        layout->addWidget(statusLabel_);
        layout->addWidget(buttons_);
        connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons_, &QDialogButtonBox::accepted, this, &BalanceTuningDialog::applyResult);
        connect(&document, &Document::changed, this, &BalanceTuningDialog::startTuning);
        startTuning();
    }

private:
    struct TargetRow {
        std::string difficulty;
        QCheckBox* checkBox;
        QDoubleSpinBox* spinBox;
    };

    void addTargetRow(QGridLayout& form, const GenerationRequest& request) {
        const std::optional<BalanceBand> band = findBalanceBand(document_.getProject(), request);
        const std::string name = request.difficulty.empty() ? defaultDifficultyKey : request.difficulty;
        const TargetRow target{
            name, new QCheckBox(request.difficulty.empty() ? Tr::tr("Balance") : toQString(name).replace('&', "&&")),
            new QDoubleSpinBox};
        target.checkBox->setObjectName("tune-" + toQString(name));
        target.checkBox->setChecked(band || request.difficulty.empty());
        target.spinBox->setObjectName("target-" + toQString(name));
        target.spinBox->setDecimals(3);
        target.spinBox->setRange(0.001, 1e6);
        target.spinBox->setSingleStep(0.05);
        target.spinBox->setValue(band ? band->target : 1);
        const auto index = static_cast<int>(targets_.size());
        form.addWidget(target.checkBox, index / 2, index % 2 * 3);
        form.addWidget(target.spinBox, index / 2, index % 2 * 3 + 1);
        form.setColumnStretch(index % 2 * 3 + 2, 1);
        connect(target.checkBox, &QCheckBox::toggled, this, &BalanceTuningDialog::startTuning);
        connect(target.spinBox, &QDoubleSpinBox::valueChanged, this,
                [this, target] { target.checkBox->isChecked() ? startTuning() : target.checkBox->setChecked(true); });
        targets_.push_back(target);
    }

    void startTuning() {
        TuneOptions options;
        for (const TargetRow& target : targets_)
            if (target.checkBox->isChecked())
                options.targets[target.difficulty] = target.spinBox->value();
        showResult({}, options.targets.empty() ? Tr::tr("Tick a difficulty, or type its target.")
                                               : Tr::tr("Measuring levels…"));
        if (options.targets.empty())
            return job_.cancel();
        job_.start(
            [this, options, project = document_.getSnapshot(), request = request_](const JobControl& control) mutable {
                options.stopToken = control.stopToken;
                TuningResult tuning;
                QString status =
                    Tr::tr("Balances are means over generated levels. Lock a weight in the grid to keep it as it is.");
                try {
                    tuning = tuneTables(*project, request, options);
                } catch (const std::runtime_error& error) {
                    status = error.what();
                }
                control.runOnUiThread([this, tuning, status] { showResult(tuning, status); });
            });
    }

    void showResult(const TuningResult& tuning, const QString& status) {
        tuning_ = tuning;
        statusLabel_->setText(status);
        buttons_->button(QDialogButtonBox::Ok)->setEnabled(!tuning.difficulties.empty());
        changeTree_->clear();
        const auto makeRow = [](const QString& name, double oldValue, double newValue) {
            return new QTreeWidgetItem({name, QString::number(oldValue, 'g', 4), QString::number(newValue, 'g', 4),
                                        QString::asprintf("%+.1f%%", (newValue / oldValue - 1) * 100)});
        };
        for (const TunedDifficulty& tuned : tuning.difficulties) {
            QTreeWidgetItem* group = makeRow(tuned.difficulty == defaultDifficultyKey
                                                 ? Tr::tr("Balance")
                                                 : Tr::tr("Balance for %1").arg(toQString(tuned.difficulty)),
                                             tuned.oldBalance, tuned.newBalance);
            for (int column = 0; column < 4; ++column)
                group->setForeground(column, colours::accent);
            for (const TunedValue& value : tuning.values)
                if (value.difficulty == tuned.difficulty)
                    group->addChild(makeRow(toQString(formatTunedValueName(document_.getProject(), value)),
                                            value.oldValue, value.newValue));
            changeTree_->addTopLevelItem(group);
        }
        changeTree_->expandAll();
    }

    /// Also stores the targets, for the charts' target bands.
    void applyResult() {
        disconnect(&document_, nullptr, this, nullptr);
        document_.applyEdit(Tr::tr("Tune to target"), [this](Project& project) {
            applyTuning(project, tuning_);
            const int recipe = findIndexById(project.recipes, request_.recipe);
            for (const TunedDifficulty& tuned : tuning_.difficulties) {
                if (project.recipes[recipe]->balance)
                    setForDifficulty(project.recipes[recipe].edit().balance->target, tuned.difficulty, tuned.target,
                                     project.difficulties);
                else if (!project.difficulties.empty())
                    project.estimates.edit().balanceTargets[tuned.difficulty] = tuned.target;
            }
        });
        accept();
    }

    Document& document_;
    GenerationRequest request_;
    std::vector<TargetRow> targets_;
    TuningResult tuning_;
    QTreeWidget* changeTree_ = new QTreeWidget;
    QLabel* statusLabel_ = makeNoteLabel();
    QDialogButtonBox* buttons_ = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    BackgroundJob job_;
};

} // namespace

void openBalanceTuningDialog(QWidget* parent, Document& document) {
    (new BalanceTuningDialog(parent, document))->open();
}

} // namespace warren
