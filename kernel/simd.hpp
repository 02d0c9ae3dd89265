// One source for every instruction set. `vectorised` inlines a piece of work into a copy for
// each, which the compiler vectorises, and runs the copy that this processor allows.
#pragma once

#include "cards.hpp"

// An exported runtime does too little work to pay for three copies of it.
#if defined(RAILBIRD_GNU) && defined(__x86_64__) && !defined(_WIN32) && !defined(RAILBIRD_RUNTIME)
#define RAILBIRD_X86 1
#endif

// Keeps a short loop over lanes whole, so that it becomes vector instructions, not scalar ones.
#if defined(RAILBIRD_GNU) && !defined(__clang__)
#define RAILBIRD_LANES _Pragma("GCC unroll 1")
#else
#define RAILBIRD_LANES
#endif

namespace railbird {

enum class Simd { portable, avx2, avx512 };

// Set once at import: the best on offer, unless RAILBIRD_SIMD names another.
extern Simd active_simd;

void choose_simd();
const char* simd_name(Simd simd);
Simd best_simd();

#ifdef RAILBIRD_X86
template <class Work>
__attribute__((flatten, target("avx2,bmi,bmi2,popcnt"))) auto with_avx2(Work& work) {
    return work();
}

template <class Work>
__attribute__((flatten, target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2,popcnt"))) auto
with_avx512(Work& work) {
    return work();
}
#endif

template <class Work>
auto vectorised(Work work) {
#ifdef RAILBIRD_X86
    if (active_simd == Simd::avx512) return with_avx512(work);
    if (active_simd == Simd::avx2) return with_avx2(work);
#endif
    return work();
}

// Sums run in a fixed number of lanes and fold in a fixed order, whatever the vector width.
constexpr int kSumLanes = 32;

template <int Width, class Number>
Number fold(const Number* lanes) {
    if constexpr (Width == 1) {
        return lanes[0];
    } else {
        Number halves[Width / 2];
        RAILBIRD_LANES
        for (int lane = 0; lane < Width / 2; ++lane)
            halves[lane] = lanes[lane] + lanes[lane + Width / 2];
        return fold<Width / 2>(halves);
    }
}

}  // namespace railbird
