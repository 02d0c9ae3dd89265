#include "tree.hpp"

#include <algorithm>

namespace railbird::solver {
namespace {

constexpr size_t kMostNodes = 20'000'000;

int changed(int card, const SuitMap& suits) { return (card & ~3) | suits[card & 3]; }

// Each holding's place in a row, or the row's width.
std::vector<uint16_t> places_in(const Side& side) {
    std::vector<uint16_t> places(kHoldings, uint16_t(side.width));
    for (size_t i = 0; i < side.count; ++i) places[side.hands[i].index()] = uint16_t(i);
    return places;
}

std::vector<uint16_t> leaders_of(const Side& side, const std::vector<SuitMap>& symmetries) {
    const std::vector<uint16_t> places = places_in(side);
    std::vector<uint16_t> leaders(side.count, uint16_t(side.width));
    for (size_t i = 0; i < side.count; ++i) {
        const uint8_t* cards = side.hands[i].cards;
        for (const SuitMap& suits : symmetries) {
            const int like = holding_index(changed(cards[0], suits), changed(cards[1], suits));
            require(places[like] < side.count, "a change of suits must leave the ranges alone");
            leaders[i] = std::min(leaders[i], places[like]);
        }
    }
    return leaders;
}

// The hands that the board leaves, weakest first, each as its rank above its place.
std::vector<uint32_t> lined_up(const Side& side, const Rank* ranks) {
    std::vector<uint32_t> line;
    line.reserve(side.count);
    for (uint32_t i = 0; i < side.count; ++i) {
        if (const Rank rank = ranks[side.hands[i].index()])
            line.push_back(uint32_t(rank) << 16 | i);
    }
    std::sort(line.begin(), line.end());
    return line;
}

Ladder ladder_of(const Side& us, const std::vector<uint32_t>& ours, const Side& them,
                 const std::vector<uint32_t>& theirs) {
    Ladder ladder;
    ladder.places.resize(us.width);
    ladder.rungs.reserve(theirs.size());
    constexpr int kAll = kCards;
    std::array<uint16_t, kCards + 1> slot{};
    std::array<bool, kCards + 1> spare{};  // Nobody has asked for the sum, so its slot will do.
    const auto advance = [&](int sum) {
        if (!spare[sum]) slot[sum] = uint16_t(ladder.slots++);
        spare[sum] = true;
        return slot[sum];
    };
    const auto climb_below = [&](uint32_t rank) {
        while (ladder.rungs.size() < theirs.size() && theirs[ladder.rungs.size()] >> 16 < rank) {
            const uint16_t hand = uint16_t(theirs[ladder.rungs.size()]);
            const auto [a, b] = them.hands[hand].cards;
            ladder.rungs.push_back(
                {hand, advance(kAll), {slot[a], slot[b]}, {advance(a), advance(b)}});
        }
    };
    const auto ask = [&](uint32_t entry) -> Ladder::Sums {
        const auto [a, b] = us.hands[uint16_t(entry)].cards;
        spare[kAll] = spare[a] = spare[b] = false;
        return {slot[kAll], {slot[a], slot[b]}};
    };
    for (size_t start = 0, stop = 0; start < ours.size(); start = stop) {
        const uint32_t rank = ours[start] >> 16;
        climb_below(rank);
        for (; stop < ours.size() && ours[stop] >> 16 == rank; ++stop)
            ladder.places[uint16_t(ours[stop])].weaker = ask(ours[stop]);
        climb_below(rank + 1);
        for (size_t i = start; i < stop; ++i)
            ladder.places[uint16_t(ours[i])].no_stronger = ask(ours[i]);
    }
    climb_below(1 << 16);
    std::copy_n(slot.begin(), kCards, ladder.last.begin());
    return ladder;
}

}  // namespace

Tree::Tree(GameId id, const Cards& board, const std::array<std::vector<int>, 2>& holdings,
           const std::vector<SuitMap>& symmetries, const std::vector<State>& states,
           bool sketched) {
    Deck left(two_card_game(id).lowest_rank);
    left.take_board(board, 3);
    streets = 6 - board.size;
    seat(holdings, left);
    require(!states.empty() && !symmetries.empty(), "a tree needs a state and a symmetry");
    nodes.resize(1);
    unroll(states, int(states.size()) - 1, 0, 0);
    boards.resize(1);
    boards[0].symmetries = symmetries;
    require(!sketched || symmetries.size() == 1, "a sketch changes no suits");
    sketched ? sketch(id, board, left, 0) : lay(id, board, left, 0);
}

void Tree::seat(const std::array<std::vector<int>, 2>& holdings, const Deck& left) {
    for (int player : {0, 1}) {
        Side& side = sides[player];
        side.count = holdings[player].size();
        require(side.count > 0, "a range holds no hand");
        side.width = (side.count + kRowUnit - 1) / kRowUnit * kRowUnit;
        side.hands.resize(side.width);
        if (streets > 1) side.without.assign(kCards * side.width, 1);
        int previous = -1, high = 1;
        for (size_t i = 0; i < side.count; ++i) {
            const int holding = holdings[player][i];
            require(previous < holding && holding < kHoldings, "holdings must be in order");
            while (holding_index(high + 1, 0) <= holding) ++high;
            const int low = holding - holding_index(high, 0);
            require(left.has(high) && left.has(low), "a holding cannot be dealt on this board");
            side.hands[i] = {{uint8_t(high), uint8_t(low)}, 0};
            if (streets > 1)
                side.without[high * side.width + i] = side.without[low * side.width + i] = 0;
            previous = holding;
        }
    }
    for (int player : {0, 1}) {
        const std::vector<uint16_t> places = places_in(sides[1 - player]);
        for (Holding& hand : sides[player].hands) hand.twin = places[hand.index()];
    }
}

void Tree::unroll(const std::vector<State>& states, int state, size_t at, int street) {
    const State& given = states[state];
    const int actions = int(given.next.size());
    const bool decides = given.kind == Kind::decision, deals = given.kind == Kind::deal;
    require(decides ? actions > 0 && actions <= kMostActions : actions == int(deals),
            "a state has the wrong number of actions");
    require(deals ? street + 1 < streets : given.kind != Kind::showdown || street + 1 == streets,
            "the betting does not fit the board");
    require(nodes.size() < kMostNodes, "the tree has too many nodes");
    for (int action = 0; action < actions; ++action) {
        const int next = given.next[action];
        require(next >= 0 && next < state, "a state must lead to earlier ones");
        require(states[next].kind != Kind::fold ||
                    (decides && !action && states[next].player == given.player),
                "a fold must be its player's first action");
    }
    Room& room = rooms_[street];
    const int first = int(nodes.size());
    const bool faces_bet = decides && states[given.next[0]].kind == Kind::fold;
    nodes[at] = {
        given.kind,     given.player, actions, first, street, faces_bet, room.cells[given.player],
        room.decisions, given.payoffs};
    if (decides) {
        room.cells[given.player] += actions * sides[given.player].width;
        ++room.decisions;
        most_actions = std::max(most_actions, actions);
    }
    nodes.resize(nodes.size() + actions);
    for (int action = 0; action < actions; ++action)
        unroll(states, given.next[action], first + action, street + deals);
}

void Tree::furnish(size_t at, const Rank* ranks) {
    Board& board = boards[at];
    const int street = board.street;
    const bool river = street + 1 == streets;
    const std::vector<uint32_t> lines[2] = {lined_up(sides[0], ranks), lined_up(sides[1], ranks)};
    for (int player : {0, 1}) {
        Side& side = sides[player];
        board.ladders[player] =
            ladder_of(side, lines[player], sides[1 - player], lines[1 - player]);
        most_slots = std::max(most_slots, board.ladders[player].slots);
        board.cell[player] = side.cells;
        side.cells += rooms_[street].cells[player];
        if (!river && board.symmetries.size() > 1)
            board.leaders[player] = leaders_of(side, board.symmetries);
    }
    board.decision = decisions;
    decisions += rooms_[street].decisions;
}

void Tree::lay(GameId id, const Cards& cards, const Deck& left, size_t at) {
    std::array<Rank, kHoldings> ranks{};
    if (cards.size == 5) {
        holding_ranks(id, cards, ranks.data());
        return furnish(at, ranks.data());
    }
    for (const Side& side : sides) {
        for (size_t i = 0; i < side.count; ++i) {
            const Holding& hand = side.hands[i];
            ranks[hand.index()] = left.has(hand.cards[0]) && left.has(hand.cards[1]);
        }
    }
    furnish(at, ranks.data());
    const std::vector<SuitMap> symmetries = boards[at].symmetries;  // Boards move as more come.
    for (const uint8_t card : left.cards()) {
        Board next;
        uint64_t likes = 0;
        for (const SuitMap& suits : symmetries) {
            likes |= 1ull << changed(card, suits);
            if (changed(card, suits) == card) next.symmetries.push_back(suits);
        }
        if (lowest_bit(likes) != card) continue;
        next.card = next.row = card;
        next.chance = float(count_bits(likes)) / float(left.size() - 4);  // No player's card comes.
        follow(id, cards, left, at, std::move(next), &Tree::lay);
    }
}

void Tree::follow(GameId id, Cards cards, Deck left, size_t at, Board next,
                  decltype(&Tree::lay) way) {
    const uint8_t card = uint8_t(next.card);
    next.street = boards[at].street + 1;
    boards[at].next.push_back(int(boards.size()));
    boards.push_back(std::move(next));
    cards.at[cards.size++] = card;
    left.take(&card, 1);
    (this->*way)(id, cards, left, boards.size() - 1);
}

std::pair<int, SuitMap> Tree::deal(int board, int card) const {
    for (const SuitMap& suits : boards[board].symmetries) {
        for (int next : boards[board].next) {
            if (boards[next].card == changed(card, suits)) return {next, suits};
        }
    }
    throw BadCards(card_name(card) + " cannot be dealt here");
}

size_t Tree::bytes() const {
    size_t total = nodes.capacity() * sizeof(Node) + boards.capacity() * sizeof(Board);
    for (const Side& side : sides)
        total += side.hands.size() * sizeof(Holding) + side.without.size() * sizeof(float);
    for (const Board& board : boards) {
        for (const Ladder& ladder : board.ladders) {
            total += ladder.rungs.capacity() * sizeof(Ladder::Rung) +
                     ladder.places.capacity() * sizeof(Ladder::Place);
        }
    }
    return total;
}

}  // namespace railbird::solver
