#include "core/base/random.h"
#include "core/base/weighted_choice.h"

#include <gmock/gmock.h>

namespace warren {
namespace {

TEST(Random, MatchesThePublishedSplitMix64) {
    Random random(1234567);
    EXPECT_EQ(random.nextBits(), 6457827717110365317U);
    EXPECT_EQ(random.nextBits(), 3203168211198807973U);
}

TEST(Random, ParsesDecimalSeedsAndHashesOtherText) {
    EXPECT_EQ(parseSeed("007"), 7U);
    EXPECT_EQ(parseSeed("18446744073709551615"), 0xFFFFFFFFFFFFFFFFU);
    EXPECT_EQ(parseSeed(""), 0x2D06800538D394C2U); // XXH3-64 of empty input.
    for (const char* text : {"18446744073709551616", "-1", "+1", "1 ", "1.0", "0x10"})
        EXPECT_EQ(parseSeed(text), hashBytes(text));
}

TEST(WeightedChoice, SamplesInProportionAtAnyWeightScale) {
    for (const double scale : {1e-308, 1.0, 2e307}) {
        const std::vector<double> weights{5 * scale, 0, scale, 4 * scale};
        const WeightedChoice choice(weights);
        Random random(1);
        std::array<int, 4> counts{};
        for (int sample = 0; sample < 100'000; ++sample)
            ++counts.at(choice.sampleIndex(random.nextBits()));
        EXPECT_NEAR(counts[0], 50'000, 600);
        EXPECT_EQ(counts[1], 0);
        EXPECT_NEAR(counts[2], 10'000, 400);
    }
    EXPECT_TRUE(WeightedChoice(std::vector<double>{0, 0}).empty());
}

TEST(WeightedChoice, LinearScanSamplesInProportion) {
    Random random(2);
    std::array<int, 3> counts{};
    for (int sample = 0; sample < 40'000; ++sample)
        ++counts.at(sampleWeightedIndex(std::array{1.0, 3.0, 0.0}, random));
    EXPECT_NEAR(counts[0], 10'000, 400);
    EXPECT_EQ(counts[2], 0);
    EXPECT_EQ(sampleWeightedIndex(std::array{0.0}, random), -1);
}

} // namespace
} // namespace warren
