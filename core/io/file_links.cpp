#include "core/io/file_links.h"

#include <algorithm>

namespace warren {

std::string makeRelativeLink(const std::filesystem::path& file, const std::filesystem::path& directory) {
    if (directory.empty())
        return pathToUtf8(file);
    // ".." refers to the parent of the real directory, which differs if the path contains a symbolic link.
    std::error_code ignored;
    const std::filesystem::path lexicalPath = file.lexically_proximate(directory);
    const std::filesystem::path realPath =
        *lexicalPath.begin() == ".." ? std::filesystem::proximate(file, directory, ignored) : lexicalPath;
    return pathToUtf8(realPath.empty() ? file : realPath);
}

std::filesystem::path resolveLink(std::string link, const std::filesystem::path& directory) {
    std::ranges::replace(link, '\\', '/');
    std::error_code error;
    const std::filesystem::path baseDirectory =
        link.starts_with("..") ? std::filesystem::weakly_canonical(directory, error) : directory;
    return ((error ? directory : baseDirectory) / pathFromUtf8(link)).lexically_normal();
}

} // namespace warren
