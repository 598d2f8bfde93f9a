#include "core/formats/output_files.h"

#include "core/base/diagnostic.h"
#include "core/io/file_io.h"

#include <algorithm>
#include <deque>
#include <format>

namespace warren {
namespace {

bool matchesPngEncoder(std::string_view png) {
    constexpr std::size_t signatureSize = 8;
    constexpr std::size_t chunkOverhead = 12;
    std::string chunkTypes;
    for (std::size_t offset = signatureSize; offset + chunkOverhead < png.size();) {
        const auto getByte = [&](std::size_t index) -> std::size_t { return png[offset + index] & 0xFF; };
        const std::string_view type = png.substr(offset + 4, 4);
        // The top two bits of zlib's second byte are 1 for fast compression, where image editors write 2 or 3.
        if (type == "IDAT")
            return (chunkTypes == "IHDRsRGB" || chunkTypes == "IHDRsRGBPLTE") && getByte(9) >> 6 == 1;
        chunkTypes += type;
        offset += chunkOverhead + (getByte(1) << 16 | getByte(2) << 8 | getByte(3));
    }
    return false;
}

} // namespace

const std::filesystem::path* WriteGuard::findSourceFile(const std::filesystem::path& path) const {
    std::error_code ignored;
    if (!listSourceFiles_ || !is_regular_file(path, ignored))
        return nullptr;
    if (!sourceFiles_)
        sourceFiles_ = listSourceFiles_();
    const auto found =
        std::ranges::find_if(*sourceFiles_, [&](const auto& source) { return equivalent(source, path, ignored); });
    return found == sourceFiles_->end() ? nullptr : &*found;
}

void WriteGuard::checkWritable(const OutputFile& output) const {
    if (const std::filesystem::path* source = findSourceFile(output.path))
        throw JobError(std::format("{}: cannot be written: the project reads this file{}. Choose another output path.",
                                   pathToUtf8(output.path),
                                   *source == output.path ? "" : " as " + pathToUtf8(*source)));
    if (std::error_code ignored; !output.isPreviousExport || !exists(output.path, ignored))
        return;
    if (const std::string existingBytes = readSideFile(output.path);
        existingBytes != output.bytes && !output.isPreviousExport(existingBytes))
        throw JobError(pathToUtf8(output.path) +
                       ": cannot be written: the export needs this name for a side file, but the existing file was not "
                       "written by Warren or has been edited. Move it, or choose another output path.");
}

void writeOutputFiles(std::span<const OutputFile> files, const WriteGuard& guard) {
    for (const OutputFile& output : files)
        guard.checkWritable(output);
    // Commit only after all files are staged, so that a failure cannot mix old and new files.
    std::deque<StagedFile> stagedFiles;
    for (const OutputFile& output : files) {
        // Canonicalise, or creating "new" would make "new/../file" an unchecked path. StagedFile reports errors.
        std::error_code ignored;
        create_directories(weakly_canonical(output.path.parent_path(), ignored), ignored);
        StagedFile& target = stagedFiles.emplace_front(output.path);
        target.write(output.bytes);
        if (output.streamRemainingBytes)
            output.streamRemainingBytes([&target](std::string_view bytes) { target.write(bytes); });
        target.close();
    }
    // The main file is committed last, so that it never references a missing side file.
    std::ranges::for_each(stagedFiles, &StagedFile::commit);
}

void writeOutputFile(const std::filesystem::path& path, std::string bytes, const WriteGuard& guard) {
    const OutputFile output{path, std::move(bytes)};
    writeOutputFiles({&output, 1}, guard);
}

std::string readSideFile(const std::filesystem::path& path) {
    try {
        return readFile(path, std::size_t{512} << 20);
    } catch (const InputError&) {
        return {};
    }
}

OutputFile makePngSideFile(std::filesystem::path path, const Image& image) {
    return {.path = std::move(path), .bytes = encodePng(image), .isPreviousExport = matchesPngEncoder};
}

std::string getNextTilesetImageName(const std::vector<OutputFile>& files) {
    return std::format("{}.tiles{}.png", pathToUtf8(files.front().path.filename()), files.size());
}

std::string addTilesetImage(std::vector<OutputFile>& files, const Image& image) {
    std::string name = getNextTilesetImageName(files);
    files.push_back(makePngSideFile(files.front().path.parent_path() / pathFromUtf8(name), image));
    return name;
}

} // namespace warren
