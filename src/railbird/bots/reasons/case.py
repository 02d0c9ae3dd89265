"""One action to explain: what is true of it, and the first sentence of a table that fits."""

from collections.abc import Mapping, Sequence
from string import Formatter
from typing import Any, Final

from railbird.bots.policies.sizing import can_raise
from railbird.game.action import FOLD, RAISE, Action
from railbird.game.view import View

Rules = Sequence[tuple[str, str]]
"""Conditions and a sentence. Each tag must hold, each `!tag` must not, and each slot be filled."""

BY_PLAN: Final = ("ruled", "{verb}, by a rule of its plan")

_RARE: Final = 0.2
_CHEAP: Final = 8
"""To 1."""
_TILTED: Final = 0.35
_FOLDS_WORTH_TELLING: Final = 0.3


class Case:
    def __init__(
        self,
        view: View,
        action: Action,
        chances: Mapping[Action, float],
        branch: str,
        facts: Mapping[str, Any],
    ) -> None:
        self.view: Final = view
        self.action: Final = action
        self.chances: Final = chances
        self.branch: Final = branch
        self.facts: Final = facts
        self.raises: Final[float] = sum(p for each, p in chances.items() if each.kind is RAISE)
        self.all_in: Final[bool] = action.kind is RAISE and action.to >= view.effective_stack
        self.tags: Final[set[str]] = set()
        self.slots: Final[dict[str, str]] = {}

        folds = chances.get(Action.fold(), 0.0)
        chance = self.raises if action.kind is RAISE else chances[action]
        level = view.me.bet + view.legal.to_call
        self.tag(
            rare=chance < _RARE,
            may_raise=self.raises > 0,
            mostly_raises=self.raises > 0.5,
            mostly_folds=folds > 0.5,
            mostly_stays=folds < 0.5,
            can_raise=can_raise(view),
            more_betting=len(view.board) < 5 and view.effective_stack > level,
            in_position=view.in_position,
            tilted=facts.get("mood", 0) >= _TILTED,
            raked_split=branch == "raked_split",
            split_call=branch == "split_call",
            leans=facts.get("icm_edge", 0) > 0 and branch in ("sng_steal", "sng_pressure"),
            tightens=branch == "sng_tight_open",
            holds_back=branch == "sng_pot_control",
            no_numbers=not facts,
            charted=branch == "own_chart",
            ruled=branch == "own_rule",
            solved=branch == "solved",
        )
        self.slots["rule"] = branch.replace("_", " ")
        expected = min(facts.get("fold_equity", 0), 1)
        told = f", expecting folds about {expected:.0%} of the time"
        self.slots["folds"] = told if expected >= _FOLDS_WORTH_TELLING else ""
        if view.legal.to_call:
            self._price()

    def tag(self, **claims: object) -> None:
        self.tags.update(name for name, holds in claims.items() if holds)

    def all_in_verb(self) -> str:
        me = self.view.me
        return "moves all-in" if self.action.to == me.bet + me.stack else "puts them all-in"

    def say(self, rules: Rules) -> str:
        for conditions, sentence in rules:
            slots = [slot for _, slot, _, _ in Formatter().parse(sentence) if slot]
            if all(slot in self.slots for slot in slots) and all(
                (tag.lstrip("!") in self.tags) != tag.startswith("!") for tag in conditions.split()
            ):
                return sentence.format_map(self.slots)
        return self.slots["verb"]

    def _price(self) -> None:
        view, facts = self.view, self.facts
        odds = view.winnable_pot / view.legal.to_call
        self.slots["odds"] = f"{round(odds, 1 if odds < 5 else None):,g} to 1"
        priced_in = self.branch == "priced_in"
        bar = facts.get("needed", facts.get("pot_odds", view.pot_odds))
        self.tag(cheap=odds >= _CHEAP, priced_in=priced_in)
        if "worth" in facts and "needed" not in facts:
            self.tags.add("pays" if facts["worth"] >= bar else "falls_short")
        if "equity" not in facts or priced_in:
            return
        # Equity is a reason only where it points the way that the action goes.
        margin = round(100 * facts["equity"]) - round(100 * bar)
        if margin < 0 if self.action.kind is FOLD else margin > 0:
            # A bar above the pot odds counts the chips behind, the players behind or the prizes.
            asked = f"{'needing' if bar == view.pot_odds else 'wanting'} {bar:.0%}"
            if view.payouts and self.branch.startswith("sng_"):
                asked += " with prizes at stake"
            self.slots["equity"] = f"with about {facts['equity']:.0%} equity, {asked}"
