#pragma once

#include "core/project/linked_file_cache.h"
#include "core/runtime/generator.h"
#include "core/scene/scene_builder.h"
#include "editor/framework/background_job.h"
#include "editor/framework/document.h"
#include "editor/framework/file_watcher.h"

namespace warren {

/// The level for the document's request and seed, regenerated in the background after every change. All returned
/// objects are immutable and safe to use on any thread.
class PreviewModel : public QObject {
    Q_OBJECT
public:
    explicit PreviewModel(Document& document);

    /// After a failed search, the best partial level; null if the search could not start. Its indexes refer to its own
    /// `project`, which may be one edit older than the document's.
    std::shared_ptr<const Level> getLevel() const { return currentResult_.level; }
    const std::optional<LayoutFailure>& getFailure() const { return currentResult_.failure; }
    /// Never null; empty if there is no level.
    std::shared_ptr<const Scene> getScene() const { return currentResult_.scene; }
    /// The project's linked meshes and textures; never null.
    std::shared_ptr<const Assets> getAssets() const { return assets_; }
    /// Whether `getAssets` reflects the document's current project.
    bool areAssetsCurrent() const { return currentResult_.project == document_.getSnapshot(); }
    /// Reports linked files that could not be read.
    const Diagnostics& getLinkedFileDiagnostics() const { return currentResult_.files.diagnostics; }
    /// Time from the last change to `levelUpdated`.
    double getLatencyMs() const { return latencyMs_; }
    bool isBusy() const { return job_.isBusy(); }

Q_SIGNALS:
    /// The level, failure and scene were replaced.
    void levelUpdated();
    /// A link was added or changed, or a linked file was modified. `levelUpdated` follows.
    void assetsChanged();

private:
    struct Input {
        ProjectSnapshot project;
        std::filesystem::path directory;
        GenerationRequest request;
        Seed seed = 0;
    };
    struct Result {
        ProjectSnapshot project;
        ResolvedFiles files;
        std::shared_ptr<const Level> level;
        std::optional<LayoutFailure> failure;
        std::shared_ptr<const Scene> scene = std::make_shared<Scene>();
    };

    void regenerateLevel();
    void reloadLinkedFiles();
    Result buildResult(const Input& input);
    void publishResult(Result result);

    Document& document_;
    Result currentResult_;
    std::shared_ptr<const Assets> assets_ = std::make_shared<Assets>();
    double latencyMs_ = 0;
    FileWatcher watcher_{[this] { reloadLinkedFiles(); }};
    // These four caches are used only on the job's thread.
    LinkedFileCache linkedFiles_;
    SceneBuilder sceneBuilder_;
    Input generatorInput_;
    std::optional<Generator> generator_;
    /// Delivers stale results: during a drag, every result is one edit behind.
    BackgroundJob job_{BackgroundJob::StalePolicy::Deliver};
};

} // namespace warren
