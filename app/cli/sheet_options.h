#pragma once

#include "app/cli/command.h"
#include "core/formats/csv/sheet.h"

namespace warren {

/// Returns nullopt if `name` is empty. Throws InputError if it is unknown.
std::optional<Sheet> parseSheetName(const std::string& name);

/// The options of `warren import` for CSV and TSV files.
class SheetOptions {
public:
    /// The returned options point into this object.
    std::vector<CliOption> getOptions();
    /// Returns messages that describe the changes. Throws InputError with the file name and cell.
    std::vector<std::string> importFile(Project& project, const std::filesystem::path& path) const;

private:
    std::string sheet_;
    std::string table_;
    std::string decimalSeparator_;
    std::vector<std::string> columnMappings_;
};

} // namespace warren
