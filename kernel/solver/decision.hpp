// The arithmetic of one decision, for all of its player's hands. `Count` is the number of actions
// where the compiler is to know it, and otherwise 0.
#pragma once

#include "vectors.hpp"

namespace railbird::solver::RAILBIRD_ISA {

// Passed by value, so that no store to a row can seem to change it.
struct Cells {
    int actions;
    size_t width;
    int16_t *regrets, *sums;
    const int16_t* model;
    const float* lock;
    Scale* scale;
};

// The bounds tell the compiler that every array has a first element.
template <int Count>
inline int count_of(const Cells& cells) {
    return Count ? Count : std::clamp(cells.actions, 1, kMostActions);
}

// Decisions lie in about the order that they are met, but each is read as several rows at once,
// which a processor does not see as one stream. So ask for later cells at the pace of these.
RAILBIRD_FETCHES void fetch_ahead(const int16_t* cells, int actions, size_t hand) {
    constexpr size_t kAhead = 4096, kLine = 64;
    if (hand % kRowUnit) return;
    const uintptr_t from = uintptr_t(cells + hand * actions) + kAhead;
    for (int line = 0; 2 * line < actions; ++line) fetch(from + line * kLine);
}

constexpr int room_for(int count) { return count ? count : kMostActions; }

// Regret matching, in place: the weights of the actions, and what turns them into chances.
// A hand with no regret above 0 takes its least bad action, since rounding can bring that about.
inline Vec matched(Vec* weights, int actions) {
    Vec best = weights[0], total{};
    for (int a = 1; a < actions; ++a) best = larger(best, weights[a]);
    const Vec floor = smaller(best - 1.0f, Vec{});
    for (int a = 0; a < actions; ++a) {
        weights[a] = larger(weights[a] - floor, Vec{});
        total = a ? total + weights[a] : weights[a];
    }
    return 1.0f / total;
}

template <Source From>
inline Vec weigh(const Cells& cells, int actions, size_t hand, Vec* weights) {
    const int16_t* rows = From == Source::model ? cells.model : cells.regrets;
    for (int a = 0; a < actions; ++a) weights[a] = load(rows + a * cells.width + hand);
    if constexpr (From == Source::average) {
        // A hand that never comes here has no average, and plays as it would now.
        Vec total{};
        for (int a = 0; a < actions; ++a) total += load(cells.sums + a * cells.width + hand);
        for (int a = 0; a < actions; ++a)
            weights[a] = total > Vec{} ? load(cells.sums + a * cells.width + hand) : weights[a];
    }
    return matched(weights, actions);
}

inline Vec unlocked(const Cells& cells, size_t hand) {
    Vec left = every(1);
    for (int a = 0; a < cells.actions; ++a) left -= load(cells.lock + a * cells.width + hand);
    return larger(left, Vec{});
}

// A decision's value, from that of the player's own choice.
inline Vec under_lock(const Cells& cells, size_t hand, const float* const* values, Vec chosen) {
    Vec value = chosen * unlocked(cells, hand);
    for (int a = 0; a < cells.actions; ++a)
        value += load(cells.lock + a * cells.width + hand) * load(values[a] + hand);
    return value;
}

// The opponent's reach, as it divides among their actions.
struct Division {
    float* rows[kMostActions];
    float most[kMostActions];
    // If set, the first row takes the sum of all of them, each times its number here.
    const float* stakes;
};

// With `Source::current` it also adds what is played to the average. `most` is the largest reach.
template <int Count, Source From>
void divide(const Cells cells, const float* reach, float most, const Lesson& lesson,
            Division& division) {
    const int actions = count_of<Count>(cells);
    Vec kept{}, added{};
    if constexpr (From == Source::current) {
        // Scaled by the most that a sum could be, so that one sweep is enough.
        const double before = cells.scale->weight, after = before + lesson.weight * most;
        if (most > 0) cells.scale->weight = after;
        kept = every(most > 0 ? float(before / after) : 1);
        added = every(most > 0 ? float(kWhole * lesson.weight / after) : 0);
    }
    const Vec dither = every(float(lesson.dither));
    const bool staked = division.stakes;
    float* rows[room_for(Count)];
    Vec tops[room_for(Count)], stakes[room_for(Count)];
    for (int a = 0; a < actions; ++a) {
        rows[a] = division.rows[a], tops[a] = Vec{};
        stakes[a] = every(staked ? division.stakes[a] : float(a == 0));
    }
    for (size_t hand = 0; hand < cells.width; hand += kWidth) {
        Vec shares[room_for(Count)];
        fetch_ahead(From == Source::model ? cells.model : cells.regrets, actions, hand);
        if constexpr (From != Source::model) fetch_ahead(cells.sums, actions, hand);
        const Vec whole = load(reach + hand);
        const Vec unit = weigh<From>(cells, actions, hand, shares) * whole;
        for (int a = 0; a < actions; ++a) {
            shares[a] *= unit;
            if constexpr (From == Source::current) {
                int16_t* sum = cells.sums + a * cells.width + hand;
                store(sum, load(sum) * kept + (shares[a] * added + dither));
            }
        }
        if (!Count && cells.lock) {
            const Vec left = unlocked(cells, hand);
            for (int a = 0; a < actions; ++a)
                shares[a] = shares[a] * left + load(cells.lock + a * cells.width + hand) * whole;
        }
        Vec first = shares[0] * stakes[0];
        tops[0] = larger(tops[0], shares[0]);
        for (int a = 1; a < actions; ++a) {
            store(rows[a] + hand, shares[a]);
            tops[a] = larger(tops[a], shares[a]);
            first += shares[a] * stakes[a];
        }
        store(rows[0] + hand, first);
    }
    for (int a = 0; a < actions; ++a) division.most[a] = largest(tops[a]);
}

inline float unit_for(float most) { return most > 1e-30f ? kWhole / most : 0; }

// Adds this iteration's regrets. `out` may be one of `values`, and `fresh` has room for the cells.
template <int Count>
void learn(const Cells cells, const float* const* given, const Lesson& lesson, float* fresh,
           float* out) {
    const int actions = count_of<Count>(cells);
    const Vec gain = every(float(cells.scale->gain * lesson.gains_kept));
    const Vec loss = every(float(cells.scale->loss * lesson.losses_kept));
    const float* values[room_for(Count)];
    for (int a = 0; a < actions; ++a) values[a] = given[a];
    Vec highest{}, lowest{};
    for (size_t hand = 0; hand < cells.width; hand += kWidth) {
        Vec regrets[room_for(Count)], weights[room_for(Count)], worth[room_for(Count)];
        fetch_ahead(cells.regrets, actions, hand);
        for (int a = 0; a < actions; ++a) {
            weights[a] = regrets[a] = load(cells.regrets + a * cells.width + hand);
            worth[a] = load(values[a] + hand);
        }
        const Vec unit = matched(weights, actions);
        Vec value = weights[0] * worth[0];
        for (int a = 1; a < actions; ++a) value += weights[a] * worth[a];
        value *= unit;
        for (int a = 0; a < actions; ++a) {
            const Vec regret = regrets[a] * (regrets[a] > Vec{} ? gain : loss) + (worth[a] - value);
            store(fresh + a * cells.width + hand, regret);
            highest = larger(highest, regret), lowest = smaller(lowest, regret);
        }
        store(out + hand, !Count && cells.lock ? under_lock(cells, hand, values, value) : value);
    }
    // Folding the nuts is a vast loss, which must not cost the gains their precision.
    const float high = largest(highest), low = largest(-lowest);
    cells.scale->gain = high * (1.0 / kWhole), cells.scale->loss = low * (1.0 / kWhole);
    const Vec up = every(unit_for(high)), down = every(unit_for(low));
    for (size_t cell = 0; cell < actions * cells.width; cell += kWidth) {
        const Vec regret = load(fresh + cell);
        store(cells.regrets + cell, regret * (regret > Vec{} ? up : down));
    }
}

template <Source From>
void follow(const Cells cells, const float* const* values, float* out) {
    for (size_t hand = 0; hand < cells.width; hand += kWidth) {
        Vec weights[kMostActions], value{};
        const Vec unit = weigh<From>(cells, count_of<0>(cells), hand, weights);
        for (int a = 0; a < cells.actions; ++a) value += weights[a] * load(values[a] + hand);
        value *= unit;
        store(out + hand, cells.lock ? under_lock(cells, hand, values, value) : value);
    }
}

// Makes the best action the whole of the average, for each hand that can do better than it does.
// `margin` is a difference too small to be more than rounding.
inline void adopt(const Cells& cells, size_t hand, const float* const* values, Vec best,
                  Vec margin) {
    Vec weights[kMostActions], total{};
    const Vec unit = weigh<Source::average>(cells, count_of<0>(cells), hand, weights);
    for (int a = 0; a < cells.actions; ++a) {
        // Equal actions keep their proportions.
        weights[a] = load(values[a] + hand) >= best - margin ? weights[a] * unit + 1e-6f : Vec{};
        total += weights[a];
    }
    for (int a = 0; a < cells.actions; ++a)
        store(cells.sums + a * cells.width + hand, weights[a] / total * float(kWhole));
}

inline void take_best(const Cells cells, const float* const* values, bool adopts, float margin,
                      float* out) {
    for (size_t hand = 0; hand < cells.width; hand += kWidth) {
        Vec best = load(values[0] + hand);
        for (int a = 1; a < cells.actions; ++a) best = larger(best, load(values[a] + hand));
        if (adopts) adopt(cells, hand, values, best, every(margin));
        store(out + hand, cells.lock ? under_lock(cells, hand, values, best) : best);
    }
}

}  // namespace railbird::solver::RAILBIRD_ISA
