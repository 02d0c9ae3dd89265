"""A bot's policies, joined into one: by game, by street, and with a mind to prizes."""

from typing import Final

from railbird.bots.decision import Mix
from railbird.bots.parameters import BotSettings
from railbird.bots.policies.policy import Policy, policy_for
from railbird.bots.policies.sit_and_go.play import TournamentPlay
from railbird.bots.policies.spot import Spot
from railbird.game.action import PREFLOP


class Playbook(Policy):
    """Each part is made when a hand first calls for it."""

    def __init__(
        self, preflop: type[Policy], postflop: type[Policy], settings: BotSettings
    ) -> None:
        super().__init__(settings)
        self._kinds: Final = (preflop, postflop)
        self._by_game: Final[dict[str, tuple[Policy, Policy]]] = {}
        self._for_prizes: TournamentPlay | None = None

    def mix(self, spot: Spot) -> Mix:
        view = spot.view
        preflop, postflop = self.policies(view.setup.variant.name)
        mix = (preflop if view.street is PREFLOP else postflop).mix(spot)
        if not view.setup.payouts:
            return mix
        self._for_prizes = self._for_prizes or TournamentPlay(self.settings)
        return self._for_prizes.mix(spot, mix)

    def policies(self, game: str) -> tuple[Policy, Policy]:
        if game not in self._by_game:
            preflop, postflop = [policy_for(game, kind)(self.settings) for kind in self._kinds]
            postflop.follow(preflop)
            self._by_game[game] = preflop, postflop
        return self._by_game[game]

    def end_hand(self) -> None:
        for preflop, postflop in self._by_game.values():
            preflop.end_hand()
            postflop.end_hand()

    def __reduce__(self) -> tuple[object, ...]:
        """A copy gets fresh policies, which hold nothing that cannot be worked out again."""
        return Playbook, (*self._kinds, self.settings)
