"""Bots that other people wrote, seated through adapters. Keep them out of any tuning.

    pip install --no-deps fairpoker==1.2.0 gutcheck==0.1.4 && pip install pokerkit
    railbird match g48 benchmarks/outside.py:fairpoker_hard
    python benchmarks/outside.py    # their speed, and how often an answer had to be mended

Each is told what its own game would tell it. Where its answer is not legal, it gets the nearest
legal action and `mended` counts the case.
"""

import argparse
import random
import time
from collections import Counter
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from railbird.arena.match import match
from railbird.game.action import PREFLOP, Action
from railbird.game.view import View

OUTSIDE = {"fairpoker_hard": "fairpoker", "gutcheck_reg": "gutcheck", "gutcheck_rock": "gutcheck"}
"""Each bot's package."""

mended: Counter[str] = Counter()
"""In this process: all `answers`, and those that were changed, by cause."""

_SUITS = ("clubs", "diamonds", "hearts", "spades")


def installed(package: str) -> str | None:
    try:
        return version(package)
    except PackageNotFoundError:
        return None


def _legal(view: View, folds: bool, raise_to: float | None) -> Action:
    legal = view.legal
    mended["answers"] += 1
    if folds:
        # Taking the free card can only help it.
        mended["folded with nothing to call"] += not legal.to_call
        return legal.check_or_fold()
    if raise_to is None:
        return legal.check_or_call()
    if not legal.can_raise:
        mended["raised where it could only call"] += 1
    elif raise_to < legal.min_to - 0.5:
        mended["raised too little"] += 1
    # More than the stack is all-in, in its own game too.
    return legal.raise_near(raise_to)


class FairpokerHard:
    """fairpoker's `HardBot`. Its code assumes a big blind of 20, so chips are scaled to that.

    Its game never calls `update_opponent_stats`, and so neither do we.
    """

    def __init__(self) -> None:
        from game.bot.hard import HardBot

        self.bot = HardBot()

    def state(self, view: View) -> dict[str, Any]:
        """Seat the bot, and return what `PokerGame.get_game_state` would."""
        from game.cards import Card
        from game.constants import BIG_BLIND
        from game.poker import GamePhase

        scale = BIG_BLIND / view.big_blind
        cards = [Card(card.rank + 2, _SUITS[card.suit]) for card in view.hole + view.board]
        self.bot.hole_cards = cards[:2]
        self.bot.chips, self.bot.current_bet = view.me.stack * scale, view.me.bet * scale
        level = max(player.bet for player in view.players)
        others = [view.players[seat] for seat in view.opponents]
        # Its game calls the button out of position before the flop, and in position after it.
        in_position = (view.seat == view.button) != (view.street is PREFLOP)
        phases = (GamePhase.PRE_FLOP, GamePhase.FLOP, GamePhase.TURN, GamePhase.RIVER)
        return {
            "community_cards": cards[2:],
            "pot": view.pot * scale,
            "current_bet": level * scale,
            "min_raise": max(view.legal.min_to - level, view.big_blind) * scale,
            "phase": phases[view.street],
            "position": "IP" if in_position else "OOP",
            "num_opponents": len(others),
            "opponent_stacks": [player.stack * scale for player in others],
            "opponent_bets": [player.bet * scale for player in others],
            "opponent_stack": others[0].stack * scale,
            "stack_to_pot": view.me.stack / view.pot,
        }

    def act(self, view: View) -> Action:
        from game.constants import BIG_BLIND

        state = self.state(view)
        action, on_top = self.bot.get_action(state)
        total = (state["current_bet"] + on_top) * view.big_blind / BIG_BLIND
        return _legal(view, action.name == "FOLD", total if action.name == "RAISE" else None)


def gutcheck_context(view: View) -> dict[str, Any]:
    """What gutcheck's table hands to `decide`."""
    legal = view.legal
    return {
        "hole": [str(card) for card in view.hole],
        "board": [str(card) for card in view.board],
        "legal": {
            "fold": legal.to_call > 0,
            "check_or_call": True,
            "raise": legal.can_raise,
            "call_amount": legal.to_call,
            "min_raise_to": legal.min_to if legal.can_raise else None,
            "max_raise_to": legal.max_to if legal.can_raise else None,
        },
        "pot": view.pot,
        "bb": view.big_blind,
        "street_index": int(view.street),
        "rng": random,  # The arena seeds it.
        "facing_bet": legal.to_call > 0,
        "current_level": max(player.bet for player in view.players),
    }


def _gutcheck(archetype: str, view: View) -> Action:
    from gutcheck.archetypes import decide

    token = decide(archetype, gutcheck_context(view))
    return _legal(view, token == "f", int(token[1:]) if token.startswith("r") else None)


def gutcheck_reg(view: View) -> Action:
    return _gutcheck("reg", view)


def gutcheck_rock(view: View) -> Action:
    return _gutcheck("rock", view)


fairpoker_hard = FairpokerHard


def main() -> None:
    parser = argparse.ArgumentParser(description="Each outside bot, heads-up against gen3.")
    parser.add_argument("--hands", type=int, default=2_000)
    hands = parser.parse_args().hands
    for name, package in OUTSIDE.items():
        if not installed(package):
            print(f"{name}: {package} is not installed")
            continue
        match([globals()[name], "gen3"], 20)
        mended.clear()
        started = time.process_time()
        player = match([globals()[name], "gen3"], hands).players[0]
        speed = hands / (time.process_time() - started)
        print(
            f"{name} ({package} {installed(package)}): {speed:,.0f} hands per CPU second, "
            f"{player.bb_per_100:+.0f} ± {player.ci95 or 0:.0f} bb/100; {dict(+mended)}"
        )


if __name__ == "__main__":
    main()
