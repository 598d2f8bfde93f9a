#include "core/editing/graph_keys.h"
#include "core/project/links.h"
#include "editor/panels/inspector/fields.h"
#include "editor/widgets/name_picker.h"

#include <QColorDialog>
#include <QFileDialog>
#include <QLineEdit>
#include <QPainter>

namespace warren {
namespace {

/// Giving a key or lock a name that is new to its graph also renames the matching locks and keys.
bool isGraphKeyRename(const PropertyForm& form, const FieldBinding& binding, const std::string& name) {
    const PropertyPath path = form.toAbsolutePath(binding.path);
    if (path.segments[0] != collections::recipes || (binding.field->key != "key" && binding.field->key != "lock") ||
        name.empty() || form.getText(binding.path).empty())
        return false;
    const auto suggestions = form.findSuggestions(binding);
    return suggestions && !std::ranges::contains(suggestions->names, name);
}

void commitTextField(PropertyForm& form, const FieldBinding& binding, const QString& text) {
    if (isGraphKeyRename(form, binding, text.toStdString()))
        return form.editTargets(Tr::tr("Rename key"), binding.path, [&](Project& project, const PropertyPath& path) {
            renameGraphKey(project.recipes[path.getIndex(1)].edit(), form.getText(binding.path), text.toStdString());
        });
    if (binding.field->usage != StringUsage::Id)
        return form.setJson(binding.path, binding.nullable && text.isEmpty() ? "null" : toJsonLiteral(text));
    form.editTargets(Tr::tr("Rename"), binding.path, [&](Project& project, const PropertyPath& path) {
        renameItem(project, path.segments.back() == "id" ? path.getParent() : path, text.trimmed().toStdString());
    });
}

QLineEdit* makePlainTextField(PropertyForm& form, const FieldBinding& binding) {
    auto* field = new QLineEdit;
    field->setObjectName(binding.getObjectName());
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const auto refresh = [&form, binding, field] {
        field->setText(toQString(form.getText(binding.path)));
        field->setPlaceholderText(form.isMixed(binding.path) ? Tr::tr("mixed") : "");
    };
    QObject::connect(field, &QLineEdit::editingFinished, field, [&form, binding, field, refresh] {
        if (!field->isModified())
            return;
        commitTextField(form, binding, field->text());
        refresh();
    });
    form.addRefreshHandler(refresh);
    return field;
}

QIcon makeSwatchIcon(const QColor& colour) {
    if (!colour.isValid())
        return getIcon("theme");
    QPixmap image(28, 28);
    image.fill(colour);
    return image;
}

QWidget* makeColourField(PropertyForm& form, const FieldBinding& binding) {
    QLineEdit* field = makePlainTextField(form, binding);
    QToolButton* button = makeIconButton("theme", Tr::tr("Pick a colour"), [&form, binding, field] {
        const QColor colour = QColorDialog::getColor(QColor(field->text()), field->window());
        if (colour.isValid())
            form.setJson(binding.path, toJsonLiteral(colour.name()));
    });
    form.addRefreshHandler([field, button] { button->setIcon(makeSwatchIcon(QColor(field->text()))); });
    return makeRowWidget({field, button});
}

QWidget* makeFileField(PropertyForm& form, const FieldBinding& binding) {
    QLineEdit* field = makePlainTextField(form, binding);
    const auto browseForFile = [&form, binding, field] {
        const std::filesystem::path directory = form.getDocument().getDirectory();
        const QString initialPath = pathToQString(directory / toFilePath(field->text()));
        const QString file = form.toAbsolutePath(binding.path).segments[0] == collections::exportTargets
                                 ? QFileDialog::getSaveFileName(field->window(), Tr::tr("Export to"), initialPath)
                                 : QFileDialog::getOpenFileName(field->window(), Tr::tr("Link a file"), initialPath);
        if (!file.isEmpty())
            form.setJson(binding.path, toJsonLiteral(toQString(makeRelativeLink(toFilePath(file), directory))));
    };
    return makeRowWidget({field, makeIconButton("open", Tr::tr("Browse"), browseForFile)});
}

QString getEmptyPlaceholder(const FieldDescriptor& field) {
    return field.usage == StringUsage::Tag                  ? Tr::tr("any")
           : field.key == "look" || field.key == "material" ? Tr::tr("automatic")
                                                            : Tr::tr("none");
}

QWidget* makeSuggestionField(PropertyForm& form, const FieldBinding& binding, bool allowsCustom) {
    const auto getNames = [&form, binding, allowsCustom] {
        QStringList list = toQStringList(form.findSuggestions(binding).value_or(FieldSuggestions{}).names);
        if (!allowsCustom && !binding.field->required)
            list.prepend({});
        return list;
    };
    auto* picker = new NamePicker(allowsCustom, getNames,
                                  [&form, binding](const QString& name) { commitTextField(form, binding, name); });
    picker->setObjectName(binding.getObjectName());
    form.addRefreshHandler([&form, binding, picker] {
        picker->setPlaceholder(form.isMixed(binding.path) ? Tr::tr("mixed") : getEmptyPlaceholder(*binding.field));
        picker->setCurrentName(toQString(form.getText(binding.path)));
    });
    return picker;
}

} // namespace

QWidget* makeTextField(PropertyForm& form, const FieldBinding& binding) {
    if (binding.field->usage == StringUsage::Colour)
        return makeColourField(form, binding);
    if (binding.field->usage == StringUsage::File)
        return makeFileField(form, binding);
    if (const auto suggestions = form.findSuggestions(binding))
        return makeSuggestionField(form, binding, suggestions->allowsCustom);
    return makePlainTextField(form, binding);
}

} // namespace warren
