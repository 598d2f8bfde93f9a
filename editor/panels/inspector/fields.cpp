#include "editor/panels/inspector/fields.h"

#include "core/base/strings.h"
#include "core/reflection/json_writing.h"
#include "editor/widgets/name_picker.h"
#include "editor/widgets/number_field.h"

#include <QCheckBox>
#include <QJsonArray>
#include <QJsonDocument>
#include <QPushButton>

namespace warren {
namespace {

using Kind = TypeDescriptor::Kind;

NumberField* makeNumberField(PropertyForm& form, const FieldBinding& binding, const QString& prefix,
                             const QString& unit) {
    auto* field = new NumberField(
        {prefix, unit, binding.field->minimum, binding.field->maximum, binding.descriptor->kind == Kind::Integer});
    field->setObjectName(binding.getObjectName());
    field->onValueEntered = [&form, binding](std::optional<double> value) {
        if (value || binding.nullable)
            form.setJson(binding.path, value ? formatNumber(*value) : "null");
    };
    field->onInvalidInput = [&form](const QString& input) {
        Q_EMIT form.getDocument().errorReported(
            Tr::tr("\"%1\" is not a number. Type one such as 2 or 0.5.").arg(input));
    };
    field->onDragStarted = [&form, binding] { form.beginDrag(binding.path); };
    field->onDragEnded = [&form](bool commit) { form.endDrag(commit); };
    form.addRefreshHandler([&form, binding, field] {
        const std::optional<double> value = form.getNumber(binding.path);
        field->setValue(binding.nullable && value == unlimited ? std::nullopt : value);
        field->setPlaceholderText(form.isMixed(binding.path) ? Tr::tr("mixed") : binding.nullable ? Tr::tr("any") : "");
    });
    return field;
}

/// Moving one bound past the other moves both.
void setRangeBound(PropertyForm& form, const FieldBinding& range, std::size_t boundIndex, std::optional<double> value) {
    if (!value && !(boundIndex == 1 && range.descriptor->allowsNullMax))
        return;
    const double otherBound = form.getNumber(range.path / (1 - boundIndex)).value_or(boundIndex == 0 ? unlimited : 0);
    const double newBound = value.value_or(unlimited);
    const auto formatBound = [](double number) { return number == unlimited ? "null" : formatNumber(number); };
    form.setJson(range.path,
                 std::format("[{}, {}]", formatBound(boundIndex == 0 ? newBound : std::min(otherBound, newBound)),
                             formatBound(boundIndex == 1 ? newBound : std::max(otherBound, newBound))));
}

QWidget* makeTupleField(PropertyForm& form, const FieldBinding& binding) {
    const bool isPair = binding.descriptor->componentNames[0] == "first";
    const std::string_view pairKey = isPair ? binding.field->key : "";
    const QString axisLabels = pairKey == "size" ? "wh" : pairKey == "offset" || pairKey == "at" ? "xz" : "";
    QList<QWidget*> fields;
    for (std::size_t index = 0; index < binding.descriptor->componentNames.size(); ++index) {
        FieldBinding component = binding.bindElement(binding.path / index);
        component.nullable = binding.descriptor->allowsNullMax && index == 1;
        const QString prefix =
            axisLabels.isEmpty() ? toQString(binding.descriptor->componentNames[index]) : axisLabels.mid(index, 1);
        NumberField* field = makeNumberField(form, component, prefix, {});
        if (binding.descriptor->isInterval)
            field->onValueEntered = [&form, binding, index](std::optional<double> value) {
                setRangeBound(form, binding, index, value);
            };
        fields << field;
    }
    return makeRowWidget(fields);
}

QWidget* makeBoolField(PropertyForm& form, const FieldBinding& binding) {
    auto* checkBox = new QCheckBox;
    checkBox->setObjectName(binding.getObjectName());
    QObject::connect(checkBox, &QCheckBox::clicked, checkBox,
                     [&form, binding](bool checked) { form.setJson(binding.path, checked ? "true" : "false"); });
    form.addRefreshHandler([&form, binding, checkBox] {
        checkBox->setChecked(form.getNumber(binding.path) == 1);
        checkBox->setText(form.isMixed(binding.path) ? Tr::tr("mixed") : "");
    });
    return checkBox;
}

QWidget* makeEnumField(PropertyForm& form, const FieldBinding& binding) {
    const QStringList choices =
        toQStringList({binding.descriptor->enumNames.begin(), binding.descriptor->enumNames.end()});
    auto* picker = new NamePicker(
        false, [choices] { return QStringList(choices); },
        [&form, binding](const QString& choice) { form.setJson(binding.path, toJsonLiteral(choice)); });
    picker->setObjectName(binding.getObjectName());
    form.addRefreshHandler([&form, binding, picker, choices] {
        picker->setPlaceholderText(Tr::tr("mixed"));
        picker->setCurrentName(choices.value(static_cast<int>(form.getNumber(binding.path).value_or(-1))));
    });
    return picker;
}

/// Undefined unless `text` is exactly one JSON value.
QJsonValue parseSingleJsonValue(const QString& text) {
    const QJsonArray values = QJsonDocument::fromJson("[" + text.toUtf8() + "]").array();
    return values.size() == 1 ? values[0] : QJsonValue(QJsonValue::Undefined);
}

/// Strings need no quotes unless they would parse as another JSON type.
QWidget* makeJsonField(PropertyForm& form, const FieldBinding& binding) {
    auto* field = new QLineEdit;
    field->setObjectName(binding.getObjectName());
    field->setToolTip(Tr::tr("Text, a number, true, false, or any JSON."));
    QObject::connect(field, &QLineEdit::editingFinished, field, [&form, binding, field] {
        const QString input = field->text();
        if (field->isModified())
            form.setJson(binding.path,
                         parseSingleJsonValue(input).isUndefined() ? toJsonLiteral(input) : input.toStdString());
    });
    form.addRefreshHandler([&form, binding, field] {
        const QString json = toQString(form.getText(binding.path));
        const QJsonValue value = parseSingleJsonValue(json);
        field->setText(value.isString() && parseSingleJsonValue(value.toString()).isUndefined() ? value.toString()
                                                                                                : json);
    });
    return field;
}

/// For a list of integers from a small range, such as a room's `turns`.
QWidget* makeToggleField(PropertyForm& form, const FieldBinding& binding) {
    const auto getValues = [&form, binding] {
        const ValueRef ref = form.findValue(binding.path);
        return ref ? *static_cast<const std::vector<int>*>(ref.value) : std::vector<int>();
    };
    QList<QWidget*> buttons;
    for (int value = static_cast<int>(binding.field->minimum); value <= binding.field->maximum; ++value) {
        auto* button =
            new QPushButton(binding.field->key == "turns" ? QString("%1°").arg(value * 90) : QString::number(value));
        button->setObjectName(binding.getObjectName() + QString::number(value));
        button->setCheckable(true);
        button->setProperty("role", "toggle");
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        QObject::connect(button, &QPushButton::clicked, button, [&form, binding, getValues, value](bool checked) {
            std::vector<int> values = getValues();
            std::erase(values, value);
            if (checked)
                values.insert(std::ranges::find_if(values, [value](int existing) { return existing > value; }), value);
            form.setJson(binding.path, writeJsonValue(*binding.descriptor, &values));
        });
        form.addRefreshHandler(
            [button, getValues, value] { button->setChecked(std::ranges::contains(getValues(), value)); });
        buttons << button;
    }
    return makeRowWidget(buttons);
}

} // namespace

QWidget* makeField(PropertyForm& form, const FieldBinding& binding) {
    const TypeDescriptor* element = binding.descriptor->elementType;
    switch (binding.descriptor->kind) {
    case Kind::Boolean:
        return makeBoolField(form, binding);
    case Kind::Integer:
    case Kind::Number:
        return makeNumberField(form, binding, {}, toQString(binding.field->unit));
    case Kind::Enum:
        return makeEnumField(form, binding);
    case Kind::String:
        return makeTextField(form, binding);
    case Kind::Json:
        return makeJsonField(form, binding);
    case Kind::Tuple:
        return makeTupleField(form, binding);
    case Kind::Optional:
        if (element->kind == Kind::Integer || element->kind == Kind::Number || element->kind == Kind::String)
            return makeField(form, {binding.path, element, binding.field, true});
        return nullptr;
    case Kind::Array:
        if (element->kind == Kind::Integer && binding.field->maximum - binding.field->minimum < 6)
            return makeToggleField(form, binding);
        return element->kind == Kind::String && binding.field->usage != StringUsage::Id
                   ? makeStringListField(form, binding)
                   : nullptr;
    default:
        return nullptr;
    }
}

} // namespace warren
