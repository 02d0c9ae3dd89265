"""Advice on decisions, as people read it."""

from collections.abc import Iterable
from itertools import groupby
from typing import Final

from railbird.bots.reasons.values import signed_blinds
from railbird.cards.card import format_cards
from railbird.cli.output import say, warn
from railbird.game.action import RAISE, Action
from railbird.history.money import format_amount
from railbird.history.story import tell_story
from railbird.history.telling import tell
from railbird.interval import Estimate
from railbird.study.advice import TOLD, Advice
from railbird.study.situations import label, verb
from railbird.study.values import MIXED_IN, Values
from railbird.text import printable

ERRORS: Final = {"sound": "against sound play", "opponent": "only against these opponents"}
_METHODS: Final = {"solver": "solved", "charts": "from the solved charts", "sampled": "sampled"}


def print_advice(advice: Iterable[Advice]) -> None:
    compared = agreed = shown = 0
    for title, in_hand in groupby(advice, key=title_of):
        print(f"\n{printable(title)}")
        for street, on_street in groupby(in_hand, key=_street):
            print(f"  {street}")
            for one in on_street:
                _print_decision(one)
                shown += 1
                compared += one.played is not None
                agreed += one.played is not None and one.instead is None
    if compared:
        print(f"\nThe bot might play {agreed:,} of {compared:,} the same way; * marks the others.")
    elif not shown:
        warn("No decision has known hole cards.")


def _print_decision(advice: Advice) -> None:
    view = advice.view
    played = "to act" if advice.played is None else f"played {_spoken(advice, advice.played)}"
    who = f"{view.setup.position(view.seat):<5} {advice.player:<10} {format_cards(view.hole)}"
    mark = " " if advice.instead is None else "*"
    print(printable(f"  {mark} {who}  {played:<22} bot: {_mix(advice)}"))
    lines = _reasons(advice)
    if advice.values and advice.values.options:
        worth = [
            f"{_spoken(advice, o.action)} {signed_blinds(o.value)}" for o in advice.values.options
        ]
        lines.append(f"Worth in big blinds: {', '.join(worth)}")
    for line in lines:
        print(printable(f"          {line}"))


def print_hands(advice: Iterable[Advice]) -> None:
    """Each hand whole, and then its decisions with all their options."""
    hands = [list(group) for _, group in groupby(advice, key=title_of)]
    for decisions in hands:
        if (source := decisions[0].source).file != TOLD:
            title = "" if source.in_library else f"{printable(title_of(decisions[0]))}\n"
            print(f"\n{title}{tell(source)}")
        for one in decisions:
            print()
            say(tell_story(one.view), indent="  ")
            print_options(one, "  ")
            if one.cost is not None and one.cost.sign > 0:
                print(f"  That costs {verdict(one)}.")
    if not hands:
        warn("No decision has known hole cards.")


def print_options(advice: Advice, indent: str) -> None:
    values = advice.values
    if values is None or not values.options:
        played = "" if advice.played is None else f"Played {_spoken(advice, advice.played)}. "
        print(printable(f"{indent}{played}The bot: {_mix(advice)}"))
    else:
        print("\n".join([f"{indent}{row}".rstrip() for row in _option_rows(values, advice.played)]))
    for reason in (
        _reasons(advice) if values is None or not values.options else _best_reasons(values)
    ):
        say(reason[0].upper() + reason[1:], indent, indent + "  ")


def _best_reasons(values: Values) -> list[str]:
    mixed = values.mix.grouped(lambda action: action.kind.value).values()
    return [reason for chance, reason in mixed if reason and chance >= MIXED_IN]


def _option_rows(values: Values, played: Action | None) -> list[str]:
    is_read = any(option.sound not in (None, option.value) for option in values.options)
    heading = f"{'':<20}{'Best play':>10}{'Worth, bb':>11}" + f"{'If sound':>10}" * is_read
    rows = [f"{heading}   ({_METHODS[values.method]})"]
    for option in values.options:
        chance = f"{option.chance:.0%}" if option.chance else ""
        row = (
            f"{label(values.view, option.action):<20}{chance:>10}{signed_blinds(option.value):>11}"
        )
        row += f"{signed_blinds(option.sound or 0):>10}" * is_read
        rows.append(
            row + "   played" * (played is not None and values.option_for(played) is option)
        )
    return rows


def verdict(advice: Advice) -> str:
    assert advice.cost is not None
    return f"{plain(advice.cost)} bb{'' if advice.error is None else f', {ERRORS[advice.error]}'}"


def plain(cost: Estimate) -> str:
    digits = 2 if 0 < abs(cost.mean) < 1 else 1
    return f"{cost.mean:,.{digits}f} ± {cost.ci95 or 0:,.{digits}f}"


def title_of(advice: Advice) -> str:
    hand = advice.source
    place = "of the library" if hand.in_library else f"({hand.file}:{hand.line})"
    return f"Hand {hand.reference} {place}"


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
