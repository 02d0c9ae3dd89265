#include "decider.hpp"

#include "tables.hpp"

namespace runtime {
namespace {

constexpr size_t kCharactersKept = 64;

// The player, moved to the end. Those unseen for longest are forgotten first.
Remembered& see(TableState& table, const Text& name) {
    auto& players = table.players;
    const Int at = py::mapped(players, [](const Remembered& each) { return each.name; }).find(name);
    if (at < 0) {
        players.emplace_back().name = name;
    } else {
        std::rotate(players.begin() + at, players.begin() + at + 1, players.end());
    }
    if (py::len(players) > tables::kMaxNames) players.remove_at(0);
    return players.back();
}

Mood mood_of(const Maybe<Feeling>& felt) {
    return felt.there ? Mood(felt.level, felt.cheer) : Mood(0, 0);
}

}  // namespace

Character& Decider::character(const Text& bot) {
    if (const auto known = characters_.find(bot); known != characters_.end()) return known->second;
    const List<Text> parts = bot.strip().partition("@");
    const Json& bots = *cast_.find("bots");
    const Json* exported = bots.find(parts[0]);
    if (!exported) {
        const Text names = ", "_t.join({bots.keys.begin(), bots.keys.end()});
        refuse("bot",
               py::repr(excerpt(parts[0])) + " was not exported. Choose from: " + names + ".");
    }
    if (characters_.size() == kCharactersKept) characters_.clear();
    return characters_.try_emplace(bot, *exported, parts[0], parts[2]).first->second;
}

Int Decider::hands_at(const Text& table) const {
    return tables_.count(table) ? tables_.at(table).state.hands : 0;
}

TableState& Decider::table_for(const Text& name, const Text& game) {
    if (!tables_.count(name)) {
        const auto older = [](const auto& a, const auto& b) {
            return a.second.last_used < b.second.last_used;
        };
        if (py::len(tables_) == tables::kMaxTables) {
            tables_.erase(std::min_element(tables_.begin(), tables_.end(), older));
        }
        tables_[name].state.format = tables::kStateFormat, tables_[name].state.game = game;
    }
    Table& table = tables_[name];
    if (table.state.game != game) {
        refuse("game", "this table plays " + table.state.game + "; give each game its own");
    }
    return table.last_used = ++uses_, table.state;
}

Json Decider::decide(const Text& request) {
    const auto question = parse<Question>(Json::parse(request));
    Character& bot = character(question.bot);
    const Int number = hands_at(question.table);
    const View view = question.pot.there
                          ? embed_snapshot::view_from_snapshot(question, question.pot, number)
                          : embed_hand::view_from_actions(question, number);
    Mood mood = mood_of(question.mood);
    if (!question.table.empty()) {
        Remembered& player = see(table_for(question.table, question.game), view.me().name);
        if (!question.mood.there) mood = mood_of(player.mood);
        player.bot = question.bot, player.mood = feeling(mood);
    }
    const Seed seed = question.seed.there ? question.seed.value() : dice_();
    return Writer::write(bot.answer(view, mood, seed, question.explain));
}

Json Decider::record(const Text& hand) {
    const auto told = parse<FinishedHand>(Json::parse(hand));
    const HandEnded ended = embed_hand::finished(told, hands_at(told.table));
    TableState& table = table_for(told.table, told.game);
    if (!told.id.empty()) {
        if (table.ids.contains(told.id)) return report(told.table, &ended);
        table.ids = (table.ids + py::listed(told.id)).slice(-tables::kRecentIds);
    }
    ++table.hands;
    for (const auto& [seat, name] : py::enumerate(ended.setup.names)) {
        Remembered& player = see(table, name);
        if (player.bot.empty()) continue;
        const Traits& traits = character(player.bot).traits();
        const double won_bb = py::divide(double(ended.won(seat)), double(ended.setup.big_blind));
        Mood mood = mood_of(player.mood);
        mood.record(won_bb, traits.temper, personas_mood::fade_of(traits.mood_half_life),
                    traits.routine_pot);
        player.mood = feeling(mood);
    }
    return report(told.table, &ended);
}

Json Decider::report(const Text& table, const HandEnded* hand) {
    const TableState& state = tables_.at(table).state;
    Company company;
    company.table = table, company.hands = state.hands;
    for (const Remembered& player : state.players) {
        Present& present = company.players.emplace_back();
        present.name = player.name;
        if (player.bot.empty()) continue;
        present.mood = feeling(mood_of(player.mood));
        if (const Int seat = hand ? hand->setup.names.find(player.name) : -1; seat >= 0) {
            present.cue = personas_cues::result_cue(character(player.bot).traits(), *hand, seat);
        }
    }
    company.players = py::sorted_by(company.players, [](const Present& each) { return each.name; });
    return Writer::write(company);
}

Json Decider::save(const Text& table) const {
    return tables_.count(table) ? Writer::write(tables_.at(table).state) : Json();
}

Json Decider::restore(const Text& table, const Text& saved) {
    Text name;
    Reader::read(Json::parse(Writer::write(table).written()), "table", name,
                 Rule().fewest(1).longest(100));
    const Json json = Json::parse(saved);
    // The version is read first, since a newer state may have any fields.
    Int format = 0;
    if (const Json* version = json.find("format")) Reader::read(*version, "format", format, {});
    if (format > tables::kStateFormat) {
        refuse("format", py::joined("it is "_t, format, ", and this Railbird reads "_t,
                                    tables::kStateFormat));
    }
    const auto state = parse<TableState>(json);
    Set<Text> names;
    for (const auto& [index, player] : py::enumerate(state.players)) {
        const Text place = py::joined("players["_t, index, "]"_t);
        if (names.contains(player.name)) {
            refuse(place + ".name", "two players are called " + py::repr(player.name));
        }
        names.add(player.name);
        try {
            if (!player.bot.empty()) character(player.bot);
        } catch (...) {
            refuse(place + ".bot", py::caught("RequestError"));
        }
    }
    forget(name);
    table_for(name, state.game) = state;
    return report(name, nullptr);
}

Json Decider::forget(const Text& table) { return tables_.erase(table), Json(); }

}  // namespace runtime
