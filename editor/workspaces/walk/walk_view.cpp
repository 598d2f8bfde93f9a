#include "editor/workspaces/walk/walk_view.h"

#include "core/base/strings.h"
#include "core/model/project.h"
#include "core/model/room.h"
#include "editor/framework/document.h"
#include "editor/framework/preview_model.h"
#include "editor/widgets/style.h"

#include <QHideEvent>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace warren {
namespace {

/// In metres per second, for a player of `referencePlayerHeight`.
constexpr float walkSpeed = 4.2F;
constexpr float referencePlayerHeight = 1.8F;
constexpr int minimapSize = 190;

} // namespace

WalkView::WalkView(const EditorContext& context, std::function<void()> onExit)
    : Panel(context), onExit_(std::move(onExit)), viewport_(new Viewport), modeCombo_(makeToolBarCombo("walk.where")) {
    setObjectName("walk");
    modeCombo_->addItems({Tr::tr("This room"), Tr::tr("The level"), Tr::tr("An endless level")});
    auto* stopButton = new QPushButton(getIcon("stop"), Tr::tr("Stop walking"));
    stopButton->setFocusPolicy(Qt::NoFocus);
    QLabel* helpLabel = makeNoteLabel(Tr::tr("W A S D to walk  ·  drag to look  ·  Shift to run  ·  Space to jump  ·  "
                                             "click an enemy to kill it  ·  Esc to stop"));
    stackVertically(this, {makeHeaderBar({modeCombo_, helpLabel, stopButton}, helpLabel), viewport_}, viewport_);

    viewport_->setObjectName("walk.viewport");
    viewport_->enableFirstPerson();
    viewport_->setInputHandler(this);
    tickTimer_.setInterval(15);
    connect(&tickTimer_, &QTimer::timeout, this, &WalkView::advanceFrame);
    connect(stopButton, &QPushButton::clicked, this, onExit_);
    connect(modeCombo_, &QComboBox::activated, this, &WalkView::restartWalk);
    connect(&getPreview(), &PreviewModel::levelUpdated, this, [this] {
        if (isVisible())
            restartWalk();
    });
}

void WalkView::startWalk(Mode mode) {
    modeCombo_->setCurrentIndex(static_cast<int>(mode));
    restartWalk();
}

void WalkView::hideEvent(QHideEvent* event) {
    // Minimising the window, a spontaneous event, does not end the session.
    if (!event->spontaneous()) {
        tickTimer_.stop();
        job_.cancel();
    }
}

void WalkView::restartWalk() {
    tickTimer_.stop();
    job_.cancel();
    const auto project = getDocument().getSnapshot();
    if (getMode() == Mode::Room)
        buildWorldAsync([this, project, room = getDocument().getCurrentRoomIndex()](const Assets& assets) {
            return worldBuilder_.buildRoomWorld(*project, room, assets);
        });
    else if (getMode() == Mode::Endless)
        buildWorldAsync([this, project, request = getDocument().getRequest(),
                         seed = getDocument().getSeed()](const Assets& assets) {
            return worldBuilder_.startEndlessWorld(project, request, seed, assets);
        });
    else if (const auto& failure = getPreview().getFailure(); failure || !getPreview().getLevel())
        showError(failure ? toQString(failure->diagnostic.message) : Tr::tr("There is no level to walk in yet."));
    else
        setWorld({getPreview().getLevel(), getPreview().getScene()}, false);
}

void WalkView::buildWorldAsync(std::function<std::optional<WalkWorld>(const Assets&)> buildWorld, bool keepSession) {
    job_.start([this, buildWorld = std::move(buildWorld), keepSession,
                assets = getPreview().getAssets()](const JobControl& control) {
        try {
            if (const std::optional<WalkWorld> world = buildWorld(*assets))
                control.runOnUiThread([this, world, keepSession] { setWorld(*world, keepSession); });
        } catch (const std::runtime_error& error) {
            control.runOnUiThread([this, message = QString(error.what())] { showError(message); });
        }
    });
}

void WalkView::showError(const QString& message) {
    tickTimer_.stop();
    viewport_->setFilter({});
    viewport_->setScene(std::make_shared<Scene>());
    session_.reset();
    statsText_.clear();
    for (const Qt::Alignment corner : {Qt::AlignTop | Qt::AlignRight, Qt::AlignTop | Qt::AlignLeft})
        viewport_->setHudImage(corner, {});
    viewport_->setHudImage(Qt::AlignCenter, renderLabelImage(message));
}

void WalkView::setWorld(const WalkWorld& world, bool keepSession) {
    if (keepSession) {
        session_->replaceLevel(world.level, world.scene);
    } else {
        session_ = std::make_unique<WalkSession>(world.level, world.scene);
        viewport_->setCamera({.distance = 1, .yaw = session_->getInitialYaw(), .pitch = -0.05F, .fieldOfView = 1.15F});
        smoothedEyeY_ = session_->getController().getEyePosition().y;
        viewport_->setHudImage(Qt::AlignCenter, {});
        viewport_->setFocus();
        viewport_->getSurface()->requestActivate();
    }
    mapPainter_ = std::make_unique<MapPainter>(world.level);
    minimapPose_.second = -100;
    viewport_->setScene(world.scene);
    updateSceneFilter();
    sinceLastTick_.start();
    tickTimer_.start();
    advanceFrame();
}

