"""The sizes that a table offers as buttons."""

from fractions import Fraction
from functools import cache

from railbird.bots.personas.sizes import BET_MENU, RAISE_MENU
from railbird.game.view import View
from railbird.game.wire import Json


def bet_menu(view: View) -> list[Json]:
    """The legal ones among the menu's shares of the pot, or multiples of the bet; then the most."""
    legal = view.legal
    if not legal.can_raise:
        return []
    if faced := max(player.bet for player in view.players):
        sizes = [(f"{times:g}×", times * faced) for times in RAISE_MENU]
    else:
        sizes = [(_pot_label(share), share * view.pot) for share in BET_MENU]
    labels = {round(to): label for label, to in sizes if legal.min_to <= round(to) < legal.max_to}
    labels[legal.max_to] = "All-in" if legal.max_to == view.me.bet + view.me.stack else "Pot"
    return [{"label": label, "to": to} for to, label in labels.items()]


@cache
def _pot_label(share: float) -> str:
    if share < 1:
        return str(Fraction(share).limit_denominator(12))
    return "Pot" if share == 1 else f"{share:g}×"
