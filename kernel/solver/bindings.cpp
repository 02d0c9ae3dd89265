// The Python face of the solver. Python owns the strategies' arrays, and these check their sizes.
#include "../bindings.hpp"

#include <nanobind/stl/map.h>
#include <nanobind/stl/tuple.h>

#include "pass.hpp"

namespace railbird::solver {
namespace {

using Numbers = std::array<Output<int16_t, nb::shape<2, -1>>, 2>;  // Regrets and sums, by player.
using Table = Input<float, nb::ndim<2>>;
using Spelled = std::tuple<int, int, std::array<float, 6>, std::vector<int>>;

int to_player(int player) { return within(player, 0, 1, "the player"); }

std::vector<State> to_states(const std::vector<Spelled>& given) {
    std::vector<State> states;
    for (const auto& [kind, player, paid, next] : given) {
        states.push_back({Kind(within(kind, 0, 3, "a state's kind")),
                          to_player(player),
                          {{{paid[0], paid[1], paid[2]}, {paid[3], paid[4], paid[5]}}},
                          next});
    }
    return states;
}

const Board& board_at(const Tree& tree, int board) {
    return tree.boards[within(board, 0, int(tree.boards.size()) - 1, "the board")];
}

const Node& node_at(const Tree& tree, int node) {
    return tree.nodes[within(node, 0, int(tree.nodes.size()) - 1, "the node")];
}

const Node& node_on(const Tree& tree, int board, int node) {
    require(board_at(tree, board).street == node_at(tree, node).street,
            "that node is on another street");
    return tree.nodes[node];
}

const Node& decision_on(const Tree& tree, int board, int node) {
    require(node_on(tree, board, node).kind == Kind::decision, "nobody decides at that node");
    return tree.nodes[node];
}

bool has_shape(const Table& table, size_t rows, size_t width) {
    return table.shape(0) == rows && table.shape(1) == width;
}

class Strategies {
  public:
    Strategies(const Tree& tree, Numbers cells, Output<double, nb::shape<-1, 3>> scales,
               std::map<std::pair<int, int>, Table> locks, int modelled,
               std::optional<Input<int16_t, nb::ndim<1>>> model)
        : tree_(tree), cells_(cells), scales_(scales), locks_(locks), model_(model) {
        for (int player : {0, 1}) {
            const size_t count = tree.sides[player].cells;
            require(cells[player].shape(1) == count && scales.shape(0) == tree.decisions &&
                        (!model || to_player(modelled) != player || model->size() == count),
                    "these strategies are not of this tree");
            book_.regrets[player] = cells[player].data();
            book_.sums[player] = cells[player].data() + count;
        }
        book_.scales = reinterpret_cast<Scale*>(scales.data());
        book_.model = model ? model->data() : nullptr;
        book_.modelled = model ? modelled : -1;
        for (const auto& [place, chances] : locks) {
            const Node& node = decision_on(tree, place.first, place.second);
            require(has_shape(chances, node.actions, tree.sides[node.player].width),
                    "a lock needs a row for each action");
            book_.locks[place] = chances.data();
        }
    }

    // Each player learns in turn, against the other's `reaches`.
    size_t iterate(const std::array<Table, 2>& reaches, Input<double, nb::shape<-1, 4>> lessons,
                   int threads) {
        Pass passes[2];
        for (int player : {0, 1}) {
            std::vector<int> sources{int(Source::current)};
            if (book_.modelled == 1 - player) sources.push_back(int(Source::model));
            passes[player] = pass_of(player, Aim::learn, sources, reaches[1 - player]);
        }
        const nb::gil_scoped_release released;
        const auto passing = runner(tree_, book_, to_threads(threads));
        std::vector<float> values(std::max(tree_.sides[0].width, tree_.sides[1].width));
        for (size_t row = 0; row < lessons.shape(0); ++row) {
            for (Pass& pass : passes) {
                pass.lesson = {lessons(row, 0), lessons(row, 1), lessons(row, 2), lessons(row, 3)};
                passing->run(pass, values.data());
            }
        }
        return passing->bytes();
    }

