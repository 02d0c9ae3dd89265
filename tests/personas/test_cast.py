import inspect
from pathlib import Path

import pytest

from railbird import match
from railbird.bots.personas.cast import cast, cast_names
from railbird.bots.personas.traits import POSTFLOP_GROUPS, PREFLOP_GROUPS, RATINGS, Temper
from railbird.cards.variant import VARIANTS

STATS = {member.name: member.stats for member in cast()}


def test_every_character_is_described_and_measured():
    assert sorted(STATS) == sorted(cast_names())
    assert len({member.description for member in cast()}) == len(STATS) >= 12
    assert min(member.hands for member in cast()) >= 20_000


def test_the_cast_has_the_five_classic_types():
    nit, tag, lag, station, maniac = [
        STATS[name] for name in ("granite", "abacus", "wildfire", "barnacle", "firecracker")
    ]
    assert nit["vpip"] < 0.15
    assert 0.15 < tag["vpip"] < 0.25 and 0.12 < tag["pfr"] < 0.20
    assert lag["vpip"] > 0.28 and lag["pfr"] > 0.22
    assert station["vpip"] > 0.30 and station["wtsd"] > 0.33 and station["af"] < 1
    assert maniac["vpip"] > 0.40 and maniac["pfr"] > 0.30


@pytest.mark.parametrize("first", [0, 4, 8])
def test_the_shipped_statistics_are_how_the_characters_play(first):
    names = sorted(STATS)[first : first + 6]
    for player in match(names, 900, seed=first, workers=1).players:
        assert player.stats["vpip"] == pytest.approx(STATS[player.name]["vpip"], abs=0.07)


def test_the_manual_lists_the_shipped_statistics():
    page = (Path(__file__).parents[2] / "docs/reference/characters/personas.md").read_text("utf-8")
    for member in cast():
        rates = [f"{100 * member.stats[key]:.0f}" for key in ("vpip", "pfr", "three_bet")]
        assert f"| `{member.name}` | {member.description} | {' | '.join(rates)} |" in page


def test_aggressive_styles_stay_aggressive_after_the_flop():
    styles = ["tight_aggressive", "loose_aggressive", "tight_passive", "loose_passive"]
    af = [player.stats["af"] for player in match(styles, 1600, seed=1, workers=1).players]
    assert min(af[:2]) >= 1.5 * max(af[2:])


@pytest.mark.parametrize("game", VARIANTS)
def test_personas_play_every_game_at_any_depth(game):
    names = [*cast_names()[:7], "professional", "home_game"]
    for stack, seats in ((3, 2), (20, 9), (400, 6)):
        result = match(names[-seats:], 36, game=game, stack=stack, ante=0.1, workers=1)
        assert sum(player.bb_per_100 for player in result.players) == pytest.approx(0, abs=1e-6)
        assert any(player.stats["vpip"] for player in result.players)


def test_every_declared_trait_reaches_the_model():
    source = "".join(
        path.read_text("utf-8")
        for path in Path(inspect.getfile(cast.__wrapped__)).parent.glob("*.py")
        if path.stem != "traits"
    )
    for groups in (PREFLOP_GROUPS, POSTFLOP_GROUPS):
        declared = {name for group in groups if group is not Temper for name in group.model_fields}
        for name in declared - {"preference", *RATINGS}:
            assert any(f"{owner}.{name}" in source for owner in ("traits", "taste", "manner"))
