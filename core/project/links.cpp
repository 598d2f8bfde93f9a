#include "core/project/links.h"

#include "core/model/property_editing.h"
#include "core/reflection/json_writing.h"

namespace warren {

void rebaseLinks(Project& project, const std::filesystem::path& from, const std::filesystem::path& to) {
    rewriteStrings(project, StringUsage::File,
                   [&](const std::string& link) { return makeRelativeLink(resolveLink(link, from), to); });
}

void setLink(Project& project, const std::filesystem::path& directory, const PropertyPath& path,
             const std::filesystem::path& file) {
    setValue(project, path, toJsonString(makeRelativeLink(file, directory)));
}

void relocateLink(Project& project, const std::filesystem::path& directory, const std::string& link,
                  const std::filesystem::path& file) {
    const std::filesystem::path oldDirectory = resolveLink(link, directory).parent_path();
    rewriteStrings(project, StringUsage::File, [&](const std::string& otherLink) {
        const std::filesystem::path oldPath = resolveLink(otherLink, directory);
        const std::filesystem::path newPath =
            (file.parent_path() / oldPath.lexically_relative(oldDirectory)).lexically_normal();
        std::error_code ignored;
        if (otherLink == link)
            return makeRelativeLink(file, directory);
        return !exists(oldPath, ignored) && is_regular_file(newPath, ignored) ? makeRelativeLink(newPath, directory)
                                                                              : otherLink;
    });
}

} // namespace warren