    void values(int player, int aim, const std::vector<int>& sources, Table reach, int board,
                int node, bool spite, int threads, Output<float, nb::ndim<1>> out) {
        Pass pass = pass_of(to_player(player), Aim(within(aim, 1, 4, "the aim")), sources, reach);
        node_on(tree_, board, node);
        require(out.size() == tree_.sides[player].width, "each hand needs a value");
        for (int source : sources) within(source, 1, 2, "a source");
        pass.board = board, pass.node = node, pass.spite = spite;
        const nb::gil_scoped_release released;
        std::fill_n(out.data(), out.size(), 0.0f);
        runner(tree_, book_, to_threads(threads))->run(pass, out.data());
    }

    void chances(int board, int node, int source, Output<float, nb::ndim<2>> out) {
        const Node& at = decision_on(tree_, board, node);
        require(out.shape(0) == size_t(at.actions) && out.shape(1) == tree_.sides[at.player].width,
                "each action needs a row");
        const Source from = to_source(within(source, 1, 2, "the source"), at.player);
        runner(tree_, book_, 1)->chances(board, node, from, out.data());
    }

  private:
    static int to_threads(int threads) { return within(threads, 1, 1024, "threads"); }

    Source to_source(int source, int player) const {
        require(Source(source) != Source::model || player == book_.modelled,
                "that player has no model");
        return Source(within(source, 0, 2, "a source"));
    }

    Pass pass_of(int player, Aim aim, const std::vector<int>& sources, const Table& reach) const {
        const int parts = within(int(sources.size()), 1, book_.model ? 2 : 1, "the parts");
        require(has_shape(reach, parts, tree_.sides[1 - player].width), "each part needs a row");
        if (aim == Aim::model) to_source(int(Source::model), player);
        Pass pass{player, aim, parts, {}, reach.data()};
        for (int part = 0; part < parts; ++part)
            pass.sources[part] = to_source(sources[part], 1 - player);
        return pass;
    }

    const Tree& tree_;
    // Held, so that the book's pointers stay good.
    Numbers cells_;
    Output<double, nb::shape<-1, 3>> scales_;
    std::map<std::pair<int, int>, Table> locks_;
    std::optional<Input<int16_t, nb::ndim<1>>> model_;
    Book book_;
};

void make_tree(Tree* place, int game, nb::handle board,
               const std::array<std::vector<int>, 2>& holdings,
               const std::vector<SuitMap>& symmetries, const std::vector<Spelled>& states,
               bool sketched) {
    const Cards cards = to_cards(board);
    check_symmetries(symmetries);
    const nb::gil_scoped_release released;
    new (place) Tree(to_game(game), cards, holdings, symmetries, to_states(states), sketched);
}

}  // namespace

void bind(nb::module_& module) {
    module.attr("ROW_UNIT") = kRowUnit;
    module.attr("WHOLE") = kWhole;
    nb::class_<Tree>(module, "Tree")
        .def("__init__", make_tree)
        .def_prop_ro(
            "cells",
            [](const Tree& tree) { return std::pair(tree.sides[0].cells, tree.sides[1].cells); })
        .def_ro("decisions", &Tree::decisions)
        .def_prop_ro("bytes", &Tree::bytes)
        .def("first_child", [](const Tree& tree, int node) { return node_at(tree, node).first; })
        .def("cell",
             [](const Tree& tree, int board, int node) {
                 const Node& at = decision_on(tree, board, node);
                 return tree.cell(tree.boards[board], at);
             })
        .def("following",
             [](const Tree& tree, int board) {
                 std::vector<std::pair<int, int>> found;
                 for (int next : board_at(tree, board).next)
                     found.emplace_back(next, tree.boards[next].card);
                 return found;
             })
        .def("deal", [](const Tree& tree, int board, int card) {
            board_at(tree, board);
            return tree.deal(board, within(card, 0, kCards - 1, "a card"));
        });
    nb::class_<Strategies>(module, "Strategies")
        .def(nb::init<const Tree&, Numbers, Output<double, nb::shape<-1, 3>>,
                      std::map<std::pair<int, int>, Table>, int,
                      std::optional<Input<int16_t, nb::ndim<1>>>>(),
             nb::arg(), nb::arg().noconvert(), nb::arg().noconvert(), nb::arg(), nb::arg(),
             nb::arg().none(), nb::keep_alive<1, 2>())
        .def("iterate", &Strategies::iterate)
        .def("values", &Strategies::values)
        .def("chances", &Strategies::chances);
}

}  // namespace railbird::solver
