#include "core/formats/csv/sheet.h"

#include "core/formats/csv/csv.h"
#include "core/generation/populate/compiled_spawn_tables.h"
#include "core/model/collections.h"
#include "core/model/property_editing.h"
#include "core/model/spawning.h"

#include <ranges>

namespace warren {

std::string_view getCollectionKey(Sheet sheet) {
    return sheet == Sheet::Tables     ? collections::tables
           : sheet == Sheet::Entities ? collections::entities
                                      : collections::weapons;
}

std::span<const SheetFieldInfo> getSheetFields() {
    using enum SheetFieldInfo::ValueType;
    using enum Sheet;
    using Qualifier = SheetFieldInfo::Qualifier;
    static constexpr SheetFieldInfo fields[]{
        {SheetField::Ignored, Tables, "ignore"},
        {SheetField::Table, Tables, "table", "id", Text, Qualifier::None,
         "table id,table name,spawn table,loot table,pool"},
        {SheetField::EntryTarget, Tables, "entity", "entity", Text, Qualifier::None,
         "gives,entry,item,enemy,monster,creature,drop,spawn,id,name"},
        {SheetField::Weight, Tables, "weight", "weight", Number, Qualifier::Difficulty, "weights,frequency,odds,share"},
        {SheetField::Count, Tables, "count", "count", Number, Qualifier::Difficulty, "amount,quantity,qty,group size"},
        {SheetField::CountMin, Tables, "min", "count", Number, Qualifier::Difficulty,
         "count min,min count,minimum,min amount,min qty"},
        {SheetField::CountMax, Tables, "max", "count", Number, Qualifier::Difficulty,
         "count max,max count,maximum,max amount,max qty"},
        {SheetField::DepthWeight, Tables, "depth_weight", "depth_weight", NumberList},
        {SheetField::Locked, Tables, "locked", "locked", Bool},
        {SheetField::Chance, Tables, "chance", "chance", Number, Qualifier::Difficulty,
         "probability,table chance,drop chance,spawn chance,drop rate"},
        {SheetField::ChanceLocked, Tables, "chance_locked", "chance_locked", Bool},
        {SheetField::DepthChance, Tables, "depth_chance", "depth_chance", NumberList},
        {SheetField::PlayerScale, Tables, "player_scale", "player_scale", NumberList},
        {SheetField::CarriedBoost, Tables, "carried_boost", "carried_boost", Number},
        {SheetField::Entity, Entities, "entity", "id", Text, Qualifier::None, "id,name,enemy,monster,creature,item"},
        {SheetField::Kind, Entities, "kind", "kind"},
        {SheetField::Health, Entities, "health", "health", Number, Qualifier::None,
         "hp,hit points,hitpoints,max hp,max health,life"},
        {SheetField::Attack, Entities, "attack", "attack", Number, Qualifier::None, "dps"},
        {SheetField::Rounds, Entities, "rounds", "rounds", Number, Qualifier::Weapon, "ammo"},
        {SheetField::Stat, Entities, "stat", "stats", Number, Qualifier::Stat},
        {SheetField::LimitMin, Entities, "limit_min", "limit", Number, Qualifier::Difficulty,
         "guaranteed,min per level"},
        {SheetField::LimitMax, Entities, "limit_max", "limit", Number, Qualifier::Difficulty, "limit,max per level"},
        {SheetField::Piece, Entities, "piece", "piece"},
        {SheetField::Asset, Entities, "asset", "asset", Text, Qualifier::None, "prefab"},
        {SheetField::Weapon, Weapons, "weapon", "id", Text, Qualifier::None, "gun,id,name"},
        {SheetField::Damage, Weapons, "damage", "damage", Number, Qualifier::None, "dmg,damage per round"},
        {SheetField::StartRounds, Weapons, "start_rounds", "start_rounds", Number, Qualifier::None,
         "starting rounds,start ammo,starting ammo,rounds,ammo"},
        {SheetField::FireRate, Weapons, "rate", "rate", Number, Qualifier::None, "fire rate,rate of fire"},
        {SheetField::InLoadout, Weapons, "carried", "", Bool, Qualifier::None, "loadout"},
    };
    return fields;
}

const FieldDescriptor* SheetFieldInfo::getDescriptor() const {
    const TypeDescriptor* record = getProjectDescriptor().findField(getCollectionKey(sheet))->type->elementType;
    return (isEntryField() ? record->findField("entries")->type->elementType : record)->findField(key);
}

std::string SheetColumn::getHeader() const {
    return std::string(getInfo().name) + (qualifier.empty() ? "" : ":" + qualifier);
}

std::vector<SheetColumn> getColumns(const Project& project, SheetField field) {
    std::vector<std::string> names{""};
    const SheetFieldInfo::Qualifier qualifier = SheetColumn{field}.getInfo().qualifier;
    if (qualifier == SheetFieldInfo::Qualifier::Difficulty && !project.difficulties.empty())
        names = project.difficulties;
    else if (qualifier == SheetFieldInfo::Qualifier::Weapon)
        names = getIds(project, collections::weapons);
    else if (qualifier == SheetFieldInfo::Qualifier::Stat)
        names = collectStatNames(project);
    const auto makeColumn = [field](const std::string& name) { return SheetColumn{field, name}; };
    return names | std::views::transform(makeColumn) | std::ranges::to<std::vector>();
}

PropertyPath getCellPath(SheetRow row, const SheetColumn& column) {
    const SheetFieldInfo& info = column.getInfo();
    if (column.field == SheetField::InLoadout)
        return PropertyPath{} / "loadout";
    const PropertyPath itemPath = PropertyPath{} / getCollectionKey(info.sheet) / row.item;
    return (info.isEntryField() ? itemPath / "entries" / row.entry : itemPath) / info.key;
}

std::string formatSheetCsv(const Project& project, Sheet sheet, char separator) {
    std::vector<SheetRow> rows;
    for (int item = 0, itemCount = static_cast<int>(getIds(project, getCollectionKey(sheet)).size()); item < itemCount;
         ++item) {
        const int entryCount = sheet == Sheet::Tables ? static_cast<int>(project.tables[item]->entries.size()) : 0;
        for (int entry = entryCount == 0 ? -1 : 0; entry < entryCount; ++entry)
            rows.push_back({item, entry});
    }
    std::vector<std::vector<std::string>> lines(rows.size() + 1);
    for (const SheetFieldInfo& info : getSheetFields()) {
        if (info.sheet != sheet || info.field == SheetField::Ignored || info.field == SheetField::CountMin ||
            info.field == SheetField::CountMax)
            continue;
        for (const SheetColumn& column : getColumns(project, info.field)) {
            lines[0].push_back(column.getHeader());
            for (std::size_t index = 0; index < rows.size(); ++index) {
                const SheetRow row = rows[index];
                // Table-level fields are written only on the table's first row.
                const bool hasValue =
                    info.isEntryField() ? row.entry >= 0 : row.entry <= 0 || info.field == SheetField::Table;
                std::string text = hasValue ? getCellText(project, row, column) : "";
                // Append a zero: the point in 1.234 could be a thousands separator, but not in 1.2340.
                if (separator != ',' && info.valueType == SheetFieldInfo::ValueType::Number &&
                    text.find('.') + 4 == text.size() && text.size() > 4 && isNumericCell(text) &&
                    inferDecimalSeparator(text) == DecimalSeparator::Unknown)
                    text += '0';
                lines[index + 1].push_back(info.valueType == SheetFieldInfo::ValueType::Text ? escapeTextCell(text)
                                                                                             : text);
            }
        }
    }
    std::string output(byteOrderMark);
    for (const std::vector<std::string>& line : lines)
        output += formatCsvLine(line, separator);
    return output;
}

} // namespace warren
