#pragma once

#include "core/formats/csv/sheet_mapping.h"

#include <filesystem>

namespace warren {

/// True if the extension is .csv, .tsv, .tab or .txt.
bool isSheetFile(const std::filesystem::path& file);
/// Returns a comma for .csv, otherwise a tab.
char getCsvSeparator(const std::filesystem::path& file);
/// Throws InputError, naming the file.
CsvTable readSheetFile(const std::filesystem::path& file);

/// Imports the rows of `csv`. For an existing item, only non-empty cells apply; a table's entries are replaced. Returns
/// report messages. Throws InputError, naming the cell, and then leaves `project` unchanged.
std::vector<std::string> importSheet(Project& project, const CsvTable& csv, const SheetMapping& mapping);

} // namespace warren
