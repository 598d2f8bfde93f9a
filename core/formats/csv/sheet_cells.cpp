#include "core/base/diagnostic.h"
#include "core/base/name_suggestion.h"
#include "core/base/strings.h"
#include "core/formats/csv/csv.h"
#include "core/formats/csv/item_name_index.h"
#include "core/formats/csv/sheet.h"
#include "core/model/collections.h"
#include "core/model/difficulty_values.h"
#include "core/model/property_editing.h"
#include "core/model/spawning.h"

#include <boost/algorithm/string/trim.hpp>

namespace warren {
namespace {

constexpr std::string_view nestedTablePrefix = "table:";

std::string formatBoolCell(bool value) {
    return value ? "yes" : "no";
}

std::string formatMapValue(const NameMap<double>& numbers, const std::string& key) {
    return numbers.contains(key) ? formatNumberCell(numbers.at(key)) : "";
}

class CellWriter {
public:
    CellWriter(Project& project, const SheetColumn& column, const std::string& text, DecimalSeparator separator)
        : project_(project), column_(column), field_(column.field), text_(text), separator_(separator),
          descriptor_(column.getInfo().getDescriptor()) {}

    void write(SpawnTableEntry& entry) const {
        const Range count = entry.count.getValue(column_.qualifier);
        if (field_ == SheetField::EntryTarget)
            writeTarget(entry);
        else if (field_ == SheetField::Weight)
            setForColumn(entry.weight, parseNumber(0));
        else if (field_ == SheetField::Count)
            setForColumn(entry.count, text_.empty() ? Range{} : checkRange(parseRangeCell(text_, separator_)));
        else if (field_ == SheetField::CountMin)
            setForColumn(entry.count, Range{parseInt(1), std::max(parseInt(1), count.max)});
        else if (field_ == SheetField::CountMax)
            setForColumn(entry.count, checkRange(Range{count.min, parseInt(count.min)}));
        else if (field_ == SheetField::DepthWeight)
            entry.depthWeight = parseCurve();
        else
            entry.weightLocked = parseBoolCell(text_);
    }

    void write(SpawnTable& table) const {
        if (field_ == SheetField::Chance)
            setForColumn(table.chance, parseNumber(1));
        else if (field_ == SheetField::ChanceLocked)
            table.chanceLocked = parseBoolCell(text_);
        else if (field_ == SheetField::DepthChance)
            table.depthChance = parseCurve();
        else if (field_ == SheetField::CarriedBoost)
            table.carriedAmmoWeightScale = parseNumber(1);
        else
            table.countScaleByPlayerCount = checkItems(parseNumberList(text_, separator_), std::identity{});
    }

    void write(Entity& entity) const {
        const CountLimit limit = entity.limit.getValue(column_.qualifier);
        if (field_ == SheetField::Kind)
            entity.kind = parseKind();
        else if (field_ == SheetField::Health || field_ == SheetField::Attack)
            (field_ == SheetField::Health ? entity.health : entity.damagePerSecond) = parseNumber(0);
        else if (field_ == SheetField::Rounds || field_ == SheetField::Stat)
            writeMapValue(field_ == SheetField::Rounds ? entity.roundsByWeapon : entity.stats);
        else if (field_ == SheetField::LimitMin)
            setForColumn(entity.limit, CountLimit{parseInt(0), std::max(parseInt(0), limit.max)});
        else if (field_ == SheetField::LimitMax)
            setForColumn(entity.limit,
                         text_.empty() ? CountLimit{limit.min} : checkRange(CountLimit{limit.min, parseInt(0)}));
        else
            (field_ == SheetField::Piece ? entity.piece : entity.asset) = text_;
    }

    void write(Weapon& weapon) const {
        if (field_ == SheetField::Damage)
            weapon.damage = parseNumber();
        else if (field_ == SheetField::StartRounds)
            weapon.startRounds = parseNumber(0);
        else if (field_ == SheetField::FireRate)
            weapon.fireRate = parseNumber(Weapon{}.fireRate);
        else if (!parseBoolCell(text_))
            std::erase(project_.loadout, weapon.id);
        else if (!std::ranges::contains(project_.loadout, weapon.id))
            project_.loadout.push_back(weapon.id);
    }

private:
    template <class T>
    void setForColumn(PerDifficulty<T>& values, const std::type_identity_t<T>& value) const {
        setForDifficulty(values, column_.qualifier, value, project_.difficulties);
    }

