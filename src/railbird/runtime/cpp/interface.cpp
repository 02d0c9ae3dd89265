// The C interface. Nothing that is thrown gets past it.
#if defined(_WIN32)
#define RAILBIRD_API __declspec(dllexport)
#elif defined(__GNUC__)
#define RAILBIRD_API __attribute__((visibility("default")))
#endif

#include "decider.hpp"
#include "railbird.h"

// In railbird_cast.cpp: the cast's JSON, in pieces that any compiler takes, up to a null one.
extern "C" const char* const railbird_cast_json[];

struct railbird_cast {
    runtime::Decider decider;
    runtime::Json reply{};
    runtime::Text written{}, part{};
    bool refused = false;
};

namespace runtime {
namespace {

constexpr size_t kLongestRequest = 1 << 20;

Text given(const char* text, const char* field) {
    if (!text) refuse(field, "it is a null pointer");
    if (std::char_traits<char>::length(text) > kLongestRequest) refuse(field, "it is over 1 MB");
    return text;
}

const char* reply_to(railbird_cast* cast, const std::function<Json(Decider&)>& request) {
    if (cast) try {
            py::raised() = {"", "", "a fault in Railbird, or no memory is left"};
            try {
                cast->reply = request(cast->decider), cast->refused = false;
            } catch (...) {
                cast->reply = json_of(Json::kObject), cast->refused = true;
                cast->reply.add("detail", Writer::write(py::raised().cause));
                cast->reply.add("field", Writer::write(py::first_said(py::raised().field, "body")));
            }
            return (cast->written = cast->reply.written()).c_str();
        } catch (...) {
            cast->refused = true;
        }
    return R"({"detail":"there is no cast, or no memory is left","field":"body"})";
}

const Json* follow(const railbird_cast* cast, const char* path) {
    const Json* json = cast && path ? &cast->reply : nullptr;
    for (const Text& step : json && *path ? Text(path).split('.') : List<Text>()) {
        const size_t index = std::strtoul(step.c_str(), nullptr, 10);
        const bool is_item = json->type == Json::kList && index < json->items.size();
        json = is_item ? &json->items[index] : json->find(step);
        if (!json) break;
    }
    return json;
}

}  // namespace
}  // namespace runtime

using runtime::given;
using runtime::reply_to;

railbird_cast* railbird_open(void) try {
    runtime::Text cast;
    for (const char* const* piece = railbird_cast_json; *piece; ++piece) cast += *piece;
    return new railbird_cast{runtime::Decider(cast)};
} catch (...) {
    return nullptr;
}

void railbird_close(railbird_cast* cast) { delete cast; }

const char* railbird_decide(railbird_cast* cast, const char* request) {
    return reply_to(cast, [&](auto& decider) { return decider.decide(given(request, "body")); });
}

const char* railbird_record(railbird_cast* cast, const char* hand) {
    return reply_to(cast, [&](auto& decider) { return decider.record(given(hand, "body")); });
}

const char* railbird_save(railbird_cast* cast, const char* table) {
    return reply_to(cast, [&](auto& decider) { return decider.save(given(table, "table")); });
}

const char* railbird_restore(railbird_cast* cast, const char* table, const char* state) {
    return reply_to(cast, [&](auto& decider) {
        return decider.restore(given(table, "table"), given(state, "body"));
    });
}

const char* railbird_forget(railbird_cast* cast, const char* table) {
    return reply_to(cast, [&](auto& decider) { return decider.forget(given(table, "table")); });
}

const char* railbird_about(railbird_cast* cast) {
    return reply_to(cast, [](auto& decider) { return decider.about(); });
}

int railbird_refused(const railbird_cast* cast) { return !cast || cast->refused; }

const char* railbird_part(railbird_cast* cast, const char* path) try {
    using runtime::Json;
    const Json* json = runtime::follow(cast, path);
    if (!json || json->type == Json::kNull) return nullptr;
    return (cast->part = json->type < Json::kList ? json->text : json->written()).c_str();
} catch (...) {
    return nullptr;
}

const char* railbird_key(railbird_cast* cast, const char* path, int index) try {
    const runtime::Json* json = runtime::follow(cast, path);
    return json && size_t(index) < json->keys.size() ? json->keys[size_t(index)].c_str() : nullptr;
} catch (...) {
    return nullptr;
}
