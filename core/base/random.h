#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

namespace warren {

/// XXH3-64.
std::uint64_t hashBytes(std::string_view bytes);

/// Returns the value of a decimal integer below 2^64, and the hash of any other text.
std::uint64_t parseSeed(std::string_view text);

/// The SplitMix64 finaliser: every bit of the result depends on every bit of `value`.
constexpr std::uint64_t mixBits(std::uint64_t value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31);
}

inline constexpr std::uint64_t goldenGamma = 0x9E3779B97F4A7C15U;

/// Returns the seed of stream `streamId` within `seed`. The result is also usable as a single random number.
constexpr std::uint64_t deriveSeed(std::uint64_t seed, std::uint64_t streamId) {
    return mixBits(seed + goldenGamma * (streamId + 1));
}

/// Returns the id of a named stream (FNV-1a). Usable at compile time.
constexpr std::uint64_t hashStreamName(std::string_view name) {
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (const char character : name)
        hash = (hash ^ static_cast<unsigned char>(character)) * 0x100000001B3U;
    return hash;
}

/// Maps random `bits` to [0, 1).
constexpr double toUnitInterval(std::uint64_t bits) {
    return static_cast<double>(static_cast<std::int64_t>(bits >> 11)) * 0x1p-53;
}

/// SplitMix64. Generation uses only this class, because the standard distributions and shuffle vary by platform.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

    constexpr std::uint64_t nextBits() { return mixBits(state_ += goldenGamma); }
    /// Uniform in [0, count).
    constexpr int nextIndex(std::size_t count) { return static_cast<int>((nextBits() >> 32) * count >> 32); }
    /// Uniform in [min, max].
    constexpr int nextInt(int min, int max) { return min + nextIndex(static_cast<std::size_t>(max - min) + 1); }
    /// Uniform in [0, 1).
    constexpr double nextDouble() { return toUnitInterval(nextBits()); }
    constexpr bool nextBool(double probability) { return nextDouble() < probability; }

    template <class Items>
    void shuffle(Items&& items) {
        for (std::size_t remaining = items.size(); remaining > 1; --remaining)
            std::swap(items[remaining - 1], items[nextIndex(remaining)]);
    }

private:
    std::uint64_t state_;
};

} // namespace warren
