#pragma once

#include "tests/support/test_environment.h"

#include <string>
#include <string_view>

namespace warren {

/// Passes bytes to a file reader, then exports, checks or analyses the result. Shared by the fuzzers and the
/// damaged-file tests.
class ReaderHarness {
public:
    /// Copies the burrow sample's tileset into the input directory, so that maps can reference it.
    ReaderHarness();

    /// `format` is project, tiled, ldtk, csv or gltf. Returns the reader's error message, or an empty string on
    /// success. Any other failure throws.
    std::string processInput(std::string_view format, std::string_view bytes) const;
    /// Runs every job, whereas `processInput` runs one selected by the hash of `bytes`.
    void processWithAllJobs(std::string_view format, std::string_view bytes) const;

    const TemporaryDirectory& getDirectory() const { return directory_; }

private:
    std::string processInput(std::string_view format, std::string_view bytes, std::uint64_t selector) const;

    TemporaryDirectory directory_;
};

} // namespace warren
