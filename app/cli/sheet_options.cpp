#include "app/cli/sheet_options.h"

#include "core/formats/csv/sheet_import.h"

namespace warren {
namespace {

void applyColumnMapping(const Project& project, const CsvTable& csv, const std::string& text, SheetMapping& mapping) {
    const std::size_t separator = text.rfind('=');
    if (separator == std::string::npos)
        throw InputError(std::format("--map takes a header and a meaning, as in HP=health, not \"{}\".", text));
    const std::string header = text.substr(0, separator);
    const std::string fieldName = text.substr(separator + 1);
    const SheetColumn column = parseColumnHeader(project, mapping.sheet, fieldName);
    if (column.field == SheetField::Ignored && fieldName != SheetColumn{}.getHeader())
        throw InputError(
            std::format("A sheet of {} has no column \"{}\". If the file is another sheet, say so with --sheet.",
                        getCollectionKey(mapping.sheet), fieldName));
    std::size_t index = 0;
    while (index < mapping.columns.size() &&
           normalizeCaseAndPunctuation(csv.getCell(mapping.headerRow, index)) != normalizeCaseAndPunctuation(header))
        ++index;
    if (index == mapping.columns.size())
        throw InputError(std::format("Row {} has no header \"{}\".", mapping.headerRow + 1, header));
    std::ranges::replace(mapping.columns, column, SheetColumn{});
    mapping.columns[index] = column;
}

} // namespace

std::optional<Sheet> parseSheetName(const std::string& name) {
    using enum Sheet;
    return parseChoice<Sheet>("--sheet", name, {{"tables", Tables}, {"entities", Entities}, {"weapons", Weapons}});
}

std::vector<CliOption> SheetOptions::getOptions() {
    return {{"--sheet", "What a CSV or TSV file holds: tables, entities or weapons (default: by its headers)", "NAME",
             &sheet_},
            {"--table", "The table for entries that name none (default: the file's name)", "ID", &table_},
            {"--map", "What a column means, as in HP=health, Easy=weight:easy or Notes=ignore", "HEADER=MEANING",
             &columnMappings_},
            {"--decimal", "The decimal mark, where a number such as 1,234 could go either way", "point|comma",
             &decimalSeparator_}};
}

std::vector<std::string> SheetOptions::importFile(Project& project, const std::filesystem::path& path) const {
    using enum DecimalSeparator;
    const auto separator =
        parseChoice<DecimalSeparator>("--decimal", decimalSeparator_, {{"point", Point}, {"comma", Comma}});
    const CsvTable csv = readSheetFile(path);
    try {
        SheetMapping mapping = inferSheetMapping(project, csv, parseSheetName(sheet_));
        mapping.defaultTable = table_.empty() ? pathToUtf8(path.stem()) : table_;
        mapping.decimalSeparator = separator.value_or(Unknown);
        for (const std::string& text : columnMappings_)
            applyColumnMapping(project, csv, text, mapping);
        return importSheet(project, csv, mapping);
    } catch (const InputError& error) {
        throw InputError(std::format("{}: {}", pathToUtf8(path), error.what()));
    }
}

} // namespace warren
