"""One sitting of a match, as a worker plays it: cash hands, or sit-and-gos."""

from collections.abc import Callable
from itertools import islice

from railbird.arena.duplicate import Lineup, Rotations
from railbird.arena.schedule import Sitting
from railbird.arena.scoreboard import Scoreboard
from railbird.arena.seeds import Stream, derive_seed, users_code
from railbird.arena.table import Table, add_winnings
from railbird.bots.decision import Decision
from railbird.bots.protocol import model_of
from railbird.game.action import Action
from railbird.game.hand import Hand
from railbird.game.view import View
from railbird.history.phh_writer import format_phh
from railbird.opponents.predictions import Predictions

Write = Callable[[str], object]


def play_sitting(
    lineup: Lineup, seed: int, sitting: Sitting, log: bool = False, write_read: Write | None = None
) -> tuple[Scoreboard, list[str]]:
    """Its totals and, with `log`, its hands as PHH."""
    board = Scoreboard(lineup)
    with users_code(derive_seed(seed, Stream.USER_CODE, sitting.index)):
        if lineup.structure is None:
            return board, _play_cash(lineup, seed, sitting, board, log, write_read)
        return board, _play_sit_and_gos(lineup, seed, sitting, board, log)


def _play_cash(
    lineup: Lineup, seed: int, sitting: Sitting, board: Scoreboard, log: bool, write: Write | None
) -> list[str]:
    rotations = Rotations.of_sitting(lineup, seed, sitting.index)
    reads = [_log_reads(table, write) for table in rotations.tables if write]
    logs: list[list[str]] = [[] for _ in rotations.tables]
    hands = rotations.cash_hands(sitting.hands, sitting.first_deal)
    for size in sitting.block_sizes(len(rotations.tables)):
        won = dict.fromkeys(lineup.names, 0)
        for rotation, hand in islice(hands, size):
            add_winnings(won, hand)
            if reads:
                reads[rotation].check(hand.settle())
            if log:
                name = f"sitting {sitting.index + 1} rotation {rotation + 1}"
                logs[rotation].append(format_phh(hand, table=name, hand=hand.number))
        board.add_block(won, size)
    board.hands = sitting.hands
    for table in rotations.tables:
        board.add_table(table, lineup)
    return [text for texts in logs for text in texts]


def _play_sit_and_gos(
    lineup: Lineup, seed: int, sitting: Sitting, board: Scoreboard, log: bool
) -> list[str]:
    """The tournaments of one deal are one block."""
    seats, texts = len(lineup.names), []
    for deal, first in enumerate(range(0, sitting.hands, seats), sitting.first_deal):
        keys = [(rotation,) for rotation in range(min(seats, sitting.hands - first))]
        rotations = Rotations(lineup, derive_seed(seed, Stream.ROUND, deal), keys)
        won = dict.fromkeys(lineup.names, 0)
        for rotation, table in enumerate(rotations.tables):
            tournament, hands = rotations.sit_and_go(rotation)
            name, fields = f"tournament {deal * seats + rotation + 1}", tournament.phh_fields
            for hand in hands:
                if log:
                    texts.append(format_phh(hand, table=name, hand=hand.number, **fields))
                    fields = tournament.phh_fields
            for finish in tournament.finishes:
                won[finish.name] += finish.prize - tournament.structure.buy_in
                board.add_finish(finish)
            board.hands += tournament.hands
            board.add_table(table, lineup)
        board.add_block(won, len(keys))
    return texts


def _log_reads(table: Table, write: Write) -> Predictions:
    predictions = Predictions(table.observer, write)

    def note(hand: Hand, view: View, answer: Action | Decision) -> None:
        model = model_of(table.chairs[view.me.name].bot)
        if model is not None and isinstance(answer, Decision):
            predictions.note(view, model, answer.facts.get("ehs", answer.facts.get("equity")))

    table.witness = note
    return predictions
