// The functions that the translated code calls and C++ supplies. `behaviour.py` lists them.
#pragma once

#include "behaviour.hpp"

namespace runtime::native {

using Cards = List<Card>;

// cards.cpp
Cards parse_cards(const Text& text);
Int rank_hand(const Cards& hole, const Cards& board, const Variant& variant);
Int draws(const Cards& hole, const Cards& board, const Variant& variant);
std::tuple<double, double> standing(const Cards& hole, const Cards& board, const Variant& variant);
double random_equity(const Cards& hole, const Cards& board, Int players, const Variant& variant);
double omaha_percentile(const Cards& hole);

// look_ups.cpp
const Variant& variant_named(const Text& name);
List<double> quantiles_(const Text& game, Int board_size, Int players);
Int connectivity(Int high, Int low);
Numbers class_percentile(const Variant& variant);
List<double> class_features(const Variant& variant, Int cell);
Showdowns showdowns(const Variant& variant);

// preference.cpp
const Preference& neutral_preference(const Variant& variant);

// ported.cpp
double roll(Int seed, Int turn);
Hand rebuild(const View& view, Int before);

inline Int whole_chips(Int amount, const Text&) { return amount; }
inline const HandSoFar& terms_of_(const HandSoFar& told) { return told; }
inline std::tuple<double, Holding> appraised(const Cards& hole, const Cards& board, Int players,
                                             const Variant& variant) {
    return {random_equity(hole, board, players, variant),
            personas_holding::holding(hole, board, variant)};
}

}  // namespace runtime::native
