// A game for two players: the betting, unrolled, and every board that it can be played on.
// A player's hands keep one order on every board, so all that is known of them is rows of numbers.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "../kernel.hpp"

namespace railbird::solver {

constexpr int kRowUnit = 16;  // Rows are padded to the widest vector, on every machine.
constexpr int kMostActions = 12;
constexpr int kWhole = 32000;  // The 16-bit number for 1, with room above it for rounding.

inline void require(bool holds, const char* fault) {
    if (!holds) throw std::invalid_argument(fault);
}

enum class Kind { decision, fold, showdown, deal };

// What a player has at the end, were the chips now matched to be won or lost as they stand.
struct Payoff {
    float lose, tie, win;
};

// Lines that come to the same betting share a state. A fold is the first of a decision's actions.
struct State {
    Kind kind;
    int player;  // Who decides, or has folded.
    std::array<Payoff, 2> payoffs;
    std::vector<int> next;  // Earlier states. The last state of all is the root.
};

struct Node {
    Kind kind;
    int player, actions;
    int first;  // Its children follow one another from here.
    int street;
    bool faces_bet;
    size_t cell, decision;  // Counted from its board's.
    std::array<Payoff, 2> payoffs;
};

// How one player's hands meet the other's on a board, in a form that needs no branch. Opposing
// hands are added up from the weakest, in all and by card, and each sum that is wanted has a slot.
struct Ladder {
    struct Rung {
        uint16_t hand, all, from[2], to[2];
    };
    struct Sums {
        uint16_t all, with[2];
    };
    struct Place {
        Sums weaker, no_stronger;
    };

    std::vector<Rung> rungs;
    std::vector<Place> places;  // One for each of our hands.
    std::array<uint16_t, kCards> last{};
    size_t slots = 1;  // The first holds 0.
};

struct Board {
    int card = -1;  // The one that made it.
    int row = -1;   // Its own, in a side's `without`.
    int street = 0;
    float chance = 1;  // Of all the cards that it stands for.
    std::array<size_t, 2> cell{};
    size_t decision = 0;
    std::vector<int> next;
    std::vector<SuitMap> symmetries;
    // Where suits can be changed and cards are to come: for each hand, the first of its likes.
    std::array<std::vector<uint16_t>, 2> leaders;
    std::array<Ladder, 2> ladders;
};

struct Holding {
    uint8_t cards[2];
    uint16_t twin;  // Where the other player has the same cards; otherwise past their row's end.

    int index() const { return holding_index(cards[0], cards[1]); }
};

struct Side {
    size_t count, width;
    std::vector<Holding> hands;
    // For each card, a row that weighs its chance by hand: 0 for those that hold it.
    std::vector<float> without;
    size_t cells = 0;
};

class Tree {
  public:
    // `symmetries` must be a group of suit changes that leave the board and both ranges alone.
    Tree(GameId id, const Cards& board, const std::array<std::vector<int>, 2>& holdings,
         const std::vector<SuitMap>& symmetries, const std::vector<State>& states, bool sketched);

    // The board that stands for this card, and the change of suits that leads to it.
    std::pair<int, SuitMap> deal(int board, int card) const;
    size_t cell(const Board& board, const Node& node) const {
        return board.cell[node.player] + node.cell;
    }
    size_t bytes() const;

    std::array<Side, 2> sides;
    std::vector<Node> nodes;
    std::vector<Board> boards;
    int streets;
    size_t decisions = 0, most_slots = 0;
    int most_actions = 1;

  private:
    struct Room {
        std::array<size_t, 2> cells{};
        size_t decisions = 0;
    };

    void seat(const std::array<std::vector<int>, 2>& holdings, const Deck& left);
    void unroll(const std::vector<State>& states, int state, size_t at, int street);
    // Two ways to make a board and all those after it: with every card, or a sketch of them.
    void lay(GameId id, const Cards& cards, const Deck& left, size_t at);
    void sketch(GameId id, const Cards& cards, const Deck& left, size_t at);
    void follow(GameId id, Cards cards, Deck left, size_t at, Board next, decltype(&Tree::lay) way);
    // `ranks` has 0 for a holding that cannot be there. Before the river all others tie.
    void furnish(size_t at, const Rank* ranks);

    std::array<Room, 3> rooms_;  // What one board takes, by street.
};

}  // namespace railbird::solver
