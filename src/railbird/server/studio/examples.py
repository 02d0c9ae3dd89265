"""How a bot plays a few typical hands after the flop, so that every slider shows its effect."""

from functools import cache
from typing import Any, Final

from railbird.bots.config import BotConfig
from railbird.cards.card import format_cards, parse_cards
from railbird.game.action import FOLD, RAISE, Action
from railbird.game.hand import Hand
from railbird.game.rules import Setup
from railbird.game.view import View

BOARD: Final = parse_cards("Kh9h6c2s3d")
"""The turn and the river change nothing, so that each hand keeps its name."""
HANDS: Final = {
    "Set": "9s9d",
    "Top pair": "AsKd",
    "Second pair": "Ad9c",
    "Small pair": "5s5d",
    "Flush draw": "AhJh",
    "Straight draw": "8s7s",
    "Nothing": "Qc4d",
}
_BIG_BLIND: Final = 100
_OPEN: Final = 3 * _BIG_BLIND


def postflop_examples(config: BotConfig, cards: int) -> dict[str, Any]:
    """With this many cards on the board: its mix when checked to, and when facing a bet."""
    bot, rows = config.create(), []
    for label, hole in HANDS.items():
        missed = cards == len(BOARD) and label.endswith("draw")
        row: dict[str, Any] = {"label": f"Missed {label.lower()}" if missed else label}
        for key, facing in (("checked_to", False), ("facing_bet", True)):
            mix = bot.mix_for(_spot(cards, facing).holding(parse_cards(hole)))
            shares, reasons = {"raise": 0.0, "call": 0.0, "fold": 0.0}, {}
            for kind, (chance, reason) in mix.grouped(_share_key).items():
                shares[kind], reasons[kind] = chance, reason
            row[key] = {"shares": shares, "reason": mix.reason, "reasons": reasons}
        rows.append(row | {"hole": hole})
    return {"board": format_cards(BOARD[:cards]), "hands": rows}


def _share_key(action: Action) -> str:
    return action.kind.value if action.kind in (FOLD, RAISE) else "call"


@cache
def _spot(cards: int, facing_bet: bool) -> View:
    """The button opened and the big blind called. Earlier streets were checked through."""
    setup = Setup.standard("123456", [100 * _BIG_BLIND] * 6)
    hand = Hand(setup, [()] * 6)
    fold = Action.fold()
    for action in (fold, fold, fold, Action.raise_to(_OPEN), fold, Action.call()):
        hand.apply(action)
    hand.deal(BOARD[:3])
    for card in BOARD[3:cards]:
        hand.apply(Action.check())
        hand.apply(Action.check())
        hand.deal((card,))
    hand.apply(Action.raise_to(2 * hand.pot // 3) if facing_bet else Action.check())
    return hand.view()
