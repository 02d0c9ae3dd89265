// The few functions whose Python uses more of the language than is translated.
#include "native.hpp"

namespace runtime {

// bots/roll.py
double native::roll(Int seed, Int turn) {
    constexpr Seed mask = (1ULL << 62) - 1;
    Seed bits = (Seed(seed) & mask) * 0xD1342543DE82EF95 + (Seed(turn) & mask) * 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return double((bits ^ bits >> 31) >> 11) / double(1ULL << 53);
}

// game/rewind.py, at a table where nobody may fold out of turn.
Hand native::rebuild(const View& view, Int before) {
    Hand hand(view.setup, List<Cards>(view.players.size()), view.number);
    for (const auto& [index, acted] : py::enumerate(view.actions)) {
        while (hand.actor < 0 && hand.street < acted.street)
            game_dealer::deal_street(hand, view.board);
        if (index == before) break;
        if (acted.seat != hand.actor) py::raise("RuleError", {}, "an action is out of turn");
        hand.apply(acted.action());
    }
    return hand;
}

// bots/reasons/case.py
Text Case::say(const List<List<Text>>& rules) const {
    for (const List<Text>& rule : rules) {
        const std::string_view wanted = rule[0];
        bool fits = true;
        for (size_t at = 0, end = 0; fits && at < wanted.size(); at = end + 1) {
            const bool is_denied = wanted[at] == '!';
            end = std::min(wanted.find(' ', at), wanted.size());
            fits = tags.contains(wanted.substr(at + is_denied, end - at - is_denied)) != is_denied;
        }
        if (!fits) continue;
        const List<Text> pieces = rule[1].split('{');
        Text sentence = pieces[0];
        for (const Text& piece : pieces.slice(1)) {
            const List<Text> slot = piece.partition("}");
            fits &= slots.contains(slot[0]);
            sentence += slots.get(slot[0], "") + slot[2];
        }
        if (fits) return sentence;
    }
    return slots["verb"];
}

}  // namespace runtime
