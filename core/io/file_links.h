#pragma once

#include <filesystem>
#include <string>

namespace warren {

/// `path.string()` and `path(text)` would use the code page on Windows.
inline std::string pathToUtf8(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}
inline std::filesystem::path pathFromUtf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

/// Returns the path of `file` relative to `directory`, with forward slashes.
std::string makeRelativeLink(const std::filesystem::path& file, const std::filesystem::path& directory);
std::filesystem::path resolveLink(std::string link, const std::filesystem::path& directory);

} // namespace warren
