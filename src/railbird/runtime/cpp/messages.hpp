// Messages from and to JSON, by the fields and limits that Python declares for them.
#pragma once

#include <cerrno>
#include <clocale>
#include <cstdlib>

#include "behaviour.hpp"
#include "json.hpp"

namespace runtime {

// As pydantic does, it takes a number in quotes, 5.0 for 5, and a switch for 0 or 1.
struct Reader {
    static void read(const Json& json, const Text& field, double& number, const Rule& rule) {
        const Text given =
            json.type == Json::kBool ? py::text(Int(json.text == "true")) : json.text;
        const Text written = given.strip().replace(".", std::localeconv()->decimal_point);
        char* end = nullptr;
        number = std::strtod(written.c_str(), &end);
        const bool is_plain = given.find_first_not_of("0123456789+-.eE ") == Text::npos;
        if (written.empty() || *end || !is_plain) refuse(field, "input should be a number");
        if (number < rule.low) refuse(field, "input should be at least " + py::text(rule.low));
        if (number > rule.high) refuse(field, "input should be at most " + py::text(rule.high));
    }

    static void read(const Json& json, const Text& field, Int& whole, const Rule& rule) {
        double number = 0;
        read(json, field, number, rule);
        if (number != std::floor(number)) {
            refuse(field, "this takes a whole number; count money in its smallest unit");
        }
        whole = py::int_(number);
    }

    // A double cannot hold every seed.
    static void read(const Json& json, const Text& field, Seed& seed, const Rule& rule) {
        Int rounded = 0;
        read(json, field, rounded, rule);
        const bool is_digits = json.text.find_first_not_of("0123456789") == Text::npos;
        errno = 0;
        seed = is_digits ? std::strtoull(json.text.c_str(), nullptr, 10) : Seed(rounded);
        if (errno) refuse(field, "input should be less than 18446744073709551616");
    }

    static void read(const Json& json, const Text& field, bool& on, const Rule&) {
        Text word = json.text;
        for (char& letter : word)
            letter = letter >= 'A' && letter <= 'Z' ? char(letter + 32) : letter;
        on = "true yes on t y 1 1.0"_t.split(' ').contains(word);
        if (!on && !"false no off f n 0 0.0"_t.split(' ').contains(word)) {
            refuse(field, "input should be true or false");
        }
    }

    static void read(const Json& json, const Text& field, Text& text, const Rule& rule) {
        if (json.type != Json::kText) refuse(field, "input should be a string");
        if (rule.choices && !Text(rule.choices).split(' ').contains(json.text)) {
            refuse(field, "input should be one of: "_t + Text(rule.choices).replace(" ", ", "));
        }
        const auto begins_one = [](char byte) { return (byte & 0xC0) != 0x80; };
        check_length(field, size_t(std::count_if(json.text.begin(), json.text.end(), begins_one)),
                     rule, " characters");
        text = json.text;
    }

    template <class T>
    static void read(const Json& json, const Text& field, Maybe<T>& maybe, const Rule& rule) {
        if ((maybe.there = json.type != Json::kNull)) read(json, field, maybe.value(), rule);
    }

    template <class T>
    static void read(const Json& json, const Text& field, List<T>& items, Rule rule) {
        if (json.type != Json::kList) refuse(field, "input should be a list");
        items.clear();
        Rule each = rule;
        each.min_length = 0, each.max_length = rule.max_item_length;
        for (size_t at = 0; at < std::min(json.items.size(), rule.max_length); ++at) {
            read(json.items[at], py::joined(field, "["_t, Int(at), "]"_t), items.emplace_back(),
                 each);
        }
        check_length(field, json.items.size(), rule, " items");
    }

    template <class Message, class = decltype(&Message::fields)>
    static void read(const Json& json, const Text& field, Message& message, const Rule& = {}) {
        if (json.type != Json::kObject) refuse(field, "input should be an object");
        const auto place = [&](const Text& name) {
            return field.empty() ? name : field + "." + name;
        };
        // A misspelt field is also a missing one, and the spelling is the better hint.
        for (const Text& key : json.keys) {
            bool is_known = false;
            Message::each(message,
                          [&](const char* name, auto&, const Rule&) { is_known |= key == name; });
            if (!is_known) refuse(place(excerpt(key)), "there is no such field");
        }
        Message::each(message, [&](const char* name, auto& member, const Rule& rule) {
            if (const Json* given = json.find(name)) return read(*given, place(name), member, rule);
            if (rule.is_required) refuse(place(name), "field required");
        });
    }

  private:
    static void check_length(const Text& field, size_t length, const Rule& rule, const char* unit) {
        if (length < rule.min_length)
            refuse(field, "it needs at least " + py::text(rule.min_length) + unit);
        if (length > rule.max_length)
            refuse(field, "it may have at most " + py::text(rule.max_length) + unit);
    }
};

struct Writer {
    static Json write(bool on) { return json_of(Json::kBool, on ? "true" : "false"); }
    static Json write(Int whole) { return json_of(Json::kNumber, py::text(whole)); }
    static Json write(const Text& text) { return json_of(Json::kText, text); }
    static Json write(const Fact& fact) {
        return fact.word.empty() ? write(fact.number) : write(fact.word);
    }
    static Json write(double number) {
        return std::isfinite(number) ? json_of(Json::kNumber, py::text(number)) : Json();
    }
    template <class T>
    static Json write(const Maybe<T>& maybe) {
        return maybe.there ? write(maybe.value()) : Json();
    }
    template <class T>
    static Json write(const List<T>& items) {
        Json json = json_of(Json::kList);
        for (const T& item : items) json.items.push_back(write(item));
        return json;
    }
    template <class V>
    static Json write(const Dict<Text, V>& entries) {
        Json json = json_of(Json::kObject);
        for (const Text& key : entries) json.add(key, write(entries[key]));
        return json;
    }
    template <class Message, class = decltype(&Message::fields)>
    static Json write(const Message& message) {
        Json json = json_of(Json::kObject);
        Message::each(message, [&](const char* name, const auto& member, const Rule&) {
            json.add(name, write(member));
        });
        return json;
    }
};

template <class Message>
Message parse(const Json& json) {
    Message message;
    return Reader::read(json, "", message), message;
}

}  // namespace runtime
