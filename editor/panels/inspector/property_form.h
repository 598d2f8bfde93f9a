#pragma once

#include "core/editing/field_suggestions.h"
#include "core/model/property_editing.h"
#include "editor/framework/document.h"
#include "editor/widgets/string_conversion.h"

namespace warren {

/// The path and descriptors of a field's value.
struct FieldBinding {
    PropertyPath path;
    const TypeDescriptor* descriptor = nullptr;
    const FieldDescriptor* field = nullptr;
    /// An empty field means null.
    bool nullable = false;

    QString getObjectName() const { return toQString(path.toString()); }
    /// Used in undo labels.
    QString getLowerCaseLabel() const { return keyToLabel(field->key).toLower(); }
    FieldBinding bindElement(const PropertyPath& elementPath) const {
        return {elementPath, descriptor->elementType, field};
    }
};

/// Data model of the inspector's fields: one or more target items of the same type. Paths are relative to a target, so
/// the fields can be reused for the next room or socket.
class PropertyForm {
public:
    explicit PropertyForm(Document& document) : document_(document) {}

    Document& getDocument() const { return document_; }
    const Project& getProject() const { return document_.getProject(); }
    const Selection& getTargets() const { return targets_; }
    void setTargets(Selection targets) { targets_ = std::move(targets); }
    /// Resolves `path` against the first target.
    PropertyPath toAbsolutePath(const PropertyPath& path) const;

    /// Looks in the first target. Unwraps optionals; a difficulty without its own value yields the default.
    ValueRef findValue(const PropertyPath& path) const { return findInTarget(targets_.front(), path); }
    std::string getText(const PropertyPath& path) const;
    /// Empty if the value is missing or differs between targets.
    std::optional<double> getNumber(const PropertyPath& path) const;
    std::size_t getItemCount(const PropertyPath& path) const;
    std::vector<std::string> getKeys(const PropertyPath& path) const;
    bool isMixed(const PropertyPath& path) const;
    std::optional<FieldSuggestions> findSuggestions(const FieldBinding& binding) const {
        return getSuggestions(getProject(), toAbsolutePath(binding.path), *binding.field);
    }

    /// Both edit every target in which the parent of `path` exists.
    void setJson(const PropertyPath& path, const std::string& json);
    void editTargets(const QString& label, const PropertyPath& path,
                     const std::function<void(Project&, const PropertyPath&)>& apply);
    /// Changes between these two calls form at most one undo step.
    void beginDrag(const PropertyPath& path) { gesture_.emplace(document_, makeUndoLabel(path)); }
    void endDrag(bool commit);

    /// Calls `handler` immediately and on every refresh.
    void addRefreshHandler(std::function<void()> handler) { refreshHandlers_.emplace_back(std::move(handler))(); }
    /// The fields must be rebuilt when the result of `getSignature` changes.
    void addLayoutDependency(std::function<std::string()> getSignature);
    /// False if the fields must be rebuilt.
    bool tryRefreshFields();
    void clearFields();

private:
    ValueRef findInTarget(const PropertyPath& target, const PropertyPath& path) const;
    QString makeUndoLabel(const PropertyPath& path) const;
    Selection getTargetPaths(const PropertyPath& path) const;
    void applyEdit(const QString& label, const ProjectEdit& change);

    Document& document_;
    Selection targets_;
    std::optional<EditGesture> gesture_;
    std::vector<std::function<void()>> refreshHandlers_;
    std::vector<std::pair<std::function<std::string()>, std::string>> layoutDependencies_;
};

} // namespace warren
