"""A player's leaks and costliest decisions, as people read them."""

from typing import Final

from railbird.cards.card import format_cards
from railbird.cli.advice_text import ERRORS, plain, print_options, title_of, verdict
from railbird.cli.output import say, warn
from railbird.history.story import tell_story
from railbird.interval import Estimate
from railbird.study.advice import Advice
from railbird.study.review import Habit, Review
from railbird.text import counted

_MOSTLY_KNOWN: Final = 0.9
_PARTS: Final = 3
_INDENT: Final = " " * 4


def print_review(review: Review, bot: str, top: int) -> None:
    compared = review.spots.total()
    if not compared:
        warn(f"{review.player} has no played decision with known hole cards.")
        return
    cost = review.cost
    if cost.sign < 0:
        cost = Estimate(-cost.mean, cost.ci95)
    total = f"{plain(cost)} big blinds, or {plain(review.per_100(cost))} in 100 hands"
    verdicts = {
        1: f"In all they cost {total}.",
        0: f"In all, neither side is clearly better: they cost {total}.",
        -1: f"In all, the player's choices did better, by {total}.",
    }
    print()
    say(
        f"{review.player}, {counted(review.hands, 'hand')}: the bot ({bot}) disagrees with "
        f"{review.disagreements:,} of {counted(compared, 'decision')}. "
        f"{verdicts[review.cost.sign]}{_rake_told(review)}"
    )
    if review.known_hands < _MOSTLY_KNOWN * review.hands:
        print()
        say(
            f"The cards are known in only {review.known_hands:,} of these hands, and the figures "
            "are for those. Hands that were shown are no fair sample: they leave out the folds."
        )
    _print_leaks(review, top)
    if review.costliest:
        print("\nCostliest decisions, with amounts in big blinds")
    for place, advice in enumerate(review.costliest, 1):
        _print_costly(place, advice)
    print()
    say(
        "A cost is what an action gives up on average, not what was lost that day. ± is the margin "
        "of the values; a wrong read of an opponent adds to it. Tournament prizes are left out. "
        "--hand ID values every decision of one hand."
    )


def _rake_told(review: Review) -> str:
    rake = review.table["rake"]
    if rake is None:
        return ""
    cap = "" if rake["cap_bb"] is None else f", up to {rake['cap_bb']:.2g} bb"
    return f" That counts a rake of {rake['share']:.1%}{cap}."


def _print_leaks(review: Review, top: int) -> None:
    leaks = [habit for habit in review.habits if review.is_clear(habit)][:top]
    print("\nLeaks, costliest first" if leaks else "\nNo leak stands out from the margins.")
    for place, habit in enumerate(leaks, 1):
        _print_leak(place, habit, review)
    if better := [habit for habit in review.habits[::-1] if habit.cost.sign < 0][:top]:
        print("\nWhere the player's choice did better than the bot's")
    for habit in better:
        saved = plain(Estimate(-habit.cost.mean, habit.cost.ci95))
        what = f"{habit.played} rather than {habit.advised}"
        print(f"  {habit.spot.capitalize()}: {what} ({habit.times:,}×), by {saved} bb")


def _print_leak(place: int, habit: Habit, review: Review) -> None:
    print()
    say(", ".join(filter(None, [habit.title, review.where(habit)])), f"{place:>2}. ")
    chances = review.spots[habit.spot]
    error = "" if habit.error is None else f", {ERRORS[habit.error]}"
    if len(habit.by_error) > 1:
        error = error.replace(" only", "").replace(",", ", mostly")
    say(
        f"{review.per_100(habit.cost).mean:.1f} bb/100{error}: {plain(habit.cost)} bb in "
        f"{habit.times:,} of {counted(chances, 'chance')}. "
        f"Worst hand: {habit.worst.source.reference}",
        _INDENT,
    )
    for split, rows in review.splits(habit).items() if habit.times > 1 else ():
        parts = [
            f"{row['name']} {row['cost_bb']:,.1f} bb ({row['times']:,} of {row['chances']:,})"
            for row in rows[:_PARTS]
            if row["name"] != "none" and (split != "pot" or row["chances"] < chances)
        ]
        if parts:
            say(", ".join(parts), f"{_INDENT}{split.capitalize():<6}")


def _print_costly(place: int, advice: Advice) -> None:
    view, hand = advice.view, advice.source.played
    setup, seat, net = view.setup, view.seat, advice.source.net_chips
    deepest = max(setup.stacks[other] for other in view.opponents)
    depth = min(setup.stacks[seat], deepest) / view.big_blind
    ending = [
        f"{setup.position(other)} had {format_cards(hand.holes[other])}"
        for other in view.opponents
        if hand.holes[other]
    ]
    if net:
        won = net[seat] / view.big_blind
        ending.append(f"{setup.position(seat)} {'lost' if won < 0 else 'won'} {abs(won):,.1f}")
    print()
    say(f"{verdict(advice)}. {title_of(advice)}", f"{place:>2}. ")
    say(f"{len(setup.names)} seats, {depth:,.0f} deep. {tell_story(view, hand)}", _INDENT)
    if ending:
        say("; ".join(ending), _INDENT)
    print_options(advice, _INDENT)
