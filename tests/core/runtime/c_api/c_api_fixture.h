#pragma once

#include "core/runtime/c_api/warren/warren.h"

#include <gmock/gmock.h>

namespace warren {

/// Owns a context, and the handles of the last project and level that a test created in it.
class CApiFixture : public testing::Test {
protected:
    CApiFixture() { warren_default_settings(&settings); }
    ~CApiFixture() override { warren_destroy(context); }

    warren_status loadAndGenerate(const std::string& bytes) {
        const warren_status loadStatus = warren_load(context, bytes.data(), bytes.size(), &project, &error);
        return loadStatus != WARREN_OK ? loadStatus : warren_generate(context, project, &settings, &level, &error);
    }

    template <class Item>
    std::vector<Item> readArray(auto readFunction, warren_level levelHandle, auto... kind) const {
        std::uint32_t count = 0;
        EXPECT_EQ(readFunction(context, levelHandle, kind..., nullptr, 0, &count, nullptr), WARREN_OK);
        std::vector<Item> items(count);
        EXPECT_EQ(readFunction(context, levelHandle, kind..., items.data(), count, &count, nullptr), WARREN_OK);
        return items;
    }

    std::vector<warren_object> readObjects(int kind) const {
        return readArray<warren_object>(warren_read, level, kind);
    }

    std::string getString(int index) const {
        warren_project_info info{};
        warren_describe_project(context, project, &info, nullptr);
        return info.texts[index];
    }

    warren_context* context = warren_create();
    warren_settings settings{};
    warren_error error{};
    warren_project project = 0;
    warren_level level = 0;
};

} // namespace warren
