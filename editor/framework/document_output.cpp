#include "editor/framework/document_output.h"

#include "core/project/source_files.h"
#include "editor/framework/background_job.h"
#include "editor/framework/document.h"

namespace warren {

void writeDocumentOutput(const Document& document, const std::filesystem::path& path, std::string bytes) {
    const std::shared_ptr<const Project> project = document.getSnapshot();
    const WriteGuard guard = makeWriteGuard(*project, {document.getFilePath(), document.getDirectory()});
    runBlockingTask([&] { writeOutputFile(path, std::move(bytes), guard); });
}

} // namespace warren
