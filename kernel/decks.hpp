// Many decks side by side, so that a card is drawn from each in a few vector instructions.
#pragma once

#include <cstring>

#include "dealer.hpp"

namespace railbird {

constexpr int kDecks = 256;

// A card from each deck.
using CardRow = uint8_t[kDecks];

// Each deck lists only the cards that are gone from it, in rising order.
class Decks {
  public:
    explicit Decks(int lowest_rank) : lowest_(4 * lowest_rank) {}

    void take(const CardRow& cards) {
        const int rows = gone_++;
        std::memcpy(taken_[rows], cards, kDecks);
        for (int row = rows; row > 0; --row) order(taken_[row - 1], taken_[row]);
    }

    // Chooses a place among the cards that are left, and steps over those that are gone. No draw
    // is refused, so there is no branch to guess wrong.
    void draw(uint64_t seed, CardRow& cards) {
        Random random(seed);
        uint64_t words[kDecks / 2];
        for (uint64_t& word : words) word = random.next();
        uint32_t bits[kDecks];
        std::memcpy(bits, words, sizeof bits);
        const int rows = gone_, lowest = lowest_, left = kCards - lowest - rows;
        for (int i = 0; i < kDecks; ++i) cards[i] = uint8_t(lowest + ((bits[i] >> 6) * left >> 26));
        for (int row = 0; row < rows; ++row) step_over(taken_[row], cards);
        take(cards);
    }

  private:
    static void order(uint8_t* __restrict low, uint8_t* __restrict high) {
        for (int i = 0; i < kDecks; ++i) {
            const uint8_t a = low[i], b = high[i];
            low[i] = a < b ? a : b;
            high[i] = a < b ? b : a;
        }
    }

    static void step_over(const uint8_t* __restrict taken, uint8_t* __restrict cards) {
        for (int i = 0; i < kDecks; ++i) cards[i] += cards[i] >= taken[i];
    }

    int lowest_, gone_ = 0;
    CardRow taken_[kCards];
};

}  // namespace railbird
