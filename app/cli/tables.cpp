#include "app/cli/opened_project.h"
#include "app/cli/sheet_options.h"
#include "core/formats/csv/sheet_import.h"

namespace warren {

CliCommand makeTablesCommand() {
    struct Arguments {
        std::filesystem::path projectPath;
        std::string sheet;
        std::filesystem::path outputPath;
    };
    const auto arguments = std::make_shared<Arguments>();
    return {"tables",
            "Write the spawn tables, entities or weapons as CSV or TSV",
            {{"PROJECT", "The .warren file", "", &arguments->projectPath, true},
             {"--sheet", "tables, entities or weapons (default: tables)", "NAME", &arguments->sheet},
             {"-o,--output", "A .csv or .tsv file", "FILE", &arguments->outputPath, true}},
            [arguments] {
                const std::filesystem::path& output = arguments->outputPath;
                if (!isSheetFile(output))
                    throw InputError(std::format("{}: Tables are written as .csv or .tsv.", pathToUtf8(output)));
                const Sheet sheet = parseSheetName(arguments->sheet).value_or(Sheet::Tables);
                const OpenedProject openedProject(arguments->projectPath);
                const std::string text = formatSheetCsv(*openedProject.getProject(), sheet, getCsvSeparator(output));
                writeOutputFile(output, text, openedProject.getWriteGuard());
                return 0;
            },
            "\"warren import\" reads such a file back."};
}

} // namespace warren
