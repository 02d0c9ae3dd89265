// JSON, read from and written as UTF-8.
#pragma once

#include "builtins.hpp"

namespace runtime {

struct Json {
    enum Type { kNull, kBool, kNumber, kText, kList, kObject } type = kNull;
    Text text;  // A number or a switch is kept as it was written.
    std::vector<Text> keys;
    std::vector<Json> items;

    static Json parse(const Text& whole);
    Text written() const;

    // Of two equal keys the last counts, as in Python and JavaScript.
    const Json* find(const Text& key) const {
        for (size_t at = keys.size(); at--;) {
            if (keys[at] == key) return &items[at];
        }
        return nullptr;
    }
    void add(Text key, Json item) {
        keys.push_back(std::move(key)), items.push_back(std::move(item));
    }
};

inline Json json_of(Json::Type type, Text text = {}) { return {type, std::move(text), {}, {}}; }

[[noreturn]] inline void refuse(const Text& field, const Text& cause) {
    py::raise("RequestError", field.empty() ? "body" : field, cause);
}

// The first letters of a user's text, cut between characters, for an error to quote.
inline Text excerpt(const Text& text, size_t most = 60) {
    size_t end = std::min(most, text.size());
    while (end < text.size() && (text.c_str()[end] & 0xC0) == 0x80) --end;
    return text.substr(0, end);
}

}  // namespace runtime
