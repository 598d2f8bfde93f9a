#pragma once

#include "core/base/property_path.h"
#include "core/formats/csv/cell_values.h"

#include <optional>
#include <span>

namespace warren {

struct Project;
struct FieldDescriptor;

/// Tabular view of a project's table entries, entities or weapons, shared by CSV files and the editor's grid.
enum class Sheet { Tables, Entities, Weapons };

/// Returns the key of the project collection: "tables", "entities" or "weapons".
std::string_view getCollectionKey(Sheet sheet);

/// Ordered as the cells of a row are applied.
enum class SheetField {
    Ignored,
    Table,
    EntryTarget,
    Weight,
    Count,
    CountMin,
    CountMax,
    DepthWeight,
    Locked,
    Chance,
    ChanceLocked,
    DepthChance,
    PlayerScale,
    CarriedBoost,
    Entity,
    Kind,
    Health,
    Attack,
    Rounds,
    Stat,
    LimitMin,
    LimitMax,
    Piece,
    Asset,
    Weapon,
    Damage,
    StartRounds,
    FireRate,
    InLoadout
};

struct SheetFieldInfo {
    enum class Qualifier { None, Difficulty, Weapon, Stat };
    enum class ValueType { Text, Number, Bool, NumberList };

    SheetField field;
    Sheet sheet;
    /// Column header in a file.
    std::string_view name;
    /// JSON key of the project field.
    std::string_view key;
    ValueType valueType = ValueType::Text;
    Qualifier qualifier = Qualifier::None;
    /// Comma-separated alternative headers.
    std::string_view synonyms;

    /// True if the field belongs to a table entry rather than to the table.
    bool isEntryField() const { return field >= SheetField::EntryTarget && field <= SheetField::Locked; }
    /// Returns null if the field does not map to a single project field.
    const FieldDescriptor* getDescriptor() const;
};

std::span<const SheetFieldInfo> getSheetFields();

struct SheetColumn {
    SheetField field = SheetField::Ignored;
    /// Name of the difficulty, weapon or stat. An empty difficulty means all difficulties.
    std::string qualifier;

    const SheetFieldInfo& getInfo() const { return getSheetFields()[static_cast<std::size_t>(field)]; }
    /// For example "weight:easy".
    std::string getHeader() const;
    auto operator<=>(const SheetColumn&) const = default;
};

struct SheetRow {
    /// Index into the sheet's collection.
    int item = 0;
    /// Index into the table's entries; Sheet::Tables only.
    int entry = -1;
    bool operator==(const SheetRow&) const = default;
};

/// Returns one column per difficulty, weapon or stat that can qualify `field`.
std::vector<SheetColumn> getColumns(const Project& project, SheetField field);

/// Returns the path of the project value that the cell displays.
PropertyPath getCellPath(SheetRow row, const SheetColumn& column);
std::string getCellText(const Project& project, SheetRow row, const SheetColumn& column);
/// Sets any cell except the row's name. Throws InputError with the cause.
void setCell(Project& project, SheetRow row, const SheetColumn& column, const std::string& text,
             DecimalSeparator separator);

/// Besides an entity name, an EntryTarget cell may contain "nothing" or "table: NAME".
bool isEmptyEntryTarget(std::string_view target);
std::optional<std::string> parseNestedTableName(std::string_view target);

/// True if `target` is valid in an EntryTarget cell without creating an entity.
bool isValidEntryTarget(const Project& project, std::string_view target);

/// Serialises `sheet` as CSV that round-trips through importSheet.
std::string formatSheetCsv(const Project& project, Sheet sheet, char separator);

} // namespace warren
