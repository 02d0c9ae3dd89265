"""Whether a hand's name is true, worked out by brute force and with no help from `hand_names`."""

import re
from collections import Counter
from functools import cached_property
from itertools import combinations

from railbird.cards.card import RANKS
from railbird.cards.variant import HOLDEM
from railbird.equity.evaluate import describe, rank_hand

WORDS = "two three four five six seven eight nine ten jack queen king ace"
RANK_OF = {word: rank for rank, word in enumerate(WORDS.split())}
RANK_OF |= {word + ("es" if word == "six" else "s"): rank for word, rank in RANK_OF.items()}
DRAW = r"(?:the nut|a) flush draw|a (?:double )?gutshot|an open-ended [a-z ]+|an? \d+-out wrap"


def starting_name_is_true(name, hole):
    ranks, suits = sorted((c.rank for c in hole), reverse=True), Counter(c.suit for c in hole)
    cards, shape = name.split()
    if cards == "pocket":
        return ranks == [RANK_OF[shape]] * 2
    if len(hole) == 2:
        named = [RANK_OF[word] for word in cards.split("-")]
        return named == ranks and len(suits) == {"suited": 1, "offsuit": 2}[shape]
    flushes = sum(count > 1 for count in suits.values())
    named = [RANKS.index(letter) for letter in cards.split("-")]
    return named == ranks and shape == ("rainbow", "single-suited", "double-suited")[flushes]


