#pragma once

#include "core/model/recipe.h"
#include "core/reflection/descriptor_builder.h"

namespace warren {

/// For FieldDescriptor::setCondition: the space-separated keys of the methods that have any of `Capabilities`.
template <unsigned Capabilities>
std::string_view getMethodKeys() {
    static const std::string keys = [] {
        std::string text;
        for (const MethodDescriptor& descriptor : generationMethods)
            if (descriptor.capabilities & Capabilities)
                text.append(text.empty() ? "" : " ").append(descriptor.key);
        return text;
    }();
    return keys;
}

/// Adds the recipe fields of the tile methods and of the terrain method.
void describeTileAndTerrainFields(RecordBuilder<Recipe>& builder);

} // namespace warren
