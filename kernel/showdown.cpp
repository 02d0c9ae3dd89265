// Exact shares of the pot for known hands.
//
// Runouts are counted by their ranks, as if no flush could come. Those that do give someone a
// flush are then counted again, suit by suit, and their pots change hands. Before the flop that
// visits some 40,000 boards in place of 1.7 million.
#include "dealer.hpp"

namespace railbird {
namespace {

// Whole shares for any number of winners up to ten.
constexpr int64_t kShare[kMaxPlayers + 1] = {0, 2520, 1260, 840, 630, 504, 420, 360, 315, 280, 252};

// Some ranks, and the number of ways to deal them.
struct Draw {
    RankKey key;
    uint16_t ranks, ways;
};

using Copies = std::array<int, kRanks>;

void add_draws(const Copies& copies, int from, int cards, Draw so_far, std::vector<Draw>& draws) {
    static constexpr int choose[5][5] = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};
    for (int rank = from; rank < kRanks; ++rank) {
        for (int taken = 1; taken <= std::min(cards, copies[rank]); ++taken) {
            const Draw draw{so_far.key + taken * kRankKey[rank], uint16_t(so_far.ranks | 1 << rank),
                            uint16_t(so_far.ways * choose[copies[rank]][taken])};
            if (taken == cards) {
                draws.push_back(draw);
            } else {
                add_draws(copies, rank + 1, cards - taken, draw, draws);
            }
        }
    }
}

void list_draws(const Copies& copies, int cards, std::vector<Draw>& draws) {
    draws.assign(cards ? 0 : 1, {0, 0, 1});
    if (cards) add_draws(copies, 0, cards, {0, 0, 1}, draws);
}

template <class Game>
class Showdown {
  public:
    using Hole = typename Game::Hole;

    Showdown(const Game& game, const Hand& board, size_t players)
        : game_(game),
          board_(board),
          to_come_(5 - count_bits(board.bits)),
          players_(int(players)) {}

    // Adds `weight` pots to `shares`. `unseen` is what the runout is dealt from.
    void settle(const Hole* holes, uint64_t unseen, double weight, double* shares) {
        const Pots pots = players_ == 2 ? count<2>(holes, unseen) : count<0>(holes, unseen);
        int64_t total = 0;
        for (int i = 0; i < players_; ++i) total += pots[i];
        for (int i = 0; i < players_; ++i) shares[i] += weight * double(pots[i]) / double(total);
    }

    // As `settle`, over random runouts.
    void sample(const Hole* holes, Cards unseen, int runouts, Random random, double* shares) {
        Pots pots{};
        Rank ranks[kMaxPlayers];
        for (int runout = 0; runout < runouts; ++runout) {
            Hand board = board_;
            for (int i = 0; i < to_come_; ++i) {
                const int place = i + Random::below(random.next(), unseen.size - i);
                std::swap(unseen.at[i], unseen.at[place]);
                board += kCard[unseen.at[i]];
            }
            for (int i = 0; i < players_; ++i) ranks[i] = game_.rank(holes[i], board);
            award(ranks, players_, 1, pots);
        }
        for (int i = 0; i < players_; ++i) shares[i] = double(pots[i]) / kShare[1] / runouts;
    }

  private:
    using Pots = std::array<int64_t, kMaxPlayers>;

    static void award(const Rank* ranks, int players, int64_t ways, Pots& pots) {
        Rank best = 0;
        int winners = 0;
        for (int i = 0; i < players; ++i) best = std::max(best, ranks[i]);
        for (int i = 0; i < players; ++i) winners += ranks[i] == best;
        for (int i = 0; i < players; ++i) pots[i] += (ranks[i] == best) * ways * kShare[winners];
    }

