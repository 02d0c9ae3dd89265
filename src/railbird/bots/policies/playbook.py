"""A bot's policies, joined into one: by game and street, safeguarded, and with a mind to prizes."""

from typing import Final

from railbird.bots.decision import Mix
from railbird.bots.parameters import BotSettings
from railbird.bots.policies.policy import Policy, policy_for
from railbird.bots.policies.safeguards import safeguarded
from railbird.bots.policies.sit_and_go.leanings import leanings_of
from railbird.bots.policies.sit_and_go.play import TournamentPlay
from railbird.bots.policies.sit_and_go.reads import Reads
from railbird.bots.policies.sit_and_go.watchful_reads import WatchfulReads
from railbird.bots.policies.spot import Spot
from railbird.cards.variant import Variant
from railbird.errors import BotError
from railbird.game.action import PREFLOP


def _is_users(kind: type) -> bool:
    return not kind.__module__.startswith("railbird.")


def _is_safeguarded(kind: type) -> bool:
    """A user's policy means what it says, and a persona's mistakes are its character."""
    return kind.__module__.startswith("railbird.bots.policies.")


class Playbook(Policy):
    """Each part is made when a hand first calls for it."""

    def __init__(
        self, preflop: type[Policy], postflop: type[Policy], settings: BotSettings
    ) -> None:
        super().__init__(settings)
        self._kinds: Final = (preflop, postflop)
        self._users_preflop: Final = _is_users(preflop)
        self._users_postflop: Final = _is_users(postflop)
        self._guards_preflop: Final = _is_safeguarded(preflop)
        self._guards_postflop: Final = _is_safeguarded(postflop)
        self._game: Variant | None = None
        self._preflop = self._postflop = Policy(settings)
        self._for_prizes: TournamentPlay | None = None

    def mix(self, spot: Spot) -> Mix:
        view = spot.view
        if view.setup.variant is not self._game:
            self._take_up(view.setup.variant)
        preflop = view.street is PREFLOP
        mix = (self._preflop if preflop else self._postflop).mix(spot)
        users = self._users_preflop if preflop else self._users_postflop
        if users and not mix.adds_up:
            raise BotError("a policy must give actions chances that add up to 1")
        if self._guards_preflop if preflop else self._guards_postflop:
            mix = safeguarded(spot, mix)
        if not view.setup.payouts:
            return mix
        if self._for_prizes is None:
            leanings = leanings_of(self.settings.in_game(view.setup.variant.name))
            # A persona reads no ranges, here as in cash games, and so can be exported.
            reads = Reads if leanings.has_taste else WatchfulReads
            self._for_prizes = TournamentPlay(reads(leanings))
        return self._for_prizes.mix(spot, mix, users)

    def end_hand(self) -> None:
        self._preflop.end_hand()
        self._postflop.end_hand()

    def _take_up(self, game: Variant) -> None:
        settings = self.settings.in_game(game.name)
        preflop, postflop = [policy_for(game.name, kind)(settings) for kind in self._kinds]
        postflop.follow(preflop)
        self._game, self._preflop, self._postflop = game, preflop, postflop
        self._for_prizes = None

    def __reduce__(self) -> tuple[object, ...]:
        """A copy gets fresh policies, which hold nothing that cannot be worked out again."""
        return Playbook, (*self._kinds, self.settings)
