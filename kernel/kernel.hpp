// What the kernel offers: cards, arrays and seeds in, numbers out. Every function checks its
// cards, and gives the same bits on every instruction set, whatever was asked before.
// `weights` and per-holding outputs are arrays of kHoldings.
#pragma once

#include <utility>
#include <vector>

#include "ranking.hpp"

namespace railbird {

// The hands that one player may hold. With none listed, any cards at all.
struct Seat {
    const uint8_t* cards = nullptr;  // `size` hands, one after another.
    size_t size = 0;
    const double* weights = nullptr;  // Null where all are equally likely.
};

// Any number of weights, each with the number of its group.
struct Grouped {
    const float* weights;
    const intptr_t* groups;
    size_t size;

    size_t group(size_t index, size_t count) const {
        const size_t number = size_t(groups[index]);
        if (number >= count) throw std::invalid_argument("a weight is in none of the groups");
        return number;
    }
};

struct Potential {
    double hs = 0, ppot = 0, npot = 0;
};

using SuitMap = std::array<int, 4>;

// evaluate.cpp
Rank rank_hand(GameId id, const Cards& hole, const Cards& board);
void rank_batch(GameId id, const uint8_t* cards, size_t rows, int width, Rank* out);
void rank_batch(GameId id, const int64_t* cards, size_t rows, int width, Rank* out);
void holding_ranks(GameId id, const Cards& board, Rank* out);
// The shares of the holdings left that beat this hand, and that tie with it.
std::pair<double, double> standing(GameId id, const Cards& hole, const Cards& board);

// showdown.cpp
std::vector<double> showdown_shares(GameId id, const std::vector<Cards>& holes, const Cards& board,
                                    const Cards& dead, int runouts, uint64_t seed);
// Each seat's weighted pots over the deals numbered from `start` up to `stop`.
std::vector<double> enumerate_deals(GameId id, const std::vector<Seat>& seats, const Cards& board,
                                    uint64_t start, uint64_t stop);

// sweep.cpp
void strengths_against(GameId id, const Cards& board, const float* weights, bool to_river,
                       float* out);
// Two ranges' weighted pots over one part of the runouts. `symmetries` must be a group of suit
// changes that leave the board and both ranges as they are.
std::vector<double> enumerate_boards(GameId id, const float* first, const float* second,
                                     const Cards& board, const std::vector<SuitMap>& symmetries,
                                     int part, int parts);

// potential.cpp
Potential potential(GameId id, const Cards& hole, const Cards& board,
                    const std::vector<const float*>& ranges, int lookahead);

// census.cpp
std::pair<double, double> nut_potential(GameId id, const Cards& hole, const Cards& board,
                                        int lookahead);
double random_equity(GameId id, const Cards& hole, const Cards& board, int players);

// sampling.cpp
// With w a deal's weight and x a seat's share: the sums of w and ww, then of wx, wwx and wwxx for
// each seat.
std::vector<double> sample_equity(GameId id, const std::vector<Seat>& seats, const Cards& board,
                                  uint64_t trials, uint64_t seed);
// For the first seat, the sums of w and ww, then the weighted sums of its standing now, of what
// it gains and of what it loses. `hasty` redraws only a hand that collides, which is biased.
std::vector<double> sample_potential(GameId id, const std::vector<Seat>& seats, const Cards& board,
                                     int lookahead, uint64_t trials, uint64_t seed, bool hasty);

// draws.cpp
// As in board.py.
enum DrawFlag {
    kFlushDraw = 1,
    kNutFlushDraw = 2,
    kOpenEnded = 4,
    kGutshot = 8,
    kBackdoorFlush = 16,
    kBackdoorStraight = 32,
    kOvercards = 64,
};
int draws(GameId id, const Cards& hole, const Cards& board);
void holding_draws(GameId id, const Cards& board, uint8_t* out);
void holding_outs(GameId id, const Cards& board, float* out);

// traits.cpp
constexpr int kSpotTraits = 31, kHandTraits = 24;
// `plain` is each holding's strength against random cards. `hands` gets a row for each holding.
void spot_traits(const Cards& board, const float* plain, const float* ours, const float* theirs,
                 const intptr_t* holdings, size_t count, float* spot, float* hands);
// One hand's equity against each holding.
void equities_of(const Cards& hole, const Cards& board, float* out);

// dense.cpp
constexpr int kLayerUnit = 16;  // Outputs come in whole numbers of these.
void dense(const float* in, size_t rows, size_t inputs, const float* weights, size_t outputs,
           const float* bias, bool rectified, float* out);

// weights.cpp
double weighted_mean(GameId id, const float* values, const float* weights, const Cards& dead);
// `tables` has for each opposing class a row of what each class wins, then one of what it meets.
void class_equities(GameId id, const float* tables, const float* weights, float* out);
std::vector<double> group_shares(const Grouped& range, size_t count);
void reweigh(const Grouped& range, const std::vector<float>& factors, float* out);

// omaha_order.cpp
constexpr size_t kOmahaHands = 270725;
// From one hand of each suit pattern, best first: all hands in that order, and each one's
// percentile by its place in colexicographic order.
void expand_omaha_order(const uint8_t* patterns, size_t count, uint8_t* hands, float* percentiles);

}  // namespace railbird
