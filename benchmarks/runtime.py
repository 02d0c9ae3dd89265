"""The JavaScript export with the whole cast: its size, start, speed beside `decide`, and memory.

python benchmarks/runtime.py
python benchmarks/runtime.py --decisions 1000000
"""

import argparse
import json
import subprocess
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from railbird import Decider, Hand, Setup, export
from railbird.bots.files import load_preset
from railbird.bots.personas.cast import cast_names
from railbird.cards.card import format_cards
from railbird.cards.variant import VARIANTS
from railbird.game.dealer import advance, shuffled_deals
from railbird.game.hand import NOBODY

SEATS = 6
KINDS = {
    "Hold'em": ("holdem", 100, []),
    "Hold'em with prizes, 20 bb": ("holdem", 20, [50, 30, 20]),
    "Omaha": ("omaha", 100, []),
    "Short deck": ("shortdeck", 100, []),
}


def requests_of(game: str, depth: int, prizes: list[int], count: int) -> list[dict[str, Any]]:
    """The turns of hands that the cast plays among itself."""
    rng, variant = np.random.default_rng(0), VARIANTS[game]
    bots = {name: load_preset(name).create() for name in cast_names()}
    found: list[dict[str, Any]] = []
    for number, deal in enumerate(shuffled_deals(rng, SEATS, variant)):
        names = rng.permutation(cast_names())[:SEATS].tolist()
        stacks = (2 * depth * rng.uniform(0.5, 1.5, SEATS)).astype(int).tolist()
        setup = Setup.standard(names, stacks, 1, 2, variant=variant, payouts=prizes)
        players = [
            {"name": name, "stack": stack} for name, stack in zip(names, stacks, strict=True)
        ]
        table = {"game": game, "small_blind": 1, "big_blind": 2, "prizes": prizes, "seed": number}
        hand = Hand(setup, deal.holes, number)
        while hand.actor != NOBODY:
            view = hand.view()
            actions = [{"seat": a.seat, "action": str(a.kind), "to": a.to} for a in view.actions]
            turn = {"bot": view.me.name, "seat": view.seat, "actions": actions}
            cards = {"hole": format_cards(view.hole), "board": format_cards(view.board)}
            found.append({**table, "button": SEATS - 1, "players": players, **turn, **cards})
            hand.apply(bots[view.me.name].act(view).action)
            advance(hand, deal.board)
        if len(found) >= count:
            break
    return found


def in_node(folder: Path, requests: list[dict[str, Any]], decisions: int = 0) -> dict[str, Any]:
    file = folder.parent / "requests.json"
    file.write_text(json.dumps(requests), encoding="utf-8")
    command = [
        "node",
        str(Path(__file__).with_suffix(".mjs")),
        str(folder),
        str(file),
        str(decisions),
    ]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def in_python(decider: Decider, requests: list[dict[str, Any]]) -> float:
    began = time.process_time()
    for request in requests:
        decider.decide(request)
    return 1e6 * (time.process_time() - began) / len(requests)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=3_000, help="of each kind")
    parser.add_argument("--rounds", type=int, default=3, help="in which the two sides take turns")
    parser.add_argument("--decisions", type=int, default=50_000, help="while memory is watched")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        done, decider = export(cast_names(), "js", Path(scratch) / "cast"), Decider()
        print(f"The folder is {sum(done.files.values()) / 1e6:.2f} MB.")
        for kind, table in KINDS.items():
            requests = requests_of(*table, options.requests)
            in_python(decider, requests)
            runs = [
                (in_node(done.folder, requests), in_python(decider, requests))
                for _ in range(options.rounds)
            ]
            ratio = median(node["microseconds"] / python for node, python in runs)
            ready, first = [
                median(node[key] for node, _ in runs) for key in ("ready_ms", "first_answer_ms")
            ]
            start = f"ready in {ready:.0f} ms, first answer at {first:.0f}"
            print(f"{kind}: {ratio:.2f} of Python's time; {start}")
        memory = in_node(
            done.folder, requests_of(*KINDS["Hold'em"], options.requests), options.decisions
        )
        print(
            f"MB at each tenth of {options.decisions:,}:",
            *[f"{size / 1e6:.1f}" for size in memory["memory"]],
        )


if __name__ == "__main__":
    main()
