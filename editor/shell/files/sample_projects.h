#pragma once

#include <QFileInfo>

namespace warren {

/// The bundled projects, in an installation, a checkout, or the setting "samplesDirectory". "facility" is first.
QFileInfoList findSampleProjects();
bool isSampleProject(const std::filesystem::path& file);
QString getSampleDescription(const QFileInfo& sample);

} // namespace warren
