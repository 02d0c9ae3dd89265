// Vectors of RAILBIRD_WIDTH floats, in the namespace RAILBIRD_ISA. No lane's result depends on
// another's, so the width never changes a bit. A width of 1 is standard C++.
#pragma once

#include "pass.hpp"

#ifdef RAILBIRD_GNU
#define RAILBIRD_UNROLLED _Pragma("GCC unroll 16")
// GCC drops the call of a function that only prefetches, unless it is inlined first.
#define RAILBIRD_FETCHES __attribute__((always_inline)) inline
#else
#define RAILBIRD_UNROLLED
#define RAILBIRD_FETCHES inline
#endif

namespace railbird::solver::RAILBIRD_ISA {

constexpr int kWidth = RAILBIRD_WIDTH;

#if RAILBIRD_WIDTH == 1
using Vec = float;
using Ints = int32_t;
using Shorts = int16_t;
#else
using Vec = float __attribute__((vector_size(4 * kWidth)));
using Ints = int32_t __attribute__((vector_size(4 * kWidth)));
using Shorts = int16_t __attribute__((vector_size(2 * kWidth)));
#endif

// A vector as containers hold it: their code is compiled for any processor.
struct alignas(4 * kWidth) Slot {
    float at[kWidth];
};

template <class Value>
inline Value read(const void* from) {
    Value value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

inline Vec load(const float* from) { return read<Vec>(from); }
inline Vec load(const Slot& from) { return read<Vec>(&from); }
inline void store(float* to, Vec value) { std::memcpy(to, &value, sizeof value); }
inline void store(Slot& to, Vec value) { store(to.at, value); }
inline Vec every(float value) { return value - Vec{}; }

#if RAILBIRD_WIDTH == 16
// The masked forms, since GCC warns of the undefined lanes in the plain ones.
inline Vec larger(Vec a, Vec b) { return _mm512_maskz_max_ps(0xffff, a, b); }
inline Vec smaller(Vec a, Vec b) { return _mm512_maskz_min_ps(0xffff, a, b); }
inline Ints widened(Shorts cells) {
    return Ints(_mm512_maskz_cvtepi16_epi32(0xffff, __m256i(cells)));
}
#elif RAILBIRD_WIDTH == 8
inline Vec larger(Vec a, Vec b) { return _mm256_max_ps(a, b); }
inline Vec smaller(Vec a, Vec b) { return _mm256_min_ps(a, b); }
inline Ints widened(Shorts cells) { return Ints(_mm256_cvtepi16_epi32(__m128i(cells))); }
#else
inline Vec larger(Vec a, Vec b) { return a > b ? a : b; }
inline Vec smaller(Vec a, Vec b) { return a < b ? a : b; }
#endif

#if RAILBIRD_WIDTH == 1
inline Vec load(const int16_t* cells) { return *cells; }
inline Shorts narrowed(Ints whole) { return Shorts(whole); }
inline float largest(Vec lanes) { return lanes; }
inline void transpose(Vec*) {}
#else
#if RAILBIRD_WIDTH == 4
inline Ints widened(Shorts cells) { return __builtin_convertvector(cells, Ints); }
#endif
inline Vec load(const int16_t* cells) {
    return __builtin_convertvector(widened(read<Shorts>(cells)), Vec);
}
#if RAILBIRD_WIDTH == 16
inline Shorts narrowed(Ints whole) {
    return Shorts(_mm512_maskz_cvtepi32_epi16(0xffff, __m512i(whole)));
}
#else
inline Shorts narrowed(Ints whole) { return __builtin_convertvector(whole, Shorts); }
#endif

// `Pattern::from(lane)` counts through `a` and then `b`.
template <class Pattern, int... Lane>
inline Vec shuffled(Vec a, Vec b, std::integer_sequence<int, Lane...>) {
#ifdef __clang__
    return __builtin_shufflevector(a, b, Pattern::from(Lane)...);
#else
    return __builtin_shuffle(a, b, Ints{std::integral_constant<int, Pattern::from(Lane)>()...});
#endif
}

template <class Pattern>
inline Vec shuffled(Vec a, Vec b) {
    return shuffled<Pattern>(a, b, std::make_integer_sequence<int, kWidth>());
}

// Within each four lanes, the lower or upper two of each vector, by turns.
template <int Upper>
struct Zip {
    static constexpr int from(int lane) {
        return (lane & ~3) + 2 * Upper + (lane >> 1 & 1) + (lane & 1) * kWidth;
    }
};

// The even or odd blocks of each vector, by turns.
template <int Block, int Odd>
struct Blocks {
    static constexpr int from(int lane) {
        return (lane & ~Block) + Odd * Block + (lane & Block ? kWidth : 0);
    }
};

template <int Block = kWidth / 2>
inline float largest(Vec lanes) {
    if constexpr (Block == 0) {
        return lanes[0];
    } else {
        return largest<Block / 2>(larger(lanes, shuffled<Blocks<Block, 1> >(lanes, lanes)));
    }
}

template <int Apart, class Low, class High>
inline void exchange(Vec* rows) {
#pragma GCC unroll 16
    for (int row = 0; row < kWidth; ++row) {
        if (row & Apart) continue;
        const Vec a = rows[row], b = rows[row + Apart];
        rows[row] = shuffled<Low>(a, b), rows[row + Apart] = shuffled<High>(a, b);
    }
}

inline void transpose(Vec* rows) {
    exchange<2, Zip<0>, Zip<1> >(rows);
    exchange<1, Zip<0>, Zip<1> >(rows);
    if constexpr (kWidth > 4) exchange<4, Blocks<4 % kWidth, 0>, Blocks<4 % kWidth, 1> >(rows);
    if constexpr (kWidth > 8) exchange<8, Blocks<8 % kWidth, 0>, Blocks<8 % kWidth, 1> >(rows);
}
#endif

RAILBIRD_FETCHES void fetch([[maybe_unused]] uintptr_t address) {
#ifdef RAILBIRD_GNU
    __builtin_prefetch(reinterpret_cast<const void*>(address));
#endif
}

// To the nearest whole number, which adding 1.5 * 2^23 leaves in a float's lowest bits.
inline void store(int16_t* cells, Vec value) {
    const Vec shifted = value + 12582912.0f;
    const Shorts whole = narrowed(read<Ints>(&shifted));
    std::memcpy(cells, &whole, sizeof whole);
}

}  // namespace railbird::solver::RAILBIRD_ISA
