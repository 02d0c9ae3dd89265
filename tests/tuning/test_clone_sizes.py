import numpy as np
import pytest

from opponents.scripted import play
from railbird.arena.stakes import Stakes
from railbird.arena.table import Table
from railbird.bots.spec import BotSpec
from railbird.cards.variant import HOLDEM
from railbird.game.dealer import shuffled_deals
from railbird.game.hand import NOBODY
from railbird.history.phh_writer import format_phh
from railbird.history.sources import distinct_hands, read_bytes
from railbird.opponents.stats import Tally
from railbird.tuning.cloning.checks import Record, judge, simulate
from railbird.tuning.cloning.evidence import gather
from railbird.tuning.cloning.likelihood import Likelihood
from railbird.tuning.cloning.raises import weighed_raises
from railbird.tuning.cloning.sample import draw_samples
from railbird.tuning.cloning.size_stats import SizeTally
from railbird.tuning.cloning.sizes import fitted_sizes, tell_of

# Loose, and stubborn enough that many hands are shown.
BASE = "loose_aggressive@call_width=0.8,bet_width=0.45,open_width=0.6,bet_size=0.7,bluff_size=0.7"
BOTS = {
    "telling": f"{BASE},size_tell=0.8,open_size=4",
    "silent": f"{BASE},small_bets=0.2,half_pot_bets=0.5,pot_bets=0.3,river_size=1.4,big_opens=0.2",
}
PRIOR = BotSpec.parse(BASE).config.values


def raises_of(hands, name, values=PRIOR):
    kept = draw_samples(hands, name, HOLDEM, 0)[0].kept
    return weighed_raises(Likelihood(gather(kept, HOLDEM, 10**6, 0, lambda _: None)), values)


@pytest.fixture(scope="module")
def watched():
    names = list(BOTS)
    table = Table([BotSpec.parse(bot) for bot in BOTS.values()], names, [0, 1])
    deals = shuffled_deals(np.random.default_rng(0), 2, HOLDEM)
    setups = [Stakes().setup(names), Stakes().setup(names[::-1])]
    hands = [table.play(setups[number % 2], next(deals), number) for number in range(1200)]
    texts = [format_phh(hand, seen_by=NOBODY).encode() for hand in hands]
    seen = [next(read_bytes(text, "hand.phh")) for text in texts]
    return {name: raises_of(seen, name) for name in names}


def test_a_planted_tell_is_found(watched):
    found = fitted_sizes(watched["telling"], PRIOR)
    assert found["size_tell"] == pytest.approx(0.8, abs=0.2)
    assert found["size_tell"] + found["preflop_tell"] == pytest.approx(0.8, abs=0.1)
    assert found["open_size"] == pytest.approx(4, abs=0.1)
    assert "bets more with strong hands" in tell_of(PRIOR | found)


def test_varied_sizes_are_recovered_and_not_taken_for_a_tell(watched):
    found = fitted_sizes(watched["silent"], PRIOR | {"size_tell": 0.5})
    assert tell_of(PRIOR | found) == "The clone has no tell in its sizes."
    shares = [found[name] for name in ("small_bets", "pot_bets", "big_opens")]
    assert shares == pytest.approx([0.2, 0.3, 0.2], abs=0.07)
    assert found["river_size"] > 1.2 > found["turn_size"]
    assert found["big_open_size"] == pytest.approx(2, abs=0.1)


def test_few_raises_leave_the_prior_and_its_tell(watched):
    prior = PRIOR | {"size_tell": 0.3, "three_quarter_bets": 0.5}
    unmoved = fitted_sizes([], prior)
    assert unmoved == pytest.approx({name: prior[name] for name in unmoved}, abs=0.005)
    found = fitted_sizes(watched["silent"][:5], prior)
    assert (found["size_tell"], found["preflop_tell"]) == (0.3, 0)
    assert found["pot_bets"] < 0.2 and found["big_opens"] < 0.2


def test_sizes_are_counted_by_kind():
    sizes = SizeTally()
    sizes.add(play("10 30 c 20 c 100 250 c 140 c", ("Ann", "Bo"), [2000, 2000]).result, 0)
    assert sizes.ranges()["three_bet"] == [3, 3, 3]
    assert sizes.ranges()["flop_bet"] == [0.33, 0.33, 0.33]
    assert (sizes.pairs()["small_bets"], sizes.pairs()["large_bets"]) == ((2, 3), (1, 3))
    assert sizes.ranges()["open"] is None


def test_trust_counts_sizes():
    def record(large, bets=1000):
        sizes = SizeTally()
        for bet, times in [(4, round(large * bets)), (2, round((1 - large) * bets))]:
            hand = play(f"c c {bet} f", ("Ann", "Bo")).result
            for _ in range(times):
                sizes.add(hand, 0)
        return Record(Tally(5000), sizes)

    found = [judge(record(0.16), record(large), {}, None) for large in (0.12, 0.06, 0.001)]
    assert [trust.level for trust in found] == ["high", "medium", "low"]
    assert "share of large bets" in found[2].reason
    assert judge(record(0.2, 20), record(0.2), {}, None).level == "medium"


def test_sorrel_and_the_home_game_bet_as_in_life(shared_hands):
    sessions = sorted((shared_hands / "online" / "homegame").glob("*.phhs"))
    hands = distinct_hands([path for path in sessions if b"Sorrel" in path.read_bytes()])
    hands = [hand for hand in hands if "Sorrel" in hand.played.setup.names]
    pool = BotSpec.parse("home_game").config
    sizes = fitted_sizes(raises_of(hands, "Sorrel", pool.values), pool.values)
    setups = [hand.played.setup for hand in hands]
    tables = [(s, [n if n == "Sorrel" else "pool" for n in s.names]) for s in setups]
    bots = {"Sorrel": pool.overridden(sizes, "clone"), "pool": pool}
    played = simulate(tables, bots, 2000, 0, lambda _: None)
    for name, real in [("Sorrel", [0.12, 0.16]), ("pool", [0.13, 0.20])]:
        rates = played[name].sizes.rates()
        assert [rates["small_bets"], rates["large_bets"]] == pytest.approx(real, abs=0.07)
    low, _, high = played["Sorrel"].sizes.ranges()["open"]
    assert low < 3 and high > 5
    assert sizes["open_size"] * sizes["big_open_size"] == pytest.approx(8.5, abs=1)


def test_a_raise_that_puts_every_rival_all_in_is_no_size():
    def three_bets(stacks):
        sizes = SizeTally()
        sizes.add(play("10 160 f", ("Ann", "Bo"), stacks).result, 0)
        return sizes.count("three_bet")

    assert [three_bets(stacks) for stacks in ([160, 900], [900, 160], [900, 161])] == [0, 0, 1]


def test_trust_counts_the_size_of_raises():
    def record(three_bet, times=50):
        sizes = SizeTally()
        for _ in range(times):
            sizes.add(play(f"10 {three_bet} c 20 f", ("Ann", "Bo"), [2000, 2000]).result, 0)
        return Record(Tally(5000), sizes)

    found = [judge(record(30), record(size), {}, None) for size in (40, 50, 160)]
    assert [trust.level for trust in found] == ["high", "medium", "low"]
    assert "median 3-bet" in found[2].reason
    assert "3-bet" not in judge(record(30, times=9), record(160), {}, None).reason
