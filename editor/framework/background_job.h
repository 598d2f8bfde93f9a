#pragma once

#include <QThreadPool>

#include <functional>
#include <set>
#include <stop_token>

namespace warren {

/// Lets a running task poll for cancellation and post results.
struct JobControl {
    /// Stopped when a newer task is queued or the job is cancelled; the task should then return soon.
    std::stop_token stopToken;
    /// May be called any number of times.
    std::function<void(std::function<void()>)> runOnUiThread;

    bool isCancelled() const { return stopToken.stop_requested(); }
};

/// Runs one task at a time on its own thread. Starting a task drops any queued task that has not begun. State that only
/// tasks access needs no lock. Declare the job after that state: its destructor blocks.
class BackgroundJob {
public:
    using Task = std::function<void(const JobControl&)>;

    /// Whether callbacks posted by a superseded task still run.
    enum class StalePolicy { Drop, Deliver };
    /// Low yields the CPU to the UI thread and the preview.
    enum class Priority { Normal, Low };

    explicit BackgroundJob(StalePolicy stalePolicy = StalePolicy::Drop, Priority priority = Priority::Normal);
    ~BackgroundJob();

    /// An exception that escapes `task` is only logged; catch those that the user must see.
    void start(Task task);
    /// Also drops the pending callbacks of every task started so far.
    void cancel();
    /// True until the task has finished and its callbacks have run.
    bool isBusy() const { return busyJobs_.contains(this); }
    /// True if no job in the process is busy.
    static bool areAllJobsIdle() { return busyJobs_.empty(); }

private:
    void postCallback(std::function<void()> callback);

    /// Accessed only on the UI thread.
    static inline std::set<const BackgroundJob*> busyJobs_;
    StalePolicy stalePolicy_;
    std::stop_source stopSource_;
    std::uint64_t latestTaskId_ = 0;
    std::uint64_t minDeliveredTaskId_ = 0;
    /// Destroying it discards the queued callbacks.
    QObject receiver_;
    QThreadPool pool_;
};

/// Runs `task` (such as a save) on another thread and rethrows its exception. Meanwhile painting, timers and job
/// callbacks continue, while key and mouse events are deferred.
void runBlockingTask(const std::function<void()>& task);
/// Whether the UI thread is inside `runBlockingTask`.
bool isBlockingTaskRunning();

} // namespace warren
