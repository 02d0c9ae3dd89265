"""Six-handed hands beside OpenSpiel and PokerKit: `python benchmarks/arena.py`.

Our side is a whole `match` on one worker: it deals, rotates the seats, keeps every player's
statistics and scores the result. The peers only play, with the trivial policy.
"""

import random
from itertools import count

import pyspiel
from pokerkit import Automation, NoLimitTexasHoldem
from timing import Comparison, Work, compare, print_markdown

from railbird import Action, View, match

SEATS = 6
RAISING, FOLDING = 0.15, 0.5
PERSONAS = (
    *("tight_aggressive", "loose_aggressive", "tight_passive"),
    *("loose_passive", "nit", "limper"),
)


def trivial(view: View) -> Action:
    """Raise the minimum 15% of the time, fold to a bet 50%, and otherwise call."""
    roll, legal = random.random(), view.legal
    if roll < RAISING and legal.can_raise:
        return Action.raise_to(legal.min_to)
    if roll > 1 - FOLDING and legal.to_call:
        return Action.fold()
    return Action.call()


def our_match(bots: list[object], hands: int = 6000, name: str = "") -> Work:
    seeds = count()  # New deals each time, or caches would remember the boards.
    return Work(name, lambda: match(bots, hands, next(seeds), workers=1), hands)


def open_spiel(hands: int = 3000) -> Work:
    """With the `fcpa` abstraction, its fastest, whose one bet is a pot and not the minimum."""
    game = pyspiel.load_game(
        "universal_poker",
        {
            "betting": "nolimit",
            "bettingAbstraction": "fcpa",
            "numPlayers": SEATS,
            "stack": " ".join(["10000"] * SEATS),
            "blind": "50 100 0 0 0 0",
            "firstPlayer": "3 1 1 1",
            "numRounds": 4,
            "numSuits": 4,
            "numRanks": 13,
            "numHoleCards": 2,
            "numBoardCards": "0 3 1 1",
        },
    )
    fold, call = 0, 1

    def play() -> None:
        for _ in range(hands):
            state = game.new_initial_state()
            deck = random.sample(range(52), 2 * SEATS + 5)
            while not state.is_terminal():
                if state.is_chance_node():
                    state.apply_action(deck.pop())
                    continue
                roll, legal = random.random(), state.legal_actions()
                if roll < RAISING and legal[-1] > call:
                    state.apply_action(legal[legal.index(call) + 1])
                else:
                    state.apply_action(fold if roll > 1 - FOLDING and legal[0] == fold else call)
            state.returns()

    return Work("OpenSpiel", play, hands)


def pokerkit(hands: int = 150) -> Work:
    def play() -> None:
        for _ in range(hands):
            state = NoLimitTexasHoldem.create_state(
                tuple(Automation), True, 0, (50, 100), 100, 10_000, SEATS
            )
            while state.status:
                roll = random.random()
                if roll < RAISING and state.can_complete_bet_or_raise_to():
                    state.complete_bet_or_raise_to()
                elif roll > 1 - FOLDING and state.checking_or_calling_amount:
                    state.fold()
                else:
                    state.check_or_call()

    return Work("PokerKit, trivial policy", play, hands)


def trivial_bots() -> Comparison:
    task = "Six trivial bots through the public API, per hand"
    return compare(task, our_match([trivial] * SEATS), open_spiel())


def adaptive_bots() -> Comparison:
    task = "Six adaptive `g48` bots that read ranges, per hand"
    return compare(task, our_match(["g48"] * SEATS), pokerkit())


def personas() -> Comparison:
    return compare("Six personas, per hand", our_match([*PERSONAS]), pokerkit())


def best_in_one_seat() -> Comparison:
    field = ["g45"] * (SEATS - 1)
    ours, theirs = our_match(["g5", *field]), our_match(["g48", *field], name="`g48` there")
    return compare("`g5` among five `g45`, per hand", ours, theirs)


def best_in_every_seat() -> Comparison:
    ours, theirs = our_match(["g5"] * SEATS, 3000), our_match(["g48"] * SEATS, 3000, "six `g48`")
    return compare("Six `g5`, per hand", ours, theirs)


ROWS = (trivial_bots, adaptive_bots, personas, best_in_one_seat, best_in_every_seat)

if __name__ == "__main__":
    print_markdown(row() for row in ROWS)
