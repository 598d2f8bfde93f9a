#pragma once

#include "core/analysis/sweep_summary.h"
#include "editor/charts/chart_data.h"

// Replacements for the room-use chart when the recipe generates a tile map or terrain.
namespace warren {

/// The fraction of the maps covered by each tile kind or terrain band.
ChartData makeMapCoverageChart(const SweepSummary& summary, const SweepSummary* baseline = nullptr);
/// A top view, coloured by each position's entropy across seeds.
ChartData makeMapEntropyChart(const SweepSummary& summary);

} // namespace warren
