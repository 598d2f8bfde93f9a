#include "app/cli/command.h"
#include "core/project/project_schema.h"

#include <cstdio>

namespace warren {

CliCommand makeDescribeCommand() {
    const auto printSchema = std::make_shared<bool>();
    return {"describe",
            "Print every setting of a project file, as Markdown",
            {{"--schema", "Print the JSON Schema instead", "", printSchema.get()}},
            [printSchema] {
                std::fputs((*printSchema ? generateProjectSchema() : generateProjectReference()).c_str(), stdout);
                return 0;
            }};
}

} // namespace warren
