"""A small ACPC dealer. It keeps its own account of the betting, and shares only hand ranking."""

import random
import socket
import threading

from railbird.cards.card import DECK, format_cards
from railbird.cards.variant import HOLDEM
from railbird.equity.evaluate import rank_hand


def game_file(stacks, blinds, first):
    def spaced(numbers):
        return " ".join(map(str, numbers))

    return (
        f"GAMEDEF\nnolimit\nnumPlayers = {len(stacks)}\nnumRounds = 4\nstack = {spaced(stacks)}\n"
        f"blind = {spaced(blinds)}\nfirstPlayer = {spaced(first)}\nnumSuits = 4\nnumRanks = 13\n"
        "numHoleCards = 2\nnumBoardCards = 0 3 1 1\nEND GAMEDEF\n"
    )


class DealtHand:
    def __init__(self, number, stacks, blinds, first, rng):
        self.number, self.stacks, self.first = number, stacks, first
        self.positions = range(len(stacks))
        cards = rng.sample(DECK, 5 + 2 * len(stacks))
        self.board = tuple(cards[:5])
        self.holes = [tuple(cards[5 + 2 * p : 7 + 2 * p]) for p in self.positions]
        self.spent, self.big_blind = list(blinds), max(blinds)
        self.folded, self.rounds = set(), []
        self._begin_round()

    def _able(self):
        return {
            p for p in self.positions if p not in self.folded and self.spent[p] < self.stacks[p]
        }

    def _begin_round(self):
        self.rounds.append("")
        self.least = max(self.spent) + self.big_blind
        self.waiting = self._able()
        self._turn_from(self.first[len(self.rounds) - 1] - 1)

    def _turn_from(self, start):
        self.actor = min(self.waiting, key=lambda p: (p - start) % len(self.stacks))

    def raise_limits(self):
        stack = self.stacks[self.actor]
        if len(self._able()) > 1 and stack > max(self.spent):
            return min(self.least, stack), stack
        return None

    def apply(self, word):
        actor, top = self.actor, max(self.spent)
        if word == "f":
            assert self.spent[actor] < top, "a fold where a check is free"
            self.folded.add(actor)
        elif word == "c":
            self.spent[actor] = min(top, self.stacks[actor])
        else:
            low, high = self.raise_limits()
            assert word[0] == "r" and low <= int(word[1:]) <= high, (word, low, high)
            self.spent[actor] = int(word[1:])
            self.least = max(self.least, 2 * self.spent[actor] - top)
            self.waiting = self._able()
        self.rounds[-1] += word
        self.waiting.discard(actor)
        self.actor = None
        if len(self.folded) == len(self.stacks) - 1:
            return
        if self.waiting:
            self._turn_from(actor + 1)
        elif len(self._able()) > 1 and len(self.rounds) < 4:
            self._begin_round()
        else:
            self.rounds += [""] * (4 - len(self.rounds))

    def state(self, viewer):
        live = [p for p in self.positions if p not in self.folded]
        seen = {viewer, *(live if self.actor is None and len(live) > 1 else ())}
        holes = "|".join(format_cards(self.holes[p]) * (p in seen) for p in self.positions)
        streets = [self.board[:3], self.board[3:4], self.board[4:]][: len(self.rounds) - 1]
        cards = "/".join([holes, *map(format_cards, streets)])
        return f"MATCHSTATE:{viewer}:{self.number}:{'/'.join(self.rounds)}:{cards}"

    def winnings(self):
        won = [-spent for spent in self.spent]
        live = [p for p in self.positions if p not in self.folded]
        floor = 0
        for level in sorted(set(self.spent) - {0}):
            payers = [p for p in self.positions if self.spent[p] >= level]
            ranks = {p: rank_hand(self.holes[p], self.board, HOLDEM) for p in payers if p in live}
            winners = [p for p in ranks if ranks[p] == max(ranks.values())]
            for p in winners:
                won[p] += (level - floor) * len(payers) / len(winners)
            floor = level
        return won


def wild_action(hand, rng):
    limits = hand.raise_limits()
    if limits and rng.random() < 0.3:
        return f"r{rng.choice([limits[0], limits[0], rng.randint(*limits), limits[1]])}"
    return "f" if hand.spent[hand.actor] < max(hand.spent) and rng.random() < 0.3 else "c"


def exchanges(stacks, blinds, first, hands, seed, totals):
    """Yields (state, the client is to act), and is sent its action. The rest play at random."""
    rng = random.Random(seed)
    for number in range(hands):
        hand, ours = DealtHand(number, stacks, blinds, first, rng), -number % len(stacks)
        while hand.actor is not None:
            word = yield hand.state(ours), hand.actor == ours
            hand.apply(word or wild_action(hand, rng))
        totals.append(hand.winnings()[ours])
        yield hand.state(ours), False


class Dealer:
    """Serves one client on loopback, with `talk(stream)`."""

    def __init__(self, talk):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.settimeout(30)
        self.port = self._listener.getsockname()[1]
        self._failure = None
        self._thread = threading.Thread(target=self._serve, args=(talk,), daemon=True)

    def _serve(self, talk):
        try:
            connection, _ = self._listener.accept()
            connection.settimeout(30)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with connection, connection.makefile("rwb", buffering=0) as stream:
                assert stream.readline() == b"VERSION:2.0.0\r\n"
                talk(stream)
        except Exception as failure:
            self._failure = failure

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._thread.join(30)
        self._listener.close()
        if self._failure:
            raise self._failure


def deal_match(match):
    """A `talk` that plays out `exchanges`."""

    def talk(stream):
        stream.write(b"# Comments are allowed\r\n")
        word = None
        while True:
            try:
                state, our_turn = match.send(word)
            except StopIteration:
                return
            stream.write(f"{state}\r\n".encode())
            word = None
            if our_turn:
                reply = stream.readline().decode()
                assert reply.startswith(f"{state}:") and reply.endswith("\r\n")
                word = reply[len(state) + 1 : -2]

    return talk
