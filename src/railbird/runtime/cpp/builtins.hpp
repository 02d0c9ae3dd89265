// Python's built-in functions, and the few of its libraries' that the translated code calls.
#pragma once

#include <cstdio>

#include "containers.hpp"

namespace runtime::py {

template <class Items>
using Item = std::decay_t<decltype(*std::declval<const Items&>().begin())>;
template <class Items>
using Each = std::conditional_t<std::is_base_of_v<std::vector<bool>, Items>, bool, Item<Items>>;

// Tried in order, from the highest.
template <int N>
struct Choice : Choice<N - 1> {};
template <>
struct Choice<0> {};

template <class T>
T copy(T value) {
    return value;
}

template <class T>
auto truth(const T& value, Choice<2>) -> decltype(value.truth()) {
    return value.truth();
}
template <class T>
auto truth(const T& value, Choice<1>) -> decltype(!value.empty()) {
    return !value.empty();
}
inline bool truth(double value, Choice<0>) { return value != 0; }
template <class T>
bool truth(const T& value) {
    return truth(value, Choice<2>());
}
template <class T>
bool truth(const Maybe<T>& maybe) {
    return maybe.there && truth(maybe.value());
}
template <class T>
bool only_bool(T value) {
    static_assert(std::is_same_v<T, bool>, "`and` and `or` must give a switch: use `bool`");
    return value;
}
inline Text first_said(const Text& first, const Text& second) {
    return first.empty() ? second : first;
}
template <class T>
Maybe<T> maybe(T value) {
    return value;
}
template <class T>
Maybe<T> maybe(Maybe<T> value) {
    return value;
}

// Numbers.

inline double float_(double value) { return value; }
inline Int int_(double value) { return Int(std::fmax(-9e18, std::fmin(9e18, value))); }
template <class T, class = std::enable_if_t<!std::is_floating_point_v<T>>>
Int int_(T value) {
    return value;
}
inline double divide(double a, double b) { return a / b; }
inline Numbers divide(double a, const Numbers& b) {
    return b.each([&](double x, size_t) { return a / x; });
}
inline Int floor_divide(Int a, Int b) {
    if (!b) fail("a division by zero");
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}
inline Int modulo(Int a, Int b) { return a - b * floor_divide(a, b); }
inline std::tuple<Int, Int> divmod(Int a, Int b) { return {floor_divide(a, b), modulo(a, b)}; }
inline double power(double base, double exponent) { return std::pow(base, exponent); }
inline double log(double x) { return std::log(x); }
inline double exp(double x) { return std::exp(x); }
inline double sqrt(double x) { return std::sqrt(x); }
template <class T>
T abs(T x) {
    return x < 0 ? -x : x;
}
inline Int round(double x) { return int_(std::nearbyint(x)); }
inline Int comb(Int n, Int k) { return k ? comb(n - 1, k - 1) * n / k : 1; }

// Text.

// The host's locale may write a decimal comma.
inline Text printed(const char* pattern, int digits, double value) {
    char room[400];
    std::snprintf(room, sizeof room, pattern, digits, value);
    return Text(room).replace(",", ".");
}
inline double round(double x, Maybe<Int> digits) {
    if (digits == None) return double(round(x));
    const Text whole = printed("%.*f", int(digits), x).replace(".", "");
    return double(std::atoll(whole.c_str())) / std::pow(10.0, double(digits));
}

inline Text text(const Text& value, Choice<3>) { return value; }
inline Text text(const Fact& fact) { return fact.word; }
template <class T>
auto text(const T& value, Choice<2>) -> decltype(value.text()) {
    return value.text();
}
template <class T>
auto text(const T& value, Choice<1>) -> decltype(text_of(value)) {
    return text_of(value);
}
inline Text text(double value, Choice<0>) { return printed("%.*g", 17, value); }
template <class T>
Text text(const T& value) {
    if constexpr (std::is_integral_v<T>) {
        return std::to_string(value);
    } else {
        return text(value, Choice<3>());
    }
}
template <class T>
Text text(const List<T>& items) {
    List<Text> texts;
    for (const T& item : items) texts.append(text(item));
    return "["_t + ", "_t.join(texts) + "]";
}
template <class... Parts>
Text joined(const Parts&... parts) {
    Text whole;
    return ((whole += text(parts)), ...), whole;
}
inline Text repr(const Text& value) { return joined("'"_t, value, "'"_t); }

// The specs `,`, `,g`, `.0f` and `.0%`.
inline Text format(double value, const Text& spec) {
    if (spec == ".0%") return printed("%.*f%%", 0, 100 * value);
    Text digits = spec == ",g" ? printed("%.*g", 6, value) : printed("%.*f", 0, value);
    if (!spec.startswith(",")) return digits;
    const size_t whole = std::min(digits.find_first_of(".e"), digits.size());
    for (Int at = Int(whole) - 3; at > (value < 0); at -= 3) digits.insert(size_t(at), ",");
    return digits;
}

// Sequences.

inline Empty listed() { return {}; }
template <class... T>
auto listed(T... items) {
    using Common = std::common_type_t<T...>;
    List<Common> all;
    all.reserve(sizeof...(items));
    return (all.append(Common(std::move(items))), ...), all;
}
template <class Items>
List<Each<Items>> list(const Items& items) {
    return {items.begin(), items.end()};
}
template <class First, class... Rest>
List<First> list(const std::tuple<First, Rest...>& items) {
    return items;
}
template <class T>
List<T> list(List<T>&& items) {
    return std::move(items);
}
template <int At, class... T>
auto part(const std::tuple<T...>& record) {
    return std::get<At>(record);
}
template <int At, class T>
T part(const List<T>& items) {
    return items[At];
}
template <class Items>
Int len(const Items& items) {
    return Int(items.size());
}
inline List<Int> range(Int start, Int stop, Int step = 1) {
    List<Int> all;
    all.reserve(size_t(std::max(0LL, stop - start)));
    for (Int at = start; at < stop; at += step) all.append(at);
    return all;
}
inline List<Int> range(Int stop) { return range(0, stop); }

template <class Items, class Make, class... Keep>
auto mapped(const Items& items, Make make, Keep... keep) {
    List<std::decay_t<decltype(make(std::declval<const Each<Items>&>()))>> made;
    for (const Each<Items>& one : items) {
        if ((keep(one) && ...)) made.append(make(one));
    }
    return made;
}
template <class T>
List<T> flattened(const List<List<T>>& lists) {
    List<T> all;
    for (const List<T>& some : lists) all += some;
    return all;
}
template <class First, class... Rest>
auto zip(const List<First>& first, const List<Rest>&... rest) {
    return mapped(range(std::min({len(first), len(rest)...})),
                  [&](Int at) { return std::tuple<First, Rest...>(first[at], rest[at]...); });
}
template <class T>
auto enumerate(const List<T>& items) {
    return zip(range(len(items)), items);
}
template <class T>
auto pairwise(const List<T>& items) {
    return zip(items, items.slice(1));
}
template <class T>
List<T> reversed(const List<T>& items) {
    return {items.rbegin(), items.rend()};
}
template <class T>
List<List<T>> combinations(const List<T>& items, Int size) {
    List<List<T>> all(size ? 0 : 1);
    for (Int at = 0; size && at + size <= len(items); ++at) {
        for (List<T>& rest : combinations(items.slice(at + 1), size - 1)) {
            rest.insert(0, items[at]), all.append(std::move(rest));
        }
    }
    return all;
}
template <class T>
T next(const List<T>& items) {
    return items[0];
}
template <class T>
T next(const List<T>& items, T otherwise) {
    return items.empty() ? otherwise : items[0];
}

inline Empty set() { return {}; }
template <class Items>
Set<Item<Items>> set(const Items& items) {
    return Set<Item<Items>>(list(items));
}
template <class K>
Counter<K> counter(const List<K>& items) {
    Counter<K> counts;
    for (const K& one : items) ++counts.slot(one);
    return counts;
}
template <class K, class V>
Dict<K, V> dict(const List<std::tuple<K, V>>& pairs) {
    Dict<K, V> made;
    for (const auto& [key, value] : pairs) made.slot(key) = value;
    return made;
}
template <class V>
void note(Dict<Text, Fact>& facts, const std::tuple<Text, V>& pair) {
    facts.slot(std::get<0>(pair)) = std::get<1>(pair);
}
inline void note(Dict<Text, Fact>& facts, const Dict<Text, Fact>& more) {
    for (const Text& key : more) facts.slot(key) = more[key];
}
template <class... Entries>
Dict<Text, Fact> facts(const Entries&... entries) {
    Dict<Text, Fact> made;
    return (note(made, entries), ...), made;
}

template <class T>
auto sum(const List<T>& items) {
    decltype(T() + 0LL) total = 0;
    for (const auto& one : items) total += one;
    return total;
}
template <class T>
bool any(const List<T>& items) {
    return std::any_of(items.begin(), items.end(), [](const T& one) { return truth(one); });
}
inline bool all(const List<bool>& claims) { return !claims.contains(false); }

// Of equals, the first wins.
template <class T, class Key>
T max_by(const List<T>& items, Key key) {
    const auto keys = mapped(items, key);
    return items[std::max_element(keys.begin(), keys.end()) - keys.begin()];
}
template <class T>
T max(const List<T>& items) {
    return items[std::max_element(items.begin(), items.end()) - items.begin()];
}
template <class T>
T min(const List<T>& items) {
    return items[std::min_element(items.begin(), items.end()) - items.begin()];
}
template <class T>
T max_or(const List<T>& items, T otherwise) {
    return items.empty() ? otherwise : max(items);
}
template <class A, class B, class... More>
auto max(const A& a, const B& b, const More&... more) {
    using Number = decltype((a + b) + (0 + ... + more));
    return std::max({Number(a), Number(b), Number(more)...});
}
template <class A, class B, class... More>
auto min(const A& a, const B& b, const More&... more) {
    using Number = decltype((a + b) + (0 + ... + more));
    return std::min({Number(a), Number(b), Number(more)...});
}

// By insertion, which is stable, and small in WebAssembly. Nothing here is long.
template <class Items, class Key>
auto sorted_by(const Items& items, Key key) {
    List<Each<Items>> done;
    for (const auto& one : items) {
        Int at = len(done);
        while (at && key(one) < key(done[at - 1])) --at;
        done.insert(at, one);
    }
    return done;
}
template <class Items>
auto sorted(const Items& items) {
    return sorted_by(items, [](const auto& one) { return one; });
}
template <class Items>
auto sorted_down(const Items& items) {
    return reversed(sorted(items));
}
inline Int bisect_left(const List<double>& items, double x) {
    return std::lower_bound(items.begin(), items.end(), x) - items.begin();
}
inline Int bisect_right(const List<double>& items, double x) {
    return std::upper_bound(items.begin(), items.end(), x) - items.begin();
}
inline double interp(double x, const List<double>& xs, const List<double>& ys) {
    const Int at = bisect_right(xs, x) - 1;
    if (at < 0 || at + 1 == len(xs)) return ys[std::max(at, 0LL)];
    return (ys[at + 1] - ys[at]) / (xs[at + 1] - xs[at]) * (x - xs[at]) + ys[at];
}

}  // namespace runtime::py