    // `Players` is 0 for any number. Fixing it at two lets the loops unroll.
    template <int Players>
    Pots count(const Hole* holes, uint64_t unseen) {
        const int players = Players ? Players : players_;
        Pots pots{};
        Rank ranks[kMaxPlayers], flushes[kMaxPlayers];
        if (!to_come_) {
            for (int i = 0; i < players; ++i) ranks[i] = game_.rank(holes[i], board_);
            award(ranks, players, 1, pots);
            return pots;
        }

        Copies copies, in_suit, off_suit;
        for (int rank = 0; rank < kRanks; ++rank) {
            copies[rank] = count_bits(unseen & in_every_suit(1u << rank));
        }
        list_draws(copies, to_come_, others_);
        for (const Draw& draw : others_) {
            for (int i = 0; i < players; ++i)
                ranks[i] = game_.plain(holes[i], board_.key() + draw.key);
            award(ranks, players, draw.ways, pots);
        }

        for (int suit = 0; suit < 4; ++suit) {
            int held = 0;
            for (int i = 0; i < players; ++i)
                held = std::max(held, count_bits(holes[i].suited(suit)));
            const int lacking = Game::flush_needs(held) - count_bits(board_.suited(suit));
            for (int dealt = std::max(lacking, 0); dealt <= to_come_; ++dealt) {
                for (int rank = 0; rank < kRanks; ++rank) {
                    in_suit[rank] = unseen >> (16 * suit + rank) & 1;
                    off_suit[rank] = copies[rank] - in_suit[rank];
                }
                list_draws(in_suit, dealt, suited_);
                list_draws(off_suit, to_come_ - dealt, others_);
                for (const Draw& suited : suited_) {
                    for (int i = 0; i < players; ++i) {
                        flushes[i] =
                            game_.flush(holes[i].suited(suit), board_.suited(suit) | suited.ranks);
                    }
                    for (const Draw& rest : others_) {
                        const RankKey board = board_.key() + suited.key + rest.key;
                        for (int i = 0; i < players; ++i) ranks[i] = game_.plain(holes[i], board);
                        award(ranks, players, -int64_t(rest.ways), pots);
                        for (int i = 0; i < players; ++i) ranks[i] = std::max(ranks[i], flushes[i]);
                        award(ranks, players, rest.ways, pots);
                    }
                }
            }
        }
        return pots;
    }

    const Game& game_;
    const Hand board_;
    const int to_come_, players_;
    std::vector<Draw> suited_, others_;
};

template <class Game>
std::vector<double> settle_known(const Game& game, const std::vector<Cards>& hands,
                                 const Cards& board, const Cards& dead, int runouts,
                                 uint64_t seed) {
    Deck deck(game.lowest_rank);
    typename Game::Hole holes[kMaxPlayers];
    for (size_t i = 0; i < hands.size(); ++i) holes[i] = take_hole<Game>(deck, hands[i]);
    Showdown showdown(game, deck.take_board(board, 0), hands.size());
    deck.take(dead);
    deck.need(5 - board.size);
    std::vector<double> shares(hands.size());
    if (runouts > 0) {
        showdown.sample(holes, deck.cards(), runouts, Random(seed), shares.data());
    } else {
        showdown.settle(holes, deck.bits(), 1, shares.data());
    }
    return shares;
}

// A deal's number has one digit for each seat, the first seat's highest.
template <class Game>
std::vector<double> settle_deals(const Game& game, const std::vector<Seat>& seats,
                                 const Cards& board, uint64_t start, uint64_t stop) {
    const int players = int(seats.size());
    Deck deck(game.lowest_rank);
    Showdown showdown(game, deck.take_board(board, 0), players);
    deck.need(players * Game::kHoleCards + 5 - board.size);
    uint64_t stride[kMaxPlayers], deals = 1;
    for (int i = players - 1; i >= 0; deals *= seats[i--].size) {
        if (!seats[i].size || deals > (UINT64_MAX >> 1) / seats[i].size) {
            throw std::invalid_argument("these ranges cannot be enumerated");
        }
        stride[i] = deals;
    }

    std::vector<double> shares(players);
    typename Game::Hole holes[kMaxPlayers];
    for (uint64_t deal = start; deal < std::min(stop, deals);) {
        uint64_t unseen = deck.bits(), digits = deal;
        double weight = 1;
        int i = 0;
        for (; i < players; ++i) {
            const uint64_t hand = digits / stride[i];
            digits %= stride[i];
            holes[i] = Game::hole(seats[i].cards + hand * Game::kHoleCards);
            if (count_bits(holes[i].bits & unseen) != Game::kHoleCards) break;
            unseen ^= holes[i].bits;
            if (seats[i].weights) weight *= seats[i].weights[hand];
        }
        if (i == players) showdown.settle(holes, unseen, weight, shares.data());
        // A collision rules out every deal that starts the same way.
        deal += i == players ? 1 : stride[i] - digits;
    }
    return shares;
}

}  // namespace

std::vector<double> showdown_shares(GameId id, const std::vector<Cards>& holes, const Cards& board,
                                    const Cards& dead, int runouts, uint64_t seed) {
    return with_game(id, [&](const auto& game) {
        return settle_known(game, holes, board, dead, runouts, seed);
    });
}

std::vector<double> enumerate_deals(GameId id, const std::vector<Seat>& seats, const Cards& board,
                                    uint64_t start, uint64_t stop) {
    return with_game(
        id, [&](const auto& game) { return settle_deals(game, seats, board, start, stop); });
}

}  // namespace railbird
