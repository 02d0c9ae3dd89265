"""The matches behind the page on strength, each played once and then read from a cache."""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import railbird
from railbird.arena.comparing.compare import compare, win_rate
from railbird.arena.comparing.field import find_field
from railbird.bots.spec import BotSpec
from railbird.interval import Estimate

CACHE_FORMAT = 1


@cache
def code_digest() -> str:
    """Of all that plays or scores a hand. Presets count through their resolved values."""
    package = Path(railbird.__file__).parent
    folders = ("cards", "equity", "game", "solver", "opponents", "bots", "arena")
    files = sorted(file for name in folders for file in (package / name).rglob("*"))
    digest = sha256()
    for file in files:
        if file.suffix in (".py", ".json", ".npz"):
            digest.update(file.read_bytes())
    return digest.hexdigest()


def identity(spec: BotSpec) -> object:
    if spec.config:
        return spec.config.preflop, spec.config.postflop, spec.values, spec.config.given_by_game
    return spec.code.attribute, spec.code.text, spec.values


class Cache:
    def __init__(self, folder: Path, stale: bool) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.code = folder, "" if stale else code_digest()

    def get(self, key: object, play: Callable[[], Any]) -> Any:
        text = json.dumps([CACHE_FORMAT, key], sort_keys=True)
        path = self.folder / f"{sha256(text.encode()).hexdigest()[:24]}.json"
        try:
            stored = json.loads(path.read_text(encoding="utf-8"))
            if self.code in ("", stored["code"]):
                return stored["result"]
        except (OSError, ValueError, KeyError, TypeError):
            pass  # Never played, or damaged: play it.
        result = play()
        with tempfile.NamedTemporaryFile("w", dir=self.folder, delete=False) as file:
            json.dump({"code": code_digest(), "result": result}, file)
        Path(file.name).replace(path)
        return result


@dataclass
class Run:
    options: argparse.Namespace
    cache: Cache

    def compare(
        self, a: str, b: str, fields: Sequence[str] = (), hands: int | None = None, **table: Any
    ) -> dict[str, Any]:
        hands, seed = hands or self.options.compare_hands, self.options.seed
        bots = [BotSpec.parse(a), BotSpec.parse(b)]
        bots += [bot for name in fields for bot in find_field(name).opponents]

        def play() -> dict[str, Any]:
            workers = self.options.workers
            return compare(a, b, hands, seed, field=fields, workers=workers, **table).to_json()

        key = ["compare", [identity(bot) for bot in bots], fields, table, hands, seed]
        result: dict[str, Any] = self.cache.get(key, play)
        note(f"{a} minus {b}, {', '.join(result['tables'])}: {difference(result)}")
        return result

    def win_rate(
        self,
        bot: str,
        hands: int,
        vs: BotSpec | None = None,
        field: str | None = None,
        **table: Any,
    ) -> Estimate:
        seed, workers = self.options.seed, self.options.workers
        rivals, table = [vs] if vs else [], {"sitting": self.options.sitting, **table}
        bots = [BotSpec.parse(bot), *(find_field(field).opponents if field else rivals)]
        found = self.cache.get(
            ["rate", [identity(one) for one in bots], field, table, hands, seed],
            lambda: vars(
                win_rate(bot, hands, seed, vs=rivals, field=field, workers=workers, **table)
            ),
        )
        note(f"{bot} against {vs.name if vs else field}, {table}: {Estimate(**found)}")
        return Estimate(**found)


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def difference(result: dict[str, Any]) -> Estimate:
    return Estimate(result["difference_bb_per_100"], result["ci95"])