    double checkRange(double value) const {
        if (value < descriptor_->minimum)
            throw InputError(std::format("The {} must be at least {}, not {}.", column_.getInfo().name,
                                         formatNumber(descriptor_->minimum), formatNumber(value)));
        if (value > descriptor_->maximum)
            throw InputError(std::format("The {} must be at most {}, not {}.{}", column_.getInfo().name,
                                         formatNumber(descriptor_->maximum), formatNumber(value),
                                         field_ == SheetField::Chance && value <= 100
                                             ? std::format(" For a percentage, write {}%.", formatNumber(value))
                                             : ""));
        return value;
    }

    template <class Bounds>
    Bounds checkRange(Bounds bounds) const {
        if (checkRange(static_cast<double>(bounds.min)) > checkRange(static_cast<double>(bounds.max)))
            throw InputError(std::format("The maximum {} is below the minimum {}.", bounds.max, bounds.min));
        return bounds;
    }

    template <class Items>
    Items checkItems(Items items, auto getNumber) const {
        if (items.size() > descriptor_->maxItems)
            throw InputError(
                std::format("The {} takes at most {} values.", column_.getInfo().name, descriptor_->maxItems));
        for (const auto& item : items)
            checkRange(std::invoke(getNumber, item));
        return items;
    }

    double parseNumber(std::optional<double> defaultValue = {}) const {
        return text_.empty() && defaultValue ? *defaultValue : checkRange(parseNumberCell(text_, separator_));
    }
    int parseInt(int defaultValue) const {
        return text_.empty() ? defaultValue
                             : static_cast<int>(checkRange(static_cast<double>(parseIntCell(text_, separator_))));
    }

    Curve parseCurve() const { return checkItems(parseCurveCell(text_, separator_), &CurvePoint::value); }

    EntityKind parseKind() const {
        const std::string word = normalizeCaseAndPunctuation(text_);
        if (word != "enemy" && word != "item")
            throw InputError(std::format("The kind must be enemy or item, not \"{:.60}\".", text_));
        return word == "enemy" ? EntityKind::Enemy : EntityKind::Item;
    }

    void writeMapValue(NameMap<double>& numbers) const {
        if (text_.empty())
            numbers.erase(column_.qualifier);
        else
            numbers[column_.qualifier] = parseNumber();
    }

    void writeTarget(SpawnTableEntry& entry) const {
        entry.entity.reset();
        entry.table.clear();
        const std::string tableName = parseNestedTableName(text_).value_or(text_);
        if (const Entity* entity = findIgnoringCase(project_.entities, text_))
            entry.entity = entity->id;
        else if (const SpawnTable* table = findIgnoringCase(project_.tables, tableName))
            entry.table = table->id;
        else if (!isEmptyEntryTarget(text_))
            throw InputError(std::format("There is no entity or table called \"{}\".{}", tableName,
                                         formatSuggestion(text_, getIds(project_, collections::entities))));
    }

