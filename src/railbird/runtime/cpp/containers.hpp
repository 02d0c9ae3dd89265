// Python's values, as the translated code uses them. Each is copied where Python would share it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

// For what is called from thousands of places: a copy at each would swell a game's download.
#if defined(__GNUC__)
#define OUT_OF_LINE __attribute__((noinline)) inline
#else
#define OUT_OF_LINE inline
#endif

namespace runtime {

using Int = long long;
using Seed = unsigned long long;

// An empty list, set or dict, whose type the other side of the expression decides.
struct Empty {};
inline constexpr struct NoneType {
} None;

template <class T>
struct List;

struct Text : std::string {
    using std::string::string;
    Text(std::string text) : std::string(std::move(text)) {}
    Text() = default;
    OUT_OF_LINE Text(const Text&) = default;
    Text(Text&&) = default;
    Text& operator=(const Text&) = default;
    Text& operator=(Text&&) = default;
    OUT_OF_LINE ~Text() = default;

    Text operator[](Int at) const { return substr(size_t(at), 1); }
    bool startswith(const Text& start) const { return rfind(start, 0) == 0; }
    Text join(const List<Text>& parts) const;
    List<Text> partition(const Text& mark) const;
    List<Text> split(char mark) const;
    Text strip() const {
        const size_t first = find_first_not_of(" \t\r\n"), last = find_last_not_of(" \t\r\n");
        return first == npos ? "" : substr(first, last - first + 1);
    }
    Text replace(const Text& old, const Text& with) const {
        std::string text = *this;
        for (size_t at = 0; (at = text.find(old, at)) != npos; at += with.size()) {
            text.replace(at, old.size(), with);
        }
        return text;
    }

    friend Text operator+(Text left, const Text& right) { return left += right, left; }
    friend Text operator+(Text left, const char* right) { return left += right, left; }
    friend Text operator+(const char* left, const Text& right) { return Text(left) + right; }
    friend Text operator*(const Text& text, bool kept) { return kept ? text : Text(); }
};

OUT_OF_LINE Text operator""_t(const char* text, size_t size) { return Text(text, size); }

namespace py {

// What was last raised. It is kept here because WebAssembly can only catch everything.
struct Raised {
    Text kind, field, cause;
};
// Behind a call, since Clang's WebAssembly traps where a handler names a thread's variable.
OUT_OF_LINE Raised& raised() {
    thread_local Raised last;
    return last;
}

[[noreturn]] OUT_OF_LINE void raise(const char* kind, Text field, Text cause) {
    raised() = {kind, std::move(field), std::move(cause)};
    throw 0;
}

// In a handler: the cause, if the error is of this kind. Any other goes on its way.
inline Text caught(const char* kind) {
    if (raised().kind != kind) throw 0;
    return raised().cause;
}

[[noreturn]] OUT_OF_LINE void fail(const char* cause) {
    raise("", "", "a fault in Railbird: "_t + cause);
}

}  // namespace py

template <class T>
struct List : std::vector<T> {
    using Base = std::vector<T>;
    using Base::Base;
    List() = default;
    List(Empty) {}
    template <class U, class = std::enable_if_t<std::is_convertible_v<U, T>>>
    List(const List<U>& other) {
        for (const U& item : other) this->push_back(T(item));
    }
    template <class... U>
    List(const std::tuple<U...>& items) {
        std::apply([&](const auto&... item) { (this->push_back(T(item)), ...); }, items);
    }

