"""What each table of docs/reference/bots/strength.md measures, and how it is written."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from itertools import combinations, count
from pathlib import Path
from typing import Any

from agreement import agreement, likeliest_kinds
from outside import OUTSIDE, installed
from rivers import mean_river_loss
from strength_runs import Run, difference, identity, note
from timing import Work, compare as timed

import railbird
from railbird.arena.comparing.compare import compare
from railbird.arena.comparing.field import find_field, gather_fields
from railbird.arena.probing.exploit import exploit
from railbird.bots.files import preset_files
from railbird.bots.spec import BotSpec
from railbird.cards.variant import find_variant
from railbird.errors import UsageError
from railbird.interval import Estimate

KINDS = {"presets": "preset", "tricks": "trick"}
HERE = Path(__file__).resolve().parent

TABLES = {2: "heads-up", 6: "one against five"}
DEPTHS = (100, 20, 40, 200)
WEAK_FIELDS = ("mixed", "personas")
SKILLS = (0, 0.25, 0.5, 0.75, 1)
PROBE_STARTS = ("preflop", "turn")
MEETINGS = {"Heads-up": {"seats": 2}, "Three against three": {"seats": 6}}
ADAPTIVE_TABLES = ("chumps", "flocks", "mixed", "gen3s")
PROMOTION_FIELDS = (
    "g45s",
    "g45s@seats=9,stack=200",
    "g47@seats=2",
    "g47@seats=2,stack=20",
    "personas",
    "personas@seats=9,stack=40",
    "mixed",
)
GAMES: dict[str, tuple[str, dict[str, Any]]] = {
    "Omaha": ("omaha", {}),
    "Short deck": ("shortdeck", {}),
    "Short deck, antes": ("shortdeck", {"ante": 1, "button_blind": True}),
}
QUESTIONS = (
    ("EHS for calls", "ehs_calls", (False, True), ("mixed", "g45s")),
    ("Multiway adjustment", "multiway_adjustment", (False, True), ("mixed", "chumps")),
    ("Aggression penalty", "aggression_penalty", ("formula", "steps", "none"), ("mixed", "g45s")),
    ("Short stacks", "short_stack_adjustment", (False, True), ("mixed@stack=12", "g45s@stack=12")),
)


def table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headers, ["---"] * len(headers), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def opponents_of(best: BotSpec) -> list[tuple[str, BotSpec]]:
    """Every opponent with its kind. Presets that play alike count once."""
    found, seen = [], [identity(best)]
    for name in sorted(preset_files(), key=lambda name: (name.startswith("cash_nl"), len(name))):
        spec = BotSpec.parse(name)
        if identity(spec) not in seen:
            seen.append(identity(spec))
            found.append((KINDS.get(preset_files()[name].parent.name, "persona"), spec))
    found.sort(key=lambda pair: (pair[0] != "preset", pair[0] == "trick", pair[1].name))
    outside = [name for name, package in OUTSIDE.items() if installed(package)]
    return found + [("outside", BotSpec.parse(f"{HERE / 'outside.py'}:{name}")) for name in outside]


def opponents_section(run: Run) -> str:
    options = run.options
    best = BotSpec.parse(options.best)
    opponents = opponents_of(best)
    if options.only:
        known = {name for kind, spec in opponents for name in (kind, spec.name)}
        if unknown := set(options.only) - known:
            raise UsageError(f"--only: there is no opponent {', '.join(sorted(unknown))}")
        opponents = [
            (kind, spec) for kind, spec in opponents if {kind, spec.name} & {*options.only}
        ]
    rates = {
        (spec.name, seats): run.win_rate(options.best, options.match_hands, spec, seats=seats)
        for _, spec in opponents
        for seats in TABLES
    }
    cells = {key: rate if rate.sign > 0 else f"**{rate}**" for key, rate in rates.items()}
    body = [
        [f"`{spec.name}`", kind, *(cells[spec.name, seats] for seats in TABLES)]
        for kind, spec in opponents
    ]
    signs = [rate.sign for rate in rates.values()]
    lines = [
        f"Of these {len(rates)} matches `{best.name}` wins {signs.count(1)} and loses "
        f"{signs.count(-1)}; {signs.count(0)} are too close for so few hands."
    ]
    absent = [f"`{name}`" for name, package in OUTSIDE.items() if not installed(package)]
    if absent and not options.only:
        lines.append(f"Not installed, and so not played: {', '.join(absent)}.")
    packages = {OUTSIDE[spec.name] for kind, spec in opponents if kind == "outside"}
    versions = [f"{name} {installed(name)}" for name in sorted(packages)]
    headers = ["Opponent", "Kind", "Heads-up", "One against five"]
    return (
        "\n".join(lines)
        + f"\n\n{table(headers, body)}\n\nLuck-corrected bb/100 at 100 big blinds, over "
        f"{options.match_hands:,} hands each, in sittings of {options.sitting} from seed "
        f"{options.seed}; bold is not a clear win."
        + (f" Outside bots: {', '.join(versions)}." if versions else "")
    )


def probe_section(run: Run) -> str:
    options = run.options
    hands, seed = options.probe_hands, options.seed

    def probed(bot: str, start: str) -> dict[str, Any]:
        result: dict[str, Any] = run.cache.get(
            ["probe", identity(BotSpec.parse(bot)), start, hands, seed],
            lambda: asdict(exploit(bot, hands, seed, workers=options.workers, from_street=start)),
        )
        note(f"the probe against {bot}, from the {start}: {won(result)}")
        return result

    def won(result: dict[str, Any]) -> Estimate:
        return Estimate(result["bb_per_100"], result["ci95"])

    results = {
        bot: [probed(bot, start) for start in PROBE_STARTS]
        for bot in dict.fromkeys([options.best, options.former, "gen3"])
    }
    worst = {bot: max(both, key=lambda one: one["bb_per_100"]) for bot, both in results.items()}
    body = [
        [
            f"`{bot}`",
            *map(won, both),
            "".join(one["description"] for one in worst[bot]["leaks"][:1]),
        ]
        for bot, both in results.items()
    ]
    return (
        table(["Bot", "Probing every street", "From the turn", "Largest leak"], body)
        + f"\n\nWhat the probe wins, in bb/100 over {hands:,} hands each, from seed {seed}."
    )


def measures_section(run: Run) -> str:
    options = run.options
    seed, hands, former = options.seed, options.compare_hands, options.former
    bots = [options.best, f"{options.best}@effort=0", former]

    def row(name: str, measure: Callable[[str], str], *key: object, skip: str = "") -> list[str]:
        def cell(bot: str) -> str:
            if bot == skip:
                return ""
            found = run.cache.get([name, identity(BotSpec.parse(bot)), *key], lambda: measure(bot))
            note(f"{name}, {bot}: {found}")
            return str(found)

        return [name, *map(cell, bots)]

    def river(bot: str) -> str:
        return str(mean_river_loss(bot, options.rivers, seed, options.workers)).lstrip("+")

    def gains(name: str, other: str, fields: Sequence[str] = (), **table: Any) -> list[object]:
        cells = [difference(run.compare(bot, other, fields, **table)) for bot in bots[:2]]
        return [
            name,
            *cells,
            difference(run.compare(former, other, fields)) if other != former else "",
        ]

    def cpu(bot: str) -> str:
        seeds = count(seed)

        def work(one: str) -> Work:
            return Work(one, lambda: railbird.match([one, one], 200, next(seeds), workers=1))

        return f"{1 / timed('', work(bot), work(former)).ratio:.3g}×"

    def agreed(bot: str) -> str:
        shares = agreement(*likeliest_kinds([options.pluribus], bot))
        return ", ".join(f"{share:.1%}" for share in shares)

    rows = [
        row("An exact best response on the river, % of the pot", river, options.rivers, seed),
        *(
            gains(f"Heads-up against `{former}`, {stack} bb", former, seats=2, stack=stack)
            for stack in DEPTHS
        ),
        *(
            gains(f"Among five `{rival}`, minus `{former}` there", former, vs=[rival], seats=6)
            for rival in (former, "professional")
        ),
        *(gains(f"In `{field}`, minus `g48` there", "g48", [field]) for field in WEAK_FIELDS),
        row(f"CPU for a heads-up hand, against `{former}`'s", cpu, skip=former),
    ]
    if options.pluribus:
        name = "Agrees with the Pluribus players, before and after the flop"
        rows.append(row(name, agreed, skip=options.best))
    return (
        table(["Measure", *(f"`{bot}`" for bot in bots)], rows)
        + f"\n\nWin rates are in bb/100, over {hands:,} hands for each bot. The best response is "
        f"over {options.rivers} rivers. All are from seed {seed}."
    )


def skill_section(run: Run) -> str:
    options = run.options
    bots = ["barnacle", *(f"{options.best}@effort=0,skill={skill}" for skill in SKILLS), "abacus"]
    hands = options.compare_hands
    rows = [[f"`{bot}`", run.win_rate(bot, hands, field="personas")] for bot in bots]
    return (
        table(["Bot", "Among five `personas`"], rows)
        + f"\n\nIn bb/100, over {hands:,} hands each, in sittings of {options.sitting} from seed "
        f"{options.seed}."
    )


def ranking_section(run: Run) -> str:
    body, bots = [], run.options.ranked
    points = dict.fromkeys(bots, 0)
    for a, b in combinations(bots, 2):
        results = [run.compare(a, b, **meeting) for meeting in MEETINGS.values()]
        results.append(run.compare(a, b, ["g45s"]))
        for result in results:
            if sign := difference(result).sign:
                points[a if sign > 0 else b] += 1
        body.append([f"`{a}` minus `{b}`", *map(difference, results)])
    order = sorted(bots, key=lambda bot: -points[bot])
    return (
        table(["Difference", *MEETINGS, "Against five `g45`"], body)
        + f"\n\nIn bb/100, over {run.options.compare_hands:,} hands for each bot, from seed "
        f"{run.options.seed}. Comparisons clearly won: "
        + ", ".join(f"`{bot}` {points[bot]}" for bot in order)
        + "."
    )


def questions_section(run: Run) -> str:
    body, values = [], BotSpec.parse("g48").values
    for question, name, choices, fields in QUESTIONS:
        for choice in choices:
            if choice != values[name]:
                other, default = (str(value).lower() for value in (choice, values[name]))
                result = run.compare(f"g48@{name}={other}", "g48", fields)
                verdict = {"a": f"`{other}` is better", "b": f"`{default}` is better"}
                body.append(
                    [
                        question,
                        f"`{name}={other}` minus `{default}`",
                        ", ".join(f"`{one}`" for one in fields),
                        difference(result),
                        f"{result['hands']:,}",
                        verdict.get(result["verdict"], "undecided"),
                    ]
                )
    return (
        table(["Question", "Difference", "Fields", "bb/100", "Hands", "Verdict"], body)
        + f"\n\nEach changes one parameter of `g48` from its default; seed {run.options.seed}."
    )


def adaptive_section(run: Run) -> str:
    seeds = run.options.adaptive_seeds
    result = run.compare("g4_adaptive", "gen3", ADAPTIVE_TABLES, 10_000, seeds=seeds, reruns=0)
    by_table = [Estimate(**result["breakdown"]["field"][name]) for name in ADAPTIVE_TABLES]
    signs = [estimate.sign for estimate in by_table]
    return (
        table(
            ["Table", *(f"`{name}`" for name in ADAPTIVE_TABLES)],
            [["`g4_adaptive` minus `gen3`", *by_table]],
        )
        + f"\n\nIn bb/100, over 10,000 hands at each table for each of {seeds} seeds from "
        f"{run.options.seed}. Adaptive play wins at {signs.count(1)} tables and loses at "
        f"{signs.count(-1)}."
    )


def promotion_section(run: Run) -> str:
    best, former = run.options.best, run.options.former
    result = run.compare(best, former, PROMOTION_FIELDS)
    rows = [[f"`{name}`", Estimate(**one)] for name, one in result["breakdown"]["field"].items()]
    return (
        table(["Field", f"`{best}` minus `{former}`"], [*rows, ["All", difference(result)]])
        + f"\n\nIn bb/100, over {run.options.compare_hands:,} hands for each bot and field, from "
        f"seed {run.options.seed}."
    )


def as_released(preset: str) -> BotSpec:
    """The preset without its values for single games, which release 0.1.0 did not have."""
    config = BotSpec.parse(preset).config
    if config is None:
        raise UsageError(f"games: {preset} is code, and has no values for single games")
    return BotSpec(f"released {preset}", replace(config, given_by_game={}))


def games_section(run: Run) -> str:
    options = run.options
    hands, seed = options.game_hands, options.seed

    def gains(preset: str, game: str, stakes: dict[str, Any]) -> list[Estimate]:
        variant, bots = find_variant(game), [BotSpec.parse(preset), as_released(preset)]
        crowds = {"`personas`": find_field("personas").opponents, "`g48`": [as_released("g48")]}
        fields = [
            replace(one, name=f"{name} {seats}")
            for name, crowd in crowds.items()
            for seats in TABLES
            for one in gather_fields(None, crowd, variant, seats=seats, **stakes)
        ]

        def play() -> dict[str, Any]:
            new, old = bots
            return compare(new, old, hands, seed, field=fields, workers=options.workers).to_json()

        players = [identity(bot) for bot in (*bots, *(b for one in fields for b in one.opponents))]
        result = run.cache.get(["game", players, game, stakes, hands, seed], play)
        note(f"{preset}, {game} {stakes or ''}: {difference(result)}")
        by_field = result["breakdown"]["field"]
        return [*(Estimate(**by_field[one.name]) for one in fields), difference(result)]

    rows = [
        [name, f"`{preset}`", *gains(preset, game, stakes)]
        for name, (game, stakes) in GAMES.items()
        for preset in ("g5", "g48")
    ]
    crowds = ["`tight_aggressive`", "Five `personas`", "Released `g48`", "Five of it"]
    return (
        table(["Game", "Gain of", *crowds, "All"], rows)
        + f"\n\nEach preset minus itself as released, in bb/100 at 100 big blinds, over {hands:,} "
        f"hands for each bot and field from seed {seed}. With antes, a big blind is one ante."
    )


SECTIONS = {
    "measures": measures_section,
    "opponents": opponents_section,
    "probe": probe_section,
    "skill": skill_section,
    "ranking": ranking_section,
    "questions": questions_section,
    "adaptive": adaptive_section,
    "promotion": promotion_section,
    "games": games_section,
}
