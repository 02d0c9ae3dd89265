// Requests, and the tables that they name, as in embed/decider.py and embed/memory.py.
#pragma once

#include <random>

#include "character.hpp"

namespace runtime {

class Decider {
  public:
    explicit Decider(const Text& cast) : cast_(Json::parse(cast)), dice_(std::random_device()()) {}

    Json decide(const Text& request);
    Json record(const Text& hand);
    Json save(const Text& table) const;
    Json restore(const Text& table, const Text& state);
    Json forget(const Text& table);
    Json about() const { return *cast_.find("about"); }

  private:
    // A table is its saved state, so that nothing can be left out of one.
    struct Table {
        TableState state;
        Seed last_used = 0;
    };

    Character& character(const Text& bot);
    TableState& table_for(const Text& name, const Text& game);
    Int hands_at(const Text& table) const;
    Json report(const Text& table, const HandEnded* hand);

    const Json cast_;
    std::mt19937_64 dice_;
    std::map<Text, Character> characters_;
    std::map<Text, Table> tables_;
    Seed uses_ = 0;
};

}  // namespace runtime
