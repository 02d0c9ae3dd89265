import pytest

from railbird.bots.personas.sizes import rounded
from storytelling import mix_of, spot

PLAIN = "tight_aggressive@slow_play=0,size_variety=0,bet_size=0.66"
CHOOSY = (
    f"{PLAIN},small_bets=0.1,half_pot_bets=0.4,three_quarter_bets=0.2,pot_bets=0.2,overbets=0.1"
)
FLOP = "BTN raises 5.75, BB calls / Kh7h2c: BB checks"  # A pot of 1,200.
RIVER = f"{FLOP}, BTN checks / 9d: BB checks, BTN checks / 4s: BB checks"


def sizes(bot, hole, story, **table):
    """The share of each amount among its bets or raises, in the order of the mix."""
    choices = [(a.to, p) for a, p in mix_of(bot, spot(hole, story, **table)).choices if a.to]
    amounts = [to for to, _ in choices]
    assert amounts == sorted(set(amounts))
    return {to: p / sum(p for _, p in choices) for to, p in choices}


def test_without_the_other_sizes_it_bets_its_usual_one_or_a_neighbour():
    found = sizes("tight_aggressive@slow_play=0,bet_size=0.66,size_variety=0.3", "KsKd", FLOP)
    assert found == pytest.approx({600: 0.15, 800: 0.7, 900: 0.15})
    assert sizes(f"{PLAIN},open_size=3", "AsKd", "CO folds") == {300: 1}


def test_flop_bets_divide_as_the_traits_say():
    found = sizes(CHOOSY, "KsKd", FLOP)
    assert found == pytest.approx({300: 0.1, 600: 0.4, 900: 0.2, 1200: 0.2, 1800: 0.1})
    assert sizes(f"{PLAIN},pot_bets=0.25", "KsKd", FLOP) == pytest.approx({800: 0.75, 1200: 0.25})
    crowded = sizes(f"{PLAIN},pot_bets=1,small_bets=1", "KsKd", FLOP)
    assert crowded == pytest.approx({300: 0.5, 1200: 0.5})


def test_a_street_or_a_tell_moves_the_usual_size_and_the_odds_of_the_others():
    assert sizes(f"{PLAIN},river_size=1.5", "KsKd", RIVER) == {1200: 1}
    assert sizes(f"{PLAIN},river_size=1.5", "KsKd", FLOP) == {800: 1}
    for lean in ("river_size=1.3", "size_tell=0.5"):
        found = sizes(f"{CHOOSY},{lean}", "KsKd", RIVER)
        assert found.keys() == {300, 600, 900, 1200, 1800}
        assert found[1200] > 0.3 and found[300] < 0.05


def test_opens_and_raises_spread():
    bot = f"{PLAIN},open_size=3,small_opens=0.3,big_opens=0.1,big_open_size=3"
    assert sizes(bot, "AsKd", "CO folds") == pytest.approx(
        {240: 0.3, 300: 0.6, 600: 0.05, 900: 0.05}
    )
    bot = f"{PLAIN},three_bet_size=3,reraise_spread=0.5,raise_size=3,raise_spread=0.5"
    assert sizes(bot, "AsAd", "CO raises 3") == pytest.approx({600: 0.2, 900: 0.6, 1350: 0.2})
    found = sizes(bot, "KsKd", f"{FLOP}, BTN bets 6")
    assert found == pytest.approx({1200: 0.2, 1800: 0.6, 3000: 0.2})


def test_a_tell_can_be_kept_to_one_side_of_the_flop():
    bot = f"{PLAIN},open_size=3,size_tell=0.5"
    assert sizes(bot, "AsAd", "CO folds") == {390: 1}
    assert sizes(f"{bot},preflop_tell=-0.5", "AsAd", "CO folds") == {300: 1}


@pytest.mark.parametrize(
    ("chips", "reach", "expected"),
    [(412, 0, 412), (412, 0.01, 410), (412, 0.05, 400), (1237, 0.05, 1250), (7, 0.1, 7)],
)
def test_an_amount_moves_to_the_roundest_within_reach(chips, reach, expected):
    assert rounded(chips, reach) == expected


def test_it_bets_round_amounts():
    story = "BTN raises 2.85, BB calls / Kh7h2c: BB checks"
    assert sizes(PLAIN, "KsKd", story) == {413: 1}
    assert sizes(f"{PLAIN},postflop_rounding=0.05", "KsKd", story) == {400: 1}
    assert sizes(f"{PLAIN},open_size=2.4,preflop_rounding=0.05", "AsKd", "CO folds") == {250: 1}


def test_sizes_that_the_table_does_not_allow_join_those_that_it_does():
    found = sizes(CHOOSY, "KsKdQsQd", "BTN raises 3, BB calls / Kh7h2c: BB checks", game="omaha")
    assert max(found) == 650 and found[650] == pytest.approx(0.3)
    assert sizes(CHOOSY, "KsKd", FLOP, stack=21)[1525] == pytest.approx(0.3)
