import pickle

import pytest

from railbird.cards.card import DECK, Card, format_cards, parse_cards
from railbird.errors import CardError


@pytest.mark.parametrize("typed", ["AhTd2c", "ah, 10D 2C", " A♥ 10♦\ufe0f\t2♧\r\n", "A h,T d,2 c"])
def test_cards_read_the_same_however_they_are_typed(typed):
    assert format_cards(parse_cards(typed)) == "AhTd2c"


def test_every_card_prints_parses_and_pickles():
    for index, card in enumerate(DECK):
        assert Card(str(card)) == Card(index) == card.rank * 4 + card.suit == index
        assert repr(pickle.loads(pickle.dumps(card))) == f"{card}"
        assert card


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("AhXd", "'Xd' in 'AhXd' is not a card"),
        ("AK", "^'AK' is not a card"),
        ("AhK", "'K' in 'AhK'"),
        ("AhaH", "Ah appears twice"),
        ("AhKd", "not one card"),
        ("", "not one card"),
        (52, "0 to 51"),
        (-1, "0 to 51"),
    ],
)
def test_a_bad_card_is_named(given, cause):
    with pytest.raises(CardError, match=cause):
        Card(given)
