// The order of a pass. It takes one board at a time, and on it every line of that street, so that
// endings come in full vectors. Going down it divides the opponent's reach, and notes the steps
// that will bring the values back up once the endings are settled.
//
// A value is counted from a base, usually what giving up would leave. So our own folds are worth
// 0, and need no ending.
#pragma once

#include "decision.hpp"
#include "endings.hpp"

namespace railbird::solver::RAILBIRD_ISA {

// A line as it comes to a street. Its value is added to `value`.
struct Arrival {
    int node;
    const float* reach;
    float* value;
    float base;
};

class Walker {
  public:
    // Plays these arrivals on each card that can follow a board.
    using Dealer = std::function<void(const Board&, const std::vector<Arrival>&)>;

    Walker(const Tree& tree, const Book& book)
        : tree_(tree),
          book_(book),
          widest_(std::max(tree.sides[0].width, tree.sides[1].width)),
          pool_(widest_ * (book.model ? 2 : 1)),
          endings_(tree),
          zeros_(widest_ / kWidth),
          fresh_(tree.most_actions * widest_ / kWidth) {}

    size_t bytes() const {
        return pool_.bytes() + endings_.bytes() + (zeros_.size() + fresh_.size()) * sizeof(Slot);
    }

    void begin(const Pass& pass) {
        pass_ = pass;
        ours_ = tree_.sides[pass.player].width, theirs_ = tree_.sides[1 - pass.player].width;
    }

    // From the middle of a pass's own board.
    void start(const Arrival& arrival, const Dealer& dealer) {
        play(tree_.boards[pass_.board], {arrival}, -1, 1, dealer);
    }

    void deal(const Board& board, const std::vector<Arrival>& arrivals) {
        play(board, arrivals, board.row, board.chance, nullptr);
    }

    Cells cells_of(const Board& board, const Node& node) const {
        const size_t cell = tree_.cell(board, node);
        const float* lock = nullptr;
        if (!book_.locks.empty()) {
            const auto found = book_.locks.find(
                {int(&board - tree_.boards.data()), int(&node - tree_.nodes.data())});
            if (found != book_.locks.end()) lock = found->second;
        }
        fetch(uintptr_t(book_.scales + board.decision + node.decision) + 8 * sizeof(Scale));
        return {node.actions,
                tree_.sides[node.player].width,
                book_.regrets[node.player] + cell,
                book_.sums[node.player] + cell,
                book_.model && node.player == book_.modelled ? book_.model + cell : nullptr,
                lock,
                book_.scales + board.decision + node.decision};
    }

    void divide_by(Source source, const Cells& cells, const float* reach, float most,
                   Division& division) const {
        const int count = cells.lock ? 0 : cells.actions;
        auto* work = source == Source::model ? divide<0, Source::model>
                     : source == Source::average
                         ? (count == 2 ? divide<2, Source::average> : divide<0, Source::average>)
                     : count == 2 ? divide<2, Source::current>
                     : count == 3 ? divide<3, Source::current>
                     : count == 4 ? divide<4, Source::current>
                                  : divide<0, Source::current>;
        work(cells, reach, most, pass_.lesson, division);
    }

  private:
    struct Reach {
        float* row;
        float most[2];  // The largest in each part.
    };

    struct Step {
        enum Kind { decide, add, even_out, release, deliver };

        // Built in place: a copy of one that was just written stalls the processor.
        Step(Kind kind, float* to, float* from, const Node* node = nullptr, float margin = 0)
            : kind(kind), margin(margin), to(to), from(from), node(node) {}

        Kind kind;
        float margin;
        float *to, *from;
        const Node* node;
    };

    struct Street {
        const Board* board;
        int row;  // Of the card that was dealt, in `without`.
        float chance;
        std::vector<Step> steps;
        std::vector<float*> operands;  // The actions' values, for each `decide` in turn.
        std::vector<Arrival> exits;
    };

    Payoff payoff(const Node& node) const {
        if (!pass_.spite) return node.payoffs[pass_.player];
        const Payoff& theirs = node.payoffs[1 - pass_.player];
        return {-theirs.win, -theirs.tie, -theirs.lose};
    }

    float if_it_ends(const Node& node) const {
        const bool won = node.kind == Kind::fold && node.player != pass_.player;
        return won ? payoff(node).win : payoff(node).lose;
    }

    // A line that the opponent never takes is worth nothing, and teaches nothing.
    static bool matters(const Reach& reach) { return reach.most[0] > 0 || reach.most[1] > 0; }