class Holding:
    def __init__(self, hole, board, variant):
        self.hole, self.board, self.variant = hole, board, variant
        self.omaha = len(hole) == 4
        self.rank = rank_hand(hole, board, variant)
        self.called = describe(self.rank, variant)
        self.held, self.shown = [c.rank for c in hole], [c.rank for c in board]
        self.tops = sorted(set(self.shown), reverse=True)
        self.unseen = [card for card in variant.deck if card not in hole + board]
        self.named = [RANK_OF[word] for word in re.findall(r"\w+", self.called) if word in RANK_OF]
        self.plays_board = (
            not self.omaha
            and len(board) == 5
            and self.rank == rank_hand(board[:2], board[2:], variant)
        )

    def _is(self, *kinds):
        return self.called.startswith(kinds) and not self.plays_board

    @cached_property
    def pairs(self):
        """The ranks of the pairs that play and that the board does not make alone."""
        ranks = self.named[-2:] if self._is("two pair") else self.named * self._is("a pair")
        return [rank for rank in ranks if self.shown.count(rank) < 2]

    @cached_property
    def is_big(self):
        """Top pair or better."""
        if self._is("three of", "four of"):
            return self.shown.count(self.named[-1]) < self.named[0] + 2
        made = self._is("straight", "flush", "full", "royal")
        return made or len(self.pairs) == 2 or any(rank >= self.tops[0] for rank in self.pairs)

    @property
    def is_air(self):
        return not self.is_big and not self.pairs

    @cached_property
    def rivals(self):
        """The rank that each two unseen cards make."""
        twos = combinations(self.unseen, 2)
        if not self.omaha:
            return [rank_hand(two, self.board, self.variant) for two in twos]
        threes = list(combinations(self.board, 3))
        return [max(rank_hand(two, three, HOLDEM) for three in threes) for two in twos]

    @property
    def is_nuts(self):
        return self.rank >= max(self.rivals)

    @property
    def tied(self):
        return self.rivals.count(self.rank) / len(self.rivals)

    def _straight_top(self, held, shown):
        """The top card of the best straight, or -1."""
        if self.omaha:
            fives = [a + b for a in combinations(held, 2) for b in combinations(shown, 3)]
        else:
            fives = combinations({*held, *shown}, 5)
        low, best = self.variant.lowest_rank, -1
        for five in map(set, fives):
            if len(five) == 5 and max(five) - min(five) == 4:
                best = max(best, *five)
            elif five == {12, *range(low, low + 4)}:
                best = max(best, low + 3)
        return best

    def _flush_cards_above(self, suit):
        best = max(card.rank for card in self.hole if card.suit == suit)
        return sum(card.suit == suit and card.rank > best for card in self.unseen)

    @cached_property
    def draws(self):
        """By name."""
        if len(self.board) == 5 or self._is("flush", "full", "royal", "straight flush"):
            return []
        if self._is("four of") and self.is_big:
            return []
        found, above = [], []
        for suit in range(4):
            held, out = ([c.suit for c in cards].count(suit) for cards in (self.hole, self.board))
            if (min(held, 2) if self.omaha else held) + out == 4 and held > self.omaha:
                above.append(self._flush_cards_above(suit))
        if above:
            found.append("a flush draw" if min(above) else "the nut flush draw")
        filling = {
            rank
            for rank in {card.rank for card in self.unseen}
            if self._straight_top(self.held, [*self.shown, rank])
            > (-1 if self.omaha else self._straight_top([], [*self.shown, rank]))
        }
        if not filling or self._is("straight"):
            return found
        outs = sum(card.rank in filling for card in self.unseen)
        if len(filling) > 2:
            return [*found, f"{'an' if outs in (8, 11, 18) else 'a'} {outs}-out wrap"]
        if len(filling) == 1:
            return [*found, "a gutshot"]
        lowest = self.variant.lowest_rank
        ends = [sorted(filling)] + [[lowest - 1, min(filling)]] * (12 in filling)
        seen = {*self.held, *self.shown}
        is_open = any(b - a == 5 and seen >= set(range(a + 1, b)) for a, b in ends)
        return [*found, "an open-ended straight draw" if is_open else "a double gutshot"]

    def name_is_true(self, name):
        """It must also name every draw."""
        if missed := re.fullmatch(r"(.*) with a missed (flush|straight) draw", name):
            before = Holding(self.hole, self.board[:4], self.variant).draws
            drew = any(("flush" in draw) == (missed[2] == "flush") for draw in before)
            return len(self.board) == 5 and drew and self.is_air and self._made_is(missed[1])
        if re.findall(DRAW, name) != self.draws:
            return False
        made = re.sub(rf"( with | and )?({DRAW})", "", name)
        return self._made_is(made) if made else self.is_air

    def _made_is(self, name):
        if name == "playing the board" or self.plays_board:
            return name == "playing the board" and self.plays_board
        words, tops = re.findall(r"[\w-]+", name), self.tops
        if re.fullmatch(r"\w+ high|quads on the board, \w+ kicker", name):
            quads = self._is("four of") == (words[0] == "quads")
            return self.is_air and quads and RANK_OF[words[-2]] == max(self.held)
        if name == "a counterfeited pair":
            return self.is_air and len(set(self.held)) == 1
        if name.endswith("two pair"):
            place = {"top": tops[:2], "bottom": tops[-2:], "two": self.pairs}[words[0]]
            return len(self.pairs) == 2 and self.pairs == place
        if "pair" in name or words[0] == "pocket":
            return len(self.pairs) == 1 and self._pair_is(name, words)
        if name in ("trips", "a set", "top set", "bottom set"):
            rank = self.named[-1]
            placed = {"top": tops[0], "bottom": tops[-1]}.get(words[0], rank) == rank
            return (
                self._is("three of") and placed and self.shown.count(rank) == 1 + (name == "trips")
            )
        if name in ("a straight flush", "a royal flush"):
            return self._is(name[2:])
        if name.endswith("straight"):
            return self._is("straight,") and self._straight_is(name)
        if name.endswith("flush"):
            suit = Counter(card.suit for card in self.board).most_common(1)[0][0]
            above = self._flush_cards_above(suit)
            fits = {"nut": above == 0, "second-nut": above == 1, "small": above > 3, "flush": True}
            return self._is("flush") and fits[words[1]]
        if re.fullmatch(r"a full house, \w+ full", name):
            return self._is("full") and self.named[0] == RANK_OF[words[3]]
        return name == "quads" and self._is("four of") and self.is_big

    def _pair_is(self, name, words):
        (rank,), tops = self.pairs, self.tops
        if name in ("an overpair", "an underpair") or words[0] == "pocket":
            placed = {"overpair": rank > tops[0], "underpair": rank < tops[-1]}
            return self.held.count(rank) > 1 and placed.get(words[1], RANK_OF.get(words[1]) == rank)
        if name.startswith("a pair of "):
            return RANK_OF[words[3]] == rank
        place = {"top": 0, "second": 1, "third": 2, "fourth": 3, "bottom": -1}[words[0]]
        if len(words) == 2:
            return tops[place] == rank
        (kicker,) = set(self.held) - {rank}
        better = {card.rank for card in self.unseen if card.rank > kicker} - set(tops)
        lowest = next(card for card in self.unseen if card.rank not in tops)
        paired = next(card for card in self.hole if card.rank == rank)
        plays = rank_hand((paired, lowest), self.board, self.variant) != self.rank
        fits = {"top": not better, "good": len(better) <= 3, "weak": better or not plays}
        return tops[place] == rank and words[3] == "kicker" and fits[words[2]]

    def _straight_is(self, name):
        ranks = range(self.variant.lowest_rank, 13)
        best = max(self._straight_top(two, self.shown) for two in combinations(ranks, 2))
        top = self.named[0]
        if name == "the low end of the straight":
            return top < best and top in self.shown
        return name == ("the nut straight" if top == best else "a straight")
