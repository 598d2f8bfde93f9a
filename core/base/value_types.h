#pragma once

#include <limits>
#include <map>
#include <string>
#include <vector>

namespace warren {

template <class T>
using NameMap = std::map<std::string, T, std::less<>>;

/// Any JSON value, stored as compact text.
struct JsonText {
    std::string text = "null";
    bool operator==(const JsonText&) const = default;
};

using Properties = NameMap<JsonText>;

/// A control point of a curve, with `position` in [0, 1].
struct CurvePoint {
    double position = 0;
    double value = 1;
    bool operator==(const CurvePoint&) const = default;
};

/// Piecewise linear, and constant outside the first and last points. An empty curve is 1 everywhere.
using Curve = std::vector<CurvePoint>;
double evaluateCurve(const Curve& curve, double position);

/// Both bounds are inclusive.
struct Range {
    int min = 1;
    int max = 1;
    bool contains(int value) const { return min <= value && value <= max; }
    bool operator==(const Range&) const = default;
};

inline constexpr int unlimited = std::numeric_limits<int>::max();

/// An inclusive range whose `max` may be `unlimited`, which is serialized as null.
struct CountLimit {
    int min = 0;
    int max = unlimited;
    bool contains(int value) const { return min <= value && value <= max; }
    bool operator==(const CountLimit&) const = default;
};

inline constexpr const char* defaultDifficultyKey = "default";

/// One value for all difficulties, or one value per difficulty name.
template <class T>
struct PerDifficulty {
    NameMap<T> values;

    PerDifficulty(T value = {}) : values{{defaultDifficultyKey, value}} {}

    T getValue(std::string_view difficulty) const {
        auto entry = values.find(difficulty);
        if (entry == values.end())
            entry = values.find(defaultDifficultyKey);
        return entry == values.end() ? T{} : entry->second;
    }
    bool operator==(const PerDifficulty&) const = default;
};

/// Base of every type that is serialized as a JSON object in a project file.
struct Record {
    /// Keys that this version does not recognise. They are saved unchanged.
    Properties unknownKeys;
    bool operator==(const Record&) const = default;
};

} // namespace warren
