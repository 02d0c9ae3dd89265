// The hand-written types that the translated ones hold. `native.hpp` has the functions.
#pragma once

#include <memory>

#include "builtins.hpp"

namespace runtime {

struct StartingHand;
struct Traits;
struct Variant;
struct View;

struct Card {
    Int rank = 0, suit = 0;

    Card() = default;
    explicit Card(Int index) : rank(index >> 2), suit(index & 3) {}
    operator Int() const { return 4 * rank + suit; }
    Text text() const { return {"23456789TJQKA"[rank], "cdhs"[suit]}; }
};

// Nothing here listens to a hand's events.
struct Event {
    template <class Any>
    Event(const Any&) {}
};

// The keywords of `Case.tag`.
struct Claims {
    Claims(std::initializer_list<std::tuple<Text, bool>> given) : all(given) {}
    const List<std::tuple<Text, bool>>& items() const { return all; }
    List<std::tuple<Text, bool>> all;
};

// A persona's, which has no model of its opponents.
struct Spot {
    const View& view;
    double mood;
};

// As in sit_and_go/showdowns.py. It only points at tables, so a copy costs nothing.
struct Showdowns {
    struct Row {
        const double* first;
        double operator[](Int kind) const { return first[kind]; }
    } ranks;
    const double* counts;
    const float* equities;
    Int kinds;

    Int kind(const List<Card>& hole) const;
    Numbers against(double width) const;
    double share_beating(Int step, double equity) const;
    double share_above(const Numbers& values, double least) const;
    Numbers staked(const List<double>& stakes, const List<Int>& steps) const;
};

// As in personas/preference.py: one taste in one game.
class Preference {
  public:
    Preference(const List<double>& ratings, bool strict, const Variant& game);
    double rank(const List<Card>& hole) const;
    StartingHand hand(const List<Card>& hole, const Variant&) const;

    const Variant& variant;

  private:
    List<double> weights_, ranks_, sample_;
};

struct PersonaPolicy {
    PersonaPolicy(const Traits& given, const Preference& taste) : traits(given), tastes_(taste) {}
    const Traits& traits;
    const Preference& tastes_;
};

// What a message's field may hold, as its declaration says. Bounds on numbers reach into lists.
struct Rule {
    bool is_required = false;
    double low = -HUGE_VAL, high = HUGE_VAL;
    size_t min_length = 0, max_length = SIZE_MAX, max_item_length = SIZE_MAX;
    const char* choices = nullptr;

    Rule& required() { return is_required = true, *this; }
    Rule& least(double bound) { return low = bound, *this; }
    Rule& most(double bound) { return high = bound, *this; }
    Rule& above(double whole) { return least(whole + 1); }
    Rule& below(double whole) { return most(whole - 1); }
    Rule& fewest(double length) { return min_length = size_t(length), *this; }
    Rule& longest(double length) { return max_length = size_t(length), *this; }
    Rule& item_longest(double length) { return max_item_length = size_t(length), *this; }
    Rule& among(const char* words) { return choices = words, *this; }
};

}  // namespace runtime