    void play(const Board& board, const std::vector<Arrival>& arrivals, int row, float chance,
              const Dealer& dealer) {
        Street& street = streets_[board.street];
        street.board = &board, street.row = row, street.chance = chance;
        street.exits.clear();
        for (const Arrival& arrival : arrivals) {
            const Reach reach = without(row, arrival.reach);
            if (matters(reach)) {
                float* value = descend(street, tree_.nodes[arrival.node], reach, arrival.base);
                if (value) street.steps.emplace_back(Step::deliver, arrival.value, value);
            }
            release(street, reach.row);
        }
        endings_.settle(board, pass_.player, pass_.parts);
        if (!street.exits.empty() && dealer) {
            dealer(board, street.exits);
        } else if (!street.exits.empty()) {
            for (int next : board.next) deal(tree_.boards[next], street.exits);
        }
        ascend(street);
    }

    Reach without(int row, const float* given) {
        Reach reach{pool_.take(), {}};
        const size_t width = theirs_;
        const float* mask = row < 0 ? nullptr : &tree_.sides[1 - pass_.player].without[row * width];
        for (int part = 0; part < pass_.parts; ++part) {
            Vec top{};
            for (size_t hand = 0; hand < width; hand += kWidth) {
                Vec left = load(given + part * width + hand);
                if (mask) left *= load(mask + hand);
                store(reach.row + part * width + hand, left);
                top = larger(top, left);
            }
            reach.most[part] = largest(top);
        }
        return reach;
    }

    // The row in which the node's value above `base` will stand, or null if that is 0.
    float* descend(Street& street, const Node& node, const Reach& reach, float base) {
        if (node.kind == Kind::showdown) {
            const Payoff paid = payoff(node);
            return end(street, reach.row, {paid.lose - base, paid.tie - base, paid.win - base},
                       pool_.take());
        }
        const bool theirs = node.kind == Kind::decision && node.player != pass_.player;
        if (theirs && node.faces_bet) return their_turn(street, node, reach, base);
        const float floor = if_it_ends(node), rest = floor - base;
        float* value = node.kind == Kind::fold   ? nullptr
                       : node.kind == Kind::deal ? leave(street, node, reach, floor)
                       : theirs                  ? their_turn(street, node, reach, floor)
                                                 : our_turn(street, node, reach, floor);
        if (rest == 0) return value;
        return sum(street, value, end(street, reach.row, {rest, rest, rest}, pool_.take()));
    }

    float* our_turn(Street& street, const Node& node, const Reach& reach, float base) {
        float *values[kMostActions], *out = nullptr;
        if (node.faces_bet) values[0] = nullptr;
        for (int a = node.faces_bet; a < node.actions; ++a) {
            values[a] = descend(street, tree_.nodes[node.first + a], reach, base);
            out = out ? out : values[a];
        }
        out = out ? out : pool_.take();
        for (int a = 0; a < node.actions; ++a) street.operands.push_back(values[a]);
        const float margin = kRounding * std::max(reach.most[0], reach.most[1]);
        street.steps.emplace_back(Step::decide, out, nullptr, &node, margin);
        return out;
    }

    // Facing a bet, one ending pays for their fold and for the bet that the other lines count
    // as lost.
    float* their_turn(Street& street, const Node& node, const Reach& reach, float base) {
        const Node* children = &tree_.nodes[node.first];
        Reach after[kMostActions];
        float stakes[kMostActions];
        for (int a = 0; a < node.actions; ++a) {
            after[a] = {pool_.take(), {}};
            stakes[a] = if_it_ends(children[a]) - base;
        }
        Cells cells = cells_of(*street.board, node);
        for (int part = 0; part < pass_.parts; ++part) {
            Division division;
            division.stakes = node.faces_bet ? stakes : nullptr;
            for (int a = 0; a < node.actions; ++a) division.rows[a] = after[a].row + part * theirs_;
            divide_by(pass_.sources[part], cells, reach.row + part * theirs_, reach.most[part],
                      division);
            for (int a = 0; a < node.actions; ++a) after[a].most[part] = division.most[a];
        }
        float* value =
            node.faces_bet ? end(street, after[0].row, {1, 1, 1}, after[0].row) : nullptr;
        for (int a = node.faces_bet; a < node.actions; ++a) {
            if (matters(after[a])) {
                const float from = node.faces_bet ? if_it_ends(children[a]) : base;
                value = sum(street, value, descend(street, children[a], after[a], from));
            }
            release(street, after[a].row);
        }
        return value;
    }

