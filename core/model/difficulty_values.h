#pragma once

#include "core/base/value_types.h"

#include <algorithm>
#include <span>

namespace warren {

/// Sets the value for `difficulty`, or for all if it is empty or "default". Equal values collapse into one.
template <class T>
void setForDifficulty(PerDifficulty<T>& target, const std::string& difficulty, const T& value,
                      std::span<const std::string> difficulties) {
    if (!difficulty.empty() && difficulty != defaultDifficultyKey) {
        if (target.values.size() == 1 && target.values.contains(defaultDifficultyKey)) {
            const T defaultValue = target.getValue(defaultDifficultyKey);
            target.values.clear();
            for (const std::string& name : difficulties)
                target.values[name] = defaultValue;
        }
        target.values[difficulty] = value;
        if (!std::ranges::all_of(difficulties, [&](const std::string& name) { return target.getValue(name) == value; }))
            return;
    }
    target = value;
}

} // namespace warren
