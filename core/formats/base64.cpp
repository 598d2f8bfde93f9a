#include "core/formats/base64.h"

#include <glib.h>

#include <algorithm>

namespace warren {

bool isBase64Digit(char character) {
    return g_ascii_isalnum(character) || character == '+' || character == '/';
}

std::string decodeBase64(std::string_view text) {
    // GLib would skip invalid characters, and drops a last group that lacks padding.
    std::string bytes = std::string(text.begin(), std::ranges::find_if_not(text, isBase64Digit)) + "==";
    gsize size = 0;
    g_base64_decode_inplace(bytes.data(), &size);
    bytes.resize(size);
    return bytes;
}

void streamBase64(const std::function<void(const ByteSink&)>& produceBytes, const ByteSink& sink) {
    constexpr std::size_t maxCarriedLength = 8;
    std::string text(maxCarriedLength, '\0');
    int state = 0;
    int carry = 0;
    produceBytes([&](std::string_view bytes) {
        text.resize(bytes.size() / 3 * 4 + maxCarriedLength);
        const auto* input = reinterpret_cast<const guchar*>(bytes.data());
        sink({text.data(), g_base64_encode_step(input, bytes.size(), FALSE, text.data(), &state, &carry)});
    });
    sink({text.data(), g_base64_encode_close(FALSE, text.data(), &state, &carry)});
}

} // namespace warren
