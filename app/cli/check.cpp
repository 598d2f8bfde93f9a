#include "app/cli/opened_project.h"
#include "core/analysis/checks/project_checker.h"

namespace warren {

CliCommand makeCheckCommand() {
    const auto projectPath = std::make_shared<std::filesystem::path>();
    return {"check",
            "List the project's problems",
            {{"PROJECT", "The .warren file", "", projectPath.get(), true}},
            [projectPath] {
                const OpenedProject openedProject(*projectPath);
                ResolvedFiles resolvedFiles = openedProject.resolveLinkedFiles();
                Diagnostics& diagnostics = resolvedFiles.diagnostics;
                diagnostics.append_range(checkProject(*openedProject.getProject(), resolvedFiles.assets));
                if (diagnostics.empty())
                    std::fputs("No problems.\n", stderr);
                return openedProject.reportDiagnostics(diagnostics, stdout);
            }};
}

} // namespace warren
