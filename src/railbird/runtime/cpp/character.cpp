#include "character.hpp"

#include "tables.hpp"

namespace runtime {
namespace {

Json parse_overrides(const Text& name, const Text& overrides) {
    Json values = json_of(Json::kObject);
    for (const Text& each : overrides.split(',')) {
        const List<Text> parts = each.partition("=");
        const Text key = parts[0].strip();
        if (each.strip().empty()) continue;
        if (parts[1].empty()) {
            refuse("bot",
                   name + ": write the override " + py::repr(excerpt(key)) + " as name=value");
        }
        if (values.find(key)) refuse("bot", name + ": " + excerpt(key) + " is set twice");
        if (key.find('.') != Text::npos) {
            refuse("bot", name + ": give " + excerpt(key) + ", a value for one game, at export");
        }
        values.add(key, json_of(Json::kText, parts[2].strip()));
    }
    return values;
}

// A preference supplies each rating that is not given beside it.
void add_ratings(Json& values) {
    const Json* named = values.find("preference");
    if (!named || !tables::kPreferences.contains(named->text)) return;
    for (const auto& [rating, value] :
         py::zip(tables::kRatings, tables::kPreferences[named->text])) {
        if (!values.find(rating)) values.add(rating, Writer::write(value));
    }
}

// As in embed/decider.py, where zlib gives the CRC.
Int with_the_cards(Seed seed, const View& view) {
    uint32_t crc = ~0u;
    for (Int byte : List<Int>(view.hole) + py::listed(view.seat)) {
        crc ^= uint32_t(byte);
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
    }
    return Int((seed * 0x9E3779B97F4A7C15 + ~crc) % (1ULL << 62));
}

Text reason_for(const View& view, const Action& action, const Mix& mix, const Text& ranges) {
    Case about(view, action, mix.chances(), mix.branch, mix.facts);
    if (view.board.empty()) return reasons_preflop::preflop_reason(about);
    return reasons_postflop::postflop_reason(about, ranges);
}

}  // namespace

Character::Character(const Json& exported, const Text& name, const Text& overrides) {
    Json given = parse_overrides(name, overrides);
    add_ratings(given);
    const Traits usual = parse<Traits>(*exported.find("traits"));
    for (const Variant& game : tables::kVariants) {
        Traits& traits = traits_[game.name] = usual;
        if (const Json* own = exported.find(game.name)) Reader::read(*own, "", traits);
        try {
            Reader::read(given, "", traits);
        } catch (...) {
            const Text cause = py::caught("RequestError").replace("field", "parameter");
            refuse("bot", name + ": " + py::raised().field + ": " + cause);
        }
    }
}

Mix Character::mix(const View& view, const Mood& mood) {
    const Variant& game = native::variant_named(view.setup.variant.name);
    const Traits& traits = traits_[game.name];
    if (!tastes_.count(game.name)) {
        const Json all = Writer::write(traits);
        const List<double> ratings = py::mapped(tables::kRatings, [&](const Text& name) {
            double rating = 0;
            return Reader::read(*all.find(name), name, rating, {}), rating;
        });
        tastes_.try_emplace(game.name, ratings, traits.strict_dominance, game);
    }
    const Preference& taste = tastes_.at(game.name);
    const Spot spot{view, mood.level};
    const Mix own = view.board.empty() ? PreflopPersona(traits, taste).mix(spot)
                                       : PostflopPersona(traits, taste).mix(spot);
    if (view.setup.payouts.empty()) return own;
    const Reads reads(sit_and_go_leanings::persona_leanings(traits, traits, traits));
    return TournamentPlay(reads).mix(spot, own);
}

Answer Character::answer(const View& view, const Mood& mood, Seed seed, bool explain) {
    const Mix all = mix(view, mood);
    const Int turn = view.number * 1024 + py::len(view.actions) + 1;
    const Action action = all.pick(native::roll(with_the_cards(seed, view), turn));
    const Acted acted = view.preview(action);

    Answer answer;
    answer.action = py::text(acted.kind);
    answer.to = acted.to, answer.pay = acted.paid, answer.all_in = acted.all_in();
    for (const auto& [each, chance] : all.chances().items()) {
        const Text reason = reason_for(view, each, all, traits().ranges);
        // A check and a call share their key, and the likelier has its say.
        if (chance > answer.mix.get(each.phh(), 0)) answer.reasons.slot(each.phh()) = reason;
        answer.mix.slot(each.phh()) += chance;
        if (each == action) answer.reason = reason;
    }
    answer.mood = feeling(mood);
    if (explain) {
        answer.facts = py::facts(std::tuple("branch"_t, all.branch), all.facts,
                                 std::tuple("tier"_t, tables::kTier));
    }
    answer.cue = personas_cues::decision_cue(traits(), mood, view, acted, Int(seed % (1ULL << 62)));
    return answer;
}

}  // namespace runtime
