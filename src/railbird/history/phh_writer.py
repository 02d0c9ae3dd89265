"""Writing hands as PHH. These stay plain Python: compiled, `hand=` could not be a field."""

from railbird.game.hand import Hand
from railbird.history.money import CENT, ONE
from railbird.history.phh_details import details_of
from railbird.history.phh_fields import format_fields
from railbird.history.replayed import Replayed, posted_small_blind


def format_phh(hand: Hand, /, *, seen_by: int | None = None, **fields: object) -> str:
    """A hand, finished or not, as the text of a `.phh` file.

    With `seen_by`, other seats' cards appear only as far as they were shown. `fields` are further
    PHH keys, such as `table` or `hand`; those that are None are left out.
    """
    seat = None if seen_by is None else int(seen_by)
    return format_fields(hand, seat, ONE, frozenset(), fields)


def format_replayed(replayed: Replayed) -> str:
    """A hand that was read from any history, in that history's units."""
    hand, unit = replayed.played, replayed.unit
    fields = details_of(replayed)
    if replayed.small_blind and replayed.small_blind != posted_small_blind(hand.setup):
        fields["_small_blind"] = replayed.small_blind * unit
    if replayed.side_money:
        fields["_side_money"] = [chips * unit for chips in replayed.side_money]
    if unit < CENT:  # Decimals imply cents, and no amount that is written may need less.
        fields["_unit"] = unit
    return format_fields(hand, None, unit, replayed.unknown_stacks, fields)
