"""Readable playthroughs of each family of preset, and seeded results of the arena.

After a change of strategy that is meant, `python tests/pinned/playthrough.py` writes them anew,
and the diff shows what the change does.
"""

import json
import random
import re
from dataclasses import dataclass, replace
from pathlib import Path

from railbird import Action, compare, exploit, match, sweep, win_rate
from railbird.arena.match import series
from railbird.bots.spec import BotSpec
from railbird.cards.card import format_cards
from railbird.cards.variant import find_variant
from railbird.game.dealer import advance, deal_from
from railbird.game.hand import Hand
from railbird.game.rules import Setup

FOLDER = Path(__file__).parent
WARM_UP_HANDS = 60
"""Played at random while the bots watch, so that they start with reads and moods."""


@dataclass(frozen=True)
class Table:
    bots: str
    game: str = "holdem"
    stacks: tuple[int, ...] = (10_000, 10_000, 4_000, 25_000, 1_000, 10_000)
    payouts: tuple[int, ...] = ()
    hands: int = 24


SHORT = (600, 1_500, 2_000, 6_000)
TABLES = {
    "habit": Table("chump flock"),
    "tree": Table("gen2 gen3 cash_nl_loose chump"),
    "adaptive_tree": Table("g4_adaptive g45 g47 flock"),
    "formula": Table("g48 g48_draft chump"),
    "ranges_heads_up": Table("g5 g5"),
    "ranges_six_handed": Table("g5 g5 g5 g5 g5 chump"),
    "solved": Table("g6 g6@effort=0 g6@skill=0.5 chump", hands=16),
    "cast": Table("granite barnacle wildfire magpie kettle firecracker", hands=16),
    "styles_and_clones": Table("trap_limper loose_aggressive@skill=0.3 professional home_game"),
    "tricks": Table("switcher float_and_stab check_raise_cbets limp_reraise backward_sizes"),
    "omaha": Table("g5 g48 kettle chump", "omaha", hands=16),
    "shortdeck": Table("g5 g48 gen3 kettle flock", "shortdeck", hands=16),
    "bubble": Table("g5 g48 kettle chump", stacks=SHORT, payouts=(50, 30, 20)),
}


def playthrough(table, stored=()):
    """Its lines. The hands follow the `stored` lines' actions, so that no rounding can spread."""
    specs = table.bots.split()
    names = [f"{spec.partition('@')[0]}#{seat}" for seat, spec in enumerate(specs)]
    bots = {
        name: BotSpec.parse(specs[seat]).create(seat, name=name) for seat, name in enumerate(names)
    }
    played = iter(re.findall(r"-> (f|cc|cbr \d+)", "\n".join(stored)))
    rng, variant = random.Random(1), find_variant(table.game)
    for number in range(-WARM_UP_HANDS, table.hands):
        turn = number % len(names)
        setup = Setup.standard(
            names[turn:] + names[:turn], table.stacks[: len(names)], variant=variant
        )
        deck = sorted(variant.deck, key=lambda _: rng.random())
        deal = deal_from(tuple(deck), len(names), variant)
        hand = Hand(replace(setup, payouts=table.payouts), deal.holes, number + WARM_UP_HANDS)
        if number >= 0:
            yield f"Hand {number + 1}"
        while hand.result is None:
            view = hand.view()
            if number < 0:
                hand.apply(at_random(view, rng))
            else:
                decision = bots[view.me.name].act(view)
                yield describe(view, decision)
                hand.apply(action_of(next(played, decision.action.phh), view))
            advance(hand, deal.board)
        for bot in bots.values():
            bot.observe(hand.result)


def at_random(view, rng):
    roll = rng.random()
    if roll < 0.1 + 0.05 * int(view.me.name[-1]):
        return view.legal.raise_near(view.pot * (0.5 + rng.random()))
    return view.legal.check_or_fold() if roll > 0.65 else Action.call()


def action_of(text, view):
    if text.startswith("cbr"):
        return view.legal.raise_near(int(text[4:]))
    return Action.fold() if text == "f" else Action.call()


def describe(view, decision):
    mix = ", ".join(f"{action.phh} {chance:.3f}" for action, chance in decision.mix.items())
    cards = f"{format_cards(view.hole)} {format_cards(view.board)}".rstrip()
    shown = f" ({mix})" if len(decision.mix) > 1 else ""
    return f"  {view.me.name} {cards} -> {decision.action.phh}{shown}: {decision.reason}"


def coin(view):
    """A user's bot that draws from the global generator."""
    return view.legal.raise_near(view.pot) if random.random() < 0.3 else Action.call()


def _study(**settings):
    study = sweep("gen3", ["call_base"], search="grid", trials=2, workers=1, **settings)
    return study.model_dump(mode="json")


# These bots read no ranges through BLAS, whose rounding differs between processors.
RESULTS = {
    "match": lambda: match(["gen3", "kettle", coin], 300, 1, rake=0.05, sitting=40).to_json(),
    "series": lambda: series(["gen3", "kettle", coin], "sng_3max_hyper", 14, 1).to_json(),
    "compare_heads_up": lambda: compare("gen3", "kettle", 240, 1, workers=1).to_json(),
    "compare_in_fields": lambda: compare(
        "gen3", "nit", 144, 1, field=["mixed", "flocks@seats=3,weight=2"], seeds=2, workers=1
    ).to_json(),
    "compare_own_bot": lambda: compare(
        coin, "gen3", 150, 1, vs=["chump", "nit"], independent=True
    ).to_json(),
    "compare_sit_and_gos": lambda: compare(
        "gen3", coin, None, 1, sng="sng_3max_hyper", tournaments=24, field="personas"
    ).to_json(),
    "compare_sit_and_gos_mirrored": lambda: compare(
        "gen3", "kettle", None, 1, sng="sng_3max_hyper", tournaments=24, workers=1
    ).to_json(),
    "win_rate": lambda: vars(win_rate("kettle", 144, 1, field="mixed", workers=1)),
    "exploit": lambda: exploit("flock", 24, 1, workers=1, from_street="river").to_json(),
    "study": lambda: _study(vs=["flock"], hands=48),
    "study_of_sit_and_gos": lambda: _study(vs=["flock"], sng="sng_3max_hyper", tournaments=6),
}


def result(name):
    """As JSON, without the time that it took."""
    text = json.dumps(RESULTS[name]())
    return json.loads(
        text, object_hook=lambda keys: {**keys, "seconds": 0} if "seconds" in keys else keys
    )


if __name__ == "__main__":
    for name, table in TABLES.items():
        text = "".join(f"{line}\n" for line in playthrough(table))
        (FOLDER / "playthroughs" / f"{name}.txt").write_text(text, encoding="utf-8")
    lines = [f'"{name}": {json.dumps(result(name))}' for name in RESULTS]
    (FOLDER / "results.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
