#pragma once

#include "core/formats/csv/csv.h"
#include "core/formats/csv/sheet.h"

namespace warren {

/// Maps the columns of a CSV file to project fields.
struct SheetMapping {
    Sheet sheet = Sheet::Tables;
    /// Earlier rows are titles and are ignored.
    std::size_t headerRow = 0;
    /// One per column of the file.
    std::vector<SheetColumn> columns;
    /// If Unknown, it is detected from the file's numbers.
    DecimalSeparator decimalSeparator = DecimalSeparator::Unknown;
    /// Receives the entries if no column names a table.
    std::string defaultTable;
};

/// Infers the column mapping, and also `sheet` and `headerRow` if they are unset.
SheetMapping inferSheetMapping(const Project& project, const CsvTable& csv, std::optional<Sheet> sheet = {},
                               std::optional<std::size_t> headerRow = {});

/// Parses a header such as "Weight (easy)" or "stat:gold". Returns SheetField::Ignored if it is unknown.
SheetColumn parseColumnHeader(const Project& project, Sheet sheet, std::string_view header);

/// True if `sheet` can have a column for `field`. A Tables sheet may also have entity columns.
bool isFieldAllowed(Sheet sheet, SheetField field);

} // namespace warren