    Project& project_;
    const SheetColumn& column_;
    SheetField field_;
    const std::string& text_;
    DecimalSeparator separator_;
    const FieldDescriptor* descriptor_;
};

} // namespace

bool isEmptyEntryTarget(std::string_view target) {
    const std::string word = normalizeCaseAndPunctuation(target);
    return target.empty() || target == "-" || word == "nothing" || word == "none" || word == "null";
}

std::optional<std::string> parseNestedTableName(std::string_view target) {
    if (!equalsIgnoringCase(target.substr(0, nestedTablePrefix.size()), nestedTablePrefix))
        return std::nullopt;
    return boost::trim_copy(std::string(target.substr(nestedTablePrefix.size())));
}

bool isValidEntryTarget(const Project& project, std::string_view target) {
    return isEmptyEntryTarget(target) || parseNestedTableName(target) || findIgnoringCase(project.entities, target) ||
           findIgnoringCase(project.tables, target);
}

std::string getCellText(const Project& project, SheetRow row, const SheetColumn& column) {
    const auto getTable = [&]() -> const SpawnTable& { return *project.tables[row.item]; };
    const auto getEntry = [&]() -> const SpawnTableEntry& { return getTable().entries[row.entry]; };
    const auto getEntity = [&]() -> const Entity& { return *project.entities[row.item]; };
    const auto getWeapon = [&]() -> const Weapon& { return *project.weapons[row.item]; };
    const auto getLimit = [&] { return getEntity().limit.getValue(column.qualifier); };
    const auto formatNonZero = [](double number) { return number == 0 ? "" : formatNumberCell(number); };
    switch (column.field) {
    case SheetField::Ignored:
        return "";
    case SheetField::Table:
        return getTable().id;
    case SheetField::EntryTarget:
        if (!getEntry().table.empty())
            return std::format("{} {}", nestedTablePrefix, getEntry().table);
        return getEntry().entity ? *getEntry().entity : findIgnoringCase(project.entities, "nothing") ? "" : "nothing";
    case SheetField::Weight:
        return formatNumberCell(getEntry().weight.getValue(column.qualifier));
    case SheetField::Count:
        return formatRangeCell(getEntry().count.getValue(column.qualifier));
    case SheetField::CountMin:
        return std::to_string(getEntry().count.getValue(column.qualifier).min);
    case SheetField::CountMax:
        return std::to_string(getEntry().count.getValue(column.qualifier).max);
    case SheetField::DepthWeight:
        return formatCurveCell(getEntry().depthWeight);
    case SheetField::Locked:
        return formatBoolCell(getEntry().weightLocked);
    case SheetField::Chance:
        return formatNumberCell(getTable().chance.getValue(column.qualifier));
    case SheetField::ChanceLocked:
        return formatBoolCell(getTable().chanceLocked);
    case SheetField::DepthChance:
        return formatCurveCell(getTable().depthChance);
    case SheetField::PlayerScale:
        return formatNumberList(getTable().countScaleByPlayerCount);
    case SheetField::CarriedBoost:
        return formatNumberCell(getTable().carriedAmmoWeightScale);
    case SheetField::Entity:
        return getEntity().id;
    case SheetField::Kind:
        return getEntity().kind == EntityKind::Enemy ? "enemy" : "item";
    case SheetField::Health:
        return formatNonZero(getEntity().health);
    case SheetField::Attack:
        return formatNonZero(getEntity().damagePerSecond);
    case SheetField::Rounds:
        return formatMapValue(getEntity().roundsByWeapon, column.qualifier);
    case SheetField::Stat:
        return formatMapValue(getEntity().stats, column.qualifier);
    case SheetField::LimitMin:
        return formatNonZero(getLimit().min);
    case SheetField::LimitMax:
        return getLimit().max == unlimited ? "" : std::to_string(getLimit().max);
    case SheetField::Piece:
        return getEntity().piece;
    case SheetField::Asset:
        return getEntity().asset;
    case SheetField::Weapon:
        return getWeapon().id;
    case SheetField::Damage:
        return formatNumberCell(getWeapon().damage);
    case SheetField::StartRounds:
        return formatNumberCell(getWeapon().startRounds);
    case SheetField::FireRate:
        return formatNumberCell(getWeapon().fireRate);
    case SheetField::InLoadout:
        return formatBoolCell(std::ranges::contains(project.loadout, getWeapon().id));
    }
    return "";
}

void setCell(Project& project, SheetRow row, const SheetColumn& column, const std::string& text,
             DecimalSeparator separator) {
    const CellWriter writer(project, column, text, separator);
    if (column.getInfo().isEntryField())
        writer.write(project.tables[row.item].edit().entries[row.entry]);
    else if (column.getInfo().sheet == Sheet::Tables)
        writer.write(project.tables[row.item].edit());
    else if (column.getInfo().sheet == Sheet::Entities)
        writer.write(project.entities[row.item].edit());
    else
        writer.write(project.weapons[row.item].edit());
}

} // namespace warren
