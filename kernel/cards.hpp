// Cards, and sets of them that add up.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <stdexcept>
#include <string>

// Every compiler extension has a fallback in standard C++, which -DRAILBIRD_PLAIN selects.
#if defined(__GNUC__) && !defined(RAILBIRD_PLAIN)
#define RAILBIRD_GNU 1
#endif

namespace railbird {

constexpr int kRanks = 13;
constexpr int kCards = 52;
constexpr int kHoldings = 1326;
constexpr int kClasses = 169;
constexpr int kMaxPlayers = 10;
constexpr unsigned kAllRanks = (1u << kRanks) - 1;

// Python sees this as CardError, and any other invalid_argument as UsageError.
struct BadCards : std::invalid_argument {
    using std::invalid_argument::invalid_argument;
};

inline int count_bits(uint64_t bits) { return int(std::bitset<64>(bits).count()); }

inline int lowest_bit(uint64_t bits) {
#ifdef RAILBIRD_GNU
    return __builtin_ctzll(bits);
#else
    return count_bits(~bits & (bits - 1));
#endif
}

inline int highest_bit(unsigned bits) {
#ifdef RAILBIRD_GNU
    return 31 - __builtin_clz(bits);
#else
    int place = 0;
    while (bits >>= 1) ++place;
    return place;
#endif
}

// A rank key counts the cards of each rank in base 5: two to eight in its low bits, nine to ace
// above them. Keys add up, and each half is small enough to index a table.
using RankKey = uint32_t;
constexpr int kLowRanks = 7;
constexpr int kLowBits = 17;

inline constexpr auto kRankKey = [] {
    std::array<RankKey, kRanks> keys{};
    for (int rank = 0; rank < kRanks; ++rank) {
        keys[rank] = rank == 0 ? 1 : rank == kLowRanks ? 1 << kLowBits : keys[rank - 1] * 5;
    }
    return keys;
}();

// A set of cards. The sum of two that share no card is their union.
struct Hand {
    uint64_t counts = 0;  // The rank key, then from bit 32 four bits to count each suit.
    uint64_t bits = 0;    // One for each card, at suit * 16 + rank.

    Hand operator+(const Hand& other) const { return {counts + other.counts, bits + other.bits}; }
    Hand& operator+=(const Hand& other) { return *this = *this + other; }

    RankKey key() const { return RankKey(counts); }
    unsigned suited(int suit) const { return unsigned(bits >> 16 * suit) & kAllRanks; }
    unsigned ranks() const { return suited(0) | suited(1) | suited(2) | suited(3); }
    unsigned quads() const { return suited(0) & suited(1) & suited(2) & suited(3); }

    // One bit in four, set for each suit with at least `size` cards.
    unsigned suits_with(int size) const {
        return (unsigned(counts >> 32) + 0x1111u * (8 - size)) & 0x8888u;
    }

    // The first such suit, or -1.
    int suit_with(int size) const {
        return suits_with(size) ? lowest_bit(suits_with(size)) >> 2 : -1;
    }
};

// By card index, rank * 4 + suit. Any other byte is the empty set, which a count then exposes.
// Two arrays of words, since a processor indexes those in one instruction.
struct CardTable {
    uint64_t counts[256] = {}, bits[256] = {};

    constexpr CardTable() {
        for (int card = 0; card < kCards; ++card) {
            counts[card] = kRankKey[card >> 2] + (1ull << (32 + 4 * (card & 3)));
            bits[card] = 1ull << (16 * (card & 3) + (card >> 2));
        }
    }

    Hand operator[](size_t card) const { return {counts[card], bits[card]}; }
};
inline constexpr CardTable kCard;

constexpr int card_at(int bit) { return (bit & 15) * 4 + (bit >> 4); }

constexpr uint64_t in_every_suit(unsigned ranks) { return ranks * 0x0001000100010001ull; }

constexpr int holding_index(int a, int b) {
    return a > b ? a * (a - 1) / 2 + b : b * (b - 1) / 2 + a;
}

inline std::string card_name(int card) { return {"23456789TJQKA"[card >> 2], "cdhs"[card & 3]}; }

// Cards in the order given, each from 0 to 51.
struct Cards {
    std::array<uint8_t, kCards> at{};
    int size = 0;

    const uint8_t* begin() const { return at.data(); }
    const uint8_t* end() const { return at.data() + size; }

    Hand hand() const {
        Hand sum;
        for (int card : *this) sum += kCard[card];
        return sum;
    }
};

// The cards not yet seen. Taking one that is missing is the caller's fault, and says so.
class Deck {
  public:
    explicit Deck(int lowest_rank)
        : whole_(in_every_suit(kAllRanks >> lowest_rank << lowest_rank)), left_(whole_) {}

    Hand take(const uint8_t* cards, int count) {
        Hand sum;
        for (int i = 0; i < count; ++i) {
            if (!has(cards[i])) refuse(cards[i]);
            left_ ^= kCard[cards[i]].bits;
            sum += kCard[cards[i]];
        }
        return sum;
    }

    Hand take(const Cards& cards) { return take(cards.begin(), cards.size); }

    Hand take_board(const Cards& board, int fewest) {
        if (board.size < fewest || board.size > 5) {
            throw BadCards("the board needs " + std::to_string(fewest) + " to 5 cards, not " +
                           std::to_string(board.size));
        }
        return take(board);
    }

    bool has(int card) const { return left_ & kCard[card].bits; }
    uint64_t bits() const { return left_; }
    int size() const { return count_bits(left_); }
    unsigned suited(int suit) const { return unsigned(left_ >> 16 * suit) & kAllRanks; }
    int copies(int rank) const { return count_bits(left_ & in_every_suit(1u << rank)); }

    Cards cards() const {
        Cards left;
        for (int card = 0; card < kCards; ++card) {
            if (has(card)) left.at[left.size++] = uint8_t(card);
        }
        return left;
    }

    void need(int count) const {
        if (size() < count) throw BadCards("the deck has too few cards left for this deal");
    }

  private:
    [[noreturn]] void refuse(int card) const {
        if (card >= kCards) throw BadCards(std::to_string(card) + " is not a card index");
        const bool repeated = whole_ & kCard[card].bits;
        throw BadCards(card_name(card) + (repeated ? " appears twice" : " is not in this deck"));
    }

    uint64_t whole_, left_;
};

}  // namespace railbird
