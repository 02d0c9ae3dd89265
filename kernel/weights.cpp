// Ranges as they arrive: at any scale, and with holdings that the cards in view rule out.
#include <cmath>

#include "kernel.hpp"
#include "rows.hpp"
#include "simd.hpp"

namespace railbird {

const Row& without_card(int card) {
    static const std::vector<Row> rows = [] {
        std::vector<Row> masks(kCards);
        for (int held = 0; held < kCards; ++held) {
            std::fill_n(masks[held].at, kHoldings, Rank(-1));
            for (int other = 0; other < kCards; ++other) {
                if (other != held) masks[held].at[holding_index(held, other)] = 0;
            }
        }
        return masks;
    }();
    return rows[card];
}

void fill_live(const Deck& deck, Row& live) {
    vectorised([&] {
        std::fill_n(live.at, kHoldings, Rank(-1));
        std::fill(live.at + kHoldings, live.at + kRowSize, Rank(0));
        for (uint64_t gone = in_every_suit(kAllRanks) & ~deck.bits(); gone; gone &= gone - 1) {
            strike_out(card_at(lowest_bit(gone)), live);
        }
    });
}

bool fill_weights(const float* weights, const Row& live, WeightRow& row) {
    return vectorised([&] {
        // Floats above 0 sort as their bits do, and integers vectorise without changing a result.
        constexpr int32_t infinity = 0x7f800000, magnitude = 0x7fffffff;
        alignas(64) int32_t bits[kRowSize];
        std::memcpy(bits, weights, kHoldings * sizeof(float));
        std::fill(bits + kHoldings, bits + kRowSize, 0);
        int32_t largest = 0, wildest = 0;
        for (int i = 0; i < kRowSize; ++i) {
            const int32_t weight = bits[i] & live.at[i];
            wildest = std::max(wildest, weight & magnitude);
            bits[i] = std::max(weight, 0);
            largest = std::max(largest, bits[i]);
        }
        if (wildest >= infinity) throw std::invalid_argument("a range's weights must be finite");
        if (!largest) {
            for (int i = 0; i < kRowSize; ++i) row.at[i] = float(live.at[i] & 1);
            return false;
        }
        std::memcpy(row.at, bits, sizeof bits);
        const double scale = std::ldexp(1.0, 127 - (largest >> 23));
        for (float& weight : row.at) weight = float(weight * scale);
        return true;
    });
}

double weighted_mean(GameId id, const float* values, const float* weights, const Cards& dead) {
    Deck deck(two_card_game(id).lowest_rank);
    deck.take(dead);
    deck.need(2);
    Row live;
    WeightRow row, padded{};
    fill_live(deck, live);
    fill_weights(weights, live, row);
    std::copy_n(values, kHoldings, padded.at);
    return vectorised([&] {
        double sums[kSumLanes] = {}, totals[kSumLanes] = {};
        for (int i = 0; i < kRowSize; i += kSumLanes) {
            RAILBIRD_LANES
            for (int lane = 0; lane < kSumLanes; ++lane) {
                sums[lane] += double(row.at[i + lane]) * padded.at[i + lane];
                totals[lane] += row.at[i + lane];
            }
        }
        return fold<kSumLanes>(sums) / fold<kSumLanes>(totals);
    });
}

}  // namespace railbird
