"""A solution on disk: NumPy's `.npz`, with a header in JSON beside the arrays.

The arrays are laid out as the kernel lays out the tree that the header describes. So a change to
how trees are built is a change of format.
"""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import zip_longest
from pathlib import Path
from typing import Any, Final
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from railbird.cards.card import format_cards, parse_cards
from railbird.cards.holdings import symmetries
from railbird.cards.range import Range
from railbird.cards.variant import VARIANTS
from railbird.equity.jobs import core_count
from railbird.errors import RailbirdError
from railbird.game.action import Action, Kind, Street
from railbird.game.dealer import deal_street
from railbird.game.hand import Hand
from railbird.game.rules import HouseRules, Rake, Setup
from railbird.outputs import binary_output
from railbird.solver.betting import BettingTree
from railbird.solver.exploit import Exploit, lock_rows
from railbird.solver.footprint import EXPLOIT_COPIES, Footprint, TreeTooBig
from railbird.solver.node_lock import NodeLock
from railbird.solver.sizes import Sizing
from railbird.solver.strategies import SeatModel, StrategyPair
from railbird.solver.subgame import Subgame
from railbird.solver.tree import GameTree

FORMAT_VERSION: Final = 1
_HEADER: Final = "railbird_solution"
_DAMAGE: Final = (
    BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    TypeError,
    ValueError,
    RuntimeError,
)


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class _Learnt(_Part):
    iterations: int = Field(ge=0)
    exploitability_percent: float


class _Lock(_Learnt):
    locked: int = Field(ge=0, le=1)
    name: str
    trust: float = Field(ge=0, le=1)
    nodes: list[tuple[str, str]]


class _Header(_Learnt):
    format: int
    setup: dict[str, Any]
    number: int
    actions: list[tuple[int, Kind, int]]
    streets: list[Street] = []
    """Of the actions. A fold out of turn may come before the next card or after it."""
    board: str
    holes: list[str]
    street: Street
    sizing: tuple[str, str, int | None]
    symmetries: list[tuple[int, ...]]
    seconds: float
    exploit: _Lock | None


def is_solution(path: Path) -> bool:
    with path.open("rb") as file:
        return _HEADER.encode() in file.read(64)


def save(path: Path, play: StrategyPair, exploit: Exploit | None, seconds: float) -> None:
    subgame = play.tree.subgame
    record = subgame.record
    arrays = {"ranges": np.array([held.weights for held in subgame.ranges]), **_arrays(play, "")}
    lock = None
    if exploit is not None:
        arrays |= _arrays(exploit.play, "exploit_")
        arrays |= {f"lock_{n}": lock.chances for n, lock in enumerate(exploit.node_locks)}
        lock = _Lock(
            **_learnt(exploit.play),
            locked=exploit.locked,
            name=exploit.name,
            trust=exploit.trust,
            nodes=[(lock.text, lock.line) for lock in exploit.node_locks],
        )
    header = _Header(
        **_learnt(play),
        format=FORMAT_VERSION,
        setup=asdict(record.setup) | {"variant": subgame.variant.name},
        number=record.number,
        actions=[(acted.seat, acted.kind, acted.action.to) for acted in record.actions],
        streets=[acted.street for acted in record.actions],
        board=format_cards(record.board),
        holes=[format_cards(hole) for hole in record.holes],
        street=subgame.street,
        sizing=(subgame.sizing.bets, subgame.sizing.raises, subgame.sizing.max_raises),
        symmetries=play.tree.symmetries,
        seconds=seconds,
        exploit=lock,
    )
    everything: dict[str, Any] = {_HEADER: json.dumps(header.model_dump()), **arrays}
    with binary_output(path, is_solution) as file:
        np.savez(file, **everything)


def load(path: Path) -> tuple[StrategyPair, Exploit | None, float]:
    with _opened(path) as (header, arrays):
        return _load(header, arrays)


def heading_of(path: Path) -> dict[str, Any]:
    """Enough to tell it from others, without reading its strategies."""
    with _opened(path) as (header, _):
        return {
            "board": header.board[: 2 * (header.street + 2)],
            "lock": header.exploit and header.exploit.name,
            "exploitability_percent": header.exploitability_percent,
            "bytes": path.stat().st_size,
        }


