// The Python face of the kernel: checks shapes and numbers, and lets go of the GIL for long work.
// src/railbird/equity/_kernel.pyi describes each function.
#include <cmath>

#include "bindings.hpp"
#include "simd.hpp"

using namespace railbird;

namespace {

template <class Number>
using PerHolding = Output<Number, nb::shape<kHoldings>>;
using Weights = Input<float, nb::shape<kHoldings>>;
using Floats = Input<float, nb::ndim<1>>;
using Groups = Input<intptr_t, nb::ndim<1>>;
using Hands = Input<uint8_t, nb::ndim<2>>;
using Seats = std::vector<std::pair<Hands, std::optional<Input<double, nb::ndim<1>>>>>;

int to_lookahead(int cards) { return within(cards, 0, 2, "lookahead"); }

Weights to_weights(nb::handle given) {
    Weights weights;
    if (nb::try_cast(given, weights) && weights.is_valid()) return weights;
    throw std::invalid_argument("a range must be an array of 1326 weights");
}

Grouped to_grouped(const Floats& weights, const Groups& groups) {
    if (weights.size() != groups.size()) throw std::invalid_argument("each weight needs a group");
    return {weights.data(), groups.data(), weights.size()};
}

std::vector<Seat> to_seats(GameId id, const Seats& given) {
    within(given.size(), 2, kMaxPlayers, "the number of players");
    std::vector<Seat> seats;
    for (const auto& [hands, weights] : given) {
        const size_t size = hands.shape(0);
        if (hands.shape(1) != (id == GameId::omaha ? 4 : 2) || size > kOmahaHands) {
            throw BadCards("a seat's hands do not fit this game");
        }
        const auto usable = [](double weight) { return weight > 0 && weight < 1e30; };
        if (weights && (weights->size() != size ||
                        !std::all_of(weights->data(), weights->data() + size, usable))) {
            throw std::invalid_argument("a seat needs one weight above 0 for each hand");
        }
        seats.push_back({hands.data(), size, weights ? weights->data() : nullptr});
    }
    return seats;
}

template <class Index>
void rank_array(int game, Input<Index, nb::ndim<2>> cards, Output<Rank, nb::ndim<1>> out) {
    if (out.size() != cards.shape(0)) throw std::invalid_argument("each row needs one rank");
    const nb::gil_scoped_release released;
    rank_batch(to_game(game), cards.data(), cards.shape(0),
               int(std::min<size_t>(cards.shape(1), 99)), out.data());
}

void raise_as(const char* name, const std::exception& error) {
    PyErr_SetString(nb::module_::import_("railbird.errors").attr(name).ptr(), error.what());
}

void translate(const std::exception_ptr& thrown, void*) {
    try {
        std::rethrow_exception(thrown);
    } catch (const BadCards& error) {
        raise_as("CardError", error);
    } catch (const std::invalid_argument& error) {
        raise_as("UsageError", error);
    }
}

void bind_boards(nb::module_& module) {
    module.def("rank_hand", [](int game, nb::handle hole, nb::handle board) {
        return rank_hand(to_game(game), to_cards(hole), to_cards(board));
    });
    module.def("rank_batch", rank_array<uint8_t>, nb::arg(), nb::arg().noconvert(),
               nb::arg().noconvert());
    module.def("rank_batch", rank_array<int64_t>, nb::arg(), nb::arg().noconvert(),
               nb::arg().noconvert());
    module.def("draws", [](int game, nb::handle hole, nb::handle board) {
        return draws(to_game(game), to_cards(hole), to_cards(board));
    });
    module.def("holding_ranks", [](int game, nb::handle board, PerHolding<Rank> out) {
        holding_ranks(to_game(game), to_cards(board), out.data());
    });
    module.def("standing", [](int game, nb::handle hole, nb::handle board) {
        return standing(to_game(game), to_cards(hole), to_cards(board));
    });
    module.def("holding_draws", [](int game, nb::handle board, PerHolding<uint8_t> out) {
        holding_draws(to_game(game), to_cards(board), out.data());
    });
    module.def("holding_outs", [](int game, nb::handle board, PerHolding<float> out) {
        holding_outs(to_game(game), to_cards(board), out.data());
    });
    module.def("strengths_against", [](int game, nb::handle board, nb::handle range, bool to_river,
                                       PerHolding<float> out) {
        const Cards cards = to_cards(board);
        const Weights weights = to_weights(range);
        std::optional<nb::gil_scoped_release> released;
        if (to_river) released.emplace();
        strengths_against(to_game(game), cards, weights.data(), to_river, out.data());
    });
    module.def("weighted_mean", [](int game, Weights values, nb::handle range, nb::handle dead) {
        return weighted_mean(to_game(game), values.data(), to_weights(range).data(),
                             to_cards(dead));
    });
}

void bind_ranges(nb::module_& module) {
    module.def("class_equities", [](int game, Input<float, nb::shape<kClasses, 2, kClasses>> tables,
                                    nb::handle range, Output<float, nb::shape<kClasses>> out) {
        class_equities(to_game(game), tables.data(), to_weights(range).data(), out.data());
    });
    module.def("group_shares", [](Floats weights, Groups groups, int count) {
        return group_shares(to_grouped(weights, groups), within(count, 1, kHoldings, "count"));
    });
    module.def("reweigh", [](Floats weights, Groups groups, const std::vector<float>& factors,
                             Output<float, nb::ndim<1>> out) {
        if (out.size() != weights.size()) throw std::invalid_argument("each weight needs a place");
        reweigh(to_grouped(weights, groups), factors, out.data());
    });
}

void bind_metrics(nb::module_& module) {
    module.def("potential",
               [](int game, nb::handle hole, nb::handle board, nb::handle ranges, int lookahead) {
                   std::vector<Weights> held;
                   std::vector<const float*> weights;
                   for (nb::handle range : ranges)
                       weights.push_back(held.emplace_back(to_weights(range)).data());
                   within(weights.size(), 1, kMaxPlayers - 1, "the number of opponents");
                   const Potential found = potential(to_game(game), to_cards(hole), to_cards(board),
                                                     weights, to_lookahead(lookahead));
                   return nb::make_tuple(found.hs, found.ppot, found.npot);
               });
    module.def("nut_potential", [](int game, nb::handle hole, nb::handle board, int lookahead) {
        return nut_potential(to_game(game), to_cards(hole), to_cards(board),
                             to_lookahead(lookahead));
    });
    module.def("random_equity", [](int game, nb::handle hole, nb::handle board, int players) {
        return random_equity(to_game(game), to_cards(hole), to_cards(board),
                             within(players, 2, kMaxPlayers, "players"));
    });
    module.def("sample_potential", [](int game, const Seats& seats, nb::handle board, int lookahead,
                                      uint64_t trials, uint64_t seed, bool hasty) {
        const GameId id = to_game(game);
        const Cards cards = to_cards(board);
        const nb::gil_scoped_release released;
        return sample_potential(id, to_seats(id, seats), cards, to_lookahead(lookahead), trials,
                                seed, hasty);
    });
}

void bind_equity(nb::module_& module) {
    module.def("showdown_shares", [](int game, nb::handle holes, nb::handle board, nb::handle dead,
                                     int runouts, uint64_t seed) {
        std::vector<Cards> hands;
        for (nb::handle hole : holes) hands.push_back(to_cards(hole));
        within(hands.size(), 1, kMaxPlayers, "the number of hands");
        const Cards shown = to_cards(board), gone = to_cards(dead);
        std::optional<nb::gil_scoped_release> released;
        if (shown.size < 3) released.emplace();
        return showdown_shares(to_game(game), hands, shown, gone, runouts, seed);
    });
    module.def("enumerate_deals",
               [](int game, const Seats& seats, nb::handle board, uint64_t start, uint64_t stop) {
                   const GameId id = to_game(game);
                   const Cards cards = to_cards(board);
                   const nb::gil_scoped_release released;
                   return enumerate_deals(id, to_seats(id, seats), cards, start, stop);
               });
    module.def("enumerate_boards", [](int game, Weights first, Weights second, nb::handle board,
                                      const std::vector<SuitMap>& symmetries, int part, int parts) {
        check_symmetries(symmetries);
        within(part, 0, within(parts, 1, 1 << 20, "parts") - 1, "part");
        const Cards cards = to_cards(board);
        const nb::gil_scoped_release released;
        return enumerate_boards(to_game(game), first.data(), second.data(), cards, symmetries, part,
                                parts);
    });
    module.def("sample_equity",
               [](int game, const Seats& seats, nb::handle board, uint64_t trials, uint64_t seed) {
                   const GameId id = to_game(game);
                   const Cards cards = to_cards(board);
                   const nb::gil_scoped_release released;
                   return sample_equity(id, to_seats(id, seats), cards, trials, seed);
               });
    module.def("expand_omaha_order", [](Input<uint8_t, nb::shape<-1, 4>> patterns,
                                        Output<uint8_t, nb::shape<kOmahaHands, 4>> hands,
                                        Output<float, nb::shape<kOmahaHands>> percentiles) {
        expand_omaha_order(patterns.data(), patterns.shape(0), hands.data(), percentiles.data());
    });
}

void bind_networks(nb::module_& module) {
    module.attr("SPOT_TRAITS") = kSpotTraits;
    module.attr("HAND_TRAITS") = kHandTraits;
    module.def("spot_traits", [](nb::handle board, Weights plain, Weights ours, Weights theirs,
                                 Groups holdings, Output<float, nb::shape<kSpotTraits>> spot,
                                 Output<float, nb::shape<-1, kHandTraits>> hands) {
        if (hands.shape(0) != holdings.size())
            throw std::invalid_argument("each holding needs a row");
        for (size_t i = 0; i < holdings.size(); ++i)
            within(holdings(i), 0, kHoldings - 1, "a holding");
        spot_traits(to_cards(board), plain.data(), ours.data(), theirs.data(), holdings.data(),
                    holdings.size(), spot.data(), hands.data());
    });
    module.def("equities_of", [](nb::handle hole, nb::handle board, PerHolding<float> out) {
        equities_of(to_cards(hole), to_cards(board), out.data());
    });
    module.def("dense", [](Input<float, nb::ndim<2>> in, Input<float, nb::ndim<2>> weights,
                           Floats bias, bool rectified, Output<float, nb::ndim<2>> out) {
        const size_t rows = in.shape(0), inputs = in.shape(1), outputs = bias.size();
        if (weights.shape(0) != inputs || weights.shape(1) != outputs || outputs % kLayerUnit ||
            out.shape(0) != rows || out.shape(1) != outputs) {
            throw std::invalid_argument("the layer does not fit its inputs and outputs");
        }
        dense(in.data(), rows, inputs, weights.data(), outputs, bias.data(), rectified, out.data());
    });
}

}  // namespace

NB_MODULE(_kernel, module) {
    choose_simd();
    nb::set_leak_warnings(false);  // A bot's cached searches last as long as the process.
    nb::register_exception_translator(translate);
    module.attr("SIMD") = simd_name(active_simd);
    module.attr("BEST_SIMD") = simd_name(best_simd());
    module.attr("TIER") = kTier;
    bind_boards(module);
    bind_ranges(module);
    bind_metrics(module);
    bind_equity(module);
    bind_networks(module);
    solver::bind(module);
}
