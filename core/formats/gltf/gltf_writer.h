#pragma once

#include "core/formats/mesh/export_tree.h"
#include "core/formats/output_files.h"

namespace warren {

/// `nodes.front()` is the root. Throws JobError if the output exceeds the format's size limit.
void streamGlb(const std::vector<ExportNode>& nodes, TargetEngine engine, const ByteSink& sink);
void streamGltf(const std::vector<ExportNode>& nodes, TargetEngine engine, const ByteSink& sink);

std::string encodeGlb(const std::vector<ExportNode>& nodes, TargetEngine engine);
std::string encodeGltf(const std::vector<ExportNode>& nodes, TargetEngine engine);

} // namespace warren
