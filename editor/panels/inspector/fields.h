#pragma once

#include "editor/panels/inspector/property_form.h"
#include "editor/widgets/style.h"

// Widgets that edit one value of a form. Each object name is the value's path, such as "limit[0]".
namespace warren {

/// Null for a value that needs its own rows: a record, a map and most lists.
QWidget* makeField(PropertyForm& form, const FieldBinding& binding);
QWidget* makeTextField(PropertyForm& form, const FieldBinding& binding);
/// Edits a list of short strings, such as tags.
QWidget* makeStringListField(PropertyForm& form, const FieldBinding& binding);
QWidget* makeCurveEditor(PropertyForm& form, const FieldBinding& binding);

/// For a form on one socket: lists the rooms that can connect to it, each linked to its matching socket.
QWidget* makeSocketMatchList(PropertyForm& form);

} // namespace warren
