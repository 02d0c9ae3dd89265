"""Where a probe's winnings come from, in a player's words."""

from dataclasses import dataclass, field
from typing import Final, NamedTuple

from railbird.game.action import CALL, CHECK, PREFLOP, RAISE, Street
from railbird.game.view import View

_SIZES: Final = ((0.4, "small"), (0.8, "medium"), (1.4, "pot-size"), (float("inf"), "oversized"))
_PREFLOP_RAISES: Final = ("big blind", "open", "3-bet", "4-bet")


class BetFaced(NamedTuple):
    kind: str
    """`folds` to the probe's worse hands, `pays` its better ones, or `bets` into it."""
    street: Street
    line: str
    """What the bot did before, as a phrase."""
    size: str
    bet: str


@dataclass(frozen=True)
class Leak:
    kind: str
    street: str
    line: str
    size: str
    bb_per_100: float
    """What the probe gains here over checking down, across all hands."""
    per_100_hands: float
    folds: float
    """How often the bet was folded to."""
    equity: float
    """The bot's, before the answer to the bet."""
    description: str


@dataclass
class LeakTotals:
    """For each spot: the visits, then the sums of chips gained, of folds and of probe equity."""

    spots: dict[BetFaced, list[float]] = field(default_factory=dict)

    def add(
        self, spot: BetFaced, gain: float, folds: float, equity: float, visits: float = 1
    ) -> None:
        sums = self.spots.setdefault(spot, [0.0] * 4)
        for place, amount in enumerate((visits, gain, folds, equity)):
            sums[place] += amount

    def merge(self, other: "LeakTotals") -> None:
        for spot, (visits, gain, folds, equity) in other.spots.items():
            self.add(spot, gain, folds, equity, visits)

    def leaks(self, hands: int, big_blind: int) -> list[Leak]:
        """The spots where the probe gains, the dearest first."""
        leaks = [
            Leak(
                spot.kind,
                spot.street.label,
                spot.line,
                spot.size,
                100 * gain / big_blind / hands,
                100 * visits / hands,
                folds / visits,
                1 - equity / visits,
                _describe(spot, folds / visits, 1 - equity / visits),
            )
            for spot, (visits, gain, folds, equity) in self.spots.items()
            # Posting a blind is no leak, and nor is playing it.
            if gain > 0 and (spot.size or (spot.kind == "folds" and folds))
        ]
        return sorted(leaks, key=lambda leak: -leak.bb_per_100)


def bet_spot(view: View, ahead: bool) -> BetFaced:
    """The bot, whose view this is, faces a bet."""
    kind = "pays" if ahead and view.actions else "folds"
    return BetFaced(kind, view.street, _line(view, view.seat, len(view.actions)), *_bet(view))


def answer_spot(view: View) -> BetFaced:
    """The probe, whose view this is, faces a bet."""
    line = _line(view, 1 - view.seat, max(0, len(view.actions) - 1))
    return BetFaced("bets", view.street, line, *_bet(view))


def _bet(view: View) -> tuple[str, str]:
    if not view.actions:
        return "", _PREFLOP_RAISES[0]
    last = view.actions[-1]
    share = (last.paid - last.to_call) / (last.pot + last.to_call)
    size = "all-in" if last.all_in else next(name for most, name in _SIZES if share <= most)
    if view.street is not PREFLOP:
        return size, "raise" if last.raises else "bet"
    if view.raises == 1 and len(view.actions) > 1:
        return size, "raise"
    return size, _PREFLOP_RAISES[view.raises] if view.raises < 4 else "re-raise"


def _line(view: View, bot: int, before: int) -> str:
    own = [acted for acted in view.actions[:before] if acted.seat == bot]
    if not own:
        return "on the button" if bot == view.button else "in the big blind"
    last = own[-1]
    verb = {CHECK: "checking", CALL: "calling", RAISE: "raising"}[last.kind]
    if last.kind is RAISE and last.street is not PREFLOP and not last.raises:
        verb = "betting"
    elif last.kind is CALL and last.street is PREFLOP and not last.raises:
        return "after limping"
    if last.street is view.street:
        return f"after {verb}"
    return f"after {verb} " + ("preflop" if last.street is PREFLOP else f"the {last.street.label}")


def _describe(spot: BetFaced, folds: float, equity: float) -> str:
    where = f"{spot.street.label.capitalize()}, {spot.line}"
    if not spot.size:
        return f"{where}: gives up its small blind {folds:.0%} of the time"
    bet = f"{'an' if spot.size[0] in 'ao' else 'a'} {spot.size} {spot.bet}"
    if spot.kind == "bets":
        return f"{where}: makes {bet} with {equity:.0%} equity, and gets action {1 - folds:.0%}"
    if spot.kind == "pays":
        return f"{where}: pays off {bet} {1 - folds:.0%} of the time, with {equity:.0%} equity"
    return f"{where}: folds {folds:.0%} to {bet} from a worse hand"
