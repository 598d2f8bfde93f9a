#include "core/project/source_files.h"

#include "core/io/file_links.h"
#include "core/model/property_editing.h"
#include "core/project/linked_file_cache.h"

namespace warren {

WriteGuard makeWriteGuard(const Project& project, ProjectLocation location, LinkedFileCache* cache) {
    return WriteGuard([&project, location = std::move(location), cache] {
        LinkedFileCache localCache;
        auto files = (cache ? *cache : localCache).resolveFiles(project, location.directory).watchedPaths;
        files.push_back(location.file);
        // Add inactive links too, such as the height image of a recipe that now uses noise.
        Project inputs = project;
        inputs.exportTargets.clear();
        rewriteStrings(inputs, StringUsage::File, [&](const std::string& link) {
            files.push_back(resolveLink(link, location.directory));
            return link;
        });
        return files;
    });
}

} // namespace warren
