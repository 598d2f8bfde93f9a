#pragma once

#include "core/runtime/generator.h"
#include "tests/support/map_projects.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

// Shared by the tests of tile dungeons, terrain and the populator.
namespace warren {

/// Uniform in [min, max] from the first test case on. Shrinks towards `min`.
inline rc::Gen<int> genInt(int min, int max) {
    return rc::gen::resize(rc::kNominalSize, rc::gen::inRange(min, max + 1));
}

/// A multiple of 0.01 in [minPercent, maxPercent] / 100.
inline rc::Gen<double> genFraction(int minPercent = 0, int maxPercent = 100) {
    return rc::gen::map(genInt(minPercent, maxPercent), [](int percent) { return percent / 100.0; });
}

inline rc::Gen<Seed> genSeed() {
    return rc::gen::arbitrary<Seed>().as("seed");
}

/// Returns "path: message" of the JobError that generation throws, or "" if it succeeds.
inline std::string captureGenerationErrorText(const Project& project, const GenerationRequest& request = {},
                                              Seed seed = 1) {
    try {
        generateLevel(project, request, seed);
    } catch (const JobError& error) {
        return error.diagnostic.path.toString() + ": " + error.what();
    }
    return {};
}

} // namespace warren
