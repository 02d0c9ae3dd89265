// Card arithmetic, from the kernel that Python uses too.
#include "kernel.hpp"
#include "tables.hpp"

namespace runtime::native {
namespace {

railbird::GameId game_id(const Variant& variant) {
    if (variant.hole_cards == 4) return railbird::GameId::omaha;
    return variant.lowest_rank ? railbird::GameId::short_deck : railbird::GameId::holdem;
}

railbird::Cards for_kernel(const Cards& cards) {
    railbird::Cards same;
    for (const Card& card : cards) same.at[size_t(same.size++)] = uint8_t(Int(card));
    return same;
}

}  // namespace

Cards parse_cards(const Text& text) {
    Text letters = text;
    static const List<Text> symbols = "♣,♦,♥,♠,♧,♢,♡,♤"_t.split(',');
    for (Int at = 0; at < 8; ++at) letters = letters.replace(symbols[at], "cdhs"_t[at % 4]);
    for (const char* blank : {"\ufe0e", "\ufe0f", "\u00a0", " ", "\t", "\r", "\n", ","}) {
        letters = letters.replace(blank, "");
    }
    letters = letters.replace("10", "T");
    Cards cards;
    for (size_t at = 0; at < letters.size(); at += 2) {
        const char* name = letters.c_str() + at;
        const size_t rank = "23456789tjqka23456789TJQKA"_t.find(name[0]);
        const size_t suit = "cdhsCDHS"_t.find(name[1]);
        if (rank == Text::npos || suit == Text::npos) {
            const Text advice = "write a rank (23456789TJQKA) and a suit (cdhs), as in Ah";
            py::raise("CardError", {}, py::repr(text) + " is not cards: " + advice);
        }
        const Card card(Int(rank % 13 * 4 + suit % 4));
        if (cards.contains(card)) {
            py::raise("CardError", {}, card.text() + " appears twice in " + py::repr(text));
        }
        cards.append(card);
    }
    return cards;
}

Int rank_hand(const Cards& hole, const Cards& board, const Variant& variant) {
    return railbird::with_game(game_id(variant), [&](const auto& game) {
        return game.rank(game.hole(for_kernel(hole).begin()), for_kernel(board).hand());
    });
}

Int draws(const Cards& hole, const Cards& board, const Variant& variant) {
    return railbird::draws(game_id(variant), for_kernel(hole), for_kernel(board));
}

std::tuple<double, double> standing(const Cards& hole, const Cards& board, const Variant& variant) {
    const bool two_play = variant.hole_cards == 4;
    const auto& game =
        railbird::two_card_game(two_play ? railbird::GameId::holdem : game_id(variant));
    const auto boards = py::mapped(py::combinations(board, two_play ? 3 : py::len(board)),
                                   [](const Cards& cards) { return for_kernel(cards).hand(); });
    railbird::Deck deck(int(variant.lowest_rank));
    deck.take(for_kernel(hole + board));
    const railbird::Cards left = deck.cards();
    const Int ours = rank_hand(hole, board, variant);
    double better = 0, equal = 0;
    for (const uint8_t* high = left.begin(); high != left.end(); ++high) {
        for (const uint8_t* low = left.begin(); low != high; ++low) {
            const railbird::Hand held = railbird::kCard[*high] + railbird::kCard[*low];
            railbird::Rank rank = 0;
            for (const railbird::Hand& cards : boards)
                rank = std::max(rank, game.rank(held, cards));
            better += rank > ours, equal += rank == ours;
        }
    }
    const double holdings = left.size * (left.size - 1) / 2;
    return {better / holdings, equal / holdings};
}

// As in equity/percentile.py, for a board of three cards or more.
double random_equity(const Cards& hole, const Cards& board, Int players, const Variant& variant) {
    const railbird::Cards ours = for_kernel(hole), shown = for_kernel(board);
    if (variant.hole_cards == 2) {
        return railbird::random_equity(game_id(variant), ours, shown, int(players));
    }
    uint64_t seed = 0;
    for (const Card& card : py::sorted(hole) + py::sorted(board))
        seed = seed * 53 + uint64_t(card + 1);
    std::vector<railbird::Seat> seats{size_t(players)};
    seats[0] = {ours.begin(), 1, nullptr};
    const auto sums =
        railbird::sample_equity(game_id(variant), seats, shown, tables::kOmahaTrials, seed);
    return sums[2] / sums[0];
}

double omaha_percentile(const Cards& hole) {
    static const std::vector<float> percentiles = [] {
        std::vector<uint8_t> hands(4 * railbird::kOmahaHands);
        std::vector<float> found(railbird::kOmahaHands);
        const auto& order = tables::kOmahaOrder;
        railbird::expand_omaha_order(reinterpret_cast<const uint8_t*>(&order), std::size(order),
                                     hands.data(), found.data());
        return found;
    }();
    Int place = 0, count = 0;
    for (const Card& card : py::sorted(hole)) place += py::comb(card, ++count);
    return percentiles[size_t(place)];
}

}  // namespace runtime::native