    Int length() const { return Int(this->size()); }
    decltype(auto) operator[](Int at) const { return Base::operator[](checked(at)); }
    decltype(auto) slot(Int at) { return Base::operator[](checked(at)); }
    List slice(Int start, Int stop = INT64_MAX) const {
        const auto bound = [&](Int at) {
            return std::clamp(at < 0 ? at + length() : at, 0LL, length());
        };
        return List(this->begin() + bound(start),
                    this->begin() + std::max(bound(start), bound(stop)));
    }
    template <class U>
    Int find(const U& item) const {
        for (Int at = 0; at < length(); ++at) {
            if (Base::operator[](size_t(at)) == item) return at;
        }
        return -1;
    }
    template <class U>
    bool contains(const U& item) const {
        return find(item) >= 0;
    }
    template <class U>
    Int index(const U& item) const {
        if (!contains(item)) py::fail("an item is not in its list");
        return find(item);
    }
    template <class U>
    Int count(const U& item) const {
        return std::count(this->begin(), this->end(), item);
    }
    void append(T item) { this->push_back(std::move(item)); }
    void insert(Int at, T item) { Base::insert(this->begin() + at, std::move(item)); }
    T pop() {
        T last = (*this)[-1];
        return this->pop_back(), last;
    }
    void remove_at(Int at) { this->erase(this->begin() + at); }

    List& operator+=(const List& more) {
        return Base::insert(this->end(), more.begin(), more.end()), *this;
    }
    friend List operator+(List left, const List& right) { return left += right; }
    friend List operator*(const List& items, Int times) {
        List all;
        for (Int time = 0; time < times; ++time) all += items;
        return all;
    }
    friend bool operator==(const List& left, const List& right) {
        return std::equal(left.begin(), left.end(), right.begin(), right.end());
    }
    friend bool operator!=(const List& left, const List& right) { return !(left == right); }

  private:
    size_t checked(Int at) const {
        if (at < -length() || at >= length()) py::fail("an index is out of range");
        return size_t(at < 0 ? at + length() : at);
    }
};

inline Text Text::join(const List<Text>& parts) const {
    Text joined;
    for (const Text& part : parts) joined += (&part == parts.data() ? Text() : *this) + part;
    return joined;
}

inline List<Text> Text::partition(const Text& mark) const {
    const size_t at = find(mark);
    if (at == npos) return {*this, "", ""};
    return {substr(0, at), mark, substr(at + mark.size())};
}

inline List<Text> Text::split(char mark) const {
    List<Text> parts(1);
    for (char letter : *this) letter == mark ? parts.append({}) : parts.back().push_back(letter);
    return parts;
}

// Sorted, so that equal sets are equal lists.
template <class T>
struct Set : List<T> {
    Set() = default;
    Set(Empty) {}
    explicit Set(const List<T>& items) { update(items); }

    void add(const T& item) {
        const auto at = std::lower_bound(this->begin(), this->end(), item);
        if (at == this->end() || item < *at) this->insert(at - this->begin(), item);
    }
    void update(const List<T>& items) {
        for (const T& item : items) add(item);
    }
    void discard(const T& item) {
        if (this->contains(item)) this->remove_at(this->find(item));
    }
    Set intersection(const List<T>& other) const { return kept(other, true); }
    Set operator-(const Set& other) const { return kept(other, false); }
    friend Set operator|(Set left, const Set& right) { return left.update(right), left; }
    bool operator<=(const Set& other) const { return (*this - other).empty(); }

  private:
    Set kept(const List<T>& other, bool shared) const {
        Set some;
        for (const T& item : *this) {
            if (other.contains(item) == shared) some.append(item);
        }
        return some;
    }
};

// In the order of insertion. None here has more than a few dozen keys, so it searches.
template <class K, class V>
struct Dict {
    Dict() = default;
    Dict(Empty) {}

    bool contains(const K& key) const { return keys_.contains(key); }
    const V& operator[](const K& key) const { return values_[keys_.index(key)]; }
    V& slot(const K& key) {
        const Int at = keys_.find(key);
        if (at < 0) keys_.append(key), values_.append(V{});
        return values_.slot(at);
    }
    template <class U>
    V get(const K& key, const U& otherwise) const {
        const Int at = keys_.find(key);
        return at < 0 ? V(otherwise) : values_[at];
    }
    V pop(const K& key) {
        const Int at = keys_.index(key);
        V value = std::move(values_.slot(at));
        return keys_.remove_at(at), values_.remove_at(at), value;
    }
    const List<K>& keys() const { return keys_; }
    const List<V>& values() const { return values_; }
    List<std::tuple<K, V>> items() const {
        List<std::tuple<K, V>> pairs;
        for (Int at = 0; at < keys_.length(); ++at) pairs.append({keys_[at], values_[at]});
        return pairs;
    }
    auto begin() const { return keys_.begin(); }
    auto end() const { return keys_.end(); }
    size_t size() const { return keys_.size(); }
    bool empty() const { return keys_.empty(); }
    auto fields() const { return std::tie(keys_, values_); }

