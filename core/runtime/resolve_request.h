#pragma once

#include "core/model/generation_request.h"

namespace warren {

struct Project;

/// Returns `request` with its defaults filled in. Throws InputError if it references an id that `project` lacks.
GenerationRequest resolveRequest(const Project& project, GenerationRequest request);

/// Like resolveRequest, but also throws JobError for the first validation error that is not in another recipe.
GenerationRequest resolveRequestAndValidateProject(const Project& project, const GenerationRequest& rawRequest);
/// Throws InputError unless `playerCount` is from 1 to maxPlayers.
void requirePlayerCount(std::int64_t playerCount);
/// Parses a list of names such as "rifle, smg".
std::vector<std::string> splitCommaSeparated(std::string_view text);

} // namespace warren
