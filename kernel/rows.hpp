// Rows: one number for each of the 1,326 holdings, laid out for vector sweeps.
#pragma once

#include <cstring>

#include "ranking.hpp"

namespace railbird {

constexpr int kRowSize = 1344;  // Whole vectors of any width.

struct alignas(64) Row {
    Rank at[kRowSize];
};

struct alignas(64) WeightRow {
    float at[kRowSize];
};

// All bits set for each holding that does not use `card`.
const Row& without_card(int card);

inline void strike_out(int card, Row& row) {
    const Rank* __restrict others = without_card(card).at;
    for (int i = 0; i < kRowSize; ++i) row.at[i] &= others[i];
}

// All bits set for each holding that `deck` can still deal.
void fill_live(const Deck& deck, Row& live);

// Copies the live weights, scaled by a power of two so that the largest is near 1. Returns false,
// with every live holding given 1, if they are all 0.
bool fill_weights(const float* weights, const Row& live, WeightRow& row);

// Flushes aside, a holding's rank depends only on its two ranks. The holdings of one higher card
// are adjacent, so each run is a copy of a row of the grid with every lane written four times.
inline void fill_plain(const Holdem& game, const Hand& board, Row& row) {
    const Grid grid = game.grid(board.key(), board.quads());
    alignas(64) uint64_t wide[kRanks][kLanes];
    for (int high = 0; high < kRanks; ++high) {
        for (int low = 0; low < kLanes; ++low) {
            wide[high][low] = in_every_suit(uint16_t(grid[high]->at[low]));
        }
    }
    // Each copy runs past its end, and the next one writes over the excess.
    for (int card = 1; card <= 32; ++card) {
        std::memcpy(row.at + holding_index(card, 0), wide[card >> 2], 32 * sizeof(Rank));
    }
    for (int card = 33; card < kCards; ++card) {
        std::memcpy(row.at + holding_index(card, 0), wide[card >> 2], 64 * sizeof(Rank));
    }
    std::fill(row.at + kHoldings, row.at + kRowSize, Rank(0));
}

// Each holding's flush, or 0, where the board has the ranks `suited` in `suit`.
inline void fill_flush(const Holdem& game, int suit, unsigned suited, Row& row) {
    std::fill_n(row.at, kRowSize, game.flush(0, suited));
    const unsigned unseen = kAllRanks & ~suited;
    for (unsigned left = count_bits(suited) > 3 ? unseen : 0; left; left &= left - 1) {
        const int rank = lowest_bit(left);
        const Rank made = game.flush(1u << rank, suited);
        const Rank* __restrict others = without_card(rank * 4 + suit).at;
        for (int i = 0; i < kRowSize; ++i)
            row.at[i] = Rank((row.at[i] & others[i]) | (made & ~others[i]));
    }
    for (unsigned lows = unseen; lows; lows &= lows - 1) {
        for (unsigned highs = lows & (lows - 1); highs; highs &= highs - 1) {
            const int low = lowest_bit(lows), high = lowest_bit(highs);
            row.at[holding_index(high * 4 + suit, low * 4 + suit)] =
                game.flush(1u << high | 1u << low, suited);
        }
    }
}

// The ranks of holdings that use a board card mean nothing.
inline void fill_ranks(const Holdem& game, const Hand& board, Row& row) {
    fill_plain(game, board, row);
    const int suit = board.suit_with(3);
    if (suit < 0) return;
    Row flush;
    fill_flush(game, suit, board.suited(suit), flush);
    for (int i = 0; i < kRowSize; ++i) row.at[i] = std::max(row.at[i], flush.at[i]);
}

}  // namespace railbird
