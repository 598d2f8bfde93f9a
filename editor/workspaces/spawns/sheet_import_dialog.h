#pragma once

#include "core/formats/csv/csv.h"

#include <QString>

#include <filesystem>

class QWidget;

namespace warren {

class Document;

/// Opens a non-blocking dialog that previews `csv` with a detected column mapping, and imports it as one undo step.
/// `defaultTable` receives entries that name no table.
void openSheetImportDialog(QWidget* parent, Document& document, CsvTable csv, const QString& defaultTable);
/// Opens that dialog for a CSV or TSV file. Read errors are reported through `document`.
void importSheetWithDialog(QWidget* parent, Document& document, const std::filesystem::path& file);

} // namespace warren
