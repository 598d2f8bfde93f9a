#include "editor/framework/background_job.h"

#include <QCursor>
#include <QEventLoop>
#include <QGuiApplication>
#include <QScopeGuard>
#include <QScopedValueRollback>

#include <future>

namespace warren {

static bool blockingTaskRunning = false;

BackgroundJob::BackgroundJob(StalePolicy stalePolicy, Priority priority) : stalePolicy_(stalePolicy) {
    pool_.setMaxThreadCount(1);
    pool_.setExpiryTimeout(-1);
    if (priority == Priority::Low)
        pool_.setThreadPriority(QThread::LowestPriority);
}

BackgroundJob::~BackgroundJob() {
    cancel();
    pool_.waitForDone();
}

void BackgroundJob::postCallback(std::function<void()> callback) {
    QMetaObject::invokeMethod(&receiver_, std::move(callback), Qt::QueuedConnection);
}

void BackgroundJob::start(Task task) {
    const std::uint64_t taskId = ++latestTaskId_;
    if (stalePolicy_ == StalePolicy::Drop)
        minDeliveredTaskId_ = taskId;
    busyJobs_.insert(this);
    pool_.clear();
    std::exchange(stopSource_, {}).request_stop();
    const auto postResult = [this, taskId](std::function<void()> callback) {
        postCallback([this, taskId, callback = std::move(callback)] {
            if (taskId >= minDeliveredTaskId_)
                callback();
        });
    };
    pool_.start([this, taskId, task = std::move(task), control = JobControl{stopSource_.get_token(), postResult}] {
        try {
            task(control);
        } catch (const std::exception& error) {
            qWarning("Uncaught exception in a background job: %s", error.what());
        }
        postCallback([this, taskId] {
            if (latestTaskId_ == taskId)
                busyJobs_.erase(this);
        });
    });
}

void BackgroundJob::cancel() {
    minDeliveredTaskId_ = ++latestTaskId_;
    stopSource_.request_stop();
    pool_.clear();
    busyJobs_.erase(this);
}

void runBlockingTask(const std::function<void()>& task) {
    QEventLoop loop;
    std::future<void> future = std::async(std::launch::async, [&] {
        const QScopeGuard quitGuard(
            [&loop] { QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection); });
        task();
    });
    // Most tasks finish before the next frame is due.
    if (future.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout) {
        const QScopedValueRollback runningFlag(blockingTaskRunning, true);
        QGuiApplication::setOverrideCursor(Qt::BusyCursor);
        loop.exec(QEventLoop::ExcludeUserInputEvents);
        QGuiApplication::restoreOverrideCursor();
    }
    future.get();
}

bool isBlockingTaskRunning() {
    return blockingTaskRunning;
}

} // namespace warren
