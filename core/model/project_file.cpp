#include "core/model/project_file.h"

#include "core/base/strings.h"
#include "core/reflection/json_location.h"
#include "core/reflection/json_parsing.h"
#include "core/reflection/json_reading.h"
#include "core/reflection/json_writing.h"

#include <ranges>

namespace warren {

Project readProject(std::string_view text, std::string_view fileName) {
    Project project;
    try {
        readJsonValue(text, fileName, getProjectDescriptor(), nullptr, &project);
    } catch (const ValueError& error) {
        throwWithLocation(error, text, fileName);
    }
    return project;
}

std::string writeProject(const Project& project) {
    return writeJsonValue(getProjectDescriptor(), &project) + "\n";
}

std::vector<std::string> formatLocatedDiagnostics(const Diagnostics& diagnostics, std::string_view text,
                                                  std::string_view fileName) {
    if (diagnostics.empty())
        return {};
    const auto paths = diagnostics | std::views::transform(&Diagnostic::path) | std::ranges::to<std::vector>();
    std::vector<std::string> lines = findJsonLocations(text, fileName, paths);
    for (auto&& [line, diagnostic] : std::views::zip(lines, diagnostics)) {
        const char* const severity = diagnostic.severity == Severity::Error ? "error" : "warning";
        line = diagnostic.path.segments.empty()
                   ? std::format("{}: {}: {}", fileName, severity, diagnostic.message)
                   : std::format("{}: {}: {}: {}", line, severity, diagnostic.path.toString(), diagnostic.message);
    }
    return lines;
}

} // namespace warren
