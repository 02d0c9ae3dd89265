"""A small game with its own cards, chips and betting, and six opponents from Railbird.

python examples/saloon.py                              # in this process
python examples/saloon.py --url http://127.0.0.1:8000  # from `railbird serve`
python examples/saloon.py --skill 0.2 --hands 2000     # an easier table
"""

import argparse
import json
import random
from collections import Counter
from functools import partial
from urllib.request import Request, urlopen

from railbird import Decider, parse_cards
from railbird.equity import rank_hand  # Your game has its own.

OPPONENTS = ["granite", "barnacle", "wildfire", "magpie", "kettle", "firecracker"]
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
SMALL_BLIND, BIG_BLIND, STACK = 1, 2, 200  # Stacks start equal, so there are no side pots.


def connect(url):
    """The two calls that a game makes: ask for an action, and report a finished hand."""
    if url is None:
        decider = Decider()
        return lambda question: decider.decide(question).model_dump(), decider.record

    def post(path, body):
        headers = {"content-type": "application/json"}
        with urlopen(Request(url.rstrip("/") + path, json.dumps(body).encode(), headers)) as answer:
            return json.load(answer)

    return partial(post, "/v1/decide"), partial(post, "/v1/decide/hands")


def play_hand(bots, button, rng, ask, report):
    """Deal one hand to `bots` (name: bot), and return what each seat won."""
    names, count = list(bots), len(bots)
    cards = rng.sample(DECK, 2 * count + 5)
    holes = [cards.pop() + cards.pop() for _ in names]
    players = [{"name": name, "stack": STACK} for name in names]
    hand = {"table": "saloon", "small_blind": SMALL_BLIND, "big_blind": BIG_BLIND}
    hand |= {"button": button, "players": players, "actions": []}
    live = [(button + step) % count for step in range(1, count + 1)]
    paid = Counter({live[0]: SMALL_BLIND, live[1]: BIG_BLIND})

    for dealt in (0, 3, 4, 5):
        hand["board"] = "".join(cards[:dealt])
        order = [seat for seat in (live if dealt else live[2:] + live[:2]) if paid[seat] < STACK]
        waiting = list(order) if len(order) > 1 else []
        while waiting and len(live) > 1:
            seat = waiting.pop(0)
            turn = {"bot": bots[names[seat]], "seat": seat, "hole": holes[seat]}
            answer = ask(hand | turn | {"seed": rng.getrandbits(32)})
            hand["actions"].append({"seat": seat, "action": answer["action"], "to": answer["to"]})
            paid[seat] += answer["pay"]
            if answer["action"] == "fold":
                live.remove(seat)
            elif answer["action"] == "raise":
                at = order.index(seat)
                waiting = [s for s in order[at + 1 :] + order[:at] if s in live and paid[s] < STACK]
        if len(live) == 1:
            break
    else:
        ranks = {
            seat: rank_hand(parse_cards(holes[seat]), parse_cards(hand["board"])) for seat in live
        }
        for seat in live:
            players[seat]["shown"] = holes[seat]
        live = [seat for seat in live if ranks[seat] == max(ranks.values())]
    report(hand)
    return [paid.total() / len(live) * (seat in live) - paid[seat] for seat in range(count)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--url", help="A running `railbird serve`.")
    parser.add_argument("--skill", type=float, default=0.8, help="The difficulty, from 0 to 1.")
    parser.add_argument("--hands", type=int, default=35)
    options = parser.parse_args()

    # A bot stands in for your player, whom you would ask instead.
    bots = {"You": "abacus"} | {name: f"{name}@skill={options.skill}" for name in OPPONENTS}
    calls, rng, won = connect(options.url), random.Random(1), Counter()
    for number in range(options.hands):
        won.update(dict(zip(bots, play_hand(bots, number % len(bots), rng, *calls), strict=True)))
    for name, chips in won.most_common():
        print(f"{name:12}{chips:+10,.0f}")


if __name__ == "__main__":
    main()