void WalkView::updateSceneFilter() {
    const auto isVisibleInstance = [this](const Instance& instance) { return session_->isInstanceVisible(instance); };
    viewport_->setFilter({.showCeilings = true, .predicate = isVisibleInstance});
}

void WalkView::advanceFrame() {
    // The time step is clamped, so a slow frame slows the simulation instead of skipping part of it.
    const float seconds = std::min(0.25F, static_cast<float>(sinceLastTick_.restart()) / 1000);
    const MovementInput movement = viewport_->getMovementInput();
    Camera camera = viewport_->getCamera();
    const Vec2 forward{-std::sin(camera.yaw), -std::cos(camera.yaw)};
    const Vec2 moveDirection = forward * movement.direction.z + Vec2(-forward.y, forward.x) * movement.direction.x;
    const float speed = walkSpeed * (movement.fast ? 2.F : 1.F) *
                        static_cast<float>(session_->getLevel().project->player->height) / referencePlayerHeight;
    if (session_->advanceTime(moveDirection / std::max(1.F, glm::length(moveDirection)) * speed, movement.jump,
                              seconds))
        updateSceneFilter();

    const Vec3 eyePosition = session_->getController().getEyePosition();
    const float lag =
        session_->getController().isGrounded() ? (smoothedEyeY_ - eyePosition.y) * std::exp(-14 * seconds) : 0;
    smoothedEyeY_ = eyePosition.y + (std::abs(lag) < 1e-3F ? 0 : lag);
    const Vec3 target = Vec3(eyePosition.x, smoothedEyeY_, eyePosition.z) + camera.getForward() * camera.distance;
    if (glm::distance(std::exchange(camera.target, target), target) > 1e-4F)
        viewport_->setCamera(camera);
    updateMinimap();
    updateStatsHud();

    if (getMode() == Mode::Endless && !job_.isBusy() && glm::distance(eyePosition, lastStreamPosition_) > 4)
        buildWorldAsync([this, playerPosition = Real3(lastStreamPosition_ = eyePosition)](
                            const Assets& assets) { return worldBuilder_.updateEndlessWorld(playerPosition, assets); },
                        true);
}

void WalkView::updateMinimap() {
    const Vec3 position = session_->getController().getPosition();
    const float yaw = viewport_->getCamera().yaw;
    if (glm::distance(position, minimapPose_.first) < 0.25F && std::abs(yaw - minimapPose_.second) < 0.05F)
        return;
    minimapPose_ = {position, yaw};
    const Project& project = *session_->getLevel().project;
    const auto floor = static_cast<int>(std::floor((position.y + project.player->maxStepHeight) / project.cellSize.y));
    const CanvasTransform transform{
        mapPainter_->projectToMap(position), 8 / project.player->height, {minimapSize, minimapSize}};
    QImage minimap = mapPainter_->renderImage({transform, devicePixelRatioF(), floor});
    QPainter painter(&minimap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colours::line);
    painter.drawRect(QRectF(0.5, 0.5, minimapSize - 1, minimapSize - 1));
    painter.translate(minimapSize / 2.0, minimapSize / 2.0);
    painter.rotate(-glm::degrees(yaw));
    painter.setPen(QPen(colours::canvas, 1.2));
    painter.setBrush(colours::warning);
    painter.drawPolygon(QPolygonF{{{0, -8}, {6, 6}, {0, 3}, {-6, 6}}});
    painter.end();
    viewport_->setHudImage(Qt::AlignTop | Qt::AlignRight, minimap);
}

void WalkView::updateStatsHud() {
    const Level& level = session_->getLevel();
    const Director& director = session_->getDirector();
    QStringList lines{toQString(level.getPrefab(session_->getCurrentRoom()).id)};
    if (!level.spawns.empty())
        lines << Tr::tr("Live enemies: %1 of at most %2")
                     .arg(director.getLiveEnemyCount())
                     .arg(director.getMaxLiveEnemies())
              << Tr::tr("Live items: %1").arg(director.getLiveItemCount())
              << Tr::tr("Kills: %1").arg(director.getKillCount());
    std::vector<std::string> keyNames;
    for (const int key : session_->getCollectedKeys())
        keyNames.push_back(level.layout.keyNames[key]);
    if (!keyNames.empty())
        lines << Tr::tr("Keys: %1").arg(toQString(formatList(keyNames)));
    if (getMode() == Mode::Level) {
        lines << Tr::tr("Rooms visited: %1 of %2").arg(director.getVisitedRoomCount()).arg(level.layout.rooms.size());
        if (director.isObjectiveMet() || session_->hasReachedGoal())
            lines << (director.isObjectiveMet() ? Tr::tr("The objective is met") : Tr::tr("You have reached the goal"));
    }
    if (const QString text = lines.join('\n'); std::exchange(statsText_, text) != text)
        viewport_->setHudImage(Qt::AlignTop | Qt::AlignLeft, renderLabelImage(statsText_));
}

void WalkView::handleClick(const PointerEvent& pointer) {
    if (session_ && session_->shootEnemy(pointer.getRay()))
        updateSceneFilter();
}

} // namespace warren
