#pragma once

#include "core/base/property_path.h"
#include "core/reflection/type_descriptor.h"

#include <functional>

namespace warren {

/// Current node of a traversal. Nodes link to their parent, so that a PropertyPath is built only on demand.
struct TraversalNode {
    const TypeDescriptor& type;
    const void* value;
    /// Null at the root.
    const FieldDescriptor* field = nullptr;
    const TraversalNode* parent = nullptr;
    std::string_view key;
    std::size_t index = 0;

    const std::string& getString() const { return *static_cast<const std::string*>(value); }
    PropertyPath getPath() const;
};

/// Visits every record, string and map below `root` in pre-order. Skips numbers.
void traverseNode(const TraversalNode& root, const std::function<void(const TraversalNode&)>& visitor);

} // namespace warren
