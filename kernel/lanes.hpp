// Sixteen 16-bit numbers that work as one: a lane for each of the thirteen ranks, and padding.
#pragma once

#include <cstdint>
#include <cstring>

#include "cards.hpp"

namespace railbird {

constexpr int kLanes = 16;

#ifdef RAILBIRD_GNU
using Vector = int16_t __attribute__((vector_size(2 * kLanes)));
#else
struct Vector {
    int16_t lanes[kLanes];

    int16_t& operator[](int lane) { return lanes[lane]; }
    int16_t operator[](int lane) const { return lanes[lane]; }

#define RAILBIRD_OPERATOR(sign)                                                      \
    Vector operator sign(Vector other) const {                                       \
        for (int i = 0; i < kLanes; ++i) other[i] = int16_t(lanes[i] sign other[i]); \
        return other;                                                                \
    }                                                                                \
    Vector operator sign(int number) const {                                         \
        Vector result;                                                               \
        for (int i = 0; i < kLanes; ++i) result[i] = int16_t(lanes[i] sign number);  \
        return result;                                                               \
    }
    RAILBIRD_OPERATOR(+)
    RAILBIRD_OPERATOR(-)
    RAILBIRD_OPERATOR(*)
    RAILBIRD_OPERATOR(&)
    RAILBIRD_OPERATOR(>>)
#undef RAILBIRD_OPERATOR
};
#endif

// A vector as it is stored, with one alignment whatever the instruction set.
struct alignas(32) Lanes {
    Vector at;
};

inline constexpr Lanes kRankBit{{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096}};

// For lanes from 0 to 16,383.
inline int sum_of(const Lanes& lanes) {
    uint64_t words[4];
    std::memcpy(words, &lanes, sizeof words);
    const uint64_t four = words[0] + words[1] + words[2] + words[3], alternate = 0xffff0000ffff;
    const uint64_t two = (four & alternate) + (four >> 16 & alternate);
    return int(uint32_t(two + (two >> 32)));
}

}  // namespace railbird
