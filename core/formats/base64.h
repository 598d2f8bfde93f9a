#pragma once

#include "core/formats/output_files.h"

namespace warren {

bool isBase64Digit(char character);
/// Decodes `text` up to the first character that is not a base64 digit. Padding is optional.
std::string decodeBase64(std::string_view text);
/// Encodes the bytes that `produceBytes` passes to its argument, and passes the text to `sink`.
void streamBase64(const std::function<void(const ByteSink&)>& produceBytes, const ByteSink& sink);

} // namespace warren
