"""Charts that users export, edit and give to g6."""

import tomllib

import pytest

from railbird.bots.chart_book import chart_book
from railbird.bots.files import load_preset
from railbird.bots.parameters import ConfigError
from railbird.bots.policies.solved.charts import read_charts
from railbird.bots.spec import BotSpec
from storytelling import chance, mix_of, spot


def charted(text):
    return BotSpec.parse("g6").overridden({"charts": text})


def test_a_chart_takes_the_place_of_solved_play_in_its_own_spot_alone():
    bot = charted("# Mine\nutg first in, 6 seats, 50-200 bb: raise 72o, KK:0.25; limp KK:0.5")
    assert chance(mix_of(bot, spot("7s2d", "")), "bet") == 1
    assert chance(mix_of(bot, spot("AsAd", "")), "fold") == 1
    kings = mix_of(bot, spot("KsKd", ""))
    assert [chance(kings, verb) for verb in ("fold", "call", "bet")] == [0.25, 0.5, 0.25]
    for view in (spot("7s2d", "", stack=30), spot("7s2d", "", seats=9), spot("7s2d", "UTG folds")):
        assert chance(mix_of(bot, view), "fold") == 1


def test_the_last_chart_that_fits_is_played():
    bot = charted("BB vs open: call random\nBB vs UTG open: all-in 32o")
    assert chance(mix_of(bot, spot("3s2d", "BTN raises 3, SB folds")), "call") == 1
    decision = bot.create().act(spot("3s2d", "UTG raises 3, SB folds"))
    assert decision.action.to == 10_000 and "by its chart" in decision.reason


def test_it_knows_that_its_range_is_its_chart():
    view = spot("AsAd", "BTN raises 2.4, BB calls / 7h6h2c: BB checks")
    assert mix_of(charted("BTN first in: raise AA,AK"), view).chances != mix_of("g6", view).chances


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\nCutoff: raise AA", "line 2: cannot read the spot 'Cutoff'"),
        ("CO: shove AA", "write call, raise or all-in"),
        ("CO: raise AX", "AX"),
        ("CO: raise AA; call AA:0.5", "AA is played 150%"),
        ("CO, 100-20 bb: raise AA", "smaller first"),
        ("LJ first in, 6 seats: raise AA", "no LJ at 6 seats: they are UTG, HJ, CO, BTN, SB, BB"),
        ("BB vs SB open, 2 seats: raise AA", "no SB at 2 seats: they are BTN, BB"),
        ("CO, 0 seats: raise AA", "2 to 10 seats, not 0"),
        ("CO vs CO open: raise AA", "its own raise"),
    ],
)
def test_a_line_that_cannot_be_read_is_named(text, cause):
    with pytest.raises(ConfigError, match=cause):
        charted(text)


def test_depths_are_read_as_people_type_them():
    (chart,) = read_charts("CO, 40–200BB: raise AA")
    assert chart.depths == (40, 200)


def test_an_export_at_the_deepest_stacks_opens_again():
    text = tomllib.loads(chart_book(load_preset("nit"), 2, 100_000))["charts"]
    assert {chart.depths for chart in read_charts(text)} == {(80_000, 125_000)}


@pytest.mark.parametrize("bot", ["g6", "nit"])
def test_an_export_plays_as_its_bot_does_and_spares_an_earlier_one(bot, cli, tmp_path):
    file = tmp_path / "charts.toml"
    file.write_text("# Edited")
    assert cli("range", "--bot", bot, "--seats", 3, "--export", file).status == 0
    assert "# Edited" in [each.read_text() for each in tmp_path.iterdir()]
    for story in ("", "BTN raises 2.4, SB folds"):
        for hole in ("AsKs", "Ks9d", "7s6s", "4s4d"):
            view = spot(hole, story, seats=3)
            again, own = mix_of(file, view), mix_of(bot, view)
            assert again.branch == "own_chart"
            assert chance(again, "fold") == pytest.approx(chance(own, "fold"), abs=0.03)
