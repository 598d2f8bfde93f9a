// libFuzzer entry points. WARREN_READER is the `format` argument of ReaderHarness::processInput.
#include "tests/inputs/fuzzer/mutation.h"
#include "tests/inputs/readers/reader_harness.h"

#include <cstdint>
#include <cstdlib>

namespace {

std::string_view getSelectedFormat() {
    const char* const format = std::getenv("WARREN_READER");
    return format ? format : "project";
}

std::string_view toStringView(const std::uint8_t* bytes, std::size_t size) {
    return {reinterpret_cast<const char*>(bytes), size};
}

std::size_t copyIfFits(const std::string& text, std::uint8_t* bytes, std::size_t capacity) {
    return text.size() > capacity ? 0 : text.copy(reinterpret_cast<char*>(bytes), capacity);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t capacity);

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const warren::ReaderHarness harness;
    harness.processInput(getSelectedFormat(), toStringView(bytes, size));
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
    const std::string_view text = toStringView(bytes, size);
    const std::string mutatedText = seed % 8 == 0 ? ""
                                    : getSelectedFormat() == "project" && seed % 8 > 2
                                        ? warren::mutateProjectSetting(text, seed)
                                        : warren::mutateInput(text, text, seed);
    const std::size_t copiedSize = copyIfFits(mutatedText, bytes, capacity);
    return copiedSize > 0 ? copiedSize : LLVMFuzzerMutate(bytes, size, capacity);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first, std::size_t firstSize,
                                                 const std::uint8_t* second, std::size_t secondSize,
                                                 std::uint8_t* bytes, std::size_t capacity, unsigned seed) {
    return copyIfFits(warren::mutateInput(toStringView(first, firstSize), toStringView(second, secondSize), seed),
                      bytes, capacity);
}
// NOLINTEND(readability-identifier-naming)
