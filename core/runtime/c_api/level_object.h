#pragma once

#include "core/runtime/c_api/api_context.h"
#include "core/runtime/c_api/object_array_builder.h"
#include "core/runtime/level_spatial_index.h"

namespace warren {

class LevelObject : public HandleObject {
public:
    static constexpr const char* typeName = "level";

    LevelObject(Level source, std::shared_ptr<const ObjectArrayBuilder> builder)
        : level(std::move(source)), projectBuilder(std::move(builder)) {}

    const Level level;
    const std::shared_ptr<const ObjectArrayBuilder> projectBuilder;

    const ObjectArrayBuilder& getArrayBuilder() {
        const std::lock_guard lock(mutex_);
        if (level.generatedPrefabs && !levelBuilder_)
            levelBuilder_.emplace(level, *projectBuilder);
        return levelBuilder_ ? *levelBuilder_ : *projectBuilder;
    }

    /// Built on first use.
    const LevelSpatialIndex& getSpatialIndex() {
        const std::lock_guard lock(mutex_);
        return spatialIndex_ ? *spatialIndex_ : spatialIndex_.emplace(level);
    }

private:
    std::mutex mutex_;
    std::optional<ObjectArrayBuilder> levelBuilder_;
    std::optional<LevelSpatialIndex> spatialIndex_;
};

} // namespace warren
