#pragma once

// Resource usage so far. Unlike wall-clock time, CPU time is not inflated by other processes.
namespace warren {

double getThreadCpuMilliseconds();
/// Sum over all threads.
double getProcessCpuMilliseconds();
double getPeakMemoryMegabytes();

} // namespace warren
