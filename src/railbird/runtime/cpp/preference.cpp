// A taste's order of the starting hands, as in personas/preference.py. It is worked out here, so
// that a request may override the ratings.
#include "tables.hpp"

namespace runtime {
namespace {

constexpr Int kClasses = 169;

double dot(const List<double>& weights, const List<double>& features) {
    double sum = 0;
    for (Int at = 0; at < py::len(weights); ++at) sum += weights[at] * features[at];
    return sum;
}

bool dominates(Int cell, Int other) {
    const auto [high, low, suited] = personas_preference::class_shape(cell);
    const auto [lower_high, lower_low, also_suited] = personas_preference::class_shape(other);
    const bool alike = (high == low) == (lower_high == lower_low);
    return alike && high >= lower_high && low >= lower_low && suited >= also_suited;
}

// The midpoint of each class's share, as `ranks_in` gives it.
List<double> ranks_in(const List<Int>& order) {
    const List<double> combos =
        py::mapped(order, [](Int cell) { return tables::kClassCombos[cell]; });
    List<double> ranks(kClasses, 1.0);
    double so_far = 0, total = py::sum(combos);
    for (const auto& [cell, count] : py::zip(order, combos)) {
        ranks.slot(cell) = ((so_far += count) - count / 2) / total;
    }
    return ranks;
}

List<double> class_ranks(const List<double>& weights, bool strict, const Variant& variant) {
    const auto in_deck = [&](Int cell) {
        return py::part<1>(personas_preference::class_shape(cell)) >= variant.lowest_rank;
    };
    const List<Int> cells = py::mapped(py::range(kClasses), py::copy<Int>, in_deck);
    const List<double> plain = py::mapped(py::range(kClasses), [&](Int cell) {
        return std::nearbyint(dot(weights, native::class_features(variant, cell)) * 1e10) / 1e10;
    });
    const auto keys = py::mapped(py::range(kClasses), [&](Int cell) {
        double score = plain[cell];
        for (Int other : strict ? cells : List<Int>()) {
            if (dominates(cell, other)) score = std::max(score, plain[other]);
        }
        return std::tuple(score, personas_preference::class_shape(cell));
    });
    const List<Int> order =
        py::reversed(py::sorted_by(cells, [&](Int cell) { return keys[cell]; }));
    const List<double> liked = ranks_in(order);
    return ranks_in(py::sorted_by(
        order, [&](Int cell) { return std::min(liked[cell], tables::kKnownRanks[cell]); }));
}

const List<List<double>>& omaha_sample() {
    static const List<List<double>> sample = [] {
        List<List<double>> features;
        for (const auto& hole : tables::kOmahaSample) {
            features.append(personas_preference::omaha_features(List<Int>(hole, hole + 4)));
        }
        return features;
    }();
    return sample;
}

}  // namespace

Preference::Preference(const List<double>& ratings, bool strict, const Variant& game)
    : variant(game) {
    for (const auto& [at, rating] : py::enumerate(ratings)) {
        weights_.append(rating * tables::kCoefficients[at]);
    }
    if (game.hole_cards == 2) {
        ranks_ = class_ranks(weights_, strict, game);
    } else {
        sample_ = py::mapped(omaha_sample(), [&](const auto& hand) { return dot(weights_, hand); });
        std::sort(sample_.begin(), sample_.end());
    }
}

double Preference::rank(const List<Card>& hole) const {
    if (hole.size() == 2) return ranks_[cards_holdings::hand_class(hole[0], hole[1])];
    const double score = dot(weights_, personas_preference::omaha_features(hole));
    const Int twice =
        py::bisect_left(sample_, score - 1e-9) + py::bisect_right(sample_, score + 1e-9);
    return 1 - double(twice) / 2 / double(sample_.size());
}

StartingHand Preference::hand(const List<Card>& hole, const Variant&) const {
    return personas_features::starting_hand(hole, *this);
}

const Preference& native::neutral_preference(const Variant& variant) {
    const auto made = [&] {
        return Preference(tables::kPreferences["neutral"], false, variant_named(variant.name));
    };
    // Each is made when its game is first played.
    if (variant.hole_cards == 4) {
        static const Preference omaha = made();
        return omaha;
    }
    if (variant.lowest_rank) {
        static const Preference short_deck = made();
        return short_deck;
    }
    static const Preference holdem = made();
    return holdem;
}

}  // namespace runtime
