"""Any text is either read, and then prints as text that means the same, or refused by name."""

from random import Random

import pytest

from railbird.cards.card import format_cards, parse_cards
from railbird.cards.range import Range
from railbird.cards.variant import HOLDEM, SHORT_DECK
from railbird.errors import UsageError

SEEDS = ["AhKd2c", "10♥ 9♠", "QQ+,A9s-A6s,KQo:0.5", "5%-20%", "random:25%", "T9s-76s;AhKh", "any"]
PIECES = [*"AKQT9621shdco+-:%.,; e", "10", "♥", "\ufe0f", "\x00", "\ud800", "İ", "ß", "ſ", "K"]
PIECES += ["٣", "²", "1e-60", "nan", "inf", "_", "0", "100", "random", "9" * 400]


def mutations(seed, count):
    random = Random(seed)
    for _ in range(count):
        text = random.choice(SEEDS)
        for _ in range(random.randint(1, 3)):
            at = random.randint(0, len(text))
            text = text[:at] + random.choice(["", *PIECES]) + text[at + random.randint(0, 2) :]
        yield text


def survivors(parse, texts):
    for text in texts:
        try:
            yield parse(text)
        except UsageError as error:
            assert 10 < len(str(error)) < 1000


def test_cards():
    read = list(survivors(parse_cards, mutations(1, 5000)))
    assert len(read) > 20
    assert all(parse_cards(format_cards(cards)) == cards for cards in read)


@pytest.mark.parametrize("variant", [HOLDEM, SHORT_DECK])
def test_ranges(variant):
    read = set(survivors(lambda text: Range.parse(text, variant), mutations(2, 1500)))
    assert len(read) > 20
    assert all(Range.parse(str(held), variant) == held for held in read)


@pytest.mark.parametrize("piece", ["1", "1.", "Ah ", "Ah,", "-", " ,", "1-"])
def test_a_huge_text_is_refused_in_a_short_message(piece):
    assert not list(survivors(Range.parse, [piece * 50_000]))
