#include "editor/panels/inspector/form_builder.h"

#include "core/reflection/json_writing.h"
#include "editor/panels/inspector/fields.h"

#include <QAction>
#include <QCheckBox>
#include <QPushButton>

namespace warren {
namespace {

constexpr int labelWidth = 108;

QString getFieldCaption(const FieldDescriptor& field) {
    if (field.usage == StringUsage::Id && field.key == "id")
        return Tr::tr("Name");
    if (field.key == "id" && field.referencedList == collections::pieces)
        return Tr::tr("Piece");
    const bool unitInCaption = field.type->kind == TypeDescriptor::Kind::Tuple && !field.unit.empty();
    return keyToLabel(field.key) + (unitInCaption ? " (" + toQString(field.unit) + ")" : "");
}

} // namespace

FormBuilder::FormBuilder(PropertyForm& form, QWidget& page, QSet<QString>& toggledSections,
                         std::function<void()> onRelayout)
    : form_(form), grid_(new QGridLayout(&page)), toggledSections_(toggledSections),
      onRelayout_(std::move(onRelayout)) {
    grid_->setContentsMargins(10, 8, 8, 10);
    grid_->setHorizontalSpacing(4);
    grid_->setVerticalSpacing(4);
    grid_->setColumnStretch(1, 1);
    grid_->setAlignment(Qt::AlignTop);
}

void FormBuilder::addRecord(const PropertyPath& path, const TypeDescriptor& descriptor) {
    form_.addLayoutDependency([&form = form_, path] {
        const ValueRef ref = form.findValue(path);
        std::string signature(ref ? ref.type->name : "");
        for (std::size_t index = 0; ref && index < ref.type->fields.size(); ++index)
            signature += ref.type->isConditionMet(ref.type->fields[index], ref.type->getRecord(ref.value)) ? '1' : '0';
        return signature + (form.getTargets().size() > 1 ? "+" : "");
    });
    const ValueRef ref = form_.findValue(path);
    std::vector<FieldBinding> sections;
    for (const FieldDescriptor& field : descriptor.fields) {
        const bool isMultiTargetId = field.usage == StringUsage::Id && form_.getTargets().size() > 1;
        if (!ref || field.hiddenInInspector || isMultiTargetId ||
            !descriptor.isConditionMet(field, ref.type->getRecord(ref.value)))
            continue;
        const FieldBinding binding{path / field.key, field.type, &field};
        if (field.type->kind == TypeDescriptor::Kind::Record) {
            sections.push_back(binding);
            continue;
        }
        QLabel* label = makeLabel(getFieldCaption(field), field);
        addDefaultIndicator(label, binding, descriptor);
        addValue(binding, {label});
    }
    for (const FieldBinding& section : sections)
        addSection(section);
}

void FormBuilder::addValue(const FieldBinding& binding, RowDecorations decorations) {
    if (QWidget* editor = makeField(form_, binding)) {
        if (editor->toolTip().isEmpty())
            editor->setToolTip(escapeAsRichText(toQString(binding.field->help)));
        return addRow(decorations, editor);
    }
    switch (binding.descriptor->kind) {
    case TypeDescriptor::Kind::Optional:
        return addOptionalValue(binding, decorations);
    case TypeDescriptor::Kind::PerDifficulty:
        return addPerDifficultyValue(binding, decorations);
    case TypeDescriptor::Kind::Array:
        return addList(binding, decorations);
    case TypeDescriptor::Kind::Map:
        return addMap(binding, decorations);
    default:
        addRow(decorations, nullptr);
        ++indentLevel_;
        addRecord(binding.path, *binding.descriptor);
        --indentLevel_;
    }
}

void FormBuilder::addOptionalValue(const FieldBinding& binding, RowDecorations decorations) {
    PropertyForm& form = form_;
    form.addLayoutDependency([&form, binding] { return form.findValue(binding.path) ? "set" : ""; });
    auto* checkBox = new QCheckBox;
    checkBox->setObjectName(binding.getObjectName());
    checkBox->setToolTip(escapeAsRichText(toQString(binding.field->help)));
    form.addRefreshHandler(
        [&form, binding, checkBox] { checkBox->setChecked(static_cast<bool>(form.findValue(binding.path))); });
    QObject::connect(checkBox, &QCheckBox::clicked, checkBox, [&form, binding](bool checked) {
        const PropertyPath path = form.toAbsolutePath(binding.path);
        form.setJson(binding.path,
                     checked ? makeInitialJson(form.getProject(), path, *binding.descriptor, *binding.field) : "null");
    });
    addRow(decorations, checkBox);
    if (!checkBox->isChecked())
        return;
    ++indentLevel_;
    if (binding.descriptor->elementType->kind == TypeDescriptor::Kind::Record)
        addRecord(binding.path, *binding.descriptor->elementType);
    else
        addValue(binding.bindElement(binding.path), {makeLabel(toQString(binding.field->unit), *binding.field)});
    --indentLevel_;
}

void FormBuilder::addSection(const FieldBinding& binding) {
    if (binding.descriptor->fields.empty())
        return;
    const QString name = toQString(binding.descriptor->name) + "/" + toQString(binding.field->key);
    const bool expanded = (binding.descriptor->fields.size() <= 5) != toggledSections_.contains(name);
    auto* header = new QPushButton(getIcon(expanded ? "down" : "next"), keyToLabel(binding.field->key));
    header->setObjectName(binding.getObjectName());
    header->setProperty("role", "section");
    header->setProperty("collapsed", !expanded);
    header->setIconSize({12, 12});
    header->setToolTip(escapeAsRichText(toQString(binding.field->help)));
    QObject::connect(header, &QPushButton::clicked, header,
                     [&toggled = toggledSections_, name, relayout = onRelayout_] {
                         if (!toggled.remove(name))
                             toggled.insert(name);
                         relayout();
                     });
    addSpanningRow(header);
    if (expanded)
        addRecord(binding.path, *binding.descriptor);
}

void FormBuilder::addSpanningRow(QWidget* widget) {
    grid_->addWidget(widget, grid_->rowCount(), 0, 1, 2);
}

void FormBuilder::addRow(RowDecorations decorations, QWidget* editor) {
    const int row = grid_->rowCount();
    decorations.label->setFixedWidth(labelWidth);
    grid_->addWidget(decorations.label, row, 0, Qt::AlignTop);
    if (decorations.button)
        editor = makeRowWidget({editor ? editor : new QWidget, decorations.button});
    if (editor)
        grid_->addWidget(editor, row, 1);
}

QLabel* FormBuilder::makeLabel(const QString& text, const FieldDescriptor& field) const {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setMinimumHeight(23);
    label->setIndent(indentLevel_ * 10);
    label->setToolTip(escapeAsRichText(toQString(field.help)));
    return label;
}

/// Brightens the label while the value differs from its default, and adds a context menu that resets it.
void FormBuilder::addDefaultIndicator(QLabel* label, const FieldBinding& binding, const TypeDescriptor& record) {
    PropertyForm& form = form_;
    const void* defaultValue = binding.field->getValue(record.defaults);
    form.addRefreshHandler([&form, binding, label, defaultValue] {
        const ValueRef ref = resolvePath(form.getProject(), form.toAbsolutePath(binding.path));
        label->setForegroundRole(ref && binding.descriptor->isEqual(ref.value, defaultValue) ? QPalette::Midlight
                                                                                             : QPalette::WindowText);
    });
    if (binding.field->required)
        return;
    label->setContextMenuPolicy(Qt::ActionsContextMenu);
    QObject::connect(label->addAction(Tr::tr("Reset to the default")), &QAction::triggered, label,
                     [&form, binding, defaultValue] {
                         form.setJson(binding.path, writeJsonValue(*binding.descriptor, defaultValue));
                     });
}

} // namespace warren
