// Questions about unweighted holdings, answered by counting ranks instead of visiting cards.
//
// Suits matter only where the board has three of one, so the 1,081 runouts of a flop fall into
// some 300 kinds, and on each the holdings fall into a 13 by 13 grid and a few flushes.
#include <memory>
#include <tuple>

#include "kernel.hpp"
#include "simd.hpp"

namespace railbird {
namespace {

// One card of each rank in turn, and last none.
const auto kOneOf = [] {
    std::array<Lanes, kRanks + 1> cards{};
    for (int rank = 0; rank < kRanks; ++rank) cards[rank].at[rank] = 1;
    return cards;
}();

// A kind of runout, and the cards that it leaves.
struct Runout {
    int ways;
    RankKey board;
    Grid grid;
    Lanes pairs;   // The grid's diagonal.
    Lanes copies;  // Unseen cards of each rank.
    int suit;      // The suit with three or more on the board, or -1.
    unsigned suited, unseen_suited;
};

template <class Game, class Visit>
void for_each_runout(const Spot<Game>& spot, int cards, Visit visit) {
    Lanes copies{};
    for (int rank = 0; rank < kRanks; ++rank) copies.at[rank] = Rank(spot.deck.copies(rank));
    int lacking[4];
    for (int suit = 0; suit < 4; ++suit) lacking[suit] = 3 - count_bits(spot.board.suited(suit));

    Runout runout{};
    const int lowest = spot.game.lowest_rank;
    for (int high = lowest; high < (cards > 0 ? kRanks : lowest + 1); ++high) {
        for (int low = lowest; low <= (cards > 1 ? high : lowest); ++low) {
            const bool paired = cards > 1 && low == high;
            const int highs = cards > 0 ? copies.at[high] : 1,
                      lows = cards > 1 ? copies.at[low] : 1;
            int unsuited = paired ? highs * (highs - 1) / 2 : highs * lows;
            if (!unsuited) continue;

            runout.board = spot.board.key() + (cards > 0 ? kRankKey[high] : 0) +
                           (cards > 1 ? kRankKey[low] : 0);
            runout.copies.at = copies.at - kOneOf[cards > 0 ? high : kRanks].at -
                               kOneOf[cards > 1 ? low : kRanks].at;
            const unsigned spent = spot.board.quads() | unsigned(!runout.copies.at[high]) << high |
                                   unsigned(!runout.copies.at[low]) << low;
            runout.grid = spot.game.grid(runout.board, spent);
            runout.pairs = Lanes{};
            for (int rank = 0; rank < kRanks; ++rank) {
                runout.pairs.at = runout.pairs.at + runout.grid[rank]->at * kOneOf[rank].at;
            }

            struct Kind {
                int ways, suit;
                unsigned dealt;
            } kinds[9];
            int found = 0;
            for (int suit = 0; suit < 4; ++suit) {
                if (lacking[suit] > cards) continue;
                const auto add = [&](int ways, unsigned dealt) {
                    if (!ways || count_bits(dealt) < lacking[suit]) return;
                    kinds[found++] = {ways, suit, dealt};
                    unsuited -= ways;
                };
                const int high_in = cards > 0 && spot.deck.has(high * 4 + suit);
                const int low_in = cards > 1 && spot.deck.has(low * 4 + suit);
                const int high_out = highs - high_in, low_out = lows - low_in;
                add(paired ? high_out * (high_out - 1) / 2 : high_out * low_out, 0);
                add(high_in * low_out, 1u << high);
                if (paired) continue;
                add(high_out * low_in, 1u << low);
                add(high_in * low_in, 1u << high | 1u << low);
            }
            if (unsuited) kinds[found++] = {unsuited, -1, 0};
            for (int i = 0; i < found; ++i) {
                const auto [ways, suit, dealt] = kinds[i];
                runout.ways = ways;
                runout.suit = suit;
                runout.suited = suit < 0 ? 0 : spot.board.suited(suit) | dealt;
                runout.unseen_suited = suit < 0 ? 0 : spot.deck.suited(suit) & ~dealt;
                visit(runout);
            }
        }
    }
}

template <class Game>
Rank our_rank(const Spot<Game>& spot, const Runout& runout) {
    const Rank plain = spot.game.plain(spot.hole, runout.board);
    if (runout.suit < 0) return plain;
    return std::max(plain, spot.game.flush(spot.hole.suited(runout.suit), runout.suited));
}

struct Count {
    int holdings;
    int pairs;  // Ordered pairs of those holdings that share no card.
};

// The unseen holdings that rank below `limit`. In the lanes, `x >> 15` is all ones where x < 0.
template <class Game>
Count count_below(const Game& game, const Runout& runout, Rank limit) {
    if (game.flush(0, runout.suited) >= limit) return {0, 0};

    // Suited cards that reach the limit alone are in no such holding.
    const bool any_flush_reaches = limit <= game.rules().floor_of(kFlush);
    unsigned alone = 0;
    if (count_bits(runout.suited) >= Game::flush_needs(1)) {
        if (any_flush_reaches) alone = runout.unseen_suited;
        for (unsigned left = runout.unseen_suited & ~alone; left; left &= left - 1) {
            const unsigned card = left & ~(left - 1);
            alone |= card * (game.flush(card, runout.suited) >= limit);
        }
    }
    const unsigned suited = runout.unseen_suited & ~alone;
    const Vector none{}, in_suit = (none - (kRankBit.at & Rank(suited))) >> 15 & 1;
    const Vector unseen = runout.copies.at + ((none - (kRankBit.at & Rank(alone))) >> 15);

    // For one card of each rank, the others that make such a holding with it: all of them in the
    // low byte, and those of the flush suit in the high byte. A card is not its own partner.
    const Lanes cards{unseen + in_suit * 256};
    Vector partners = (runout.pairs.at - limit) >> 15 & -257;
    for (int other = 0; other < kRanks; ++other) {
        partners = partners + ((runout.grid[other]->at - limit) >> 15 & cards.at[other]);
    }

    // A suited card loses the partners with which it makes a flush that reaches the limit.
    Vector lost = any_flush_reaches ? partners >> 8 : none;
    for (unsigned lows = any_flush_reaches ? 0 : suited; lows; lows &= lows - 1) {
        const int low = lowest_bit(lows);
        unsigned reaching = 0;
        for (unsigned highs = lows & (lows - 1); highs; highs &= highs - 1) {
            const unsigned high = highs & ~(highs - 1);
            reaching |= high * (game.flush(1u << low | high, runout.suited) >= limit);
        }
        const Vector counted = runout.grid[low]->at - limit;
        const Lanes with_low{((none - (kRankBit.at & Rank(reaching))) & counted) >> 15 & 1};
        lost = lost + with_low.at + kOneOf[low].at * Rank(sum_of(with_low));
    }

    const Vector most = partners & 255, fewer = most - lost;
    const Vector off_ends = (unseen - in_suit) * most, suited_ends = in_suit * fewer;
    const int ends = sum_of({off_ends + suited_ends});
    const int squares = sum_of({off_ends * most + suited_ends * fewer});
    const int holdings = ends / 2;
    return {holdings, holdings * (holdings + 1) - squares};
}

template <class Game>
std::pair<double, double> nuts_and_risk(const Spot<Game>& spot, int cards) {
    const Holdem& rules = spot.game.rules();
    const int lead_now =
        spot.game.rank(spot.hole, spot.board) / kTier - rules.rank(spot.board) / kTier;
    const int unseen = spot.deck.size() - cards, holdings = unseen * (unseen - 1) / 2;
    double nutpot = 0, rpot = 0, runouts = 0;
    for_each_runout(spot, cards, [&](const Runout& runout) {
        runouts += runout.ways;
        const Rank ours = our_rank(spot, runout);
        const int tier = ours / kTier, floor = tier * kTier;
        const int lead =
            tier - std::max(rules.plain(runout.board), rules.flush(0, runout.suited)) / kTier;
        const bool strong = tier > kTwoPair && lead > 0, grown = lead > lead_now;
        if (!strong && !grown) return;

        const auto below = [&](int limit) {
            return count_below(spot.game, runout, Rank(limit)).holdings;
        };
        const int held = below(ours + 1);
        double safety = double(held) / holdings;
        if constexpr (Game::kHoleCards == 4) {
            const double cubed = safety * safety * safety;
            safety = cubed * cubed;  // Four cards make six holdings.
        }
        double risk = 1 - safety;
        if (floor == rules.floor_of(kStraight) || floor == rules.floor_of(kFlush)) {
            const int up_to_tier = below(floor + kTier), alike = up_to_tier - below(floor);
            if (alike) risk = std::max(risk, double(up_to_tier - held) / alike);
        }
        if (strong) nutpot += runout.ways * (1 - risk);
        if (grown) rpot += runout.ways * risk;
    });
    return {nutpot / runouts, rpot / runouts};
}

// The counts of every kind of runout, as columns for the arithmetic that follows.
struct Census {
    static constexpr int kMost = 91 * 5;
    int size = 0;
    double ways[kMost], holdings[2][kMost],
        pairs[2][kMost];  // Those we beat; those we beat or tie.

