#pragma once

#include "core/base/diagnostic.h"
#include "core/base/strings.h"
#include "core/io/file_links.h"

#include <ranges>
#include <variant>

namespace warren {

/// Options are declared as plain data, so that only main.cpp compiles CLI11.
struct CliOption {
    /// In CLI11 syntax: "-o,--output" for an option, "PROJECT" for a positional argument.
    std::string names;
    std::string help;
    /// Placeholder for the value in the help text, such as "N".
    std::string valueName;
    std::variant<bool*, std::optional<int>*, std::string*, std::vector<std::string>*, std::filesystem::path*> target;
    bool required = false;
};

struct CliCommand {
    std::string name;
    std::string summary;
    std::vector<CliOption> options;
    /// Owns the options' targets. Returns the exit status; InputError maps to 2 and JobError to 1.
    std::function<int()> run;
    /// Help text below the options, such as examples.
    std::string footer;
};

/// Resolves each ".." that follows a directory name. Removing it lexically later would be wrong after a symbolic link.
std::filesystem::path parsePathArgument(const std::string& text);

/// Returns the value that `text` names, or nullopt if it is empty. Throws InputError, naming `option`, if it is
/// unknown.
template <class Value>
std::optional<Value> parseChoice(std::string_view option, const std::string& text,
                                 const std::vector<std::pair<std::string, Value>>& choices) {
    for (const auto& [name, value] : choices)
        if (name == text)
            return value;
    if (text.empty())
        return std::nullopt;
    const std::vector names(std::from_range, choices | std::views::keys);
    throw InputError(std::format("{} takes {}, not \"{}\".", option, formatList(names, "or"), text));
}

CliCommand makeGenerateCommand();
CliCommand makeExportCommand();
CliCommand makeAnalyzeCommand();
CliCommand makeTuneCommand();
CliCommand makeTablesCommand();
CliCommand makePackCommand();
CliCommand makeCheckCommand();
CliCommand makeImportCommand();
CliCommand makeDescribeCommand();

} // namespace warren
