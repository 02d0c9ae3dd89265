// A board, two ranges and some holdings, as the numbers that g6's network reads.
#include <cmath>
#include <numeric>

#include "kernel.hpp"
#include "rows.hpp"
#include "simd.hpp"

namespace railbird {
namespace {

constexpr float kStrong = 0.85f, kWeak = 0.35f;

// Spreads out the strengths near 1, where decisions change fastest.
float near_the_nuts(float strength) { return 0.02f / (1.02f - strength); }

// The sum of what `times` makes of each holding's weight.
template <class Times>
float weighed(const float* weights, Times times) {
    float lanes[kSumLanes] = {};
    constexpr int kWhole = kHoldings / kSumLanes * kSumLanes;
    for (int start = 0; start < kWhole; start += kSumLanes) {
        RAILBIRD_LANES
        for (int lane = 0; lane < kSumLanes; ++lane)
            lanes[lane] += times(start + lane, weights[start + lane]);
    }
    for (int i = kWhole; i < kHoldings; ++i) lanes[i - kWhole] += times(i, weights[i]);
    return fold<kSumLanes>(lanes);
}

float* describe(const float* weights, const float* versus, const float* plain, const uint8_t* flags,
                float* out) {
    const float all = weighed(weights, [](int, float w) { return w; }) + 1e-30f;
    float above = all;
    for (float edge : {0.2f, 0.45f, 0.7f, kStrong, 0.95f, 2.0f}) {
        const float higher =
            weighed(weights, [&](int i, float w) { return versus[i] > edge ? w : 0; });
        *out++ = std::sqrt(std::max(0.0f, std::exchange(above, higher) - higher) / all);
    }
    *out++ = weighed(weights, [&](int i, float w) { return w * versus[i]; }) / all;
    *out++ = weighed(weights, [&](int i, float w) { return w * plain[i]; }) / all;
    for (int draw : {int(kFlushDraw), kOpenEnded | kGutshot})
        *out++ = weighed(weights, [&](int i, float w) { return flags[i] & draw ? w : 0; }) / all;
    return out;
}

// For each card, the share that holds it among a range's hands with a strength between these two.
std::array<float, kCards> blocking(const float* weights, const float* versus, float least,
                                   float most) {
    float kept[kHoldings], all = 1e-30f;
    for (int i = 0; i < kHoldings; ++i) {
        const float weight = weights[i];
        kept[i] = ((versus[i] > least) & (versus[i] < most)) ? weight : 0;
    }
    std::array<float, kCards> shares{};
    for (int high = 1; high < kCards; ++high) {
        const float* run = kept + holding_index(high, 0);
        for (int low = 0; low < high; ++low) shares[low] += run[low];
        shares[high] = std::accumulate(run, run + high, 0.0f);
    }
    for (float share : shares) all += share / 2;
    for (float& share : shares) share /= all;
    return shares;
}

int longest_run(const Holdem& game, unsigned ranks) {
    int most = 0;
    for (unsigned straight : game.straights) most = std::max(most, count_bits(straight & ranks));
    return most;
}

}  // namespace

void spot_traits(const Cards& board, const float* plain, const float* ours, const float* theirs,
                 const intptr_t* holdings, size_t count, float* spot, float* hands) {
    constexpr GameId id = GameId::holdem;
    float ahead[kHoldings], place[kHoldings];
    uint8_t flags[kHoldings];
    Rank made[kHoldings];
    strengths_against(id, board, theirs, false, ahead);
    strengths_against(id, board, ours, false, place);
    holding_draws(id, board, flags);
    holding_ranks(id, board, made);
    std::array<float, kCards> strong, weak;
    vectorised([&] {
        spot = describe(ours, ahead, plain, flags, spot);
        spot = describe(theirs, place, plain, flags, spot);
        strong = blocking(theirs, place, kStrong, 2), weak = blocking(theirs, place, -1, kWeak);
    });

    const Holdem& game = two_card_game(id);
    const Hand shown = board.hand();
    const unsigned ranks = shown.ranks();
    const int top = highest_bit(ranks), second = highest_bit((ranks & ~(1u << top)) | 1);
    int suited = 0;
    for (int suit = 0; suit < 4; ++suit) suited = std::max(suited, count_bits(shown.suited(suit)));
    const int run = longest_run(game, ranks), repeats = board.size - count_bits(ranks);

    for (bool sign :
         {repeats > 0, repeats > 1, suited > 1, suited > 2, suited > 3, run > 1, run > 2, run > 3})
        *spot++ = float(sign);
    for (int rank : {top, second, lowest_bit(ranks)}) *spot++ = float(rank) / 12;

    for (size_t row = 0; row < count; ++row) {
        const int i = int(holdings[row]);
        const int a = int((1 + std::sqrt(1 + 8.0 * i)) / 2), b = i - holding_index(a, 0);
        const int high = a >> 2, low = b >> 2, flag = flags[i], tier = made[i] / kTier;
        const bool high_pairs = ranks >> high & 1, low_pairs = ranks >> low & 1;
        // Of the board's longest suit: how many we hold, and how near our best is to the nuts.
        int in_suit = 0, better = kRanks;
        for (int card : {a, b}) {
            const unsigned there = shown.suited(card & 3);
            if (suited < 2 || count_bits(there) < suited) continue;
            ++in_suit;
            better = std::min(better, count_bits((kAllRanks & ~there) >> (card >> 2) >> 1));
        }
        const float traits[kHandTraits] = {
            ahead[i],
            near_the_nuts(ahead[i]),
            place[i],
            near_the_nuts(place[i]),
            plain[i],
            near_the_nuts(plain[i]),
            float(high) / 12,
            float(low) / 12,
            float(high == low),
            float(high_pairs + low_pairs),
            high_pairs == low_pairs ? 0 : float(high_pairs ? low : high) / 12,
            float((high > top) + (low > top)),
            float((high > second && !high_pairs) + (low > second && !low_pairs)),
            float(in_suit),
            in_suit ? 1 / float(1 + better) : 0,
            float(bool(flag & kFlushDraw)),
            float(bool(flag & kOpenEnded)),
            float(bool(flag & kGutshot)),
            float(bool(flag & kBackdoorFlush)),
            float(bool(flag & kBackdoorStraight)),
            float(tier),
            float(tier >= kStraight),
            strong[a] + strong[b],
            weak[a] + weak[b],
        };
        hands = std::copy_n(traits, kHandTraits, hands);
    }
}

// On the flop each card comes with just four others, which is close enough against a range.
void equities_of(const Cards& hole, const Cards& board, float* out) {
    const Holdem& game = two_card_game(GameId::holdem);
    Deck deck(0);
    const Hand shown = deck.take_board(board, 3);
    if (hole.size != 2) throw BadCards("a holding has two cards");
    deck.take(hole);
    const Cards left = deck.cards();
    const int ours = holding_index(hole.at[0], hole.at[1]);
    vectorised([&] {
        Row won{}, met{}, live, ranks;
        fill_live(deck, live);
        const auto add = [&](const Hand& whole, int first, int second) {
            fill_ranks(game, whole, ranks);
            const Rank own = ranks.at[ours];
            const Rank *a = without_card(first).at, *b = without_card(second).at;
            for (int i = 0; i < kRowSize; ++i) {
                const Rank there = live.at[i] & a[i] & b[i];
                won.at[i] += ((own > ranks.at[i]) + (own >= ranks.at[i])) & there;
                met.at[i] += 2 & there;
            }
        };
        if (board.size == 5) add(shown, hole.at[0], hole.at[0]);
        for (int i = 0; i < left.size && board.size < 5; ++i) {
            const int card = left.at[i];
            if (board.size == 4) add(shown + kCard[card], card, card);
            for (int step : {7, 18}) {
                const int river = left.at[(i + step) % left.size];
                if (board.size == 3) add(shown + kCard[card] + kCard[river], card, river);
            }
        }
        for (int i = 0; i < kHoldings; ++i)
            out[i] = float(won.at[i]) / float(met.at[i] + !met.at[i]);
    });
}

}  // namespace railbird
