#include "core/base/random.h"

#include "core/base/strings.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace warren {

std::uint64_t hashBytes(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

std::uint64_t parseSeed(std::string_view text) {
    return parseDecimal<std::uint64_t>(text).value_or(hashBytes(text));
}

} // namespace warren
