#include "core/base/random.h"
#include "core/formats/obj/obj_writer.h"
#include "core/io/file_io.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace warren {
namespace {

constexpr std::string_view checksumPrefix = "# Warren checksum ";
constexpr std::string_view imagePrefix = "map_Kd ";

std::string formatChecksumLine(std::string_view bytes) {
    return std::format("{}{:016x}\n", checksumPrefix, hashBytes(bytes));
}

/// Version 0.1.0 wrote no checksums, but always this sequence of statements, with numbered material names.
bool isUnsignedWarrenMtl(std::string_view text) {
    const auto consumeLine = [&text](std::string_view prefix) {
        const std::string_view line = text.starts_with(prefix) ? text.substr(0, text.find('\n') + 1) : "";
        text.remove_prefix(line.size());
        return line;
    };
    int materialCount = 0;
    do {
        if (!consumeLine("newmtl ").ends_with(std::format("_{}\n", ++materialCount)) || consumeLine("d ").empty())
            return false;
        consumeLine(imagePrefix);
        if (consumeLine("Kd ").empty() || consumeLine("Ke ").empty())
            return false;
    } while (!text.empty());
    return true;
}

bool isWarrenMtl(std::string_view text) {
    const std::size_t lastLine = text.rfind(checksumPrefix);
    return lastLine == std::string_view::npos ? isUnsignedWarrenMtl(text)
                                              : text.substr(lastLine) == formatChecksumLine(text.substr(0, lastLine));
}

} // namespace

void addSideFileChecksums(std::span<OutputFile> sideFiles) {
    OutputFile& mtl = sideFiles.front();
    for (OutputFile& image : sideFiles.subspan(1)) {
        mtl.bytes += formatChecksumLine(image.bytes);
        image.isPreviousExport = [mtlPath = mtl.path,
                                  name = pathToUtf8(image.path.filename())](std::string_view bytes) {
            const std::string text = readSideFile(mtlPath);
            return text.contains(isUnsignedWarrenMtl(text) ? std::format("{}{}\n", imagePrefix, name)
                                                           : formatChecksumLine(bytes));
        };
    }
    mtl.bytes += formatChecksumLine(mtl.bytes);
    mtl.isPreviousExport = isWarrenMtl;
}

std::vector<std::filesystem::path> listVerifiedImages(const std::filesystem::path& mtlPath) {
    const std::string text = readSideFile(mtlPath);
    std::vector<std::filesystem::path> images;
    for (const auto characters : std::views::split(text, '\n')) {
        const std::string_view line(characters);
        if (!line.starts_with(imagePrefix))
            continue;
        const auto image = mtlPath.parent_path() / pathFromUtf8(line.substr(imagePrefix.size())).filename();
        if (!std::ranges::contains(images, image) && text.contains(formatChecksumLine(readSideFile(image))))
            images.push_back(image);
    }
    return images;
}

} // namespace warren
