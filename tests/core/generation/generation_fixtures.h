#pragma once

#include "core/model/property_editing.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/runtime/generator.h"
#include "tests/support/test_projects.h"

#include <rapidcheck.h>

#include <functional>

namespace warren {

/// The optional features of randomly generated prefabs.
struct PrefabFeatures {
    bool hasSlidingSockets = false;
    bool hasMultipleFloors = false;
    /// A second socket type and size, sockets in floors and ceilings, one-way sockets and groups.
    bool hasSpecialSockets = false;
    bool hasRequiredSockets = false;
    bool hasCountLimits = false;
    /// Short corridors and corners tagged "link", which let loops close.
    bool hasConnectors = false;
};

/// Random prefabs, always including a passage, a fork and a dead end, so that any room count is feasible.
Project makeRandomProject(Seed seed, PrefabFeatures features);

/// The same prefabs as a RapidCheck generator. It shrinks towards fewer and smaller rooms with fewer features.
rc::Gen<Project> genProject(PrefabFeatures features);
/// Lets RapidCheck print a counterexample as a project file.
void showValue(const Project& project, std::ostream& stream);

/// Within a RapidCheck property or generator, picks a value in [min, max] that shrinks towards `min`.
int pickInt(int min, int max);

/// Replace the first recipe, or one property of a room, with JSON text.
void setRecipeJson(Project& project, const std::string& json);
void setRoomProperty(Project& project, const std::string& id, const std::string& key, const std::string& json);

/// Returns the search's failure message, or else the constraints that the level of `seed` violates.
std::vector<std::string> findGenerationErrors(const Project& project, Seed seed);

/// Expects each seed to generate a level that satisfies every constraint, and passes the level to `inspect`.
void expectValidLevels(const Project& project, int seedCount, const std::function<void(const Level&)>& inspect = {},
                       const GenerationRequest& request = {});

/// Returns the first recipe's error, from a feasibility check or the search; its message is empty on success.
Diagnostic captureGenerationError(const Project& project);

} // namespace warren
