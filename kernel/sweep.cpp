// Every holding against a whole range at once.
//
// On one board, holdings fall into at most some 150 groups of equal rank. Running
// totals of the range's weight over those groups, overall and for each card, give what a holding
// beats once the hands that it blocks are taken out.
#include <memory>

#include "kernel.hpp"
#include "rows.hpp"
#include "simd.hpp"

namespace railbird {
namespace {

class Sweep {
  public:
    // Follows the holdings that are in either range. Neighbours in the list share no card, so
    // that one's additions need not wait for the other's.
    void follow(const Holdem& game, const WeightRow& ours, const WeightRow& theirs) {
        game_ = &game;
        grouped_ = 0;
        int count = 0;
        for (int gap = 1; gap < kCards; ++gap) {
            for (int low = 0, high = gap, index = gap * (gap - 1) / 2; high < kCards; ++low) {
                holding[count] = uint16_t(index);
                high_[count] = uint8_t(high);
                low_[count] = uint8_t(low);
                count += ours.at[index] + theirs.at[index] > 0;
                index += ++high;
            }
        }
        size = count;
    }

    // Whether the holdings followed are still sorted into groups for this board.
    bool is_on(const Holdem& game, const Hand& board) const {
        return game_ == &game && grouped_ == board.bits;
    }

    void start(const WeightRow& theirs) {
        for (int i = 0, count = size; i < count; ++i) weight_[i] = theirs.at[holding[i]];
        std::fill_n(won, size, 0.0);
        std::fill_n(met, size, 0.0);
    }

    void add(const Hand& board, int times) {
        if (grouped_ != board.bits) sort_into_groups(board);
        const int groups = groups_, count = size;
        std::fill_n(&beaten_[0][0], groups * kColumns, 0.0);
        for (int i = 0; i < count; ++i) {
            const int group = group_[i];
            const double weight = weight_[i];
            beaten_[group][high_[i]] += weight;
            beaten_[group][low_[i]] += weight;
        }

        // Group 0 holds what the board rules out.
        alignas(64) double total[kColumns] = {};
        for (int group = 1; group < groups; ++group) {
            for (int column = 0; column < kColumns; ++column) {
                const double tied = beaten_[group][column];
                beaten_[group][column] = total[column] + tied / 2;
                total[column] += tied;
            }
            beaten_[group][kCards] = whole_weight(beaten_[group]);
        }
        const double whole = whole_weight(total), counted[] = {0, double(times)};

        // The holding itself is taken out once for each of its cards, and so is put back once.
        for (int i = 0; i < count; ++i) {
            const double *beaten = beaten_[group_[i]], weight = weight_[i];
            const double live = counted[group_[i] != 0];
            won[i] += live * (beaten[kCards] - beaten[high_[i]] - beaten[low_[i]] + weight / 2);
            met[i] += live * (whole - total[high_[i]] - total[low_[i]] + weight);
        }
    }

    // For each holding followed: the opposing weight that it beat and met, over all boards added.
    int size;
    uint16_t holding[kHoldings];
    double won[kHoldings], met[kHoldings];

  private:
    static constexpr int kGroups = 160;  // 91 pairs of ranks, and at most 56 flushes.
    static constexpr int kColumns = 56;  // One for each card, then the whole weight.

    // Every holding is in two columns.
    static double whole_weight(const double* columns) {
        double sums[8];
        RAILBIRD_LANES
        for (int lane = 0; lane < 8; ++lane) {
            sums[lane] = columns[lane];
            for (int i = 8; i < kColumns; i += 8) sums[lane] += columns[i + lane];
        }
        return fold<8>(sums) / 2;
    }

    void sort_into_groups(const Hand& board) {
        Row ranks;
        fill_ranks(*game_, board, ranks);
        for (uint64_t cards = board.bits; cards; cards &= cards - 1) {
            strike_out(card_at(lowest_bit(cards)), ranks);
        }
        groups_ = number_groups(board);
        for (int i = 0, count = size; i < count; ++i) group_[i] = group_of_[ranks.at[holding[i]]];
        grouped_ = board.bits;
    }

    // Numbers, from the lowest up, each rank that a holding could have on this board.
    int number_groups(const Hand& board) {
        Rank ranks[kGroups];
        int groups = 0;
        const auto note = [&](Rank rank) {
            ranks[groups] = rank;
            groups += !std::exchange(noted_[rank], true);
        };
        note(0);
        const Grid grid = game_->grid(board.key(), board.quads());
        for (int high = 0; high < kRanks; ++high) {
            for (int low = 0; low <= high; ++low) note(grid[high]->at[low]);
        }
        if (const int suit = board.suit_with(3); suit >= 0) {
            const unsigned suited = board.suited(suit);
            note(game_->flush(0, suited));
            for (unsigned lows = kAllRanks & ~suited; lows; lows &= lows - 1) {
                for (unsigned highs = lows; highs; highs &= highs - 1) {
                    note(game_->flush(1u << lowest_bit(lows) | 1u << lowest_bit(highs), suited));
                }
            }
        }
        std::fill(ranks + groups, ranks + kGroups, Rank(INT16_MAX));
        for (int group = 0; group < groups; ++group) {
            Rank lower = 0;
            for (Rank other : ranks) lower = Rank(lower + (other < ranks[group]));
            group_of_[ranks[group]] = uint8_t(lower);
            noted_[ranks[group]] = false;
        }
        return groups;
    }

