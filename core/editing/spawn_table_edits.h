#pragma once

#include "core/formats/csv/sheet.h"
#include "core/model/generation_request.h"

namespace warren {

/// Each per-difficulty value with no default is initialised from the last difficulty's value. Throws InputError.
void addDifficulty(Project& project, const std::string& name);
/// Returns the weight at which the table entry at `row` has probability `target`. Throws InputError if there is none.
double solveWeightForProbability(Project project, GenerationRequest request, SheetRow row, const SheetColumn& column,
                                 double target);

} // namespace warren
