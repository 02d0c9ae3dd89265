"""Play with stacks too deep to push or fold, bent by what each player has to lose."""

from math import sqrt
from typing import Final

from railbird.bots.decision import Choices, Facts, Mix, mixed
from railbird.bots.policies import sizing
from railbird.bots.policies.line import chance_of, has_initiative
from railbird.bots.policies.sit_and_go.leanings import Leanings, bent
from railbird.bots.policies.sit_and_go.reads import Reads, deepest, rivals_in, stack_of
from railbird.bots.policies.sit_and_go.showdowns import showdowns
from railbird.bots.policies.sit_and_go.worth import chips_are_money, worth_now
from railbird.bots.policies.spot import Spot
from railbird.equity.board import is_nuts
from railbird.game.action import CALL, CHECK, FLOP, FOLD, PREFLOP, RAISE, Action, Kind
from railbird.game.view import View

_WORTH_A_THOUGHT: Final = 0.12
"""Of the stack: a smaller call costs next to nothing more in prizes than in chips."""
_LEAST_PREMIUM: Final = 0.01
_FULL_PREMIUM: Final = 0.06
"""The risk premium from which it gives up every hand that falls short."""
_LEAST_EDGE: Final = 0.02
_CLEAR_EDGE: Final = 0.06
"""The gaps between two risk premiums that call for care, and that are worth a bluff."""
_BETS_TO_COME: Final = (1.0, 0.7, 0.4, 0.0)
"""By street."""
_REALISED: Final = 0.85
"""The share of its equity that a call before the flop keeps, with betting to come."""
_STEAL_SIZE: Final = 2.2
_RESTEAL_SIZE: Final = 3.0
_RESTEAL_COMMITS: Final = 0.3
_RESTEAL_WIDTH: Final = 0.07
_STAB_SIZE: Final = 0.35


