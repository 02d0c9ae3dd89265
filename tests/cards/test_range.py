import numpy as np
import pytest

from railbird.cards.card import parse_cards
from railbird.cards.holdings import CLASS_OF
from railbird.cards.notation import RangeError
from railbird.cards.range import Range
from railbird.cards.variant import HOLDEM, OMAHA, SHORT_DECK


@pytest.mark.parametrize(
    ("text", "printed", "combos"),
    [
        ("QQ+", "QQ+", 18),
        ("AK", "AKs,AKo", 16),
        ("ATo+", "ATo+", 48),
        ("76s+", "76s", 4),
        ("55-88", "88-55", 24),
        ("A5s-A2s", "A5s-A2s", 16),
        ("T9s-76s", "T9s,98s,87s,76s", 16),
        ("QQ+,AKs,KK,AK,AhKh", "QQ+,AKs,AKo", 34),
        ("KQo:0.5", "KQo:0.5", 6),
        ("JJ+,QQ:0", "KK+,JJ", 18),
        ("random:0.25", "random:0.25", 331.5),
        ("100%", "random", 1326),
        ("0.1%", "AA", 6),
        ("QQ+,[50]AKs,JJ[/50]", "QQ+,JJ:0.5,AKs:0.5", 23),
        ("[25.0]AhKh[/25], [75]22+[/75],AA", "AA,KK-22:0.75,AhKh:0.25", 60.25),
        ("[50]AA:0.5,KK[/]", "AA:0.25,KK:0.5", 4.5),
        ("KK,99@50", "KK,99:0.5", 9),
        ("{JJ+, AQs+, KhQh}", "JJ+,AQs+,KhQh", 33),
        ("{ AA }, {KK}", "KK+", 12),
        ("[22, 33]", "33-22", 12),
    ],
)
def test_terms_mean_what_players_mean(text, printed, combos):
    parsed = Range.parse(text)
    assert (str(parsed), parsed.combos) == (printed, combos)


@pytest.mark.parametrize(
    "typed",
    [
        "tt+, a5s-a2s, kqo:.5, ahkh",
        "1010+ A5S – A2S QKo : 50% A♥ K♥",
        "\ufeffTT +;\r\nA2s-A5s;\tKQo:0.5;Kh,Ah,",
        "TT+,A5s−A2s,KQo:0.5,A♥\ufe0fK♥\ufe0f",
        "{TT+, A5s-A2s, [50%] KQo [/50%], Ah Kh}",
        '"TT+,A5s-A2s,KQo @ 50%,Ah Kh@100"',
    ],
)
def test_a_range_reads_the_same_however_it_is_typed(typed):
    assert Range.parse(typed) == Range.parse("TT+,A5s-A2s,KQo:0.5,AhKh")


@pytest.mark.parametrize("variant", [HOLDEM, SHORT_DECK])
def test_any_range_prints_as_text_that_parses_back(variant):
    random = np.random.default_rng(1)
    for _ in range(5):
        weights = random.choice([0, 1, 1, 0.3], 169)[CLASS_OF]
        weights[random.integers(1326, size=9)] = random.random(9) ** 9
        given = Range(weights, variant)
        assert Range.parse(str(given), variant) == given


@pytest.mark.parametrize("variant", [HOLDEM, SHORT_DECK])
def test_percentages_are_shares_of_the_deck_and_bands_join_up(variant):
    top, band, both = (Range.parse(text, variant) for text in ("15%", "15%-40%", "40%"))
    assert top.share == pytest.approx(0.15, abs=0.01)
    assert Range(top.weights + band.weights, variant) == both


def test_seen_cards_thin_a_range():
    assert Range.parse("AA,KK").without(parse_cards("AhKsKd")).combos == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("QQ+,AXs", "'AXs'"),
        ("AAs", "neither suited"),
        ("A5s-K2s", "share a top card"),
        ("A5s-A2o", "both be suited"),
        ("AK:2", "0 to 1"),
        ("AK:nan", "0 to 1"),
        ("KQo:0,5", "'5'"),
        ("120%", "no share"),
        ("JcJc", "twice"),
        ("", "no hand"),
        ("{}", "no hand"),
        ("{JJ+", "'{JJ"),
        ("{AA,KK}:0.5", "'{AA'"),
        ("99@140", "0 to 100"),
        ("[150]AKs[/150]", "0 to 100"),
        ("[50]AKs", r"\[50\] must be closed"),
        ("[50]AKs,[25]JJ[/25][/50]", r"\[50\] must be closed"),
        ("[50]AKs[/40]", r"\[/40\] must follow"),
        ("[50]AXs[/50]", "'AXs'"),
    ],
)
def test_a_bad_term_is_named(text, cause):
    with pytest.raises(RangeError, match=cause):
        Range.parse(text)


def test_a_range_must_fit_its_game():
    assert Range.parse("22+", SHORT_DECK).combos == 9 * 6
    with pytest.raises(RangeError, match="shortdeck deck"):
        Range.parse("A5s", SHORT_DECK)
    with pytest.raises(RangeError, match="two-card"):
        Range.parse("AA", OMAHA)
    for weights in (np.ones(169), np.full(1326, np.nan), -np.ones(1326)):
        with pytest.raises(RangeError):
            Range(weights)
