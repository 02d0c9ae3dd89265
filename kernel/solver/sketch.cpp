// A sketch of the cards to come: one of each rank stands for all four, so a turn has 13 rivers.
//
// Its suits follow those left in the deck. A hand's chance of each card is weighed by what it
// holds, so that it pairs, and makes its flush, as often as it should. To a hand that holds the
// very card, it is one of that rank in a suit that makes no flush.
#include <algorithm>

#include "tree.hpp"

namespace railbird::solver {
namespace {

// Each rank takes the suit that is most behind its share. The start depends on the board, or the
// ace would always bring the flush in.
Cards one_of_each_rank(const Cards& board, const Deck& left) {
    const Hand shown = board.hand();
    std::array<int, 4> suits{0, 1, 2, 3}, owed{};
    std::stable_sort(suits.begin(), suits.end(),
                     [&](int a, int b) { return shown.suited(a) > shown.suited(b); });
    int start = 0;
    for (int card : board) start += card >> 2;
    std::rotate(suits.begin(), suits.begin() + start % 4, suits.end());
    Cards chosen;
    for (int rank = 0; rank < kRanks; ++rank) {
        int best = -1;
        for (int suit : suits) {
            if (!left.has(4 * rank + suit)) continue;
            ++owed[suit];
            if (best < 0 || owed[suit] > owed[best]) best = suit;
        }
        if (best < 0) continue;
        owed[best] -= left.copies(rank);
        chosen.at[chosen.size++] = uint8_t(4 * rank + best);
    }
    return chosen;
}

// The chance of each of the `chosen` cards, to a player with this hand.
std::array<float, kRanks> chances_for(const Holding& hand, const Cards& chosen, const Hand& board,
                                      const Deck& left) {
    constexpr int kNoFlush = 4;
    const auto [high, low] = hand.cards;
    std::array<float, kRanks> chances{};
    std::array<int, kRanks> group{};
    std::array<float, 5> drawn{}, due{};
    for (int i = 0; i < chosen.size; ++i) {
        const int card = chosen.at[i], rank = card >> 2, suit = card & 3;
        const bool flushes = count_bits(board.suited(suit)) > 1 && card != high && card != low;
        group[i] = flushes ? suit : kNoFlush;
        chances[i] =
            float(std::max(0, left.copies(rank) - (high >> 2 == rank) - (low >> 2 == rank)));
        drawn[group[i]] += chances[i];
    }
    const float unseen = float(left.size() - 2);
    due[kNoFlush] = unseen;
    for (int suit = 0; suit < 4; ++suit) {
        if (drawn[suit] == 0) continue;
        due[suit] =
            float(count_bits(left.suited(suit)) - ((high & 3) == suit) - ((low & 3) == suit));
        due[kNoFlush] -= due[suit];
    }
    for (int i = 0; i < chosen.size; ++i) {
        if (chances[i] > 0) chances[i] *= due[group[i]] / drawn[group[i]] / unseen;
    }
    return chances;
}

// 0 for a hand that would make a fifth card of its rank.
Rank rank_of(const Holdem& game, const Holding& hand, const Hand& board, bool river) {
    const auto [high, low] = hand.cards;
    for (int card : hand.cards) {
        const int shown = count_bits(board.bits & in_every_suit(1u << (card >> 2)));
        if (shown + 1 + (high >> 2 == low >> 2) > 4) return 0;
    }
    if (!river) return 1;
    const Hand hole = kCard[high] + kCard[low];
    Rank rank = game.plain(hole, board.key());
    for (int suit = 0; suit < 4; ++suit) {
        if (count_bits(hole.suited(suit) | board.suited(suit)) > 4)
            rank = std::max(rank, game.flush(hole.suited(suit), board.suited(suit)));
    }
    return rank;
}

}  // namespace

void Tree::sketch(GameId id, const Cards& cards, const Deck& left, size_t at) {
    const Hand shown = cards.hand();
    const bool river = cards.size == 5;
    std::array<Rank, kHoldings> ranks{};
    for (const Side& side : sides) {
        for (size_t i = 0; i < side.count; ++i) {
            const Holding& hand = side.hands[i];
            ranks[hand.index()] = rank_of(two_card_game(id), hand, shown, river);
        }
    }
    furnish(at, ranks.data());
    if (river) return;

    const Cards chosen = one_of_each_rank(cards, left);
    const size_t first_row = sides[0].without.size() / sides[0].width;
    const auto chance_of = [&](int card) { return float(left.copies(card >> 2)) / left.size(); };
    for (Side& side : sides) {
        side.without.resize((first_row + chosen.size) * side.width);
        for (size_t i = 0; i < side.count; ++i) {
            const auto chances = chances_for(side.hands[i], chosen, shown, left);
            for (int c = 0; c < chosen.size; ++c)
                side.without[(first_row + c) * side.width + i] =
                    chances[c] / chance_of(chosen.at[c]);
        }
    }
    for (int c = 0; c < chosen.size; ++c) {
        const uint8_t card = chosen.at[c];
        Board next;
        next.card = card, next.row = int(first_row) + c, next.chance = chance_of(card);
        next.symmetries = boards[at].symmetries;
        follow(id, cards, left, at, std::move(next), &Tree::sketch);
    }
}

}  // namespace railbird::solver
