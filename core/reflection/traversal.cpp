#include "core/reflection/traversal.h"

namespace warren {

void traverseNode(const TraversalNode& node, const std::function<void(const TraversalNode&)>& visitor) {
    using enum TypeDescriptor::Kind;
    const auto& [type, value, field, parent, key, index] = node;
    if (type.kind == Record || type.kind == String || type.kind == Map || type.kind == PerDifficulty)
        visitor(node);

    if (type.kind == Record) {
        for (const FieldDescriptor& child : type.fields)
            if (!child.type->getNumber && child.type->kind != Tuple)
                traverseNode({*child.type, child.getValue(type.getRecord(value)), &child, &node, child.key}, visitor);
    } else if (type.kind == Array) {
        for (std::size_t itemIndex = 0; itemIndex < type.getCount(value); ++itemIndex)
            traverseNode({*type.elementType, type.getItem(value, itemIndex), field, &node, {}, itemIndex}, visitor);
    } else if (type.kind == Optional && type.getCount(value) > 0) {
        traverseNode({*type.elementType, type.getItem(value, 0), field, parent, key, index}, visitor);
    }
}

PropertyPath TraversalNode::getPath() const {
    return !parent ? PropertyPath{} : key.empty() ? parent->getPath() / index : parent->getPath() / key;
}

} // namespace warren
