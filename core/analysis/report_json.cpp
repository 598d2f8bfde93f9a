#include "core/analysis/report.h"
#include "core/model/project.h"
#include "core/model/room.h"
#include "core/model/spawning.h"

#include <nlohmann/json.hpp>

namespace warren {
namespace {

// Serialises undefinedMetric (NaN) as null.
using ReportJson = nlohmann::ordered_json;

ReportJson serializeDistribution(const Distribution& values) {
    return {{"mean", values.getMean()},           {"min", values.getMin().value},    {"p5", values.getPercentile(5)},
            {"median", values.getPercentile(50)}, {"p95", values.getPercentile(95)}, {"p99", values.getPercentile(99)},
            {"max", values.getMax().value}};
}

ReportJson serializeBalance(const SweepSummary& summary) {
    const Distribution& values = summary.distributions[metric::Balance];
    ReportJson json{{"formula", summary.prediction.balance}};
    json.update(serializeDistribution(values));
    if (values.getCount() > 0)
        json.update(
            {{"min_seed", std::to_string(values.getMin().seed)}, {"max_seed", std::to_string(values.getMax().seed)}});
    const double inBandFraction = summary.getMeanPerLevel(summary.inBalanceBandCount);
    if (const std::optional<BalanceBand>& band = summary.balanceBand)
        json.update({{"target", band->target}, {"within", band->tolerance}, {"in_band", inBandFraction}});
    return json;
}

ReportJson serializeDiversity(const SweepSummary& summary) {
    const auto serializeEntropy = [](const DiversityEntropy& entropy) {
        return ReportJson{{"rooms", entropy.roomBits}, {"themes", entropy.themeBits}, {"props", entropy.propBits}};
    };
    const DiversityEntropy measured = summary.computeMeasuredDiversity();
    ReportJson json{{"formula_bits", summary.prediction.diversity.getTotalBits()},
                    {"measured_bits", measured.getTotalBits()},
                    {"distinct", summary.distinctLayoutCount},
                    {"formula", serializeEntropy(summary.prediction.diversity)},
                    {"measured", serializeEntropy(measured)},
                    {"repeated_seeds", ReportJson::array()}};
    for (const Seed seed : summary.duplicateLayoutSeeds)
        json["repeated_seeds"].push_back(std::to_string(seed));
    return json;
}

ReportJson serializePlaytest(const SweepSummary& summary) {
    const auto playedCount = static_cast<double>(summary.playtestedCount);
    const Distribution& ammoOutRooms = summary.distributions[metric::RoomsUntilOutOfAmmo];
    ReportJson json{{"levels", summary.playtestedCount}, {"win_rate", summary.distributions[metric::Won].getMean()}};
    json["ammo_out_rate"] = static_cast<double>(ammoOutRooms.getCount()) / playedCount;
    json["ammo_out_room"] = ammoOutRooms.getPercentile(50);
    json["route"] = ReportJson::array();
    if (summary.playtestedCount > 0)
        for (const RouteSegment& segment : summary.route)
            json["route"].push_back({{"seconds", segment.seconds / playedCount},
                                     {"ammunition", segment.ammunition / playedCount},
                                     {"threat", segment.threat / playedCount},
                                     {"live", segment.liveCount / playedCount}});
    return json;
}

ReportJson serializeRequest(const GenerationRequest& request) {
    ReportJson json{{"recipe", request.recipe}, {"difficulty", request.difficulty}};
    json["rooms"] = request.roomCount ? ReportJson(*request.roomCount) : ReportJson();
    json["players"] = request.playerCount;
    return json;
}

ReportJson serializeSummary(const SweepSummary& summary) {
    const Project& project = *summary.project;
    const auto serializeMetric = [&](int index) { return serializeDistribution(summary.distributions[index]); };
    const auto serializePeak = [&](int index) {
        const Distribution& values = summary.distributions[index];
        return values.getCount() > 0 ? ReportJson(std::llround(values.getMax().value)) : ReportJson();
    };
    const auto getMean = [&](int index) { return summary.distributions[index].getMean(); };
    ReportJson json{{"levels", summary.seedCount}, {"failed", summary.failedCount}};
    json["request"] = serializeRequest(summary.request);
    json["balance"] = serializeBalance(summary);
    json["diversity"] = serializeDiversity(summary);
    json["time_us"] = {{"layout", serializeMetric(metric::LayoutTime)},
                       {"populate", serializeMetric(metric::PopulateTime)},
                       {"total", serializeMetric(metric::TotalTime)}};
    json["online"] = summary.meetsRuntimeBudget();
    json["live"] = {{"eager_peak", serializePeak(metric::EagerObjectCount)},
                    {"streamed_peak", serializePeak(metric::StreamedObjectCount)},
                    {"released", getMean(metric::SpawnedFraction)},
                    {"budget", project.estimates->liveEntityBudget}};
    json["triangles"] = {{"eager_peak", serializePeak(metric::EagerTriangleCount)},
                         {"streamed_peak", serializePeak(metric::StreamedTriangleCount)},
                         {"budget", project.estimates->triangleBudget}};
    json["load_ms"] = {{"eager", getMean(metric::EagerLoadTime)}, {"streamed", getMean(metric::StreamedLoadTime)}};
    json["play"] = serializePlaytest(summary);
    for (std::size_t index = 0; index < summary.metrics.size(); ++index)
        if (summary.metrics[index].source != Metric::Source::Timer)
            json["metrics"][summary.metrics[index].name] = serializeDistribution(summary.distributions[index]);

    // Ids are unique, so append directly: key lookup in an ordered object takes linear time.
    ReportJson::object_t rooms;
    const std::vector<double> fractions = summary.computeRoomFractions();
    for (std::size_t room = 0; room < fractions.size() && !summary.hasMapCategories(); ++room)
        rooms.emplace_back(project.rooms[room]->id,
                           ReportJson{{"weight", summary.prediction.roomFractions[room]}, {"used", fractions[room]}});
    json["room_shares"] = std::move(rooms);
    for (std::size_t category = 0; const double fraction : summary.computeCategoryFractions())
        json["map_shares"][summary.mapCategories[category++].name] = fraction;
    ReportJson::object_t entities;
    for (std::size_t entity = 0; entity < project.entities.size(); ++entity)
        entities.emplace_back(project.entities[entity]->id, summary.getMeanPerLevel(summary.usage.entities[entity]));
    json["entities"] = std::move(entities);
    json["failures"] = ReportJson::array();
    for (const FailedSeed& failure : summary.failures)
        json["failures"].push_back({{"seed", std::to_string(failure.seed)}, {"message", failure.diagnostic.message}});
    return json;
}

/// Unlike serializeSummary, reports the balance of levels without enemies as null.
ReportJson serializePublicSummary(const SweepSummary& summary) {
    ReportJson json = serializeSummary(summary);
    if (summary.distributions[metric::Balance].getCount() == 0 &&
        (summary.getSuccessCount() > 0 || std::isnan(summary.prediction.balance)))
        json["balance"] = nullptr;
    return json;
}

void collectNumericValues(const ReportJson& json, const std::string& path, NameMap<double>& values) {
    if (json.is_object())
        for (const auto& [key, value] : json.items())
            collectNumericValues(value, path.empty() ? key : std::string(path).append(".").append(key), values);
    else if (json.is_boolean())
        values[path] = json.get<bool>() ? 1 : 0;
    else if (json.is_number() || json.is_null())
        values[path] = json.is_null() ? undefinedMetric : json.get<double>();
}

} // namespace

std::string formatJsonReport(const SweepSummary& summary, const RequestComparison* comparison) {
    ReportJson json = serializePublicSummary(summary);
    if (comparison) {
        for (const SweepSummary& variant : comparison->difficultySweeps)
            json["by_difficulty"].push_back(serializePublicSummary(variant));
        for (const SweepSummary& variant : comparison->sizeSweeps)
            json["by_size"].push_back(serializePublicSummary(variant));
        ReportJson& adaptability =
            json["adaptability"] = {{"offered", comparison->adaptability.supportedCombinationCount},
                                    {"wanted", comparison->adaptability.targetCombinationCount}};
        for (const CombinationResult& combination : comparison->adaptability.combinations) {
            ReportJson entry = serializeRequest(combination.request);
            entry.update({{"mode", combination.mode == GameMode::Cleanup ? "cleanup" : "survival"},
                          {"levels", combination.seedCount},
                          {"failed", combination.failedCount},
                          {"balance", combination.balance},
                          {"online", combination.meetsRuntimeBudget}});
            if (combination.firstFailure)
                entry["message"] = combination.firstFailure->diagnostic.message;
            adaptability["combinations"].push_back(std::move(entry));
        }
    }
    return json.dump(2) + "\n";
}

NameMap<double> flattenReport(const SweepSummary& summary) {
    NameMap<double> values;
    collectNumericValues(serializeSummary(summary), "", values);
    return values;
}

} // namespace warren
