// One pass over the tree finds what each of one player's hands is worth against the other's reach.
// Solving, measuring and answering are all passes. Each gives the same bits on every instruction
// set and with any number of threads.
#pragma once

#include <algorithm>
#include <cstring>
#include <map>
#include <memory>
#include <type_traits>
#include <utility>

#include "../simd.hpp"
#include "crew.hpp"
#include "row_pool.hpp"
#include "tree.hpp"

#ifdef RAILBIRD_X86
#include <immintrin.h>
#endif

namespace railbird::solver {

// What a decision's 16-bit numbers stand for.
struct Scale {
    double gain, loss;  // A unit of regret above 0, and below it.
    double weight;      // Of the iterations in its sums.
};

// Both players' strategies. A cell is one hand's number for one action.
struct Book {
    std::array<int16_t*, 2> regrets, sums;
    Scale* scales;
    const int16_t* model;  // Chances that never change, laid out as one player's cells.
    int modelled;
    // By board and node: the least chance of each action. What they leave is the player's to give.
    std::map<std::pair<int, int>, const float*> locks;
};

// Where a player's chances come from.
enum class Source { current, average, model };

// What the player of a pass does at their own decisions. `adopt` also writes the best down.
enum class Aim { learn, average, model, best, adopt };

// One iteration of discounted counterfactual regret minimisation.
struct Lesson {
    double gains_kept, losses_kept, weight;
    double dither;  // Within half a unit of 0. Rounding would otherwise stop small sums fading.
};

struct Pass {
    int player;
    Aim aim;
    // The opponent may be two players, one of whom sat down unseen. Each has a row of reach.
    int parts;
    std::array<Source, 2> sources;
    const float* reach;
    int board = 0, node = 0;
    bool spite = false;  // The player wants only that the opponent loses.
    Lesson lesson{};
};

// Runs passes with one instruction set, and keeps their working memory.
struct Runner {
    virtual ~Runner() = default;
    // Adds each hand's payoff, summed over the opposing reach, to a row.
    virtual void run(const Pass& pass, float* values) = 0;
    // A row for each action.
    virtual void chances(int board, int node, Source source, float* out) = 0;
    virtual size_t bytes() const = 0;
};

namespace portable {
std::unique_ptr<Runner> runner(const Tree& tree, const Book& book, int threads);
}
namespace avx2 {
std::unique_ptr<Runner> runner(const Tree& tree, const Book& book, int threads);
}
namespace avx512 {
std::unique_ptr<Runner> runner(const Tree& tree, const Book& book, int threads);
}

inline std::unique_ptr<Runner> runner(const Tree& tree, const Book& book, int threads) {
#ifdef RAILBIRD_X86
    if (active_simd == Simd::avx512) return avx512::runner(tree, book, threads);
    if (active_simd == Simd::avx2) return avx2::runner(tree, book, threads);
#endif
    return portable::runner(tree, book, threads);
}

}  // namespace railbird::solver
