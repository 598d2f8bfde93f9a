#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

namespace warren {

/// Generates names that differ from `usedNames` and from each other.
class UniqueNameGenerator {
public:
    template <class Names>
    explicit UniqueNameGenerator(const Names& usedNames) : usedNames_(usedNames.begin(), usedNames.end()) {}
    /// For names that cannot be listed in advance, such as those of files. `separator` precedes the suffix.
    UniqueNameGenerator(std::function<bool(const std::string&)> isUsed, std::string separator)
        : isUsed_(std::move(isUsed)), separator_(std::move(separator)) {}

    /// Returns `baseName`, with the lowest unused numeric suffix if it is already used.
    std::string generateName(const std::string& baseName) {
        std::string name = baseName;
        while (!usedNames_.insert(name).second || (isUsed_ && isUsed_(name)))
            name = baseName + separator_ + std::to_string(++lastSuffixes_.try_emplace(baseName, 1).first->second);
        return name;
    }

private:
    std::set<std::string> usedNames_;
    std::map<std::string, int> lastSuffixes_;
    std::function<bool(const std::string&)> isUsed_;
    std::string separator_ = "_";
};

} // namespace warren
