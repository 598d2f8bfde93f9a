#pragma once

#include <filesystem>
#include <string>

namespace warren {

class Document;

/// Throws JobError if `path` is an input of the open project, or if the write fails.
void writeDocumentOutput(const Document& document, const std::filesystem::path& path, std::string bytes);

} // namespace warren
