"""Hands played out by a sound hero and the opponent, up to the decisions that a hunt is for."""

from collections.abc import Iterator
from itertools import islice
from typing import Final

import numpy as np

from railbird.bots.config import BotConfig
from railbird.bots.decision import value_key
from railbird.bots.files import DEFAULT_BOT, load_preset
from railbird.bots.policies.solved.menu import options
from railbird.bots.strategy import Strategy
from railbird.cards.card import DECK, Cards
from railbird.cards.variant import HOLDEM
from railbird.game.action import CALL, FOLD, PREFLOP, Action, Street
from railbird.game.dealer import deal_street, shuffled_deals
from railbird.game.hand import NOBODY, Hand
from railbird.game.rules import HouseRules, Rake, Setup
from railbird.game.view import View
from railbird.history.story import BIG_BLIND, story_table
from railbird.study.drilling.hunts import Hunt
from railbird.study.drilling.terms import DrillTerms
from railbird.study.situations import splits_of

_RUNOUTS: Final = (0, 2, 4, 6)
"""By the street that is wanted: boards for each pot that is fit, since few hands make one."""
_LIMPER: Final = "limper"


def setup_of(terms: DrillTerms) -> Setup:
    """Each seat is named for its position."""
    rake = Rake()
    if terms.rake is not None:
        cap = terms.rake.cap_bb
        rake = Rake(terms.rake.share, None if cap is None else round(cap * BIG_BLIND))
    return story_table([terms.stack] * terms.seats, rules=HouseRules(rake=rake))


class DrillTable:
    """The opponent has every seat but the hero's. Nobody learns or tilts from hand to hand."""

    def __init__(
        self, terms: DrillTerms, opponent: BotConfig | None, rng: np.random.Generator
    ) -> None:
        sound = load_preset(DEFAULT_BOT).overridden({"adaptive_mode": False}, "drill")
        self._setup: Final = setup_of(terms)
        self._rng: Final = rng
        self._hero: Final = _quick(sound)
        self._opponent: Final = _quick(opponent or sound)
        # Sound play never limps, but those whom the player met did.
        self._limper: Final = None if opponent else _quick(load_preset(_LIMPER))

    def spots(self, hunt: Hunt) -> Iterator[Hand]:
        """Hands that stand at a decision of the hero's that is wanted, each with all its cards."""
        setup, rng = self._setup, self._rng
        wanted = hunt.shape.get("seat", setup.names)
        if not (seats := [seat for seat, name in enumerate(setup.names) if name in wanted]):
            return
        for deal in islice(shuffled_deals(rng, len(setup.names), HOLDEM), hunt.hands):
            hand, hero = Hand(setup, deal.holes), seats[rng.integers(len(seats))]
            street = hunt.streets[rng.integers(len(hunt.streets))]
            if self._reaches(hand, hero, hunt, street):
                yield hand
            elif street is not PREFLOP and _is_fit(hand, hero, hunt):
                for board in self._boards(hand, _RUNOUTS[street]):
                    if self._reaches(again := hand.fork(), hero, hunt, street, board):
                        yield again
                        break

    def at_a_glance(self, view: View) -> dict[Action, float]:
        """The options' values against sound play, without a search, in big blinds."""
        facts = self._hero.mix_for(view).facts
        keys = {action: value_key(action) for action in options(view).values()}
        return {action: facts[key] for action, key in keys.items() if key in facts}

    def _reaches(
        self, hand: Hand, hero: int, hunt: Hunt, street: Street, board: Cards = ()
    ) -> bool:
        """Play on, until that decision comes or no longer can. Without a board, to the flop."""
        while not hand.betting_over and not hand.players[hero].folded:
            if hand.actor == NOBODY:
                if not board or hand.street is street:
                    break
                deal_street(hand, board)
                continue
            view = hand.view()
            if view.seat != hero:
                hand.apply(self._reply(view, hero, hunt, street))
            elif view.street is street and hunt.is_spot(view) and _has_shape(view, hunt):
                return True
            else:
                hand.apply(self._drawn(self._hero, view))
        return False

    def _reply(self, view: View, hero: int, hunt: Hunt, street: Street) -> Action:
        if not view.board:
            entered = {acted.seat for acted in view.actions if acted.kind is not FOLD} - {hero}
            # Only pots of two are solved after the flop. So once one opponent is in, the others
            # are taken to hold what they would fold: nobody sees their cards.
            if street is not PREFLOP and entered - {view.seat}:
                return view.legal.check_or_fold()
            may_limp = hunt.needs_limper and not entered and not view.raises
            if may_limp and self._limper and self._drawn(self._limper, view).kind is CALL:
                return view.legal.check_or_call()
        return self._drawn(self._opponent, view)

    def _drawn(self, bot: Strategy, view: View) -> Action:
        return bot.mix_for(view).pick(self._rng.random())

    def _boards(self, hand: Hand, count: int) -> Iterator[Cards]:
        held = {card for hole in hand.holes for card in hole}
        rest = [card for card in DECK if card not in held]
        for _ in range(count):
            yield tuple([rest[at] for at in self._rng.permutation(len(rest))[:5].tolist()])


def _quick(config: BotConfig) -> Strategy:
    bot = config.create()
    bot.effort_share = 0  # Hundreds of hands may be played for one spot.
    return bot


def _is_fit(hand: Hand, hero: int, hunt: Hunt) -> bool:
    """The hero sees a flop with one opponent, in a pot of the kind that is wanted."""
    if hand.players[hero].folded or hand.betting_over or hand.in_hand != 2:
        return False
    return "pot" not in hunt.shape or splits_of(hand.view(hero))["pot"] in hunt.shape["pot"]


def _has_shape(view: View, hunt: Hunt) -> bool:
    splits = splits_of(view)
    return all(splits[by] in names for by, names in hunt.shape.items())
