// Showdowns and folds, a vector's worth at a time.
//
// Card removal makes one ending scalar work: sums by card, in order of strength. But all the
// endings on a board share that order, so their rows are transposed and each takes one lane.
#pragma once

#include "vectors.hpp"

namespace railbird::solver::RAILBIRD_ISA {

class Endings {
  public:
    explicit Endings(const Tree& tree)
        : tree_(tree),
          reach_(std::max(tree.sides[0].width, tree.sides[1].width) + 1),
          sums_(tree.most_slots) {}

    // `values` may be the same row as `reach`.
    void add(const float* reach, const Payoff& payoff, float* values) {
        rows_[count_] = reach, values_[count_] = values;
        per_weaker_[count_] = payoff.win - payoff.tie;
        per_no_stronger_[count_] = payoff.tie - payoff.lose;
        per_hand_[count_++] = payoff.lose;
    }

    bool full() const { return count_ == kWidth; }
    size_t bytes() const { return (reach_.size() + sums_.size()) * sizeof(Slot); }

    void settle(const Board& board, int player, int parts) {
        if (!count_) return;
        // Idle lanes repeat the first, and so write what it writes.
        for (int lane = std::max(count_, 1); lane < kWidth; ++lane) {
            rows_[lane] = rows_[0], values_[lane] = values_[0];
            per_weaker_[lane] = per_weaker_[0], per_no_stronger_[lane] = per_no_stronger_[0];
            per_hand_[lane] = per_hand_[0];
        }
        count_ = 0;
        const size_t width = tree_.sides[1 - player].width;
        parts == 1 ? gather<1>(width) : gather<2>(width);
        pay(board.ladders[player], tree_.sides[player], climb(board.ladders[player]));
    }

  private:
    template <int Parts>
    void gather(size_t width) {
        Slot* const reach = reach_.data();
        for (size_t hand = 0; hand < width; hand += kWidth) {
            Vec block[kWidth];
            RAILBIRD_UNROLLED
            for (int lane = 0; lane < kWidth; ++lane) {
                block[lane] = load(rows_[lane] + hand);
                if constexpr (Parts == 2) block[lane] += load(rows_[lane] + width + hand);
            }
            transpose(block);
            RAILBIRD_UNROLLED
            for (int i = 0; i < kWidth; ++i) store(reach[hand + i], block[i]);
        }
        store(reach[width], Vec{});
    }

    Vec climb(const Ladder& ladder) {
        const Slot* const reach = reach_.data();
        Slot* const sums = sums_.data();
        Vec all{};
        for (const Ladder::Rung& rung : ladder.rungs) {
            const Vec hand = load(reach[rung.hand]);
            const Vec first = load(sums[rung.from[0]]) + hand;
            const Vec second = load(sums[rung.from[1]]) + hand;
            all += hand;
            store(sums[rung.to[0]], first);
            store(sums[rung.to[1]], second);
            store(sums[rung.all], all);
        }
        return all;
    }

    void pay(const Ladder& ladder, const Side& side, Vec all) {
        const Slot *const reach = reach_.data(), *const sums = sums_.data();
        const Vec per_weaker = load(per_weaker_), per_no_stronger = load(per_no_stronger_);
        const Vec per_hand = load(per_hand_), per_twin = per_no_stronger + per_hand;
        Slot by_card[kCards];  // A hand's two add up to its pay for every hand that it can meet.
        for (int card = 0; card < kCards; ++card)
            store(by_card[card], (all * 0.5f - load(sums[ladder.last[card]])) * per_hand);
        const Ladder::Place* const places = ladder.places.data();
        const Holding* const hands = side.hands.data();
        for (size_t first = 0, width = side.width; first < width; first += kWidth) {
            Vec block[kWidth];
            RAILBIRD_UNROLLED
            for (int i = 0; i < kWidth; ++i) {
                const Holding& hand = hands[first + i];
                // The same two cards were taken away twice, once for each.
                block[i] = met(sums, places[first + i].weaker) * per_weaker +
                           met(sums, places[first + i].no_stronger) * per_no_stronger +
                           (load(by_card[hand.cards[0]]) + load(by_card[hand.cards[1]]) +
                            load(reach[hand.twin]) * per_twin);
            }
            transpose(block);
            RAILBIRD_UNROLLED
            for (int lane = 0; lane < kWidth; ++lane) store(values_[lane] + first, block[lane]);
        }
    }

    static Vec met(const Slot* sums, const Ladder::Sums& at) {
        return load(sums[at.all]) - load(sums[at.with[0]]) - load(sums[at.with[1]]);
    }

    const Tree& tree_;
    std::vector<Slot> reach_, sums_;
    int count_ = 0;
    const float* rows_[kWidth];
    float* values_[kWidth];
    float per_weaker_[kWidth], per_no_stronger_[kWidth], per_hand_[kWidth];
};

}  // namespace railbird::solver::RAILBIRD_ISA