  private:
    List<K> keys_;
    List<V> values_;
};

template <class K>
struct Counter : Dict<K, Int> {
    Int operator[](const K& key) const { return this->get(key, 0); }
    List<List<Int>> most_common(Int) const {
        const List<Int>& counts = this->values();
        const Int at = std::max_element(counts.begin(), counts.end()) - counts.begin();
        return {{this->keys()[at], counts[at]}};
    }
};

// A value or None. It serves as the value wherever Python's types say that it is one.
template <class T, bool = std::is_class_v<T>>
struct Maybe : T {
    bool there = false;
    Maybe() = default;
    Maybe(NoneType) {}
    Maybe(T value) : T(std::move(value)), there(true) {}
    T& value() { return *this; }
    const T& value() const { return *this; }
};

template <class T>
struct Maybe<T, false> {
    bool there = false;
    Maybe() = default;
    Maybe(NoneType) {}
    Maybe(T value) : there(true), value_(value) {}
    T& value() { return value_; }
    const T& value() const { return value_; }
    operator T() const { return value_; }

  private:
    T value_ = T(-1);  // None is no seat.
};

template <class T>
bool operator==(const Maybe<T>& maybe, NoneType) {
    return !maybe.there;
}
template <class T>
bool operator!=(const Maybe<T>& maybe, NoneType) {
    return maybe.there;
}

// Structs are equal when their fields are.
template <class T, class = decltype(&T::fields)>
bool operator==(const T& left, const T& right) {
    return left.fields() == right.fields();
}
template <class T, class = decltype(&T::fields)>
bool operator!=(const T& left, const T& right) {
    return !(left == right);
}

// One of a decision's facts: a number, or now and then a word.
struct Fact {
    double number = 0;
    Text word;

    Fact() = default;
    explicit Fact(double value) : number(value) {}
    explicit Fact(Text value) : word(std::move(value)) {}
    Fact& operator=(double value) { return *this = Fact(value); }
    Fact& operator=(const Text& value) { return *this = Fact(value); }
    operator double() const { return number; }
};

// A NumPy array of one dimension.
struct Numbers {
    List<double> all;

    double operator[](Int at) const { return all[at]; }
    template <class Change>
    Numbers each(Change change) const {
        Numbers changed = *this;
        for (size_t at = 0; at < all.size(); ++at)
            changed.all.data()[at] = change(all.data()[at], at);
        return changed;
    }
    Numbers clip(double least) const {
        return each([&](double x, size_t) { return std::max(x, least); });
    }
    Numbers operator+(const Numbers& other) const {
        return each([&](double x, size_t at) { return x + other[Int(at)]; });
    }
    Numbers operator-(const Numbers& other) const { return *this + -1.0 * other; }
    Numbers operator+(double more) const {
        return each([&](double x, size_t) { return x + more; });
    }
    Numbers operator-(double less) const { return *this + -less; }
    Numbers& operator+=(const Numbers& other) { return *this = *this + other; }
    friend Numbers operator+(double more, const Numbers& numbers) { return numbers + more; }
    friend Numbers operator*(double factor, const Numbers& numbers) {
        return numbers.each([&](double x, size_t) { return factor * x; });
    }
    auto begin() const { return all.begin(); }
    auto end() const { return all.end(); }
};

// Reads a field or a property alike, since the translation does not know which it is.
#define PROPERTY(object, name) py::copy(std::invoke(&std::decay_t<decltype(object)>::name, object))

}  // namespace runtime
