#include "editor/shell/files/sample_projects.h"

#include "editor/widgets/string_conversion.h"

#include <QDirIterator>
#include <QHash>
#include <QSettings>

#include <algorithm>

namespace warren {

/// Searches every ancestor of the executable, because build directories lie at different depths in a checkout.
static QString findSamplesDirectory() {
    QDir directory(QCoreApplication::applicationDirPath());
    while (!directory.isRoot() && directory.cdUp())
        for (const char* relativePath : {"share/warren/samples", "resources/samples"})
            if (directory.exists(relativePath))
                return directory.filePath(relativePath);
    return {};
}

QFileInfoList findSampleProjects() {
    const QString directory = QSettings().value("samplesDirectory", findSamplesDirectory()).toString();
    if (directory.isEmpty())
        return {};
    QFileInfoList samples;
    for (QDirIterator files(directory, {"*.warren"}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
        samples << QFileInfo(files.nextFileInfo().canonicalFilePath());
    std::ranges::sort(samples, {},
                      [](const QFileInfo& file) { return std::pair(file.baseName() != "facility", file.baseName()); });
    return samples;
}

bool isSampleProject(const std::filesystem::path& file) {
    return findSampleProjects().contains(QFileInfo(pathToQString(file)));
}

QString getSampleDescription(const QFileInfo& sample) {
    static const QHash<QString, QString> summaries{
        {"facility", Tr::tr("Dressed 3D rooms over several floors, for co-op")},
        {"burrow", Tr::tr("A side view, from rooms drawn in Tiled")},
        {"dungeons", Tr::tr("Dungeons and caves, carved from rules")},
        {"terrain", Tr::tr("Landscapes, from noise and biomes")}};
    return summaries.value(sample.baseName());
}

} // namespace warren
