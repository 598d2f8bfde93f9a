#include "core/formats/base64.h"
#include "core/formats/json_writer.h"
#include "core/formats/tiled/layer_data.h"
#include "core/tilemap/map_json.h"

#include <gtest/gtest.h>

namespace warren {
namespace {

TEST(JsonWriter, SeparatesValuesAcrossFlushes) {
    std::string text;
    const ByteSink sink = [&text](std::string_view bytes) { text += bytes; };
    JsonWriter json;
    json.beginObject(R"({"first":1})").addMembers("vector", Vec2{-0.0F, 0.5F}, std::string("a\"b"), "c\n").flush(sink);
    json.addNonEmptyMembers("omitted", std::string(), "items", std::vector{1, 2}).flush(sink);
    json.addKey("objects").beginArray().breakLine(1).addObject("flag", true).breakLine().addValue(JsonText{});
    json.endArray().endObject().flush(sink);
    EXPECT_EQ(text, R"({"first":1,"vector":[0,0.5],"a\"b":"c\n","items":[1,2],"objects":[)"
                    "\n {\"flag\":true},\nnull]}");
}

TEST(JsonWriter, WritesFloatsInTheSelectedNotation) {
    EXPECT_EQ(JsonWriter().addValue(1e5).takeText(), "1e+05");
    EXPECT_EQ(JsonWriter(JsonWriter::FloatNotation::Readable).addValue(1e5).takeText(), "100000");
}

TEST(Base64, RoundTripsEveryLengthWithAndWithoutPadding) {
    for (std::string bytes; bytes.size() < 8; bytes += static_cast<char>(0xFB + bytes.size())) {
        const auto produceBytes = [&bytes](const ByteSink& sink) {
            for (const char& byte : bytes)
                sink({&byte, 1});
        };
        std::string text;
        streamBase64(produceBytes, [&text](std::string_view chunk) { text += chunk; });
        EXPECT_EQ(text.size(), (bytes.size() + 2) / 3 * 4);
        EXPECT_EQ(decodeBase64(text), bytes);
        EXPECT_EQ(decodeBase64(text.substr(0, text.find('='))), bytes);
    }
}

TEST(Base64, DoesNotSkipInvalidCharacters) {
    EXPECT_EQ(decodeBase64("YWJj!ZGVm"), "abc");
    EXPECT_EQ(decodeLayerData(" AQAA\nAA== ", "base64", "", 1), std::vector{1U});
    EXPECT_THROW(decodeLayerData("AQAAAA!", "base64", "", 1), MapFormatError);
}

} // namespace
} // namespace warren