    float* leave(Street& street, const Node& node, const Reach& reach, float base) {
        float* value = pool_.take();
        std::fill_n(value, ours_, 0.0f);
        street.exits.push_back({node.first, reach.row, value, base});
        return evened(street, value);
    }

    float* end(Street& street, const float* reach, const Payoff& paid, float* value) {
        endings_.add(reach, paid, value);
        if (endings_.full()) {
            endings_.settle(*street.board, pass_.player, pass_.parts);
            if (street.board->next.empty()) ascend(street);
        }
        return evened(street, value);
    }

    float* evened(Street& street, float* value) {
        if (!street.board->leaders[0].empty())
            street.steps.emplace_back(Step::even_out, value, nullptr);
        return value;
    }

    static float* sum(Street& street, float* to, float* from) {
        if (to && from) street.steps.emplace_back(Step::add, to, from);
        return to ? to : from;
    }

    static void release(Street& street, float* row) {
        street.steps.emplace_back(Step::release, nullptr, row);
    }

    void ascend(Street& street) {
        float* const* operands = street.operands.data();
        const size_t width = ours_;
        for (const Step& step : street.steps) {
            float *const to = step.to, *const from = step.from;
            if (step.kind == Step::decide) {
                decide(cells_of(*street.board, *step.node), operands, step.margin, to);
                operands += step.node->actions;
            } else if (step.kind == Step::add) {
                for (size_t hand = 0; hand < width; hand += kWidth)
                    store(to + hand, load(to + hand) + load(from + hand));
            } else if (step.kind == Step::even_out) {
                even_out(street.board->leaders[pass_.player], to);
            } else if (step.kind == Step::deliver) {
                deliver(street, from, to);
            }
            if (from) pool_.give(from);
        }
        street.steps.clear();
        street.operands.clear();
    }

    void decide(const Cells& cells, float* const* rows, float margin, float* out) {
        const float* values[kMostActions];
        for (int a = 0; a < cells.actions; ++a) values[a] = rows[a] ? rows[a] : floats(zeros_);
        if (pass_.aim == Aim::learn) {
            const int count = cells.lock ? 0 : cells.actions;
            auto* work = count == 2   ? learn<2>
                         : count == 3 ? learn<3>
                         : count == 4 ? learn<4>
                                      : learn<0>;
            work(cells, values, pass_.lesson, floats(fresh_), out);
        } else if (pass_.aim == Aim::average) {
            follow<Source::average>(cells, values, out);
        } else if (pass_.aim == Aim::model) {
            follow<Source::model>(cells, values, out);
        } else {
            take_best(cells, values, pass_.aim == Aim::adopt, margin, out);
        }
        for (int a = 0; a < cells.actions; ++a) {
            if (rows[a] && rows[a] != out) pool_.give(rows[a]);
        }
    }

    void deliver(const Street& street, const float* from, float* to) const {
        const size_t width = ours_;
        const Vec chance = every(street.chance);
        const float* mask =
            street.row < 0 ? nullptr : &tree_.sides[pass_.player].without[street.row * width];
        for (size_t hand = 0; hand < width; hand += kWidth) {
            const Vec weight = mask ? load(mask + hand) * chance : chance;
            store(to + hand, load(to + hand) + load(from + hand) * weight);
        }
    }

    // Hands that differ only by a change of suits share their values. That turns each card dealt
    // into all those that it stands for, and keeps such hands playing exactly alike.
    void even_out(const std::vector<uint16_t>& leaders, float* values) {
        float *totals = floats(fresh_), *counts = pool_.take();
        std::fill_n(totals, leaders.size(), 0.0f);
        std::fill_n(counts, leaders.size(), 0.0f);
        for (size_t i = 0; i < leaders.size(); ++i)
            totals[leaders[i]] += values[i], ++counts[leaders[i]];
        for (size_t i = 0; i < leaders.size(); ++i)
            values[i] = totals[leaders[i]] / counts[leaders[i]];
        pool_.give(counts);
    }

    static float* floats(std::vector<Slot>& slots) {
        return reinterpret_cast<float*>(slots.data());
    }

    static constexpr float kRounding = 1e-4f;

    const Tree& tree_;
    const Book& book_;
    const size_t widest_;
    Pass pass_{};
    size_t ours_ = 0, theirs_ = 0;
    RowPool pool_;
    Endings endings_;
    std::vector<Slot> zeros_, fresh_;
    Street streets_[3];
};

}  // namespace railbird::solver::RAILBIRD_ISA
