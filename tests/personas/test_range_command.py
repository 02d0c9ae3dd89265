from xml.etree import ElementTree

import pytest


def test_a_written_range_lists_its_hands_best_first(cli):
    found = cli("range", "A5s,QQ+,KQo:0.5", "--json").json
    assert [hand["hand"] for hand in found["hands"]][:3] == ["AA", "KK", "QQ"]
    assert found["totals"]["in_range"] == pytest.approx((4 + 18 + 6) / 1326)


def test_top_keeps_a_share_of_all_holdings(cli):
    assert cli("range", "--top", 10, "--json").json["totals"]["in_range"] == pytest.approx(
        0.1, abs=0.005
    )
    hands = cli("range", "--bot", "limper@preference=flush_freak", "--top", 1, "--json").json
    assert [hand["hand"] for hand in hands["hands"]] == ["AA", "KK"]


def test_the_grid_marks_each_action_without_colour(cli):
    out = cli("range", "--bot", "limper@mixing=0").out
    assert "AA  R" in out and "K5o L" in out and "72o" not in out
    assert "raise 20." in out


def test_a_short_deck_has_81_cells(cli):
    assert len(cli("range", "--bot", "nit", "--game", "shortdeck", "--json").json["hands"]) == 81


def test_the_svg_holds_every_hand_and_keeps_names_as_text(cli, tmp_path):
    bot, svg = tmp_path / "a&b'.toml", tmp_path / "grid.svg"
    bot.write_text('extends = "limper"')
    assert cli("range", "--bot", bot, "--svg", svg).status == 0
    root = ElementTree.parse(svg).getroot()
    assert root[0].text.startswith("a&b': first in")
    assert len(root.findall("{*}g")) == 169


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "give a range"),
        (["--top", 0], "--top cannot be 0"),
        (["--top", "nan"], "--top cannot be nan"),
        (["AA", "--position", "BTN"], "add --bot"),
        (["--bot", "nit", "--position", "BB"], "Choose from: UTG"),
        (["--bot", "nit", "--facing", "3-bet"], "Did you mean '3bet'"),
        (["--bot", "nit", "--seats", 11], "2 to 10"),
        (["--bot", "nit", "--stack", 1], "stack cannot be 1"),
        (["--bot", "nit", "--game", "omaha"], "deals four"),
        (["AA", "--svg", "no/such/folder.svg"], "folder.svg"),
    ],
)
def test_a_wrong_call_names_its_cause(cli, arguments, cause):
    run = cli("range", *arguments)
    assert (run.status, cause in run.err) == (2, True), run.err
