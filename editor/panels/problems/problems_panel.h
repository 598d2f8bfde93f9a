#pragma once

#include "core/analysis/checks/project_checker.h"
#include "editor/framework/preview_model.h"
#include "editor/framework/workspace.h"
#include "editor/widgets/style.h"

#include <QTimer>

namespace warren {

/// Lists the diagnostics of the project and its level. A click reveals the path; a button applies the fix.
class ProblemsPanel : public Panel {
public:
    explicit ProblemsPanel(const EditorContext& context);

    /// Errors first.
    const Diagnostics& getDiagnostics() const { return diagnostics_; }
    bool isIdle() const override { return !debounceTimer_.isActive(); }

private:
    void startCheck();
    void mergeDiagnostics();
    void rebuildRows();
    QWidget* makeRow(std::size_t index);
    QString getFixLabel(const Diagnostic& diagnostic) const;
    void applyFix(std::size_t index);

    Diagnostics checkResults_;
    Diagnostics diagnostics_;
    std::shared_ptr<const Project> checkedProject_;
    std::shared_ptr<const Assets> checkedAssets_;
    bool isDefaultProject_ = false;
    std::size_t maxRows_ = 30;
    QStringList layoutSignature_{""};
    QLabel* summaryLabel_ = makeStyledLabel("note");
    QScrollArea* scrollArea_ = makeVerticalScrollArea();
    QTimer debounceTimer_;
    ProjectChecker checker_;
    BackgroundJob job_{BackgroundJob::StalePolicy::Drop, BackgroundJob::Priority::Low};
};

} // namespace warren
