// Equity and potential by random deals.
#include <type_traits>

#include "heads_up.hpp"
#include "simd.hpp"

namespace railbird {
namespace {

// Fewer keep to one deal at a time, so that a bot which samples with a seed plays as it always has.
constexpr uint64_t kManyTrials = 1 << 15;

// `Players` is 0 for any number. Fixing it at two lets the loops unroll.
template <int Players, class Game>
void tally_shares(const Game& game, Dealer<Game>& dealer, int seats, uint64_t trials, double* out) {
    static constexpr double split[] = {0,      1,      1. / 2, 1. / 3, 1. / 4, 1. / 5,
                                       1. / 6, 1. / 7, 1. / 8, 1. / 9, 1. / 10};
    const int players = Players ? Players : seats, to_come = 5 - count_bits(dealer.board.bits);
    // The sums of w and ww, by seat and by the number of winners: 0 where the seat lost.
    struct alignas(16) Sums {
        double weight, square;
    } sums[kMaxPlayers][kMaxPlayers + 1] = {};
    for (uint64_t trial = 0; trial < trials; ++trial) {
        const double weight = dealer.deal();
        if (weight == 0) continue;
        const Hand board = dealer.draw_onto(dealer.board, to_come);
        int ranks[kMaxPlayers], best = 0, winners = 0;
        for (int i = 0; i < players; ++i) {
            ranks[i] = game.rank(dealer.holes[i], board);
            best = std::max(best, ranks[i]);
        }
        for (int i = 0; i < players; ++i) winners += ranks[i] == best;
        for (int i = 0; i < players; ++i) {
            Sums& outcome = sums[i][(ranks[i] == best) * winners];
            outcome = {outcome.weight + weight, outcome.square + weight * weight};
        }
    }
    for (int winners = 0; winners <= players; ++winners) {
        const double share = split[winners];
        out[0] += sums[0][winners].weight;
        out[1] += sums[0][winners].square;
        for (int i = 0; i < players; ++i) {
            out[2 + 3 * i] += sums[i][winners].weight * share;
            out[3 + 3 * i] += sums[i][winners].square * share;
            out[4 + 3 * i] += sums[i][winners].square * share * share;
        }
    }
}

// The same sums, where every deal has a weight of 1.
void tally_heads_up(HeadsUp table, uint64_t trials, double* out) {
    uint64_t wins[2] = {};
    for (uint64_t done = 0; done < trials; done += kDecks) {
        table.play(int(std::min<uint64_t>(kDecks, trials - done)), wins);
    }
    const double ties = double(trials - wins[0] - wins[1]);
    out[0] = out[1] = double(trials);
    for (int i = 0; i < 2; ++i) {
        out[2 + 3 * i] = out[3 + 3 * i] = double(wins[i]) + ties / 2;
        out[4 + 3 * i] = double(wins[i]) + ties / 4;
    }
}

template <class Game>
void tally_standings(const Game& game, Dealer<Game>& dealer, int players, int cards,
                     uint64_t trials, double* out) {
    const auto standing = [&](const Hand& board) {
        const Rank ours = game.rank(dealer.holes[0], board);
        Rank best = 0;
        for (int i = 1; i < players; ++i) best = std::max(best, game.rank(dealer.holes[i], board));
        return (ours > best) + (ours >= best);
    };
    for (uint64_t trial = 0; trial < trials; ++trial) {
        const double weight = dealer.deal();
        if (weight == 0) continue;
        const int now = standing(dealer.board);
        const int later = cards ? standing(dealer.draw_onto(dealer.board, cards)) : now;
        out[0] += weight;
        out[1] += weight * weight;
        out[2] += weight * now / 2;
        out[3] += weight * std::max(later - now, 0) / 2;
        out[4] += weight * std::max(now - later, 0) / 2;
    }
}

}  // namespace

std::vector<double> sample_equity(GameId id, const std::vector<Seat>& seats, const Cards& board,
                                  uint64_t trials, uint64_t seed) {
    const int players = int(seats.size());
    std::vector<double> sums(2 + 3 * players);
    with_game(id, [&](const auto& game) {
        Dealer dealer(game, seats, board, seed, false);
        vectorised([&] {
            if constexpr (std::is_same_v<decltype(game), const Holdem&>) {
                if (players == 2 && trials >= kManyTrials && dealer.deals_fit_often()) {
                    return tally_heads_up(HeadsUp(game, seats, board, seed), trials, sums.data());
                }
            }
            players == 2 ? tally_shares<2>(game, dealer, players, trials, sums.data())
                         : tally_shares<0>(game, dealer, players, trials, sums.data());
        });
    });
    return sums;
}

std::vector<double> sample_potential(GameId id, const std::vector<Seat>& seats, const Cards& board,
                                     int lookahead, uint64_t trials, uint64_t seed, bool hasty) {
    std::vector<double> sums(5);
    with_game(id, [&](const auto& game) {
        Deck(game.lowest_rank).take_board(board, 3);
        Dealer dealer(game, seats, board, seed, hasty);
        const int cards = std::min(lookahead, 5 - board.size);
        vectorised(
            [&] { tally_standings(game, dealer, int(seats.size()), cards, trials, sums.data()); });
    });
    return sums;
}

}  // namespace railbird
