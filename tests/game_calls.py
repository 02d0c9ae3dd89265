"""The calls that a game might make: random legal hands, with requests at their turns."""

import random

from railbird import Action, Hand
from railbird.bots.parameters import declarations
from railbird.bots.personas.cast import cast_names
from railbird.cards.card import format_cards
from railbird.cards.variant import VARIANTS
from railbird.embed.hand import SeatNumbers
from railbird.embed.messages import MAX_CHIPS, HandSoFar
from railbird.game.dealer import advance, deal_from
from railbird.game.hand import NOBODY
from railbird.runtime.behaviour import GROUPS

PERSONAS = [*cast_names(), "home_game", "professional", "loose_aggressive", "trap_limper"]
DECLARED = [each for group in GROUPS for each in declarations(group).values()]
NAMES = ["Ann", "Bo", "Cy", 'Dee "D"', "Émile", "王", "G\\s", "Hal\n", "🂡 Ivy", "Jo", "", "Kit"]


def random_bot(rng, personas):
    """Mostly as exported. Overrides may set any parameter to anything that it takes."""
    values = {}
    if rng.random() < 0.3:
        values["skill"] = round(rng.random(), 2)
    for one in rng.sample(DECLARED, rng.choice([0, 0, 0, 2, 10, 60])):
        if one.choices:
            values[one.name] = rng.choice(one.choices)
        elif one.whole:
            values[one.name] = rng.randint(int(one.low), int(one.high))
        else:
            values[one.name] = rng.choice(
                [one.low, one.high, *[rng.uniform(one.low, one.high)] * 6]
            )
    overrides = ",".join(
        f"{name}={value:.4g}" if isinstance(value, float) else f"{name}={value}"
        for name, value in values.items()
    )
    return rng.choice(personas) + (f"@{overrides}" if overrides else "")


def random_table(rng, game):
    seats, unit = (
        rng.choice([2, 2, 3, 4, 5, 6, 6, 6, 9, 10]),
        rng.choice([1, 5, 50, 50, 6 * 10**11]),
    )
    depth = rng.choice([6, 15, 30, 100, 100, 400])
    players = [
        {
            "name": name,
            "stack": max(1, round(2 * unit * depth * rng.choice([1, rng.uniform(0, 2)]))),
        }
        for name in rng.sample(NAMES, seats)
    ]
    table = {"game": game, "small_blind": unit, "big_blind": 2 * unit, "players": players}
    table["button"] = rng.randrange(seats)
    oddities = [{"ante": max(1, unit // 4)}, {"big_blind_ante": 2 * unit}, {"short_raises": True}]
    oddities.append({"button_blind": True, "small_blind": 0, "ante": 2 * unit})
    if seats > 2:
        oddities += [{"straddle": 4 * unit, "full_straddle": rng.random() < 0.5}]
        oddities += [{"dead_small_blind": True}]
    if rng.random() < 0.4:
        table |= rng.choice(oddities)
    if rng.random() < 0.35:
        table["prizes"] = rng.choice([[50, 30, 20], [65, 35], [1, 1, 1, 1], [100]])[:seats]
    return table


def random_action(rng, hand):
    legal, die = hand.legal, rng.random()
    if die < 0.25 and legal.to_call:
        return Action.fold()
    if die < 0.78 or not legal.can_raise:
        return legal.check_or_call()
    return legal.raise_near(legal.min_to * rng.choice([1, 1.25, 1.5, 2, 3, 5, 8, 1000]))


def snapshot(rng, hand, order):
    players = [None] * len(order)
    for player, theirs in zip(hand.players, order, strict=True):
        players[theirs] = player.to_dict()
    known = {"aggressor": rng.choice(order)} if rng.random() < 0.5 else {}
    return {"players": players, "pot": hand.pot, "actions": [], **known}


def calls_of_a_hand(rng, bots):
    game = rng.choice(["holdem", "holdem", "omaha", "shortdeck"])
    table, variant = random_table(rng, game), VARIANTS[game]
    name = rng.choice(["", f"{game} 1", f"{game} 2"])
    numbers = SeatNumbers(HandSoFar(**table))
    deal = deal_from(tuple(rng.sample(variant.deck, len(variant.deck))), numbers.seats, variant)
    hand = Hand(numbers.setup([player.stack for player in numbers.players]), deal.holes)
    actions = []
    advance(hand, deal.board)
    while hand.actor != NOBODY:
        seat = numbers.order[hand.actor]
        if hand.board or rng.random() < 0.5:
            request = {**table, "actions": list(actions), "board": format_cards(hand.board)}
            request |= {"seat": seat, "hole": format_cards(deal.holes[hand.actor]), "table": name}
            request |= {"bot": rng.choice(bots), "seed": rng.getrandbits(rng.choice([4, 53, 64]))}
            request["explain"] = rng.random() < 0.3
            if rng.random() < 0.2:
                request["mood"] = {"level": rng.random(), "cheer": rng.random()}
            yield (
                "decide",
                request
                | (
                    snapshot(rng, hand, numbers.order)
                    if rng.random() < 0.2 and hand.pot <= MAX_CHIPS
                    else {}
                ),
            )
        acted = hand.apply(random_action(rng, hand))
        actions.append({"seat": seat, "action": str(acted.kind), "to": acted.to})
        advance(hand, deal.board)
    if name:
        players = [dict(player) for player in table["players"]]
        for seat in hand.live if hand.in_hand > 1 or rng.random() < 0.5 else []:
            players[numbers.order[seat]]["shown"] = format_cards(deal.holes[seat])
        told = {"players": players, "actions": actions, "board": format_cards(hand.board)}
        yield (
            "record",
            {**table, **told, "table": name, "id": rng.choice(["", str(rng.randrange(300))])},
        )


def game_calls(seed, requests, personas=PERSONAS):
    """Each is `decide` or `record`, and its message."""
    rng, calls, asked = random.Random(seed), [], 0
    while asked < requests:
        bots = [random_bot(rng, personas) for _ in range(6)]
        for _ in range(12):
            fresh = list(calls_of_a_hand(rng, bots))
            asked += sum(name == "decide" for name, _ in fresh)
            calls += fresh
    return calls
