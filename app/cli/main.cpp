#include "app/cli/command.h"

#include <CLI/CLI.hpp>

#include <csignal>
#include <iostream>

namespace {

constexpr int exitJobFailed = 1;
constexpr int exitBadInput = 2;

void addOption(CLI::App& parser, const warren::CliOption& option) {
    CLI::Option* cliOption = std::visit(
        [&]<class Target>(Target* target) {
            if constexpr (std::is_same_v<Target, bool>)
                return parser.add_flag(option.names, *target, option.help);
            else if constexpr (std::is_same_v<Target, std::filesystem::path>)
                return parser.add_option_function<std::string>(
                    option.names, [target](const auto& text) { *target = warren::parsePathArgument(text); },
                    option.help);
            else if constexpr (std::is_same_v<Target, std::optional<int>>)
                // Strip leading zeros, or CLI11 would parse 010 as octal.
                return parser.add_option(option.names, *target, option.help)->transform([](std::string text) {
                    return text.erase(0, std::min(text.find_first_not_of('0'), text.size() - 1));
                });
            else
                return parser.add_option(option.names, *target, option.help);
        },
        option.target);
    cliOption->type_name(option.valueName)->required(option.required);
}

int runCommandLine(int argc, char** argv) {
    using namespace warren;
    const std::vector<CliCommand> commands{
        makeGenerateCommand(), makeExportCommand(), makeAnalyzeCommand(), makeTuneCommand(),     makeTablesCommand(),
        makeCheckCommand(),    makeImportCommand(), makePackCommand(),    makeDescribeCommand(),
    };
    CLI::App program("Generates, analyses and checks the levels of a Warren project.", "warren");
    program.set_version_flag("--version", "Warren " WARREN_VERSION);
    program.footer("Exit status: 0 done; 1 the job cannot be done; 2 bad usage or an unreadable file.");
    program.require_subcommand(0, 1);
    for (const CliCommand& command : commands) {
        CLI::App* parser = program.add_subcommand(command.name, command.summary)->footer(command.footer);
        for (const CliOption& option : command.options)
            addOption(*parser, option);
    }
    try {
        program.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? 0 : exitBadInput;
    }
    for (const CliCommand& command : commands)
        if (program.got_subcommand(command.name))
            return command.run();
    std::cerr << program.help();
    return exitBadInput;
}

} // namespace

std::filesystem::path warren::parsePathArgument(const std::string& text) {
    std::filesystem::path path;
    for (const std::filesystem::path& part : pathFromUtf8(text)) {
        const bool needsResolving = part == ".." && !path.empty() && path.filename() != "..";
        path = needsResolving ? weakly_canonical(absolute(path / part)) : path / part;
    }
    return path;
}

int main(int argc, char** argv) {
#ifdef SIGXFSZ
    // Exceeding the file-size limit then causes a reported write error instead of terminating the process.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    try {
        const int status = runCommandLine(argc, argv);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0 || !std::cout.flush())
            throw warren::JobError("The result could not be written to standard output.");
        return status;
    } catch (const warren::InputError& error) {
        std::cerr << error.what() << '\n';
        return exitBadInput;
    } catch (const std::bad_alloc&) {
        std::cerr << "There is not enough memory for this job.\n";
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
    }
    return exitJobFailed;
}
