#include "core/base/unique_name_generator.h"
#include "editor/panels/inspector/fields.h"
#include "editor/panels/inspector/form_builder.h"
#include "editor/widgets/name_picker.h"

// FormBuilder's rows for lists, maps and per-difficulty values.
namespace warren {
namespace {

std::string makeLayoutSignature(const std::vector<std::string>& names) {
    return toQStringList(names).join('\n').toStdString();
}

QToolButton* makeFieldButton(const FieldBinding& binding, const QString& iconName, const QString& toolTip,
                             const std::function<void()>& onClicked) {
    QToolButton* button = makeIconButton(iconName, toolTip, onClicked);
    button->setObjectName(binding.getObjectName() + "." + iconName);
    return button;
}

/// The first suggested name that the map lacks, or else a generated one. Empty if custom names are not allowed.
std::string findUnusedMapKey(const PropertyForm& form, const FieldBinding& binding) {
    const FieldSuggestions suggestions = form.findSuggestions(binding).value_or(FieldSuggestions{});
    const std::vector<std::string> keys = form.getKeys(binding.path);
    for (const std::string& name : suggestions.names)
        if (!std::ranges::contains(keys, name))
            return name;
    return suggestions.allowsCustom ? UniqueNameGenerator(keys).generateName("name") : "";
}

QWidget* makeKeyField(PropertyForm& form, const FieldBinding& mapBinding, const std::string& key) {
    const auto renameEntry = [&form, mapBinding, key](const QString& input) {
        const std::string name = input.toStdString();
        if (name.empty() || form.findValue(mapBinding.path / name))
            return Q_EMIT form.getDocument().errorReported(Tr::tr("The entry name must be non-empty and unique."));
        const PropertyPath entryPath = mapBinding.path / key;
        form.editTargets(Tr::tr("Rename entry"), entryPath, [&name](Project& project, const PropertyPath& path) {
            if (resolvePath(project, path))
                renameKey(project, path, name);
        });
    };
    const auto getNames = [&form, mapBinding] {
        return toQStringList(form.findSuggestions(mapBinding).value_or(FieldSuggestions{}).names);
    };
    auto* picker = new NamePicker(mapBinding.field->referencedList.empty() || mapBinding.field->allowsUnknownId,
                                  getNames, renameEntry);
    picker->setObjectName(toQString((mapBinding.path / key).toString()) + ".key");
    picker->setCurrentName(toQString(key));
    return picker;
}

} // namespace

QWidget* FormBuilder::makeRemoveButton(const PropertyPath& path) {
    return makeFieldButton({path}, "close", Tr::tr("Remove"), [&form = form_, path] {
        form.editTargets(Tr::tr("Remove item"), path, [](Project& project, const PropertyPath& absolutePath) {
            if (resolvePath(project, absolutePath))
                removeValue(project, absolutePath);
        });
    });
}

void FormBuilder::addPerDifficultyValue(const FieldBinding& binding, RowDecorations decorations) {
    PropertyForm& form = form_;
    const auto getRowNames = [&form, binding] {
        const bool isUniform = form.getKeys(binding.path) == std::vector<std::string>{defaultDifficultyKey};
        return isUniform ? std::vector<std::string>() : form.getProject().difficulties;
    };
    form.addLayoutDependency([&form, getRowNames] {
        return makeLayoutSignature(getRowNames()) + (form.getProject().difficulties.empty() ? "" : "+");
    });
    const std::vector<std::string> names = getRowNames();
    if (names.empty()) {
        const auto splitByDifficulty = [&form, binding] {
            form.editTargets(Tr::tr("Vary by difficulty"), binding.path, [](Project& project, const auto& path) {
                for (const std::string& name : std::vector(project.difficulties))
                    if (!resolvePath(project, path / name) && resolvePath(project, path / defaultDifficultyKey))
                        setValue(project, path / name, getValueJson(project, path / defaultDifficultyKey));
            });
        };
        if (!form.getProject().difficulties.empty())
            decorations.button =
                makeFieldButton(binding, "split", Tr::tr("Give it a value for each difficulty"), splitByDifficulty);
        return addValue(binding.bindElement(binding.path / defaultDifficultyKey), decorations);
    }

    const auto useOneValue = [&form](Project& project, const PropertyPath& path) {
        const std::string& difficulty = form.getDocument().getRequest().difficulty;
        for (const std::string& name : {difficulty, project.difficulties.front(), std::string(defaultDifficultyKey)})
            if (resolvePath(project, path / name))
                return setValue(project, path, getValueJson(project, path / name));
    };
    QToolButton* mergeButton =
        makeFieldButton(binding, "split", Tr::tr("Use the toolbar difficulty's value for all"),
                        [=, &form] { form.editTargets(Tr::tr("Use one value"), binding.path, useOneValue); });
    mergeButton->setCheckable(true);
    mergeButton->setChecked(true);
    addRow({decorations.label, mergeButton}, makeNoteLabel(Tr::tr("by difficulty")));
    ++indentLevel_;
    for (const std::string& name : names)
        addValue(binding.bindElement(binding.path / name), {makeLabel(toQString(name), *binding.field)});
    --indentLevel_;
}

void FormBuilder::addList(const FieldBinding& binding, RowDecorations decorations) {
    PropertyForm& form = form_;
    const TypeDescriptor& element = *binding.descriptor->elementType;
    const bool isCurve = element.kind == TypeDescriptor::Kind::Tuple && element.componentNames[0] == "at";
    // Defer adding or removing a curve's rows until the drag ends, or the layout would shift under the cursor.
    auto rowCount = std::make_shared<std::size_t>();
    form.addLayoutDependency([&form, binding, isCurve, rowCount] {
        if (!isCurve || !form.getDocument().isInGesture())
            *rowCount = form.getItemCount(binding.path);
        return std::to_string(*rowCount);
    });
    const std::size_t count = form.getItemCount(binding.path);
    if (isCurve) {
        addRow(decorations, makeCurveEditor(form, binding));
    } else {
        decorations.button = makeFieldButton(binding, "add", Tr::tr("Add"), [&form, &element, binding] {
            const QString label = Tr::tr("Add to %1").arg(binding.getLowerCaseLabel());
            form.editTargets(label, binding.path, [&](Project& project, const PropertyPath& listPath) {
                const PropertyPath endPath = listPath / getListLength(project, listPath);
                insertValue(project, endPath, makeInitialJson(project, endPath, element, *binding.field));
            });
        });
        addRow(decorations, makeNoteLabel(count == 0 ? Tr::tr("none") : ""));
    }
    ++indentLevel_;
    for (std::size_t index = 0; index < count; ++index) {
        const QString caption =
            (isCurve ? Tr::tr("Point") : keyToLabel(element.name)) + " " + QString::number(index + 1);
        addValue(binding.bindElement(binding.path / index),
                 {makeLabel(caption.trimmed(), *binding.field), makeRemoveButton(binding.path / index)});
    }
    --indentLevel_;
}

void FormBuilder::addMap(const FieldBinding& binding, RowDecorations decorations) {
    PropertyForm& form = form_;
    form.addLayoutDependency([&form, binding] { return makeLayoutSignature(form.getKeys(binding.path)); });
    decorations.button = makeFieldButton(binding, "add", Tr::tr("Add"), [&form, binding] {
        const std::string key = findUnusedMapKey(form, binding);
        if (key.empty())
            return Q_EMIT form.getDocument().errorReported(
                Tr::tr("There are no more %1 to add. Make one in the library first.")
                    .arg(toQString(binding.field->referencedList)));
        const TypeDescriptor& element = *binding.descriptor->elementType;
        const QString label = Tr::tr("Add to %1").arg(binding.getLowerCaseLabel());
        form.editTargets(label, binding.path / key, [&](Project& project, const PropertyPath& entryPath) {
            if (!resolvePath(project, entryPath))
                setValue(project, entryPath, makeInitialJson(project, entryPath, element, *binding.field));
        });
    });
    const std::vector<std::string> keys = form.getKeys(binding.path);
    addRow(decorations, makeNoteLabel(keys.empty() ? Tr::tr("none") : ""));
    for (const std::string& key : keys)
        addValue(binding.bindElement(binding.path / key),
                 {makeKeyField(form, binding, key), makeRemoveButton(binding.path / key)});
}

} // namespace warren
