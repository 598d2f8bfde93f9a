#pragma once

#include "core/base/diagnostic.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

// The binary encodings of game packs, saved director state and level hashes.
namespace warren {

static_assert(std::endian::native == std::endian::little, "integers are stored without byte swapping");

/// The type of `items` must have no padding.
std::string_view viewAsBytes(const auto& items) {
    return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof items[0]};
}

template <class Word>
void appendLittleEndian(std::string& bytes, auto... values) {
    bytes += viewAsBytes(std::array{static_cast<Word>(values)...});
}

/// Writes 7 bits per byte, and sets the high bit of all but the last byte of each value.
void appendVarints(std::string& bytes, auto... values) {
    for (std::uint64_t number : {static_cast<std::uint64_t>(values)...}) {
        for (; number >= 0x80; number >>= 7)
            bytes += static_cast<char>(number | 0x80);
        bytes += static_cast<char>(number);
    }
}

/// Throws InputError with `errorMessage` if the input is truncated or a value is out of range.
struct ByteReader {
    std::string_view remaining;
    const char* errorMessage;

    void require(bool condition) const {
        if (!condition)
            throw InputError(errorMessage);
    }
    std::string_view readBytes(std::uint64_t count) {
        require(count <= remaining.size());
        const std::string_view bytes = remaining.substr(0, static_cast<std::size_t>(count));
        remaining.remove_prefix(bytes.size());
        return bytes;
    }
    std::uint64_t readUint64() {
        std::uint64_t number = 0;
        std::memcpy(&number, readBytes(sizeof number).data(), sizeof number);
        return number;
    }
    std::uint64_t readVarint(std::uint64_t max = UINT64_MAX) {
        std::uint64_t number = 0;
        for (unsigned shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
            byte = static_cast<unsigned char>(readBytes(1)[0]);
            require(shift < 64);
            number |= std::uint64_t{byte & 0x7F} << shift;
        }
        require(number <= max);
        return number;
    }
};

} // namespace warren
