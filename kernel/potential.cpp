// Hand strength and potential against weighted ranges (Billings et al.), by sweeping rows.
//
// A standing is 2 when we are ahead of a holding, 1 when tied and 0 when behind. For each runout,
// one row holds the change in our standing, and each range weighs what we gain and lose. The
// opponents are then combined as if independent on that runout, which is exact for one.
#include "kernel.hpp"
#include "rows.hpp"
#include "simd.hpp"

namespace railbird {
namespace {

Rank standing(Rank ours, Rank theirs) { return Rank((ours > theirs) + (ours >= theirs)); }

double ratio(double part, double whole) { return whole > 0 ? std::clamp(part / whole, 0., 1.) : 0; }

// The weight of some holdings, and how much of it we lead, with ties counted half.
struct alignas(16) Mass {
    double total = 0, led = 0;

    void operator+=(const Mass& other) { total += other.total, led += other.led; }
    void operator-=(const Mass& other) { total -= other.total, led -= other.led; }
};

struct Opponent {
    const float* given;
    int copies = 1;  // Players who share this range.
    WeightRow weights;
    Mass all, with_card[kCards];

    explicit Opponent(const float* range) : given(range) {}

    Mass mass(int holding, const Row& now) const {
        const double weight = weights.at[holding];
        return {weight, weight * now.at[holding] * 0.5};
    }

    // The shares of the range that we beat, and that we beat or tie.
    std::pair<double, double> shares(const Row& now) const {
        double total[kSumLanes] = {}, beaten[kSumLanes] = {}, held[kSumLanes] = {};
        for (int i = 0; i < kRowSize; i += kSumLanes) {
            RAILBIRD_LANES
            for (int lane = 0; lane < kSumLanes; ++lane) {
                const double weight = weights.at[i + lane];
                const int ours = now.at[i + lane];
                total[lane] += weight;
                beaten[lane] += weight * (ours >> 1);
                held[lane] += weight * ((ours + 1) >> 1);
            }
        }
        const double whole = fold<kSumLanes>(total);
        return {fold<kSumLanes>(beaten) / whole, fold<kSumLanes>(held) / whole};
    }

    void weigh_cards(const Row& now) {
        for (int high = 1, holding = 0; high < kCards; ++high) {
            Mass run;
            for (int low = 0; low < high; ++low, ++holding) {
                const Mass one = mass(holding, now);
                run += one;
                with_card[low] += one;
            }
            with_card[high] += run;
            all += run;
        }
    }

    // What the runout's cards leave of the range. One card is given twice.
    Mass left_by(int first, int second, const Row& now) const {
        Mass left = all;
        left -= with_card[first];
        if (second != first) {
            left -= with_card[second];
            left += mass(holding_index(first, second), now);
        }
        return left;
    }

    std::pair<double, double> gain_and_loss(const WeightRow& change) const {
        float gain[kSumLanes] = {}, loss[kSumLanes] = {};
        for (int i = 0; i < kRowSize; i += kSumLanes) {
            RAILBIRD_LANES
            for (int lane = 0; lane < kSumLanes; ++lane) {
                const float moved = weights.at[i + lane] * change.at[i + lane];
                const float gained = moved > 0 ? moved : 0;
                gain[lane] += gained;
                loss[lane] += gained - moved;
            }
        }
        return {0.5 * fold<kSumLanes>(gain), 0.5 * fold<kSumLanes>(loss)};
    }
};

class Lookahead {
  public:
    Lookahead(const Spot<Holdem>& spot, const Row& now, const std::vector<Opponent>& opponents)
        : spot_(spot), now_(now), opponents_(opponents) {}

    // Runouts come by rank, since those of the same ranks share a plain row.
    void run(int cards) {
        for (int high = 0; high < kRanks; ++high) {
            for (int low = cards == 1 ? high : 0; low <= high; ++low) {
                bool fresh = true;
                for (int first = high * 4; first < high * 4 + 4; ++first) {
                    const int stop = cards == 1 ? first + 1 : std::min(first, low * 4 + 4);
                    for (int second = cards == 1 ? first : low * 4; second < stop; ++second) {
                        if (!spot_.deck.has(first) || !spot_.deck.has(second)) continue;
                        Hand board = spot_.board + kCard[first];
                        if (second != first) board += kCard[second];
                        if (std::exchange(fresh, false)) fill_plain(spot_.game, board, plain_);
                        find_change(board, first, second);
                        tally(first, second);
                    }
                }
            }
        }
    }

