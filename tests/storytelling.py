"""Views from hands told in one line, as `railbird.history.story` reads them.

    spot("AhKd", "BTN raises 2.5, BB calls / Kh7c2d: BB checks")

gives the view of whoever is next to act, holding AhKd. `stack` is everybody's, or a list from the
small blind to the button. `table` goes to `Setup.standard`: `payouts`, `ante` in chips,
`button_blind` or `rules`.
"""

from railbird.bots.spec import BotSpec
from railbird.cards.card import parse_cards
from railbird.cards.variant import find_variant
from railbird.game.action import RAISE
from railbird.history.story import read_story, story_table


def spot(hole, story, *, seats=6, stack=100, names=None, game="holdem", **table):
    stacks, variant = (
        stack if isinstance(stack, list | tuple) else [stack] * seats,
        find_variant(game),
    )
    players = [(names or {}).get(name, name) for name in story_table(stacks, **table).names]
    hand = read_story(story, story_table(stacks, players, variant=variant, **table))
    cards = parse_cards(hole + "".join(map(str, hand.board)))
    return hand.view().holding(cards[: variant.hole_cards])


def mix_of(bot, view, observer=None):
    return BotSpec.parse(bot).create(0, observer).mix(view)


def chance(mix, verb):
    """How often a mix will fold, check, call, bet or raise."""
    kind = RAISE if verb == "bet" else verb
    return sum(p for action, p in mix.chances.items() if action.kind == kind)
