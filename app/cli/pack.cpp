#include "app/cli/opened_project.h"
#include "core/project/game_pack_builder.h"
#include "core/runtime/game_pack.h"

namespace warren {

CliCommand makePackCommand() {
    struct Arguments {
        std::filesystem::path projectPath;
        std::filesystem::path outputPath;
    };
    const auto arguments = std::make_shared<Arguments>();
    const auto runPack = [arguments] {
        if (arguments->outputPath.extension() == ".warren")
            throw InputError(std::format("{}: --output must not be a .warren file. Use the extension {}.",
                                         pathToUtf8(arguments->outputPath), gamePackExtension));
        return runProjectJob(arguments->projectPath, [&](const OpenedProject& openedProject) {
            const std::string bytes = buildGamePack(*openedProject.getProject(), openedProject.getLocation().directory);
            writeOutputFile(arguments->outputPath, bytes, openedProject.getWriteGuard());
            std::fputs(std::format("{:016x}\n", parseGamePack(bytes).hash).c_str(), stdout);
            return 0;
        });
    };
    return {"pack",
            "Write the one file that a game ships, and print its content hash",
            {{"PROJECT", "The .warren file", "", &arguments->projectPath, true},
             {"-o,--output", "The game pack, such as game.warrenpack", "FILE", &arguments->outputPath, true}},
            runPack};
}

} // namespace warren
