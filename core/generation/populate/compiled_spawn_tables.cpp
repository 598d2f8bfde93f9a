#include "core/generation/populate/compiled_spawn_tables.h"

#include "core/base/diagnostic.h"
#include "core/generation/populate/id_index.h"
#include "core/graph/flood_fill.h"
#include "core/model/project.h"
#include "core/model/spawning.h"

#include <cmath>
#include <format>
#include <ranges>
#include <set>

namespace warren {
namespace {

[[noreturn]] void throwTableError(std::size_t table, std::string message) {
    throw JobError(makeError(PropertyPath{} / collections::tables / table, std::move(message)));
}

std::vector<int> sortTablesTopologically(const Project& project, const CompiledSpawnTables& compiled) {
    const auto& tables = compiled.tables;
    std::vector<int> pendingCounts(tables.size());
    std::vector<std::vector<int>> parentTables(tables.size());
    std::vector<int> order;
    for (int table = 0; table < std::ssize(tables); ++table) {
        for (const CompiledSpawnTables::Entry& entry : tables[table].entries) {
            if (entry.table >= 0) {
                ++pendingCounts[table];
                parentTables[entry.table].push_back(table);
            }
        }
        if (pendingCounts[table] == 0)
            order.push_back(table);
    }
    order = floodFill(std::move(order), [&](int table, auto enqueue) {
        for (const int parent : parentTables[table])
            if (--pendingCounts[parent] == 0)
                enqueue(parent);
    });
    if (order.size() == tables.size())
        return order;

    // Follows unresolved references until a table repeats, which finds one on the cycle, not one that leads to it.
    const auto isUnresolved = [&](const auto& entry) { return entry.table >= 0 && pendingCounts[entry.table] > 0; };
    std::size_t table = std::ranges::max_element(pendingCounts) - pendingCounts.begin();
    for (std::vector<bool> visited(tables.size()); !visited[table];) {
        visited[table] = true;
        table = std::ranges::find_if(tables[table].entries, isUnresolved)->table;
    }
    const std::string& id = project.tables[table]->id;
    throwTableError(table, std::format("The table \"{}\" rolls itself, directly or through other tables.", id));
}

void checkNestedRollLimit(const Project& project, const CompiledSpawnTables& compiled) {
    std::vector<double> rollCounts(compiled.tables.size());
    for (const std::size_t table : compiled.topologicalOrder) {
        double& rollCount = rollCounts[table];
        for (const CompiledSpawnTables::Entry& entry : compiled.tables[table].entries)
            if (const double count = std::ceil(entry.count.max * compiled.tables[table].countScale); entry.table >= 0)
                rollCount = std::max(rollCount, count * (1 + rollCounts[entry.table]));
        if (rollCount > CompiledSpawnTables::maxNestedRolls)
            throwTableError(table,
                            std::format("One roll of the table \"{}\" may lead to {:.0f} rolls of other tables, "
                                        "and the limit is {}. Lower its counts, or nest fewer tables.",
                                        project.tables[table]->id, rollCount, CompiledSpawnTables::maxNestedRolls));
    }
}

} // namespace

std::vector<std::string> collectStatNames(const Project& project) {
    std::set<std::string> names;
    for (const auto& entity : project.entities)
        names.insert_range(std::views::keys(entity->stats));
    return {names.begin(), names.end()};
}

std::vector<int> findCarriedWeapons(const Project& project, const GenerationRequest& request) {
    const std::vector<std::string>& loadout = request.loadout ? *request.loadout : project.loadout;
    std::vector<int> carriedWeapons;
    for (int weapon = 0; weapon < std::ssize(project.weapons); ++weapon)
        if (std::ranges::contains(loadout, project.weapons[weapon]->id))
            carriedWeapons.push_back(weapon);
    return carriedWeapons;
}

void CompiledSpawnTables::CompiledTable::computeProbabilities(double depth, std::vector<double>& probabilities) const {
    probabilities.clear();
    double totalWeight = 0;
    for (const Entry& entry : entries)
        totalWeight += probabilities.emplace_back(entry.weight * evaluateCurve(entry.depthWeight, depth));
    const double rollChance = getChance(depth);
    for (double& probability : probabilities)
        probability = totalWeight > 0 ? probability / totalWeight * rollChance : 0;
}

std::vector<double> CompiledSpawnTables::CompiledTable::computeMeanProbabilities() const {
    const int sampleCount = usesDepth ? 32 : 1;
    std::vector<double> means(entries.size());
    std::vector<double> probabilities;
    for (int sampleIndex = 0; sampleIndex < sampleCount; ++sampleIndex) {
        computeProbabilities((sampleIndex + 0.5) / sampleCount, probabilities);
        for (std::size_t entry = 0; entry < means.size(); ++entry)
            means[entry] += probabilities[entry] / sampleCount;
    }
    return means;
}

CompiledSpawnTables::CompiledSpawnTables(const Project& project, const GenerationRequest& request)
    : carriedWeapons(findCarriedWeapons(project, request)) {
    for (const int weapon : carriedWeapons)
        startSupply += project.weapons[weapon]->startRounds * project.weapons[weapon]->damage;
    for (const auto& entity : project.entities) {
        BalanceTotals& balance = entityBalances.emplace_back(0, entity->kind == EntityKind::Enemy ? entity->health : 0);
        for (const int weapon : carriedWeapons)
            if (const auto& id = project.weapons[weapon]->id; entity->roundsByWeapon.contains(id))
                balance.supply += entity->roundsByWeapon.at(id) * project.weapons[weapon]->damage;
    }

    const IdIndex entityIds(project.entities);
    const IdIndex tableIds(project.tables);
    for (const auto& table : project.tables) {
        auto& compiledTable = tables.emplace_back(table->chance.getValue(request.difficulty), table->depthChance);
        if (!table->countScaleByPlayerCount.empty())
            compiledTable.countScale =
                table->countScaleByPlayerCount[std::clamp<std::size_t>(request.playerCount, 1,
                                                                       table->countScaleByPlayerCount.size()) -
                                               1];
        double maxWeight = 0;
        for (const SpawnTableEntry& entry : table->entries)
            maxWeight = std::max(maxWeight, entry.weight.getValue(request.difficulty));
        for (const SpawnTableEntry& entry : table->entries) {
            const int nestedTable = tableIds(entry.table);
            const int entity = nestedTable < 0 && entry.entity ? entityIds(*entry.entity) : -1;
            const bool isBoosted =
                entity >= 0 && project.entities[entity]->kind == EntityKind::Item && entityBalances[entity].supply > 0;
            double weight = maxWeight > 0 ? entry.weight.getValue(request.difficulty) / maxWeight : 0;
            weight *= isBoosted ? table->carriedAmmoWeightScale : 1;
            compiledTable.entries.push_back(
                {entity, nestedTable, weight, entry.count.getValue(request.difficulty), entry.depthWeight});
            compiledTable.usesDepth |= !entry.depthWeight.empty();
        }
        usesDepth |= compiledTable.usesDepth;
    }
    topologicalOrder = sortTablesTopologically(project, *this);
    checkNestedRollLimit(project, *this);
}

std::vector<BalanceTotals> CompiledSpawnTables::computeExpectedBalances(double depth) const {
    std::vector<BalanceTotals> tableBalances(tables.size());
    std::vector<double> probabilities;
    for (const int table : topologicalOrder) {
        const CompiledTable& compiledTable = tables[table];
        compiledTable.computeProbabilities(depth, probabilities);
        for (std::size_t index = 0; index < probabilities.size(); ++index) {
            const Entry& entry = compiledTable.entries[index];
            tableBalances[table].addScaled(getEntryBalance(entry, tableBalances),
                                           probabilities[index] * compiledTable.getMeanCount(entry));
        }
    }
    return tableBalances;
}

std::vector<BalanceTotals> CompiledSpawnTables::computeMeanBalances(int sampleCount) const {
    sampleCount = usesDepth ? sampleCount : 1;
    std::vector<BalanceTotals> means(tables.size());
    for (int sampleIndex = 0; sampleIndex < sampleCount; ++sampleIndex) {
        const std::vector<BalanceTotals> balances = computeExpectedBalances((sampleIndex + 0.5) / sampleCount);
        for (std::size_t table = 0; table < means.size(); ++table)
            means[table].addScaled(balances[table], 1.0 / sampleCount);
    }
    return means;
}

} // namespace warren
