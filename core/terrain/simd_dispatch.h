#pragma once

#include <atomic>

// Dispatch needs the target attribute of GCC or Clang. GCC for Windows spills wide vectors to a misaligned stack.
#if defined(__GNUC__) && defined(__x86_64__) && (!defined(_WIN32) || defined(__clang__))
#define WARREN_HAS_X86_DISPATCH
#endif

namespace warren {

/// Instruction sets that the sample loops are compiled for. All produce bit-identical results.
enum class SimdTarget { Baseline, Avx2, Avx512 };

/// Limits runVectorised on all threads. For tests and benchmarks.
inline std::atomic<SimdTarget> maxSimdTarget = SimdTarget::Avx512;

#ifdef __GNUC__
[[gnu::flatten]]
#endif
void runWithBaseline(const auto& function) {
    function();
}

#ifdef WARREN_HAS_X86_DISPATCH
[[gnu::flatten, gnu::target("avx2")]] void runWithAvx2(const auto& function) {
    function();
}

[[gnu::flatten, gnu::target("avx512f,avx512bw,avx512dq,avx512vl")]] void runWithAvx512(const auto& function) {
    function();
}
#endif

/// Runs `function`, with all callees from its translation unit inlined, compiled for the CPU's widest SIMD target.
void runVectorised(const auto& function) {
#ifdef WARREN_HAS_X86_DISPATCH
    if (maxSimdTarget >= SimdTarget::Avx512 && __builtin_cpu_supports("avx512f") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
        return runWithAvx512(function);
    if (maxSimdTarget >= SimdTarget::Avx2 && __builtin_cpu_supports("avx2"))
        return runWithAvx2(function);
#endif
    runWithBaseline(function);
}

} // namespace warren
