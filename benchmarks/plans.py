"""Measures `plan`.

    python benchmarks/plans.py counter          its bot beside `best`, in short sittings
    python benchmarks/plans.py carry            plans made from clones, played against the originals
    python benchmarks/plans.py regulars HANDS   plans from earlier sessions, checked on later ones
    python benchmarks/plans.py claims HANDS     every leak that a plan could cite, in the same way
    python benchmarks/plans.py sound            fits the sound player's rates, and rewrites them

HANDS is the folder that holds `online/homegame/`.
"""

import argparse
import json
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from time import process_time

import numpy as np
from clone import watched

from railbird import BotSpec, clone, compare, make_plan
from railbird.arena.seeds import Stream, derive_seed, stream_rng
from railbird.arena.stakes import Stakes
from railbird.arena.table import Table
from railbird.cards.variant import HOLDEM
from railbird.game.dealer import shuffled_deals
from railbird.history.sources import distinct_hands
from railbird.study.planning.chances import SOUND_PLAY, chances_in
from railbird.study.planning.counter import counter_strategy
from railbird.study.planning.evidence import FEWEST_CHANCES, Testimony, dossier_of
from railbird.study.planning.ideas import IDEAS
from railbird.study.planning.plan import DEALS
from railbird.study.planning.trials import measure
from railbird.workers.pool import Pool

OPPONENTS = ["barnacle", "granite", "firecracker", "home_game"]
CAST = ["barnacle", "granite", "firecracker", "tourist", "abacus", "magpie"]
SITTING = 50
REGULAR_HANDS = 1000


def against_best(model, opponent, seats, options):
    """What the counter-strategy to `model` wins from `opponent`, less what `best` does."""
    counter = BotSpec("counter", counter_strategy(model))
    return compare(
        counter,
        "best",
        options.compare_hands,
        options.seed,
        vs=[opponent],
        seats=seats,
        sitting=SITTING,
        workers=options.workers,
    )


def measure_counter(options):
    for seats in options.seats or (2, 6):
        for name in options.only or OPPONENTS:
            opponent = BotSpec.parse(name)
            found = against_best(opponent, opponent, seats, options)
            print(f"{name}, {seats} seats: {found.difference} over {found.plays:,} hands each")


def replayed_on(plan, opponent, options):
    """Each rule's gain against another opponent on other deals, and last their gain together."""
    if not plan.rules:
        return []
    sets = [*((rule,) for rule in plan.rules), plan.rules]
    sparring = replace(plan.sparring, opponent=opponent)
    with Pool(options.workers) as pool:
        gains = measure(pool, sparring, sets, options.deals, options.seed + 1)
    return [gain.estimate for gain in gains]


def planned(name, hands, seats, options):
    model = BotSpec(name, clone(hands, name, seed=options.seed).config)
    plan = make_plan(model, seats, deals=options.deals, seed=options.seed, workers=options.workers)
    print(f"\n{name}, {seats} seats, from {plan.real.hands:,} hands; {len(plan.left_out)} left out")
    return model, plan


def measure_carry(options):
    history = watched({name: name for name in CAST}, options)
    for seats in options.seats or (6,):
        for name in options.only or CAST[:4]:
            model, plan = planned(name, history, seats, options)
            original = BotSpec.parse(name)
            gains = replayed_on(plan, original, options)
            for tip, gain in zip(plan.advice, gains, strict=False):
                print(f"  {tip.text}\n    clone {tip.gain}, original {gain}")
            if gains:
                print(f"  together: clone {plan.together}, original {gains[-1]}")
            if options.compare_hands:
                found = against_best(model, original, seats, options)
                print(f"  its bot less `best`, against the original: {found.difference}")


def halves(sessions, name):
    """A player's hands, cut between the two sessions that share them out most evenly."""
    own = [[hand for hand in session if name in hand.people] for session in sessions]
    totals = np.cumsum([len(session) for session in own])
    cut = 1 + int(abs(totals - totals[-1] / 2).argmin())
    return [[hand for session in part for hand in session] for part in (own[:cut], own[cut:])]


def home_game(options):
    """Its sessions, and its regulars with the most hands first."""
    files = sorted((options.folder / "online" / "homegame").glob("*.phhs"))
    sessions = [list(distinct_hands([file])) for file in files]
    played = Counter(name for session in sessions for hand in session for name in hand.people)
    regulars = [name for name, hands in played.most_common() if hands >= REGULAR_HANDS]
    return sessions, options.only or regulars