    // The chance that all `opponents` hold one of the counted holdings. Each player who does
    // leaves the rest a little less likely to: the count of pairs gives that effect for the second
    // player exactly, and it grows for later ones as the deck thins.
    void chance_of_all(int side, int unseen, int opponents, double* chance) const {
        const double first = unseen * (unseen - 1) / 2, second = (unseen - 2) * (unseen - 3) / 2;
        double growth = 0, crowding[kMost];
        for (int k = 1; k < opponents; ++k) growth += k * (unseen - 2.0) / (unseen - 2 * k);
        for (int i = 0; i < size; ++i) {
            const double counted = holdings[side][i];
            crowding[i] = pairs[side][i] * first / (second * std::max(counted * counted, 1.0));
            chance[i] = 1;
        }
        for (int k = 0; k < opponents; ++k) {
            for (int i = 0; i < size; ++i) chance[i] *= holdings[side][i] * (1 / first);
        }
        for (int power = int(growth + 0.5); power; power >>= 1) {
            for (int i = 0; i < size && power & 1; ++i) chance[i] *= crowding[i];
            for (int i = 0; i < size; ++i) crowding[i] *= crowding[i];
        }
    }

    // Our mean share of a pot that we tie for, with the opponents taken as independent.
    void share_of_ties(int opponents, double* share) const {
        double beaten[kMost], held[kMost];
        for (int i = 0; i < size; ++i) share[i] = beaten[i] = held[i] = 1;
        for (int k = 0; k < opponents; ++k) {
            for (int i = 0; i < size; ++i) {
                beaten[i] *= holdings[0][i];
                held[i] *= holdings[1][i];
                share[i] = share[i] * holdings[0][i] + held[i];
            }
        }
        for (int i = 0; i < size; ++i) {
            const double split = share[i] / (opponents + 1) - beaten[i];
            share[i] = split / std::max(held[i] - beaten[i], 1.0);
        }
    }

