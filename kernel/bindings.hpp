// Reading and checking what Python passes.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "kernel.hpp"

namespace nb = nanobind;

namespace railbird {

template <class Number, class Shape>
using Input = nb::ndarray<const Number, Shape, nb::c_contig, nb::device::cpu>;
template <class Number, class Shape>
using Output = nb::ndarray<Number, Shape, nb::c_contig, nb::device::cpu>;

template <class Number>
Number within(Number value, int least, int most, const char* name) {
    if (int64_t(value) >= least && int64_t(value) <= most) return value;
    throw std::invalid_argument(std::string(name) + " must be from " + std::to_string(least) +
                                " to " + std::to_string(most) + ", not " + std::to_string(value));
}

inline GameId to_game(int code) { return GameId(within(code, 0, 3, "the game's code")); }

inline Cards to_cards(nb::handle given) {
    const nb::object items = nb::steal(PySequence_Tuple(given.ptr()));
    if (!items.is_valid()) throw nb::python_error();
    Cards cards;
    if (PyTuple_GET_SIZE(items.ptr()) > kCards) throw BadCards("that is more cards than a deck");
    cards.size = int(PyTuple_GET_SIZE(items.ptr()));
    for (int i = 0; i < cards.size; ++i) {
        const nb::handle item = PyTuple_GET_ITEM(items.ptr(), i);
        const long card = PyLong_AsLong(item.ptr());
        if (card < 0 || card >= kCards) {
            PyErr_Clear();
            throw BadCards(std::string(nb::repr(item).c_str()) +
                           " is not a card: give a Card, or an index from 0 to 51");
        }
        cards.at[i] = uint8_t(card);
    }
    return cards;
}

inline void check_symmetries(const std::vector<SuitMap>& symmetries) {
    for (const SuitMap& map : symmetries) {
        for (int suit : map) within(suit, 0, 3, "a suit");
    }
}

namespace solver {
void bind(nb::module_& module);
}

}  // namespace railbird
