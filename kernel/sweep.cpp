// Every holding against a whole range at once.
//
// On one board, holdings fall into at most a couple of hundred groups of equal rank. Running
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
    struct Entry {
        Hand cards;
        double weight;    // In the opposing range.
        double won, met;  // Summed over the boards swept.
        int holding;
        uint8_t high, low;
    };

    // Follows the holdings that are in either range.
    Sweep(const Holdem& game, const WeightRow& ours, const WeightRow& theirs) : game_(game) {
        entries.reserve(kHoldings);
        for (uint8_t high = 1; high < kCards; ++high) {
            for (uint8_t low = 0; low < high; ++low) {
                const int holding = holding_index(high, low);
                if (ours.at[holding] > 0 || theirs.at[holding] > 0) {
                    entries.push_back(
                        {kCard[high] + kCard[low], theirs.at[holding], 0, 0, holding, high, low});
                }
            }
        }
    }

    void add(const Hand& board, int times) {
        int live = 0, groups = 0;
        for (size_t i = 0; i < entries.size(); ++i) {
            live_[live] = uint16_t(i);
            live += !(entries[i].cards.bits & board.bits);
        }
        Rank distinct[kGroups] = {};
        for (int i = 0; i < live; ++i) ranks_[i] = game_.rank(entries[live_[i]].cards, board);
        for (int i = 0; i < live; ++i) {
            distinct[groups] = ranks_[i];
            groups += !std::exchange(seen_[ranks_[i]], true);
        }
        std::fill(distinct + groups, distinct + kGroups, Rank(INT16_MAX));
        for (int group = 0; group < groups; ++group) {
            Rank lower = 0;
            for (Rank other : distinct) lower = Rank(lower + (other < distinct[group]));
            group_of_[distinct[group]] = uint8_t(lower);
            seen_[distinct[group]] = false;
            std::fill_n(beaten_[group], kColumns, 0.0);
        }

        for (int i = 0; i < live; ++i) {
            const Entry& entry = entries[live_[i]];
            double* group = beaten_[group_of_[ranks_[i]]];
            group[entry.high] += entry.weight;
            group[entry.low] += entry.weight;
            group[kCards + (i & 3)] += entry.weight;
        }
        alignas(64) double total[kColumns] = {};
        for (int group = 0; group < groups; ++group) {
            for (int column = 0; column < kColumns; ++column) {
                const double tied = beaten_[group][column];
                beaten_[group][column] = total[column] + tied / 2;
                total[column] += tied;
            }
            gather(beaten_[group]);
        }
        gather(total);

        // The holding itself was taken out once for each of its cards.
        for (int i = 0; i < live; ++i) {
            Entry& entry = entries[live_[i]];
            const double* beaten = beaten_[group_of_[ranks_[i]]];
            entry.won += times * (beaten[kCards] - beaten[entry.high] - beaten[entry.low] +
                                  entry.weight / 2);
            entry.met +=
                times * (total[kCards] - total[entry.high] - total[entry.low] + entry.weight);
        }
    }

    std::vector<Entry> entries;

  private:
    static constexpr int kGroups = 192;  // 91 pairs of ranks, and fewer flushes than that.
    // A column for each card, then the whole weight, split in four so that additions overlap.
    static constexpr int kColumns = kCards + 4;

    static void gather(double* row) {
        row[kCards] = (row[kCards] + row[kCards + 1]) + (row[kCards + 2] + row[kCards + 3]);
    }

    const Holdem& game_;
    uint16_t live_[kHoldings];
    Rank ranks_[kHoldings];
    bool seen_[9 * kTier] = {};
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
    WeightRow ours, theirs;
    fill_live(deck, live);
    for (int i = 0; i < kRowSize; ++i) ours.at[i] = float(live.at[i] & 1);
    fill_weights(weights, live, theirs);
    const auto sweep = std::make_unique<Sweep>(game, ours, theirs);
    sweep_runouts(*sweep, deck, cards, to_river ? 5 - board.size : 0, {}, 0, 1);

    double most = 0;
    for (const Sweep::Entry& entry : sweep->entries) most = std::max(most, entry.met);
    std::fill_n(out, kHoldings, 0.0f);
    for (const Sweep::Entry& entry : sweep->entries) {
        // A holding that blocks the whole range meets nothing but rounding error.
        const bool meets = entry.met > most * 1e-13;
        out[entry.holding] = meets ? float(std::clamp(entry.won / entry.met, 0.0, 1.0)) : 0.5f;
    }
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
    const auto sweep = std::make_unique<Sweep>(game, ours, theirs);
    sweep_runouts(*sweep, deck, cards, 5 - board.size, symmetries, part, parts);

    double won = 0, met = 0;
    for (const Sweep::Entry& entry : sweep->entries) {
        won += ours.at[entry.holding] * entry.won;
        met += ours.at[entry.holding] * entry.met;
    }
    return {won, met - won};
}

}  // namespace railbird
