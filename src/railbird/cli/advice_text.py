"""Advice and a player's review, as people read them."""

from collections.abc import Iterable
from itertools import groupby
from shutil import get_terminal_size
from textwrap import fill

from railbird.cards.card import format_cards
from railbird.cli.output import print_table, warn
from railbird.game.action import RAISE, Action
from railbird.history.money import format_amount
from railbird.interval import Estimate
from railbird.study.advice import Advice
from railbird.study.review import Review, spot_name, verb
from railbird.text import printable

_WIDTH = 96
_MOSTLY_KNOWN = 0.9


def print_advice(advice: Iterable[Advice]) -> None:
    compared = agreed = 0
    for title, in_hand in groupby(advice, key=_title):
        print(f"\n{printable(title)}")
        for street, on_street in groupby(in_hand, key=_street):
            print(f"  {street}")
            for one in on_street:
                _print_decision(one)
                compared += one.played is not None
                agreed += one.played is not None and one.instead is None
    if compared:
        print(f"\nThe bot might play {agreed:,} of {compared:,} the same way; * marks the others.")
    else:
        warn("No played decision has known hole cards.")


def _print_decision(advice: Advice) -> None:
    view = advice.view
    played = "to act" if advice.played is None else f"played {_spoken(advice, advice.played)}"
    who = f"{view.setup.position(view.seat):<5} {advice.player:<10} {format_cards(view.hole)}"
    mark = " " if advice.instead is None else "*"
    print(printable(f"  {mark} {who}  {played:<22} bot: {_mix(advice)}"))
    for reason in _reasons(advice):
        print(printable(f"          {reason}"))


def print_review(review: Review, bot: str, top: int) -> None:
    compared = review.spots.total()
    if not compared:
        warn(f"{review.player} has no played decision with known hole cards.")
        return
    cost = review.cost
    if cost.sign < 0:
        cost = Estimate(-cost.mean, cost.ci95)
    total = f"{_plain(cost)} big blinds, or {_plain(review.per_100(cost))} in 100 hands"
    verdicts = {
        1: f"In all they cost {total}.",
        0: f"In all, neither side is clearly better: they cost {total}.",
        -1: f"In all, the player's choices did better, by {total}.",
    }
    _say(
        f"{review.player}, {review.hands:,} hands: the bot ({bot}) disagrees with "
        f"{review.disagreements:,} of {compared:,} decisions. {verdicts[review.cost.sign]}"
    )
    if review.known_hands < _MOSTLY_KNOWN * review.hands:
        _say(
            f"The cards are known in only {review.known_hands:,} of these hands, and the figures "
            "are for those. Hands that were shown are no fair sample: they leave out the folds."
        )
    _print_leaks(review, top)
    if review.costliest:
        print("\nCostliest decisions")
    for place, advice in enumerate(review.costliest, 1):
        _print_costly(place, advice)
    _say(
        "A cost is an estimate, not what was lost that day. Both actions are played out on the "
        "same random deals, with the bot in this seat from there on, against opponents who hold "
        "and play what their actions and statistics suggest. ± is the 95% margin of that sampling "
        "alone. Rake and tournament prizes are left out."
    )


def _print_leaks(review: Review, top: int) -> None:
    leaks = [habit for habit in review.habits if habit.cost.sign > 0][:top]
    print("\nLeaks, costliest first" if leaks else "\nNo leak stands out from the sampling noise.")
    if leaks:
        print_table(
            ("Spot", "Played", "The bot would", "Times", "Cost (bb)", "bb/100", "Worst hand"),
            [
                (
                    habit.spot.capitalize(),
                    habit.played,
                    habit.advised,
                    f"{habit.times:,} of {review.spots[habit.spot]:,}",
                    _plain(habit.cost),
                    f"{review.per_100(habit.cost).mean:.1f}",
                    habit.worst.source.id,
                )
                for habit in leaks
            ],
            left=(0, 1, 2, 6),
        )
    if better := [habit for habit in review.habits[::-1] if habit.cost.sign < 0][:top]:
        print("\nWhere the player's choice did better than the bot's")
    for habit in better:
        saved = _plain(Estimate(-habit.cost.mean, habit.cost.ci95))
        what = f"{habit.played} rather than {habit.advised}"
        print(f"  {habit.spot.capitalize()}: {what} ({habit.times:,}×), by {saved} bb")


def _print_costly(place: int, advice: Advice) -> None:
    view = advice.view
    assert advice.played is not None and advice.cost is not None
    unit = advice.source.unit
    price = f", {format_amount(view.legal.to_call, unit)} to call" if view.legal.to_call else ""
    board = f" on {' '.join(map(str, view.board))}" if view.board else ""
    lines = [
        f"{place:>2}. {_plain(advice.cost)} bb  {_title(advice)}",
        f"    {view.setup.position(view.seat)} with {format_cards(view.hole)}{board}: "
        f"{spot_name(view)}, pot {format_amount(view.pot, unit)}{price}",
        f"    Played {_spoken(advice, advice.played)}. The bot: {_mix(advice)}",
        *[f"    {reason}" for reason in _reasons(advice)],
    ]
    print("\n".join([printable(line) for line in lines if line.strip()]))


def _say(paragraph: str) -> None:
    print("\n" + fill(printable(paragraph), min(get_terminal_size().columns, _WIDTH)))


def _plain(cost: Estimate) -> str:
    return str(cost).removeprefix("+")


def _title(advice: Advice) -> str:
    return f"Hand {advice.source.id} ({advice.source.file}:{advice.source.line})"


def _street(advice: Advice) -> str:
    return " ".join([advice.view.street.label.capitalize(), *map(str, advice.view.board)])


def _mix(advice: Advice) -> str:
    mix = advice.decision.mix
    return ", ".join([f"{_spoken(advice, action)} {chance:.0%}" for action, chance in mix.items()])


def _reasons(advice: Advice) -> list[str]:
    """One for each kind of action in the mix, likeliest first."""
    mix, reasons = advice.decision.written(lambda action: action.kind.value)
    likeliest = sorted(mix, key=mix.__getitem__, reverse=True)
    return list(dict.fromkeys([reasons[kind] for kind in likeliest if reasons[kind]]))


def _spoken(advice: Advice, action: Action) -> str:
    word = verb(advice.view, action)
    if action.kind is not RAISE:
        return word
    return (
        f"{'bet' if word == 'bet' else 'raise to'} {format_amount(action.to, advice.source.unit)}"
    )