@contextmanager
def _opened(path: Path) -> Iterator[tuple[_Header, NpzFile]]:
    if not is_solution(path):
        raise RailbirdError(f"{path} is not a solution that `railbird solve` saved")
    try:
        with path.open("rb") as file, np.load(file) as arrays:
            given = json.loads(arrays[_HEADER].item())
            if given["format"] <= FORMAT_VERSION:
                yield _Header.model_validate(given), arrays
                return
    except TreeTooBig as error:
        raise RailbirdError(f"{path} cannot be opened here: {error}") from None
    except _DAMAGE as error:
        cause = "its header is wrong" if isinstance(error, ValidationError) else error
        raise RailbirdError(f"{path} is damaged: {cause}") from None
    raise RailbirdError(f"{path} is from a newer Railbird (format {given['format']}): upgrade")


def _record(header: _Header) -> Hand:
    given: dict[str, Any] = {
        key: tuple(v) if isinstance(v, list) else v for key, v in header.setup.items()
    }
    variant, rules = VARIANTS[given.pop("variant")], given.pop("rules")
    setup = Setup(
        **given, variant=variant, rules=HouseRules(**rules | {"rake": Rake(**rules["rake"])})
    )
    hand = Hand(setup, [parse_cards(hole) for hole in header.holes], header.number)
    board = parse_cards(header.board)
    for (seat, kind, total), street in zip_longest(header.actions, header.streets):
        if street is None and hand.cards_due and not hand.betting_over:
            deal_street(hand, board)
        while street is not None and hand.street < street:
            deal_street(hand, board)
        if seat == hand.actor:
            hand.apply(Action(kind, total))
        else:
            hand.fold_out_of_turn(seat)
    while hand.cards_due and len(hand.board) < len(board):
        deal_street(hand, board)
    return hand


def _load(header: _Header, arrays: NpzFile) -> tuple[StrategyPair, Exploit | None, float]:
    record = _record(header)
    oop, ip = (Range(weights, record.setup.variant) for weights in arrays["ranges"])
    subgame = Subgame(record, header.street, (oop, ip), Sizing(*header.sizing))
    if not set(header.symmetries) <= set(symmetries(subgame.board, subgame.weights)):
        raise ValueError("its suits do not fit its ranges")
    betting = BettingTree(subgame)
    Footprint(betting, header.symmetries, EXPLOIT_COPIES if header.exploit else 1).check(None)
    tree = GameTree(betting, header.symmetries)
    play, lock = _play(tree, header, arrays, ""), header.exploit
    if lock is None:
        return play, None, header.seconds
    answer = _play(tree, lock, arrays, "exploit_")
    nodes = [NodeLock(*words, arrays[f"lock_{n}"]) for n, words in enumerate(lock.nodes)]
    answer.locks = lock_rows(play, nodes, lock.trust)
    if not nodes:
        answer.model = SeatModel(lock.locked, arrays["exploit_model"], lock.trust)
    return play, Exploit(play, answer, lock.locked, lock.name, lock.trust, nodes), header.seconds


def _learnt(play: StrategyPair) -> dict[str, Any]:
    return {"iterations": play.iterations, "exploitability_percent": play.exploitability_percent}


def _arrays(play: StrategyPair, prefix: str) -> dict[str, Any]:
    arrays = {"oop": play.cells[0], "ip": play.cells[1], "scales": play.scales}
    if play.model is not None:
        arrays["model"] = play.model.cells
    return {prefix + name: array for name, array in arrays.items()}


def _play(tree: GameTree, learnt: _Learnt, arrays: NpzFile, prefix: str) -> StrategyPair:
    cells = [arrays[f"{prefix}oop"], arrays[f"{prefix}ip"]]
    if [rows.shape for rows in cells] != [(2, count) for count in tree.kernel.cells]:
        raise ValueError("its strategies do not fit its tree")
    return StrategyPair(
        tree,
        cells,
        arrays[f"{prefix}scales"],
        workers=core_count(),
        iterations=learnt.iterations,
        exploitability_percent=learnt.exploitability_percent,
    )
