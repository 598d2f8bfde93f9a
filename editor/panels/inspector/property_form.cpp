#include "editor/panels/inspector/property_form.h"

#include "core/editing/project_items.h"

#include <algorithm>

namespace warren {
namespace {

PropertyPath joinPropertyPaths(PropertyPath target, const PropertyPath& path) {
    target.segments.insert(target.segments.end(), path.segments.begin(), path.segments.end());
    return target;
}

/// Index of the segment of `path` that names a difficulty without its own value, or 0.
std::size_t findMissingDifficultyDepth(const Project& project, const PropertyPath& path) {
    for (std::size_t depth = 1; depth < path.segments.size(); ++depth) {
        const ValueRef parentRef = resolvePath(project, path.getPrefix(depth));
        if (parentRef && parentRef.type->kind == TypeDescriptor::Kind::PerDifficulty &&
            !resolvePath(project, path.getPrefix(depth + 1)))
            return depth;
    }
    return 0;
}

} // namespace

PropertyPath PropertyForm::toAbsolutePath(const PropertyPath& path) const {
    return joinPropertyPaths(targets_.front(), path);
}

ValueRef PropertyForm::findInTarget(const PropertyPath& target, const PropertyPath& path) const {
    PropertyPath absolutePath = joinPropertyPaths(target, path);
    ValueRef ref = resolvePath(getProject(), absolutePath);
    if (const std::size_t depth = ref ? 0 : findMissingDifficultyDepth(getProject(), absolutePath)) {
        absolutePath.segments[depth] = defaultDifficultyKey;
        ref = resolvePath(getProject(), absolutePath);
    }
    if (!ref || ref.type->kind != TypeDescriptor::Kind::Optional)
        return ref;
    if (ref.type->getCount(ref.value) == 0)
        return {};
    return {ref.type->elementType, ref.type->getItem(ref.value, 0), ref.field};
}

std::string PropertyForm::getText(const PropertyPath& path) const {
    const ValueRef ref = findValue(path);
    if (!ref || isMixed(path))
        return {};
    return ref.type->kind == TypeDescriptor::Kind::Json ? static_cast<const JsonText*>(ref.value)->text
                                                        : *static_cast<const std::string*>(ref.value);
}

std::optional<double> PropertyForm::getNumber(const PropertyPath& path) const {
    const ValueRef ref = findValue(path);
    return ref && !isMixed(path) ? std::optional(ref.type->getNumber(ref.value)) : std::nullopt;
}

std::size_t PropertyForm::getItemCount(const PropertyPath& path) const {
    const ValueRef ref = findValue(path);
    return ref ? ref.type->getCount(ref.value) : 0;
}

std::vector<std::string> PropertyForm::getKeys(const PropertyPath& path) const {
    std::vector<std::string> result;
    if (const ValueRef ref = findValue(path))
        for (const auto& entry : ref.type->getEntries(ref.value))
            result.emplace_back(entry.first);
    return result;
}

bool PropertyForm::isMixed(const PropertyPath& path) const {
    const ValueRef firstRef = findValue(path);
    return std::any_of(targets_.begin() + 1, targets_.end(), [&](const PropertyPath& target) {
        const ValueRef targetRef = findInTarget(target, path);
        return firstRef && targetRef ? !firstRef.type->isEqual(firstRef.value, targetRef.value) : firstRef || targetRef;
    });
}

QString PropertyForm::makeUndoLabel(const PropertyPath& path) const {
    const ValueRef ref = findValue(path);
    return Tr::tr("Change %1").arg(keyToLabel(ref && ref.field ? ref.field->key : path.segments.back()).toLower());
}

void PropertyForm::setJson(const PropertyPath& path, const std::string& json) {
    applyEdit(makeUndoLabel(path), [&](Project& project) {
        std::vector<std::pair<PropertyPath, std::string>> values;
        for (const PropertyPath& absolutePath : getTargetPaths(path)) {
            const std::size_t depth = findMissingDifficultyDepth(project, absolutePath);
            const PropertyPath fallback = absolutePath.getPrefix(depth) / defaultDifficultyKey;
            if (depth > 0 && resolvePath(project, fallback))
                values.emplace_back(absolutePath.getPrefix(depth + 1), getValueJson(project, fallback));
            values.emplace_back(absolutePath, json);
        }
        setValues(project, values);
    });
}

void PropertyForm::editTargets(const QString& label, const PropertyPath& path,
                               const std::function<void(Project&, const PropertyPath&)>& apply) {
    applyEdit(label, [&](Project& project) {
        for (const PropertyPath& absolutePath : getTargetPaths(path))
            apply(project, absolutePath);
    });
}

Selection PropertyForm::getTargetPaths(const PropertyPath& path) const {
    Selection paths;
    for (const PropertyPath& target : targets_)
        if (findInTarget(target, path.getParent()))
            paths.push_back(joinPropertyPaths(target, path));
    return paths;
}

void PropertyForm::applyEdit(const QString& label, const ProjectEdit& change) {
    const auto conformingEdit = [&](Project& project) {
        change(project);
        if (project.difficulties.size() != getProject().difficulties.size())
            syncPerDifficultyValues(project, std::vector(project.difficulties));
    };
    if (gesture_)
        gesture_->appendEdit(conformingEdit);
    else
        document_.applyEdit(label, conformingEdit);
}

void PropertyForm::endDrag(bool commit) {
    if (gesture_ && commit)
        gesture_->commit();
    gesture_.reset();
}

void PropertyForm::addLayoutDependency(std::function<std::string()> getSignature) {
    std::string signature = getSignature();
    layoutDependencies_.emplace_back(std::move(getSignature), std::move(signature));
}

bool PropertyForm::tryRefreshFields() {
    if (layoutDependencies_.empty())
        return false;
    // Check in order: each dependency may assume that the previous ones are unchanged.
    for (const auto& [getSignature, previousSignature] : layoutDependencies_)
        if (getSignature() != previousSignature)
            return false;
    for (const auto& handler : refreshHandlers_)
        handler();
    return true;
}

void PropertyForm::clearFields() {
    endDrag(true);
    refreshHandlers_.clear();
    layoutDependencies_.clear();
}

} // namespace warren
