// The draws that players name. Each needs a hole card, and there are none on the river.
#include "kernel.hpp"

namespace railbird {
namespace {

bool several(unsigned bits) { return bits & (bits - 1); }
unsigned drop_one(unsigned bits) { return bits & (bits - 1); }

class Texture {
  public:
    Texture(const Holdem& rules, const Hand& board)
        : rules_(rules),
          board_(board),
          ranks_(board.ranks()),
          to_come_(5 - count_bits(board.bits)) {}

    // `single` is the hole ranks that are held only once.
    int by_rank(unsigned hole, unsigned single, bool two_must_play) const {
        if (!to_come_) return 0;
        const int overcards = several(single >> highest_bit(ranks_) >> 1) ? kOvercards : 0;
        unsigned outs = 0, shared_outs = 0;
        bool backdoor = false;
        for (unsigned straight : rules_.straights) {
            const unsigned gaps = straight & ~ranks_;
            // The board's own straight is as good as any lower one that the same card would make.
            if (!two_must_play && !several(gaps)) shared_outs |= gaps;
            const auto completes = [&](unsigned played) {
                const unsigned missing = gaps & ~played;
                outs |= several(missing) ? 0 : missing & ~shared_outs;
                backdoor |= !several(drop_one(missing));
                return !missing;
            };
            if (!two_must_play) {
                if (hole & gaps && completes(hole)) return overcards;
                continue;
            }
            for (unsigned lows = hole & straight; lows; lows = drop_one(lows)) {
                for (unsigned highs = drop_one(lows); highs; highs = drop_one(highs)) {
                    if (completes(1u << lowest_bit(lows) | 1u << lowest_bit(highs)))
                        return overcards;
                }
            }
        }
        if (outs) return overcards | (several(outs) ? kOpenEnded : kGutshot);
        return overcards | (backdoor && to_come_ == 2 ? kBackdoorStraight : 0);
    }

    // `needs` is how many of the suit the board must show for a flush.
    int by_suit(int suit, unsigned hole, int needs) const {
        const int lacking = needs - count_bits(board_.suited(suit));
        if (!hole || lacking < 1 || lacking > to_come_ || needs > 5) return 0;
        if (lacking == 2) return kBackdoorFlush;
        const int best_unseen = highest_bit(kAllRanks & ~board_.suited(suit));
        return hole >> best_unseen ? kFlushDraw | kNutFlushDraw : kFlushDraw;
    }

  private:
    const Holdem& rules_;
    const Hand board_;
    const unsigned ranks_;
    const int to_come_;
};

template <class Game>
int spot_draws(const Spot<Game>& spot) {
    const Texture texture(spot.game.rules(), spot.board);
    unsigned held = 0, paired = 0;
    int flags = 0;
    for (int suit = 0; suit < 4; ++suit) {
        const unsigned suited = spot.hole.suited(suit);
        flags |= texture.by_suit(suit, suited, Game::flush_needs(count_bits(suited)));
        paired |= held & suited;
        held |= suited;
    }
    return flags | texture.by_rank(held, held & ~paired, Game::kHoleCards == 4);
}

}  // namespace

int draws(GameId id, const Cards& hole, const Cards& board) {
    return with_game(id, [&](const auto& game) { return spot_draws(Spot(game, hole, board)); });
}

void holding_draws(GameId id, const Cards& board, uint8_t* out) {
    const Holdem& game = two_card_game(id);
    Deck deck(game.lowest_rank);
    const Texture texture(game, deck.take_board(board, 3));
    uint8_t alone[kCards], live[kCards];
    for (int card = 0; card < kCards; ++card) {
        alone[card] = uint8_t(texture.by_suit(card & 3, 1u << (card >> 2), Holdem::flush_needs(1)));
        live[card] = deck.has(card) ? 255 : 0;
    }
    for (int high = 0; high < kRanks; ++high) {
        uint8_t by_rank[kCards];
        for (int low = 0; low <= high; ++low) {
            const unsigned ranks = 1u << high | 1u << low;
            std::fill_n(by_rank + low * 4, 4,
                        texture.by_rank(ranks, low == high ? 0 : ranks, false));
        }
        for (int first = high * 4; first < high * 4 + 4; ++first) {
            uint8_t* run = out + first * (first - 1) / 2;
            for (int second = 0; second < first; ++second) {
                run[second] =
                    (by_rank[second] | alone[first] | alone[second]) & live[first] & live[second];
            }
            for (int second = first & 3; second < first; second += 4) {
                const unsigned suited = 1u << high | 1u << (second >> 2);
                const int flags =
                    by_rank[second] | texture.by_suit(first & 3, suited, Holdem::flush_needs(2));
                run[second] = flags & live[first] & live[second];
            }
        }
    }
}

// A player's count: 9 outs for a flush, 8 or 4 for a straight, less those counted twice, and 3 for
// pairing up, which does not always win.
void holding_outs(GameId id, const Cards& board, float* out) {
    uint8_t flags[kHoldings];
    holding_draws(id, board, flags);
    const int lowest = two_card_game(id).lowest_rank;
    const float unseen = float(4 * (kRanks - lowest) - board.size - 2);
    float chance[16];
    for (int draw = 0; draw < 16; ++draw) {
        const int straight_ranks = draw & kOpenEnded ? 2 : draw & kGutshot ? 1 : 0;
        const int outs =
            draw & kFlushDraw ? kRanks - lowest - 4 + 3 * straight_ranks : 4 * straight_ranks;
        chance[draw] = board.size < 5 ? float(outs + 3) / unseen : 0;
    }
    for (int i = 0; i < kHoldings; ++i) out[i] = chance[flags[i] & 15];
}

}  // namespace railbird
