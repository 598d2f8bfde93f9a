#include "editor/framework/preview_model.h"

#include "core/project/height_images.h"
#include "editor/widgets/string_conversion.h"

#include <QElapsedTimer>

namespace warren {

PreviewModel::PreviewModel(Document& document) : document_(document) {
    connect(&document, &Document::projectReplaced, this, [this] { job_.cancel(); });
    for (const auto signal : {&Document::changed, &Document::requestChanged, &Document::seedChanged})
        connect(&document, signal, this, &PreviewModel::regenerateLevel);
}

void PreviewModel::reloadLinkedFiles() {
    // Height images are stored in the project; any edit reloads those that changed.
    if (hasStaleHeightImages(document_.getProject(), document_.getDirectory()))
        document_.applyEdit(Tr::tr("Reload height image"), [](Project&) {});
    regenerateLevel();
}

void PreviewModel::regenerateLevel() {
    QElapsedTimer timer;
    timer.start();
    const Input input{document_.getSnapshot(), document_.getDirectory(), document_.getRequest(), document_.getSeed()};
    job_.start([this, input, timer](const JobControl& control) {
        control.runOnUiThread([this, timer, result = std::make_shared<Result>(buildResult(input))] {
            latencyMs_ = static_cast<double>(timer.nsecsElapsed()) / 1e6;
            publishResult(std::move(*result));
        });
    });
}

PreviewModel::Result PreviewModel::buildResult(const Input& input) {
    Result result{input.project, linkedFiles_.resolveFiles(*input.project, input.directory)};
    try {
        if (!generator_ || input.project != generatorInput_.project || input.request != generatorInput_.request) {
            generator_.emplace(input.project, input.request);
            generatorInput_ = input;
        }
        auto level = std::make_shared<Level>();
        result.failure = generator_->generate(input.seed, *level);
        result.scene = std::make_shared<Scene>(sceneBuilder_.buildLevelScene(*level, result.files.assets));
        result.level = std::move(level);
    } catch (const JobError& error) {
        result.failure = LayoutFailure{error.diagnostic};
    } catch (const std::exception& error) {
        result.failure = LayoutFailure{makeError({}, error.what())};
    }
    return result;
}

void PreviewModel::publishResult(Result result) {
    currentResult_ = std::move(result);
    watcher_.setFiles(currentResult_.files.watchedPaths);
    if (*assets_ != currentResult_.files.assets) {
        assets_ = std::make_shared<Assets>(currentResult_.files.assets);
        Q_EMIT assetsChanged();
    }
    Q_EMIT levelUpdated();
}

} // namespace warren
