// Ranks one hand, a batch of hands, or every holding on a board.
#include "kernel.hpp"
#include "rows.hpp"
#include "simd.hpp"

namespace railbird {
namespace {

// Anything too large for a byte becomes one that is no card.
template <class Index>
uint8_t as_byte(Index card) {
    return uint8_t(std::min<uint64_t>(uint64_t(card), 255));
}

// Returns the first row that is not a hand, or `rows`.
template <int BoardSize, class Game, class Index>
size_t rank_rows(const Game& game, const Index* cards, size_t rows, Rank* __restrict out) {
    // Static, because MSVC wants a plain local captured by the lambda below.
    static constexpr int width = Game::kHoleCards + BoardSize;
    const uint64_t deck = Deck(game.lowest_rank).bits();
    // A wrongly guessed branch costs more than a hand does, so flushes wait for a second pass.
    constexpr size_t block = 1024;
    const auto read = [cards](size_t row) {
        const Index* first = cards + row * width;
        uint8_t hole[Game::kHoleCards];
        for (int i = 0; i < Game::kHoleCards; ++i) hole[i] = as_byte(first[i]);
        Hand board;
        for (int i = Game::kHoleCards; i < width; ++i) board += kCard[as_byte(first[i])];
        return std::pair(Game::hole(hole), board);
    };
    for (size_t start = 0; start < rows; start += block) {
        size_t suited[block], found = 0;
        for (size_t row = start, stop = std::min(start + block, rows); row < stop; ++row) {
            const auto [hole, board] = read(row);
            const Hand all = hole + board;
            // A repeated card carries, and so leaves too few bits.
            if (count_bits(all.bits & deck) != width) return row;
            out[row] = game.plain(hole, board.key());
            suited[found] = row;
            found += Game::kHoleCards == 2 ? all.suits_with(5) != 0 : board.suits_with(3) != 0;
        }
        for (size_t i = 0; i < found; ++i) {
            const auto [hole, board] = read(suited[i]);
            out[suited[i]] = game.rank(hole, board);
        }
    }
    return rows;
}

template <class Game, class Index>
void rank_all(const Game& game, const Index* cards, size_t rows, int width, Rank* out) {
    const int board_size = width - Game::kHoleCards;
    if (board_size < 3 || board_size > 5) {
        throw BadCards("each row needs " + std::to_string(Game::kHoleCards) +
                       " hole cards and 3 to 5 board cards, not " + std::to_string(width) +
                       " cards");
    }
    const size_t done = vectorised([&] {
        return board_size == 5   ? rank_rows<5>(game, cards, rows, out)
               : board_size == 4 ? rank_rows<4>(game, cards, rows, out)
                                 : rank_rows<3>(game, cards, rows, out);
    });
    if (done == rows) return;
    std::string listed;
    for (int i = 0; i < width; ++i) listed += " " + std::to_string(cards[done * width + i]);
    throw BadCards("row " + std::to_string(done) +
                   " repeats a card or has one that is not in this deck:" + listed);
}

// In Omaha a holding is the two cards that play, with the three of the board that suit it best.
void fill_omaha_ranks(const Holdem& rules, const Cards& board, Row& best) {
    best = {};
    for (unsigned chosen = 0; chosen < 1u << board.size; ++chosen) {
        if (count_bits(chosen) != 3) continue;
        Hand three;
        for (int i = 0; i < board.size; ++i) {
            if (chosen >> i & 1) three += kCard[board.at[i]];
        }
        Row ranks;
        fill_ranks(rules, three, ranks);
        for (int i = 0; i < kRowSize; ++i) best.at[i] = std::max(best.at[i], ranks.at[i]);
    }
}

}  // namespace

Rank rank_hand(GameId id, const Cards& hole, const Cards& board) {
    return with_game(id, [&](const auto& game) {
        const Spot spot(game, hole, board);
        return game.rank(spot.hole, spot.board);
    });
}

void rank_batch(GameId id, const uint8_t* cards, size_t rows, int width, Rank* out) {
    with_game(id, [&](const auto& game) { rank_all(game, cards, rows, width, out); });
}

void rank_batch(GameId id, const int64_t* cards, size_t rows, int width, Rank* out) {
    with_game(id, [&](const auto& game) { rank_all(game, cards, rows, width, out); });
}

void holding_ranks(GameId id, const Cards& board, Rank* out) {
    const Holdem& game = two_card_game(id);
    Deck deck(game.lowest_rank);
    const Hand cards = deck.take_board(board, 3);
    Row ranks, live;
    fill_ranks(game, cards, ranks);
    fill_live(deck, live);
    for (int i = 0; i < kHoldings; ++i) out[i] = ranks.at[i] & live.at[i];
}

std::pair<double, double> standing(GameId id, const Cards& hole, const Cards& board) {
    return with_game(id, [&](const auto& game) {
        const Spot spot(game, hole, board);
        const Rank ours = game.rank(spot.hole, spot.board);
        Row ranks, live;
        id == GameId::omaha ? fill_omaha_ranks(game.rules(), board, ranks)
                            : fill_ranks(game.rules(), spot.board, ranks);
        fill_live(spot.deck, live);
        Rank better = 0, equal = 0;
        for (int i = 0; i < kRowSize; ++i) {
            const Rank theirs = ranks.at[i] & live.at[i];
            better += theirs > ours;
            equal += theirs == ours;
        }
        const double holdings = spot.deck.size() * (spot.deck.size() - 1) / 2;
        return std::pair(better / holdings, equal / holdings);
    });
}

}  // namespace railbird