    double equity(int unseen, int opponents) const {
        double win[kMost], hold[kMost], share[kMost], sum = 0, runouts = 0;
        chance_of_all(0, unseen, opponents, win);
        chance_of_all(1, unseen, opponents, hold);
        share_of_ties(opponents, share);
        for (int i = 0; i < size; ++i) {
            sum += ways[i] * (win[i] + (hold[i] - win[i]) * share[i]);
            runouts += ways[i];
        }
        return std::clamp(sum / runouts, 0.0, 1.0);
    }
};

void take_census(const Spot<Holdem>& spot, Census& census) {
    census.size = 0;
    for_each_runout(spot, spot.to_come, [&](const Runout& runout) {
        const Rank ours = our_rank(spot, runout);
        for (int side = 0; side < 2; ++side) {
            const Count count = count_below(spot.game, runout, Rank(ours + side));
            census.holdings[side][census.size] = count.holdings;
            census.pairs[side][census.size] = count.pairs;
        }
        census.ways[census.size++] = runout.ways;
    });
}

// A hand is asked about again as players leave the pot, and a flop's census is the long one.
const Census& flop_census(const Spot<Holdem>& spot) {
    constexpr int kKept = 16;
    using Key = std::tuple<const Holdem*, uint64_t, uint64_t>;
    struct Recent {
        Key keys[kKept];
        Census censuses[kKept];
        int oldest = 0;
    };
    thread_local const auto recent = std::make_unique<Recent>();
    const Key key{&spot.game, spot.hole.bits, spot.board.bits};
    auto place = std::find(recent->keys, recent->keys + kKept, key) - recent->keys;
    if (place == kKept) {
        place = std::exchange(recent->oldest, (recent->oldest + 1) % kKept);
        recent->keys[place] = key;
        Census& census = recent->censuses[place];
        vectorised([&] { take_census(spot, census); });
    }
    return recent->censuses[place];
}

}  // namespace

std::pair<double, double> nut_potential(GameId id, const Cards& hole, const Cards& board,
                                        int lookahead) {
    return with_game(id, [&](const auto& game) {
        const Spot spot(game, hole, board);
        const int cards = std::min(lookahead, spot.to_come);
        if (!cards) return std::pair(0.0, 0.0);
        return vectorised([&] { return nuts_and_risk(spot, cards); });
    });
}

double random_equity(GameId id, const Cards& hole, const Cards& board, int players) {
    const Spot spot(two_card_game(id), hole, board);
    const Census* kept = spot.to_come == 2 ? &flop_census(spot) : nullptr;
    return vectorised([&] {
        Census fresh;
        if (!kept) take_census(spot, fresh);
        return (kept ? *kept : fresh).equity(spot.deck.size() - spot.to_come, players - 1);
    });
}

}  // namespace railbird
