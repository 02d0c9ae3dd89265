// One of the cast, with a request's overrides, as `Playbook` and `answer` play it in Python.
#pragma once

#include <map>

#include "messages.hpp"

namespace runtime {

class Character {
  public:
    // `exported` is its entry in the cast, and `overrides` what follows the `@`.
    Character(const Json& exported, const Text& name, const Text& overrides);

    // Its temper and manner are the same in every game.
    const Traits& traits() const { return traits_.begin()->second; }
    Answer answer(const View& view, const Mood& mood, Seed seed, bool explain);

  private:
    Mix mix(const View& view, const Mood& mood);

    std::map<Text, Traits> traits_;
    std::map<Text, Preference> tastes_;
};

inline Feeling feeling(const Mood& mood) {
    Feeling felt;
    felt.level = mood.level, felt.cheer = mood.cheer, felt.label = mood.label();
    return felt;
}

}  // namespace runtime
