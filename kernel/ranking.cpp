#include "ranking.hpp"

namespace railbird {
namespace {

using Set = RankSets::Set;

// Every multiset of the ranks from `first` up to `stop`, the smallest first.
std::vector<Set> half_sets(int first, int stop, int most_cards) {
    std::vector<Set> sets(1);
    for (int rank = first; rank < stop; ++rank) {
        for (size_t i = 0, before = sets.size(); i < before; ++i) {
            Set set = sets[i];
            for (int copy = 0; copy < 4 && set.size < most_cards; ++copy) {
                set.key += kRankKey[rank];
                set.at_least[copy] |= 1u << rank;
                ++set.size;
                sets.push_back(set);
            }
        }
    }
    std::stable_sort(sets.begin(), sets.end(),
                     [](const Set& a, const Set& b) { return a.size < b.size; });
    return sets;
}

int top(unsigned ranks) { return highest_bit(ranks | 1); }
unsigned without(unsigned ranks, int rank) { return ranks & ~(1u << rank); }

// The place of the `count` highest ranks among all sets of that many.
int place(unsigned ranks, int count) {
    static constexpr auto choose = [] {
        std::array<std::array<int, 6>, kRanks> table{};
        for (int n = 0; n < kRanks; ++n) {
            table[n][0] = 1;
            for (int k = 1; n && k < 6; ++k) table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
        }
        return table;
    }();
    int sum = 0;
    for (; count && ranks; --count, ranks = without(ranks, top(ranks))) {
        sum += choose[top(ranks)][count];
    }
    return sum;
}

}  // namespace

RankSets::RankSets(int most_cards)
    : most_cards_(most_cards),
      lows_(half_sets(0, kLowRanks, most_cards)),
      highs_(half_sets(kLowRanks, kRanks, most_cards)),
      low_(kRankKey[kLowRanks - 1] * 5),
      high_((kRankKey[kRanks - 1] >> kLowBits) * 5) {
    size_t up_to[8] = {};
    for (size_t i = 0; i < lows_.size(); ++i) {
        low_[lows_[i].key] = uint16_t(i);
        up_to[lows_[i].size] = i + 1;
    }
    for (const Set& high : highs_) {
        high_[high.key >> kLowBits] = uint32_t(size_);
        size_ += up_to[most_cards - high.size];
    }
}

// A set comes after all of its subsets.
template <class Visit>
void RankSets::for_each(Visit visit) const {
    for (const Set& high : highs_) {
        for (Set set : lows_) {
            if ((set.size += high.size) > most_cards_) break;
            set.key += high.key;
            for (int copy = 0; copy < 4; ++copy) set.at_least[copy] |= high.at_least[copy];
            visit(set);
        }
    }
}

Holdem::Holdem(int lowest, bool trips_beat_straight)
    : lowest_rank(lowest),
      plain_(sevens_.size()),
      flush_(kAllRanks + 1),
      straight_top_(kAllRanks + 1),
      next_(sixes_.size()) {
    if (lowest) std::swap(tiers_[kFlush], tiers_[kFullHouse]);
    if (trips_beat_straight) std::swap(tiers_[kTrips], tiers_[kStraight]);
    for (int bottom = kRanks - 5; bottom >= lowest; --bottom) straights.push_back(31u << bottom);
    straights.push_back(15u << lowest | 1u << (kRanks - 1));

    for (unsigned ranks = 0; ranks <= kAllRanks; ++ranks) {
        straight_top_[ranks] = int8_t(straight_top(ranks));
        if (count_bits(ranks) >= 5) flush_[ranks] = rank_flush(ranks);
    }
    sevens_.for_each([&](const Set& set) { plain_[sevens_.index(set.key)] = rank_plain(set); });
    sixes_.for_each([&](const Set& set) {
        Lanes& next = next_[sixes_.index(set.key)];
        for (int rank = 0; rank < kRanks; ++rank) {
            if (!(set.at_least[3] >> rank & 1)) next.at[rank] = plain(set.key + kRankKey[rank]);
        }
    });
}

// 0 where the ranks hold no straight.
int Holdem::straight_top(unsigned ranks) const {
    for (size_t i = 0; i < straights.size(); ++i) {
        if ((ranks & straights[i]) == straights[i]) return kRanks - 1 - int(i);
    }
    return 0;
}

Rank Holdem::rank_flush(unsigned ranks) const {
    const int running = straight_top_[ranks];
    return Rank(running ? floor_of(kRunning) + running : floor_of(kFlush) + place(ranks, 5));
}

Rank Holdem::rank_plain(const Set& set) const {
    const auto [ranks, pairs, trips, quads] = set.at_least;
    const int best = top(quads ? quads : trips ? trips : pairs);
    const unsigned kickers = without(ranks, best), more_pairs = without(pairs, best);
    int made;
    if (quads) {
        made = floor_of(kQuads) + best * kRanks + top(kickers);
    } else if (trips && more_pairs) {
        made = floor_of(kFullHouse) + best * kRanks + top(more_pairs);
    } else if (trips) {
        made = floor_of(kTrips) + best * kRanks * kRanks + place(kickers, 2);
    } else if (more_pairs) {
        const int second = top(more_pairs);
        made =
            floor_of(kTwoPair) + (best * kRanks + second) * kRanks + top(without(kickers, second));
    } else if (pairs) {
        // Closing the pair's gap leaves 220 sets of kickers, and so the tier holds them all.
        const unsigned below = (1u << best) - 1;
        made = floor_of(kPair) + best * 220 + place((kickers & below) | (kickers & ~below) >> 1, 3);
    } else {
        made = floor_of(kHigh) + place(ranks, 5);
    }
    const int straight = straight_top_[ranks];
    return Rank(straight ? std::max(made, floor_of(kStraight) + straight) : made);
}

Omaha::Omaha(const Holdem& rules)
    : rules_(rules), grids_(boards_.size() * kRanks), threes_(kAllRanks + 1) {
    boards_.for_each([&](const Set& board) {
        Lanes* rows = &grids_[boards_.index(board.key) * kRanks];
        if (board.size == 3) {
            const Grid five_cards = rules.grid(board.key, 0);
            for (int rank = 0; rank < kRanks; ++rank) rows[rank] = *five_cards[rank];
        }
        // A longer board is as good as the best board that is one card shorter.
        for (unsigned left = board.at_least[0]; board.size > 3 && left; left &= left - 1) {
            const Grid shorter = grid(board.key - kRankKey[lowest_bit(left)], 0);
            for (int rank = 0; rank < kRanks; ++rank) {
                const Vector excess = shorter[rank]->at - rows[rank].at;
                rows[rank].at = shorter[rank]->at - (excess & excess >> 15);
            }
        }
    });
    for (unsigned ranks = 0; ranks <= kAllRanks; ++ranks) {
        if (count_bits(ranks) > 5) continue;
        int found = 0;
        for (unsigned part = ranks; part; part = (part - 1) & ranks) {
            if (count_bits(part) == 3) threes_[ranks][found++] = uint16_t(part);
        }
    }
}

const Holdem& two_card_game(GameId id) {
    constexpr int six = 4;
    if (id == GameId::holdem) {
        static const Holdem game(0, false);
        return game;
    }
    if (id == GameId::short_deck) {
        static const Holdem game(six, false);
        return game;
    }
    if (id == GameId::short_deck_trips_high) {
        static const Holdem game(six, true);
        return game;
    }
    throw std::invalid_argument("this works on two-card holdings, and Omaha deals four cards");
}

const Omaha& omaha() {
    static const Omaha game(two_card_game(GameId::holdem));
    return game;
}

}  // namespace railbird
