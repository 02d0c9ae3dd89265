// The games, as tables that rank a hand in a few look-ups. Each is built when first used.
#pragma once

#include <algorithm>
#include <vector>

#include "cards.hpp"
#include "lanes.hpp"

namespace railbird {

// tier * kTier + the place within the tier, which `describe` in evaluate.py decodes. Higher wins,
// and 0 is no hand. Tiers are the categories, in the order that the game gives them.
using Rank = int16_t;
constexpr int kTier = 3600;

enum Category { kHigh, kPair, kTwoPair, kTrips, kStraight, kFlush, kFullHouse, kQuads, kRunning };

enum class GameId { holdem, omaha, short_deck, short_deck_trips_high };

// On one board, the rank of each pair of hole ranks, flushes aside.
using Grid = std::array<const Lanes*, kRanks>;

// Numbers the multisets of ranks with no gaps and no search. Low halves are sorted by size, so
// those that fit beside a given high half are a prefix of them.
class RankSets {
  public:
    struct Set {
        RankKey key = 0;
        int size = 0;
        unsigned at_least[4] = {};  // The ranks held once or more, twice or more, and so on.
    };

    explicit RankSets(int most_cards);

    uint32_t index(RankKey key) const {
        return low_[key & ((1 << kLowBits) - 1)] + high_[key >> kLowBits];
    }
    size_t size() const { return size_; }

    template <class Visit>
    void for_each(Visit visit) const;

  private:
    int most_cards_;
    size_t size_ = 0;
    std::vector<Set> lows_, highs_;
    std::vector<uint16_t> low_;
    std::vector<uint32_t> high_;
};

// Any five of the hole cards and the board play.
class Holdem {
  public:
    static constexpr int kHoleCards = 2;
    using Hole = Hand;

    Holdem(int lowest, bool trips_beat_straight);

    static Hole hole(const uint8_t* cards) { return kCard[cards[0]] + kCard[cards[1]]; }

    // How many of a suit the board needs to give a flush to a player who holds `held`.
    static int flush_needs(int held) { return 5 - held; }

    Rank plain(RankKey key) const { return plain_[sevens_.index(key)]; }
    Rank plain(const Hole& hole, RankKey board) const { return plain(hole.key() + board); }
    Rank flush(unsigned hole, unsigned board) const { return flush_[hole | board]; }

    // Among seven cards a flush leaves no room for a full house or quads.
    Rank rank(const Hand& cards) const {
        const int suit = cards.suit_with(5);
        return suit < 0 ? plain(cards.key()) : flush_[cards.suited(suit)];
    }
    Rank rank(const Hole& hole, const Hand& board) const { return rank(hole + board); }

    // The rows of ranks in `spent` mean nothing. It must hold any rank that the board has four of.
    Grid grid(RankKey board, unsigned spent) const {
        Grid rows;
        for (int rank = 0; rank < kRanks; ++rank) {
            rows[rank] = &next_[sixes_.index(board + (spent >> rank & 1 ? 0 : kRankKey[rank]))];
        }
        return rows;
    }

    const Holdem& rules() const { return *this; }
    int floor_of(Category category) const { return tiers_[category] * kTier; }

    const int lowest_rank;
    std::vector<unsigned> straights;  // As sets of ranks, the best first.

  private:
    Rank rank_plain(const RankSets::Set& set) const;
    Rank rank_flush(unsigned ranks) const;
    int straight_top(unsigned ranks) const;

    std::array<int, 9> tiers_{0, 1, 2, 3, 4, 5, 6, 7, 8};
    RankSets sevens_{7}, sixes_{6};
    std::vector<Rank> plain_, flush_;
    std::vector<int8_t> straight_top_;
    std::vector<Lanes> next_;  // For up to six cards, the rank with one more of each rank.
};

// Exactly two of four hole cards play, with three from the board.
class Omaha {
  public:
    static constexpr int kHoleCards = 4;
    static constexpr int lowest_rank = 0;

    struct Hole : Hand {
        uint8_t rank[4];
    };

    explicit Omaha(const Holdem& rules);

    static Hole hole(const uint8_t* cards) {
        Hole hole{};
        for (int i = 0; i < 4; ++i) {
            hole += kCard[cards[i]];
            hole.rank[i] = cards[i] >> 2;
        }
        return hole;
    }

    static int flush_needs(int held) { return held >= 2 ? 3 : 6; }

    Rank plain(const Hole& hole, RankKey board) const {
        const Lanes* rows = &grids_[boards_.index(board) * kRanks];
        const auto two = [&](int a, int b) -> Rank { return rows[hole.rank[a]].at[hole.rank[b]]; };
        return std::max(std::max(std::max(two(0, 1), two(0, 2)), std::max(two(0, 3), two(1, 2))),
                        std::max(two(1, 3), two(2, 3)));
    }

    Rank flush(unsigned hole, unsigned board) const {
        Rank best = 0;
        for (unsigned rest = hole; rest & (rest - 1); rest &= rest - 1) {
            for (unsigned other = rest & (rest - 1); other; other &= other - 1) {
                const unsigned two = 1u << lowest_bit(rest) | 1u << lowest_bit(other);
                for (unsigned three : threes_[board]) {
                    if (!three) break;
                    best = std::max(best, rules_.flush(two, three));
                }
            }
        }
        return best;
    }

    Rank rank(const Hole& hole, const Hand& board) const {
        const Rank unsuited = plain(hole, board.key());
        const int suit = board.suit_with(3);
        if (suit < 0) return unsuited;
        return std::max(unsuited, flush(hole.suited(suit), board.suited(suit)));
    }

    Grid grid(RankKey board, unsigned) const {
        Grid rows;
        const Lanes* first = &grids_[boards_.index(board) * kRanks];
        for (int rank = 0; rank < kRanks; ++rank) rows[rank] = first + rank;
        return rows;
    }

    const Holdem& rules() const { return rules_; }

  private:
    const Holdem& rules_;
    RankSets boards_{5};
    std::vector<Lanes> grids_;
    std::vector<std::array<uint16_t, 10>> threes_;  // Each way to play three suited board cards.
};

// Refuses Omaha, for work that is laid out by two-card holdings.
const Holdem& two_card_game(GameId id);
const Omaha& omaha();

template <class Work>
auto with_game(GameId id, Work work) {
    return id == GameId::omaha ? work(omaha()) : work(two_card_game(id));
}

template <class Game>
typename Game::Hole take_hole(Deck& deck, const Cards& hole) {
    if (hole.size != Game::kHoleCards) {
        throw BadCards("a hand in this game has " + std::to_string(Game::kHoleCards) +
                       " cards, not " + std::to_string(hole.size));
    }
    deck.take(hole);
    return Game::hole(hole.begin());
}

// One player's view after the flop, checked.
template <class Game>
struct Spot {
    Spot(const Game& played, const Cards& hole_cards, const Cards& board_cards)
        : game(played),
          deck(played.lowest_rank),
          hole(take_hole<Game>(deck, hole_cards)),
          board(deck.take_board(board_cards, 3)),
          to_come(5 - board_cards.size) {}

    const Game& game;
    Deck deck;
    typename Game::Hole hole;
    Hand board;
    int to_come;
};

}  // namespace railbird