    double ppot() const { return ratio(gained_, trailed_); }
    double npot() const { return ratio(lost_, led_); }

  private:
    const Row& flush_row(const Hand& board, int first, int second) {
        const int suit = board.suit_with(3);
        if (suit < 0) return plain_;
        const int slot = ((first & 3) == suit) + 2 * ((second & 3) == suit);
        const uint64_t suited = uint64_t(board.suited(suit)) << 16 * suit;
        if (std::exchange(flush_cards_[slot], suited) != suited) {
            fill_flush(spot_.game, suit, board.suited(suit), flush_[slot]);
        }
        return flush_[slot];
    }

    void find_change(const Hand& board, int first, int second) {
        const Rank ours = spot_.game.rank(spot_.hole, board);
        const Rank* flush = flush_row(board, first, second).at;
        const Rank *live = without_card(first).at, *also_live = without_card(second).at;
        for (int i = 0; i < kRowSize; ++i) {
            const Rank theirs = plain_.at[i] > flush[i] ? plain_.at[i] : flush[i];
            change_.at[i] =
                Rank(Rank(standing(ours, theirs) - now_.at[i]) & live[i] & also_live[i]);
        }
    }

    void tally(int first, int second) {
        double total = 1, before = 1, after = 1, throughout = 1;
        for (const Opponent& opponent : opponents_) {
            const Mass left = opponent.left_by(first, second, now_);
            const auto [gain, loss] = opponent.gain_and_loss(change_);
            for (int copy = 0; copy < opponent.copies; ++copy) {
                total *= left.total;
                before *= left.led;
                throughout *= left.led - loss;
                after *= left.led - loss + gain;
            }
        }
        led_ += before;
        trailed_ += total - before;
        gained_ += after - throughout;
        lost_ += before - throughout;
    }

    const Spot<Holdem>& spot_;
    const Row& now_;
    const std::vector<Opponent>& opponents_;
    Row plain_, flush_[4];
    uint64_t flush_cards_[4] = {};
    WeightRow change_;
    double led_ = 0, trailed_ = 0, gained_ = 0, lost_ = 0;
};

std::vector<Opponent> distinct_opponents(const std::vector<const float*>& ranges, const Row& live) {
    std::vector<Opponent> opponents;
    opponents.reserve(ranges.size());
    for (const float* range : ranges) {
        const auto same = std::find_if(opponents.begin(), opponents.end(), [&](const auto& other) {
            return !std::memcmp(other.given, range, kHoldings * sizeof(float));
        });
        if (same != opponents.end()) {
            ++same->copies;
        } else {
            fill_weights(range, live, opponents.emplace_back(range).weights);
        }
    }
    return opponents;
}

}  // namespace

Potential potential(GameId id, const Cards& hole, const Cards& board,
                    const std::vector<const float*>& ranges, int lookahead) {
    const Spot spot(two_card_game(id), hole, board);
    Row live;
    fill_live(spot.deck, live);
    std::vector<Opponent> opponents = distinct_opponents(ranges, live);
    return vectorised([&] {
        Row now;
        fill_ranks(spot.game, spot.board, now);
        const Rank ours = spot.game.rank(spot.hole, spot.board);
        for (Rank& entry : now.at) entry = standing(ours, entry);

        double beat_all = 1, hold_all = 1;
        for (const Opponent& opponent : opponents) {
            const auto [beaten, held] = opponent.shares(now);
            for (int copy = 0; copy < opponent.copies; ++copy) beat_all *= beaten, hold_all *= held;
        }
        const double hs = (beat_all + hold_all) / 2;
        const int cards = std::min(lookahead, spot.to_come);
        if (!cards) return Potential{hs, 0, 0};

        for (Opponent& opponent : opponents) opponent.weigh_cards(now);
        Lookahead ahead(spot, now, opponents);
        ahead.run(cards);
        return Potential{hs, ahead.ppot(), ahead.npot()};
    });
}

}  // namespace railbird
