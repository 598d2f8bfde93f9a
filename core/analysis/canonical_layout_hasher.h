#pragma once

#include "core/model/level.h"

namespace warren {

/// Hashes a layout invariantly under translation, rotation and mirroring. The symmetric orientations of a room hash
/// equally.
class CanonicalLayoutHasher {
public:
    explicit CanonicalLayoutHasher(const Project& project);

    std::uint64_t hashLayout(const Level& level);

private:
    /// A room or door, with its shape hash under each of the level's eight orientations.
    struct Feature {
        Int3 doubledCentre{0};
        const std::array<std::uint64_t, 8>* hashes = nullptr;
    };
    struct PrefabHashes {
        Box bounds;
        /// Indexed by room orientation, then by level orientation.
        std::array<std::array<std::uint64_t, 8>, 8> hashes{};
    };

    std::vector<PrefabHashes> prefabs_;
    std::vector<Feature> features_;
};

/// Open-addressing set of layout hashes, using 11 to 22 bytes per entry.
class LayoutHashSet {
public:
    /// Returns whether `hash` was absent.
    bool insert(std::uint64_t hash);
    std::uint64_t size() const { return size_; }

private:
    std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(1024);
    std::uint64_t size_ = 0;
};

} // namespace warren