    const Holdem* game_ = nullptr;
    uint64_t grouped_ = 0;  // The board of `group_`.
    int groups_ = 0;
    uint8_t high_[kHoldings], low_[kHoldings];
    uint16_t group_[kHoldings];
    double weight_[kHoldings];
    bool noted_[9 * kTier] = {};
    uint8_t group_of_[9 * kTier];
    alignas(64) double beaten_[kGroups][kColumns];
};

// Steps through the ways to choose `size` of `count` things. False after the last.
bool next_choice(int* chosen, int size, int count) {
    for (int i = 0; i < size; ++i) {
        if (++chosen[i] < (i + 1 < size ? chosen[i + 1] : count)) return true;
        chosen[i] = i;
    }
    return false;
}

// How many runouts this one stands for: 0 unless it is the least of those that mirror it.
int mirror_count(const Hand& runout, const std::vector<SuitMap>& symmetries) {
    int unchanged = 0;
    for (const SuitMap& map : symmetries) {
        uint64_t mirrored = 0;
        for (int suit = 0; suit < 4; ++suit)
            mirrored |= uint64_t(runout.suited(suit)) << 16 * map[suit];
        if (mirrored < runout.bits) return 0;
        unchanged += mirrored == runout.bits;
    }
    return unchanged ? int(symmetries.size()) / unchanged : 1;
}

void sweep_runouts(Sweep& sweep, const Deck& deck, const Hand& board, int cards,
                   const std::vector<SuitMap>& symmetries, int part, int parts) {
    const Cards unseen = deck.cards();
    vectorised([&] {
        int chosen[5] = {0, 1, 2, 3, 4}, wait = part;
        do {
            if (wait--) continue;
            wait = parts - 1;
            Hand runout;
            for (int i = 0; i < cards; ++i) runout += kCard[unseen.at[chosen[i]]];
            if (const int times = mirror_count(runout, symmetries))
                sweep.add(board + runout, times);
        } while (next_choice(chosen, cards, unseen.size));
    });
}

}  // namespace

void strengths_against(GameId id, const Cards& board, const float* weights, bool to_river,
                       float* out) {
    const Holdem& game = two_card_game(id);
    Deck deck(game.lowest_rank);
    const Hand cards = deck.take_board(board, 3);
    Row live;
    WeightRow theirs;
    fill_live(deck, live);
    fill_weights(weights, live, theirs);

    // A bot asks about several ranges on one board. A look ahead ends on another, so it takes a
    // sweep of its own.
    thread_local const auto kept = std::make_unique<Sweep>();
    const int to_come = to_river ? 5 - board.size : 0;
    const auto own = to_come ? std::make_unique<Sweep>() : nullptr;
    Sweep* const sweep = to_come ? own.get() : kept.get();
    vectorised([&] {
        if (!sweep->is_on(game, cards)) {
            WeightRow ours;
            for (int i = 0; i < kRowSize; ++i) ours.at[i] = float(live.at[i] & 1);
            sweep->follow(game, ours, theirs);
        }
        sweep->start(theirs);
        if (!to_come) sweep->add(cards, 1);
    });
    if (to_come) sweep_runouts(*sweep, deck, cards, to_come, {}, 0, 1);

    // A holding that blocks the whole range meets nothing but rounding error. The largest weight
    // is near 1, and each runout adds its own error.
    const double noise = to_river ? 1e-10 : 1e-12;
    float shares[kHoldings];
    vectorised([&] {
        for (int i = 0, count = sweep->size; i < count; ++i) {
            const double met = sweep->met[i];
            const float share = float(sweep->won[i] / (met > noise ? met : 1));
            shares[i] = met > noise ? std::min(std::max(share, 0.0f), 1.0f) : 0.5f;
        }
    });
    std::fill_n(out, kHoldings, 0.0f);
    for (int i = 0; i < sweep->size; ++i) out[sweep->holding[i]] = shares[i];
}

std::vector<double> enumerate_boards(GameId id, const float* first, const float* second,
                                     const Cards& board, const std::vector<SuitMap>& symmetries,
                                     int part, int parts) {
    const Holdem& game = two_card_game(id);
    Deck deck(game.lowest_rank);
    const Hand cards = deck.take_board(board, 0);
    Row live;
    WeightRow ours, theirs;
    fill_live(deck, live);
    if (!fill_weights(first, live, ours) || !fill_weights(second, live, theirs)) return {0, 0};
    const auto sweep = std::make_unique<Sweep>();
    sweep->follow(game, ours, theirs);
    sweep->start(theirs);
    sweep_runouts(*sweep, deck, cards, 5 - board.size, symmetries, part, parts);

    double won = 0, met = 0;
    for (int i = 0; i < sweep->size; ++i) {
        won += ours.at[sweep->holding[i]] * sweep->won[i];
        met += ours.at[sweep->holding[i]] * sweep->met[i];
    }
    return {won, met - won};
}

}  // namespace railbird
