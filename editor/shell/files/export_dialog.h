#pragma once

#include "core/model/export_target.h"
#include "editor/framework/document.h"

#include <QWidget>

namespace warren {

struct ExportDialogResult {
    /// Has the id of the project's existing target for the same file, or else a unique id.
    ExportTarget target;
    bool saveInProject = true;
};

/// Empty if the user cancels.
std::optional<ExportDialogResult> showExportDialog(QWidget& window, const Document& document);

} // namespace warren
