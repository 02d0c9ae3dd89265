// What Python keeps in NumPy arrays, from the tables that `tables.py` writes.
#include "tables.hpp"

namespace runtime {
namespace {

Int place_of(const Text& game) {
    return py::mapped(tables::kVariants, [](const Variant& each) { return each.name; }).index(game);
}

template <class Number, size_t Size>
List<double> listed(const Number (&row)[Size]) {
    return {row, row + Size};
}

// The two rows of `kinds` are their counts and their ranks.
template <size_t Steps, size_t Kinds>
Showdowns showdowns_in(const double (&kinds)[2][Kinds], const float (&equities)[Steps][Kinds]) {
    return {{kinds[1]}, kinds[0], reinterpret_cast<const float*>(&equities), Kinds};
}

template <class Holds>
double share_of(const Showdowns& table, Holds holds) {
    double some = 0, all = 0;
    for (Int kind = 0; kind < table.kinds; ++kind) {
        some += holds(kind) * table.counts[kind], all += table.counts[kind];
    }
    return some / all;
}

}  // namespace

namespace native {

const Variant& variant_named(const Text& name) { return tables::kVariants[place_of(name)]; }

List<double> quantiles_(const Text& game, Int board_size, Int players) {
    return listed(tables::kQuantiles[place_of(game)][board_size - 3][players - 2]);
}

Int connectivity(Int high, Int low) { return Int(tables::kConnectivity[high][low]); }

Numbers class_percentile(const Variant& variant) {
    return {listed(tables::kClassPercentiles[place_of(variant.name)])};
}

List<double> class_features(const Variant& variant, Int cell) {
    return listed(tables::kClassFeatures[place_of(variant.name)][cell]);
}

Showdowns showdowns(const Variant& variant) {
    using namespace tables;
    if (variant.hole_cards == 4) return showdowns_in(kOmahaKinds, kOmahaEquities);
    return variant.lowest_rank ? showdowns_in(kShortdeckKinds, kShortdeckEquities)
                               : showdowns_in(kHoldemKinds, kHoldemEquities);
}

}  // namespace native

Int Showdowns::kind(const List<Card>& hole) const {
    if (hole.size() == 2) return cards_holdings::hand_class(hole[0], hole[1]);
    return std::min(kinds - 1, Int(native::omaha_percentile(hole) * double(kinds)));
}

Numbers Showdowns::against(double width) const {
    return staked({1.0}, {sit_and_go_showdowns::step_at(width)});
}

double Showdowns::share_beating(Int step, double equity) const {
    const float* row = equities + std::max(tables::kNarrowest, step) * kinds;
    return share_of(*this, [&](Int kind) { return row[kind] > equity; });
}

double Showdowns::share_above(const Numbers& values, double least) const {
    return share_of(*this, [&](Int kind) { return values[kind] > least; });
}

Numbers Showdowns::staked(const List<double>& stakes, const List<Int>& steps) const {
    Numbers taken{List<double>(size_t(kinds))};
    for (const auto& [stake, step] : py::zip(stakes, steps)) {
        for (Int kind = 0; kind < kinds; ++kind) {
            taken.all.slot(kind) += stake * equities[step * kinds + kind];
        }
    }
    return taken;
}

}  // namespace runtime