def measure_claims(options):
    sessions, regulars = home_game(options)
    signs = dict.fromkeys(sign for idea in IDEAS for sign in idea.signs)
    tally = Counter(players=len(regulars))
    for name in regulars:
        dossiers = [dossier_of(half, name) for half in halves(sessions, name)]
        for sign in signs:
            then, now = [Testimony.of(sign, dossier, True) for dossier in dossiers]
            if then.holds and now.chances >= FEWEST_CHANCES:
                side = 1 if sign.above else -1
                tally.update(
                    claims=1,
                    same_side=side * (now.rate - now.sound_rate) > 0,
                    holds_again=now.holds,
                    gaps_then=side * (then.rate - then.sound_rate),
                    gaps_now=side * (now.rate - now.sound_rate),
                )
    print(dict(tally))


def measure_regulars(options):
    sessions, regulars = home_game(options)
    tally = Counter()
    for name in regulars:
        earlier, later = halves(sessions, name)
        _, plan = planned(name, earlier, (options.seats or [6])[0], options)
        since = dossier_of(later, name)
        successor = BotSpec(name, clone(later, name, seed=options.seed).config)
        gains = replayed_on(plan, successor, options)
        for tip, gain in zip(plan.advice, gains, strict=False):
            then, now = tip.evidence, Testimony.of(tip.evidence.sign, since, True)
            tally.update(
                claims=1,
                same_side=(now.rate > now.sound_rate) == now.sign.above,
                holds_again=now.holds,
                still_gains=gain.mean > 0,
            )
            rates = [
                f"{t.rate:.1%} of {t.chances:,} (sound {t.sound_rate:.1%})" for t in (then, now)
            ]
            print(f"  {tip.text}\n    {' -> '.join(rates)}; gain {tip.gain} -> {gain}")
        if gains:
            print(f"  together: {plan.together} -> {gains[-1]}, on {since.hands:,} later hands")
    print(f"\n{dict(tally)}")


def sound_hands():
    """`best` at all tables and depths. Half have guests, who limp, crowd pots and bet odd sizes."""
    sound, guest = BotSpec.parse("best@adaptive_mode=false"), BotSpec.parse("home_game")
    for block in range(240):
        rng = stream_rng(0, Stream.DECK, block)
        seats = int(rng.choice([2, 2, 3, 4, 5, 6, 6, 7, 9]))
        stakes = Stakes(stack=int(rng.choice([12, 25, 50, 100, 100, 100, 100, 200])))
        guests = seats // 2 if block % 2 else 0
        own = [f"sound{n}" for n in range(seats - guests)]
        names = own + [f"guest{n}" for n in range(guests)]
        seeds = [derive_seed(0, Stream.BOT, block, n) for n in range(seats)]
        table = Table([sound] * len(own) + [guest] * guests, names, seeds)
        for number, deal in zip(range(100), shuffled_deals(rng, seats, HOLDEM), strict=False):
            seated = [names[place] for place in rng.permutation(seats)]
            result = table.play(stakes.setup(seated), deal, number).result
            yield result, [seat for seat, name in enumerate(seated) if name in own]


def logistic_weights(rows):
    """By Newton's method, with a unit normal prior on all but the intercept."""
    table = np.array(rows, float)
    hits, seen = table[:, 0], table[:, 1:]
    weights, prior = np.zeros(seen.shape[1]), np.diag([0.01] + [1.0] * (seen.shape[1] - 1))
    for _ in range(30):
        rates = 1 / (1 + np.exp(-seen @ weights))
        curvature = (seen.T * rates * (1 - rates)) @ seen + prior
        weights += np.linalg.solve(curvature, seen.T @ (hits - rates) - prior @ weights)
    return weights.round(3).tolist()


def fit_sound(_options):
    rows = defaultdict(list)
    for hand, seats in sound_hands():
        for chance in chances_in(hand, seats):
            rows[chance.key].append([chance.hit, *chance.circumstances])
    lines = [f"  {json.dumps(key)}: {logistic_weights(rows[key])}" for key in sorted(rows)]
    SOUND_PLAY.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    print({key: len(rows[key]) for key in sorted(rows)})


MEASURES = {
    "counter": measure_counter,
    "carry": measure_carry,
    "regulars": measure_regulars,
    "claims": measure_claims,
    "sound": fit_sound,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("folder", nargs="?", type=Path, metavar="HANDS")
    parser.add_argument("--only", nargs="+", metavar="NAME")
    parser.add_argument("--seats", nargs="+", type=int)
    parser.add_argument("--hands", type=int, default=3000, help="that a spectator sees")
    parser.add_argument("--deals", type=int, default=DEALS)
    parser.add_argument("--compare-hands", type=int, default=2400)
    parser.add_argument("--seed", type=int, default=9200)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    if options.measure in ("regulars", "claims") and options.folder is None:
        parser.error(f"{options.measure} needs HANDS")
    MEASURES[options.measure](options)
    if options.workers == 1:
        print(f"{process_time():.0f} s of CPU")
