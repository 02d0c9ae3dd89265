// Ranges as they arrive: at any scale, and with holdings that the cards in view rule out.
#include <cmath>
#include <numeric>

#include "kernel.hpp"
#include "rows.hpp"
#include "simd.hpp"

namespace railbird {
namespace {

// Each holding's cell of the 13 by 13 grid: AA is 0, and suited hands lie above the pairs.
constexpr auto kClassOf = [] {
    std::array<uint8_t, kHoldings> cells{};
    for (int a = 1; a < kCards; ++a) {
        for (int b = 0; b < a; ++b) {
            const int high = kRanks - 1 - a / 4, low = kRanks - 1 - b / 4;
            cells[holding_index(a, b)] =
                uint8_t(a % 4 == b % 4 ? high * kRanks + low : low * kRanks + high);
        }
    }
    return cells;
}();

}  // namespace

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

void class_equities(GameId id, const float* tables, const float* weights, float* out) {
    Row live;
    WeightRow row;
    fill_live(Deck(two_card_game(id).lowest_rank), live);
    fill_weights(weights, live, row);
    float mass[kClasses] = {};
    for (int i = 0; i < kHoldings; ++i) mass[kClassOf[i]] += row.at[i];
    vectorised([&] {
        // Each sum has a lane of its own, so the vector width cannot change its order.
        alignas(64) float sums[2 * kClasses] = {};
        for (int theirs = 0; theirs < kClasses; ++theirs) {
            const float weight = mass[theirs], *against = tables + theirs * 2 * kClasses;
            if (weight < 1e-20f) continue;  // Products below the normal floats are slow.
            for (int i = 0; i < 2 * kClasses; ++i) sums[i] += weight * against[i];
        }
        for (int ours = 0; ours < kClasses; ++ours) {
            const float met = sums[kClasses + ours], share = sums[ours] / (met > 0 ? met : 1);
            out[ours] = met > 0 ? share : 0.5f;
        }
    });
}

std::vector<double> group_shares(const Grouped& range, size_t count) {
    // Neighbours are often of one group. With four sets of sums they need not wait for each other.
    constexpr size_t kSets = 4;
    std::vector<double> sums(kSets * count), shares(count);
    for (size_t i = 0; i < range.size; ++i) {
        sums[range.group(i, count) * kSets + i % kSets] += range.weights[i];
    }
    for (size_t group = 0; group < count; ++group)
        shares[group] = fold<kSets>(&sums[group * kSets]);
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    if (!std::isfinite(total)) throw std::invalid_argument("a range's weights must be finite");
    for (double& share : shares) share = total > 0 ? share / total : 0;
    return shares;
}

void reweigh(const Grouped& range, const std::vector<float>& factors, float* out) {
    for (size_t i = 0; i < range.size; ++i) {
        out[i] = range.weights[i] * factors[range.group(i, factors.size())];
    }
}

}  // namespace railbird