class Bubble:
    def __init__(self, reads: Reads) -> None:
        self.reads: Final = reads
        self.leanings: Final[Leanings] = reads.leanings

    def mix(self, spot: Spot, own: Mix, users: bool) -> Mix:
        """A user's policy keeps its opens and its raises, and only gives up calls."""
        view = spot.view
        if chips_are_money(view.setup) or not self.leanings.awareness:
            return own
        if view.street is PREFLOP and not view.raises:
            return own if users else self._open(spot, own)
        pressed = own if users else self._press(spot, own)
        if pressed is not own or chance_of(own, FOLD) >= 1 or self.leanings.keeps(view):
            return pressed
        if view.board and is_nuts(view.hole, view.board, view.setup.variant):
            return own
        kept = self._give_up(spot, own) if view.legal.to_call else own
        return kept if users else self._hold_back(spot, kept)

    def _open(self, spot: Spot, own: Mix) -> Mix:
        """Its own ranges, wider or narrower by the edge over the largest stack that is left."""
        view, raises = spot.view, chance_of(own, RAISE)
        if "rank" not in own.facts or "raise_width" not in own.facts:
            return own
        rank, width = float(own.facts["rank"]), float(own.facts["raise_width"])
        rival = deepest(view, view.opponents)
        covers = view.setup.stacks[view.seat] > view.setup.stacks[rival]
        if not covers and chance_of(own, FOLD) >= 1:
            return own
        edge = self.reads.edge(spot, view.seat, rival)
        odds = self.leanings.boldness(edge)
        if -_LEAST_EDGE < edge < _CLEAR_EDGE or odds == 1:
            return own
        raising = bent(width, odds)
        facts = {**own.facts, "raise_width": raising, "icm_edge": edge}
        if edge > 0:
            joins = rank <= raising and (rank > width or chance_of(own, FOLD) > 0)
            if not covers or not sizing.can_raise(view) or not (raises or joins):
                return own
            limpers = len([acted for acted in view.actions if acted.kind is CALL])
            steal = sizing.raise_to(view, (_STEAL_SIZE + limpers) * view.big_blind)
            return mixed(_raising(own, steal, joins), "sng_steal", facts)
        calls: float = own.facts.get("call_width", width)
        plays: float = own.facts.get("play_width", calls)
        playing = bent(plays, odds)
        if rank <= raising or (rank <= playing and not raises):
            return own
        facts["play_width"] = max(playing, raising)
        action = view.legal.check_or_call() if rank <= playing else view.legal.check_or_fold()
        return mixed([(action, 1.0)], "sng_tight_open", facts)

    def _press(self, spot: Spot, own: Mix) -> Mix:
        """The largest stack re-raises and bets the flop against one who cannot afford to go on."""
        view, leanings = spot.view, self.leanings
        rival = view.aggressor if view.raises == 1 else None
        if view.street is not PREFLOP:
            leads = view.street is FLOP and not view.raises and has_initiative(view)
            rival = view.opponents[0] if leads and len(view.opponents) == 1 else None
        if rival is None or rival not in view.opponents:
            return own
        stacks, bet = view.setup.stacks, view.me.bet + view.legal.to_call
        covers = stacks[view.seat] > stacks[deepest(view, view.opponents)]
        if not covers or view.players[rival].stack < 1.5 * view.pot or not sizing.can_raise(view):
            return own
        edge = self.reads.edge(spot, view.seat, rival)
        odds = leanings.boldness(edge)
        if edge < _CLEAR_EDGE or odds == 1:
            return own
        facts: Facts = {**own.facts, "icm_edge": edge}
        if view.street is FLOP:
            if not chance_of(own, CHECK):
                return own
            stabs = (1 - 1 / sqrt(odds)) * min(1.0, leanings.pushing)
            bets = [action for action, _ in own.choices if action.kind is RAISE]
            action = bets[0] if bets else sizing.pot_share(view, _STAB_SIZE)
            return mixed(_moved(own, CHECK, stabs, action), "sng_pressure", facts)
        facts["raise_width"] = width = bent(_RESTEAL_WIDTH, odds * leanings.pushing)
        joins = own.facts.get("rank", 1.0) <= width
        if not joins and not chance_of(own, RAISE):
            return own
        action = sizing.raise_to(view, _RESTEAL_SIZE * bet, _RESTEAL_COMMITS)
        return mixed(_raising(own, action, joins), "sng_pressure", facts)

    def _give_up(self, spot: Spot, own: Mix) -> Mix:
        """Fold a hand that the chips' price would keep, where the prizes ask for more."""
        view = spot.view
        raiser, to_call = view.aggressor, view.legal.to_call
        if raiser is None or raiser not in view.opponents:
            return own
        rivals = rivals_in(view, raiser)
        level = view.setup.stacks[view.seat] - view.me.stack + to_call
        price, premium = worth_now(view, 0.0).needed(view.seat, rivals, level), 0.0
        if to_call >= _WORTH_A_THOUGHT * view.me.stack:
            prizes = worth_now(view, self.leanings.awareness)
            premium = prizes.needed(view.seat, rivals, level) - price
        later = self.leanings.given.sng_later_risk * _BETS_TO_COME[view.street]
        if later and to_call < min(view.me.stack, stack_of(view, raiser) - view.me.bet):
            # A call with chips behind is bet off its hand, or into a pot for all of them.
            for_stacks = self.reads.premium(spot, view.seat, raiser)
            premium = max(premium, for_stacks * min(1.0, later * _exposure(view, raiser, level)))
            price /= _REALISED if view.street is PREFLOP else 1.0
        if premium < _LEAST_PREMIUM:
            return own
        equity, tie = (
            self.reads.calling_equity(spot) if view.board else (self._equity(spot, raiser), 0.0)
        )
        # Half of the pot comes at no risk, so a split needs no premium.
        needed = price + premium * (1 - tie)
        if equity >= needed:
            return own
        stays = max(0.0, 1 - premium / _FULL_PREMIUM)
        playing = [choice for choice in own.choices if choice[0].kind is not FOLD and choice[1]]
        choices: Choices = [(action, chance * stays) for action, chance in playing if stays]
        choices.insert(0, (Action.fold(), 1 - sum([chance for _, chance in choices])))
        facts = {**own.facts, "equity": equity, "needed": needed, "risk_premium": needed - price}
        return mixed(choices, "sng_bubble", facts)

    def _hold_back(self, spot: Spot, own: Mix) -> Mix:
        """Build a pot against one with less to lose only with a clear favourite."""
        view = spot.view
        raises = [action.to for action, chance in own.choices if action.kind is RAISE and chance]
        if not raises:
            return own
        raiser, rival = view.aggressor, deepest(view, view.opponents)
        if view.street is PREFLOP and raiser not in view.opponents:
            return own
        level = view.setup.stacks[view.seat] - stack_of(view, view.seat) + max(raises)
        edge = self.reads.edge(spot, view.seat, rival)
        exposed = edge * _exposure(view, rival, level)
        keeps = self.leanings.boldness(2 * exposed)
        if exposed > -_LEAST_EDGE or keeps == 1:
            return own
        # They fold some of the time, so half of the premium is enough.
        equity, needed = self._equity(spot, rival if raiser is None else raiser), 0.5 - exposed / 2
        if equity >= needed:
            return own
        choices = _moved(own, RAISE, 1 - keeps, view.legal.check_or_call())
        facts = {**own.facts, "equity": equity, "raise_needs": needed, "icm_edge": edge}
        return mixed(choices, "sng_pot_control", facts)

    def _equity(self, spot: Spot, raiser: int) -> float:
        view = spot.view
        if view.board:
            return self.reads.board_equity(spot)
        kind = showdowns(view.setup.variant).kind(view.hole)
        return float(self.reads.equities(spot, raiser, rivals_in(view, raiser))[kind])


def _exposure(view: View, rival: int, level: int) -> float:
    """How near a pot with `level` from each player is to one for the whole stack, in 0..1."""
    stacks = view.setup.stacks
    return sqrt(min(1.0, level / min(stacks[view.seat], stacks[rival])))


def _raising(own: Mix, action: Action, always: bool) -> Choices:
    """Its good hands raise by as much as the ones that it adds, or the size would give it away."""
    if always:
        return [(action, 1.0)]
    chance = chance_of(own, RAISE)
    return [choice for choice in own.choices if choice[0].kind is not RAISE] + [(action, chance)]


def _moved(mix: Mix, kind: Kind, share: float, to: Action) -> Choices:
    """The choices, once this `share` of those of one kind has gone `to` another action."""
    chances = {a: p * (1 - share) if a.kind is kind else p for a, p in mix.chances.items()}
    chances[to] = chances.get(to, 0.0) + share * chance_of(mix, kind)
    choices = [choice for choice in chances.items() if choice[1] > 0]
    return sorted(choices, key=lambda pair: (pair[0].kind is not FOLD, pair[0].to))
