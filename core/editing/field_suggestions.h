#pragma once

#include "core/model/property_editing.h"

#include <optional>

namespace warren {

struct FieldSuggestions {
    std::vector<std::string> names;
    /// Whether names outside `names` are valid.
    bool allowsCustom = true;
};

/// Candidate values for the string, or keys for the map, at `path`. Empty for free text.
std::optional<FieldSuggestions> getSuggestions(const Project& project, const PropertyPath& path,
                                               const FieldDescriptor& field);

/// Sorted, without duplicates.
std::vector<std::string> collectRoomTags(const Project& project);

/// A valid value of `field`, as JSON, for a new element at `path`.
std::string makeInitialJson(const Project& project, const PropertyPath& path, const TypeDescriptor& descriptor,
                            const FieldDescriptor& field);

} // namespace warren
