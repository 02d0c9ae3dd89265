// Deals random hands from ranges, so that every deal without a collision keeps its true odds.
#pragma once

#include <numeric>

#include "kernel.hpp"

namespace railbird {

// SplitMix64, by Steele, Lea and Flood.
class Random {
  public:
    // Scrambled, so that neighbouring seeds give unrelated streams.
    explicit Random(uint64_t seed) : state_(seed) { state_ = next(); }

    uint64_t next() {
        uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
        return mixed ^ mixed >> 31;
    }

    // From the high half of `bits`, a number from 0 up to `bound`.
    static uint32_t below(uint64_t bits, size_t bound) {
        return uint32_t((bits >> 32) * bound >> 32);
    }

  private:
    uint64_t state_;
};

// Picks one of a seat's hands by weight in constant time: Walker's alias method.
class Picker {
  public:
    Picker(int player, const Seat& hands) : seat(player), hands_(hands) {
        if (!hands.weights) return;
        const double mean =
            std::accumulate(hands.weights, hands.weights + hands.size, 0.0) / double(hands.size);
        std::vector<double> height(hands.size);
        std::vector<uint32_t> low, high;
        for (uint32_t i = 0; i < hands.size; ++i) {
            height[i] = hands.weights[i] / mean;
            (height[i] < 1 ? low : high).push_back(i);
            columns_.push_back({UINT32_MAX, i});
        }
        while (!low.empty() && !high.empty()) {
            const uint32_t topped_up = low.back(), giver = high.back();
            low.pop_back();
            columns_[topped_up] = {uint32_t(height[topped_up] * UINT32_MAX), giver};
            if ((height[giver] -= 1 - height[topped_up]) < 1) {
                high.pop_back();
                low.push_back(giver);
            }
        }
    }

    const uint8_t* pick(Random& random, int hole_cards) const {
        const uint64_t bits = random.next();
        uint32_t hand = Random::below(bits, hands_.size);
        if (hands_.weights) {
            const Column column = columns_[hand];
            hand = uint32_t(bits) < column.keep ? hand : column.alias;
        }
        return hands_.cards + size_t(hand) * hole_cards;
    }

    int seat;

  private:
    struct Column {
        uint32_t keep, alias;
    };
    Seat hands_;
    std::vector<Column> columns_;
};

template <class Game>
class Dealer {
  public:
    using Hole = typename Game::Hole;

    Dealer(const Game& game, const std::vector<Seat>& seats, const Cards& shown, uint64_t seed,
           bool hasty) {
        Deck deck(game.lowest_rank);
        board = deck.take_board(shown, 0);
        deck.need(int(seats.size()) * Game::kHoleCards + 5 - shown.size);
        for (int i = 0; i < int(seats.size()); ++i) {
            if (seats[i].size == 0) {
                unranged_.push_back(i);
            } else if (seats[i].size == 1) {
                deck.take(seats[i].cards, Game::kHoleCards);
                holes[i] = Game::hole(seats[i].cards);
            } else {
                pickers_.emplace_back(i, seats[i]);
            }
        }
        stock_ = deck.bits();
        for (int card : deck.cards()) cards_[size_++] = card;
        // The trial run has a seed of its own, so that all parts of one job weigh deals alike.
        method_ = hasty ? Method::redraw : fits_often() ? Method::reject : Method::weigh;
        random_ = Random(seed);
    }

    bool deals_fit_often() const { return method_ == Method::reject; }

    // Fills `holes`, and returns the deal's weight. A deal of weight 0 must be passed over.
    double deal() {
        double weight = 1;
        dealt_ = 0;
        if (method_ == Method::reject) {
            while (!try_ranges()) {
            }
        } else if (method_ == Method::weigh) {
            weight = weigh_ranges();
        } else {
            redraw_ranges();
        }
        // Whatever the others hold, these have as many hands to choose from, so they can go last.
        for (int seat : unranged_) deal_any(seat);
        return weight;
    }

    // One step of a shuffle, passing over cards that a range has taken.
    int draw() {
        int card;
        do {
            const int place = dealt_ + Random::below(random_.next(), size_ - dealt_);
            card = std::exchange(cards_[place], cards_[dealt_]);
            cards_[dealt_++] = card;
        } while (!(kCard[card].bits & unseen_));
        return card;
    }

    Hand draw_onto(Hand cards, int count) {
        for (int i = 0; i < count; ++i) cards += kCard[draw()];
        return cards;
    }

    Hand board;
    Hole holes[kMaxPlayers];

  private:
    enum class Method { reject, weigh, redraw };
    static constexpr int kCandidates = 32;

    bool fits(const Hole& hole) const {
        return count_bits(hole.bits & unseen_) == Game::kHoleCards;
    }

    bool try_hand(const Picker& picker) {
        const Hole hole = Game::hole(picker.pick(random_, Game::kHoleCards));
        if (!fits(hole)) return false;
        holes[picker.seat] = hole;
        unseen_ ^= hole.bits;
        return true;
    }

    bool try_ranges() {
        unseen_ = stock_;
        for (const Picker& picker : pickers_) {
            if (!try_hand(picker)) return false;
        }
        return true;
    }

    bool fits_often() {
        int fitted = 0;
        for (int attempt = 0; attempt < 2000 && fitted < 10; ++attempt) fitted += try_ranges();
        return fitted == 10;
    }

    // Where whole deals seldom fit, each seat takes a hand that does. Weighing the deal by the
    // share of candidates that fitted removes the bias of choosing in turn.
    double weigh_ranges() {
        double weight = 1;
        unseen_ = stock_;
        for (const Picker& picker : pickers_) {
            int fitted = 0;
            for (int i = 0; i < kCandidates; ++i) {
                const Hole hole = Game::hole(picker.pick(random_, Game::kHoleCards));
                if (fits(hole) && !fitted++) holes[picker.seat] = hole;
            }
            if (!fitted) return 0;
            unseen_ ^= holes[picker.seat].bits;
            weight *= double(fitted) / kCandidates;
        }
        return weight;
    }

    // A seat whose range seems used up gets any cards.
    void redraw_ranges() {
        unseen_ = stock_;
        unsigned waiting = 0;
        for (const Picker& picker : pickers_) {
            int attempt = 0;
            while (attempt < kCandidates && !try_hand(picker)) ++attempt;
            waiting |= unsigned(attempt == kCandidates) << picker.seat;
        }
        for (; waiting; waiting &= waiting - 1) deal_any(lowest_bit(waiting));
    }

    void deal_any(int seat) {
        uint8_t cards[Game::kHoleCards];
        for (uint8_t& card : cards) card = uint8_t(draw());
        holes[seat] = Game::hole(cards);
    }

    Random random_{0};
    Method method_;
    std::vector<Picker> pickers_;
    std::vector<int> unranged_;
    uint64_t stock_, unseen_;
    int cards_[kCards], size_ = 0, dealt_ = 0;
};

}  // namespace railbird
