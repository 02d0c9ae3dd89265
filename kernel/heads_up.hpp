// Random showdowns between two hands of two cards, where dealing would take longer than ranking.
#pragma once

#include "decks.hpp"

namespace railbird {

class HeadsUp {
  public:
    // The seats' cards must be checked, and their hands must often fit together.
    HeadsUp(const Holdem& game, const std::vector<Seat>& seats, const Cards& shown, uint64_t seed)
        : game_(game), shown_(shown.size), random_(seed) {
        Deck deck(game.lowest_rank);
        deck.take(shown);
        stock_ = deck.bits();
        for (int i = 0; i < shown.size; ++i) std::memset(board_[i], shown.at[i], kDecks);
        for (int seat = 0; seat < 2; ++seat) {
            if (seats[seat].size) pickers_.emplace_back(seat, seats[seat]);
        }
    }

    // Plays up to `kDecks` deals, and adds to how many each seat has won outright.
    void play(int deals, uint64_t (&wins)[2]) {
        if (pickers_.size() == 2) pick_hands<2>(deals);
        if (pickers_.size() == 1) pick_hands<1>(deals);
        draw_the_rest();
        uint64_t first_won = 0, second_won = 0;
        for (int deal = 0; deal < deals; ++deal) {
            Hand board;
            for (const CardRow& cards : board_) board += kCard[cards[deal]];
            const auto rank = [&](const CardRow(&hole)[2]) {
                return game_.rank(board + kCard[hole[0][deal]] + kCard[hole[1][deal]]);
            };
            const Rank first = rank(holes_[0]), second = rank(holes_[1]);
            first_won += first > second;
            second_won += second > first;
        }
        wins[0] += first_won;
        wins[1] += second_won;
    }

  private:
    // Hands that collide are written over by the next try.
    template <int Ranges>
    void pick_hands(int deals) {
        Random random(random_.next());
        for (int deal = 0; deal < deals;) {
            uint64_t held = 0;
            for (int i = 0; i < Ranges; ++i) {
                const uint8_t* hand = pickers_[i].pick(random, 2);
                const uint8_t first = hand[0], second = hand[1];
                held |= kCard[first].bits | kCard[second].bits;
                holes_[pickers_[i].seat][0][deal] = first;
                holes_[pickers_[i].seat][1][deal] = second;
            }
            deal += count_bits(held & stock_) == 2 * Ranges;
        }
    }

    void draw_the_rest() {
        Decks decks(game_.lowest_rank);
        bool picked[2] = {};
        for (const Picker& picker : pickers_) {
            picked[picker.seat] = true;
            for (const CardRow& cards : holes_[picker.seat]) decks.take(cards);
        }
        for (int i = 0; i < shown_; ++i) decks.take(board_[i]);
        for (int i = shown_; i < 5; ++i) decks.draw(random_.next(), board_[i]);
        for (int seat = 0; seat < 2; ++seat) {
            if (picked[seat]) continue;
            for (CardRow& cards : holes_[seat]) decks.draw(random_.next(), cards);
        }
    }

    const Holdem& game_;
    int shown_;
    uint64_t stock_;
    Random random_;
    std::vector<Picker> pickers_;
    CardRow holes_[2][2] = {}, board_[5] = {};
};

}  // namespace railbird
