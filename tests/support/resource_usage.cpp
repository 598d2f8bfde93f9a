#include "tests/support/resource_usage.h"

#include <sys/resource.h>

#include <ctime>

namespace warren {
namespace {

double readClockMilliseconds(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

} // namespace

double getThreadCpuMilliseconds() {
    return readClockMilliseconds(CLOCK_THREAD_CPUTIME_ID);
}

double getProcessCpuMilliseconds() {
    return readClockMilliseconds(CLOCK_PROCESS_CPUTIME_ID);
}

double getPeakMemoryMegabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

} // namespace warren
