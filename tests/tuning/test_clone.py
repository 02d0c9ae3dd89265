import math
import tomllib
from dataclasses import replace

import numpy as np
import pytest

from railbird import match
from railbird.bots.files import load_preset
from railbird.bots.personas.mood import Mood
from railbird.bots.spec import BotSpec
from railbird.cards.card import DECK
from railbird.cards.holdings import HOLDINGS, live_mask
from railbird.cards.variant import HOLDEM, VARIANTS
from railbird.errors import RailbirdError
from railbird.game.action import RAISE
from railbird.game.hand import NOBODY
from railbird.game.rewind import turns
from railbird.history.phh_writer import format_phh
from railbird.history.sources import distinct_hands, read_bytes
from railbird.opponents.stats import Tally
from railbird.tuning.cloning import sample
from railbird.tuning.cloning.checks import Record, judge
from railbird.tuning.cloning.clone import clone
from railbird.tuning.cloning.evidence import gather
from railbird.tuning.cloning.fit import UNKNOWN_PLAYER
from railbird.tuning.cloning.likelihood import Likelihood
from railbird.tuning.cloning.sample import draw_samples

TABLE = ["barnacle", "abacus", "wildfire", "kettle"]


def recorded(path, hands, **options):
    match(TABLE, hands, seed=3, workers=1, log=path, **options)
    return list(distinct_hands([path]))


def as_watched(hands):
    texts = [format_phh(replayed.played, seen_by=NOBODY) for replayed in hands]
    return [next(read_bytes(text.encode(), "hand.phh")) for text in texts]


@pytest.fixture(scope="module")
def hands(tmp_path_factory):
    return recorded(tmp_path_factory.mktemp("clone") / "hands.phhs", 600)


@pytest.fixture(scope="module")
def public(hands):
    return as_watched(hands)


@pytest.fixture(scope="module")
def short_log(tmp_path_factory):
    path = tmp_path_factory.mktemp("clone") / "few.phhs"
    recorded(path, 12)
    return path


def likelihood_of(hands, player, variant=HOLDEM):
    kept = draw_samples(hands, player, variant, 0)[0].kept
    return kept, Likelihood(gather(kept, variant, 10**7, 0, lambda _: None))


def is_sudden_shove(view, acted):
    highest = max(view.setup.big_blind, *(player.bet for player in view.players))
    deep = view.effective_stack > 30 * view.setup.big_blind
    return not view.board and deep and acted.to >= max(view.effective_stack, 12 * highest + 1)


def chance_played(bot, line, mood, hole=None):
    """By the persona's own play: the chance of a line's folds, calls and raises."""
    bot.mood, product = Mood(mood), 1.0
    for view, acted in line:
        chances = bot.mix(view.holding(hole or view.hole)).chances
        alike = {action: p for action, p in chances.items() if action.kind is acted.kind}
        if is_sudden_shove(view, acted):
            alike = {a: p if a.to >= view.effective_stack else 0.03 * p for a, p in alike.items()}
        product *= 0.002 + sum(alike.values())
    return product


def lines_of(kept):
    for seated in kept:
        every = list(turns(seated.hand))
        for seat in dict.fromkeys(view.seat for view, _ in every if view.seat in seated.moods):
            yield seated, seat, [turn for turn in every if turn[0].seat == seat]


@pytest.mark.parametrize("game", VARIANTS)
@pytest.mark.parametrize("persona", ["home_game@tilt=0.5", "trapdoor@preference=speculator"])
def test_the_likelihood_is_that_of_the_persona_at_the_table(game, persona, tmp_path):
    played = recorded(tmp_path / "hands.phhs", 80, game=game, ante=0.1, rake=0.05, stack=60)
    kept, likelihood = likelihood_of(played, None, VARIANTS[game])
    config = BotSpec.parse(persona).config
    bot = config.create()
    expected = [chance_played(bot, line, at.moods[seat]) for at, seat, line in lines_of(kept)]
    # At the table, chances under half a percent are dropped.
    assert np.exp(likelihood.of(config.values)[0]) == pytest.approx(expected, abs=0.02)


def test_hidden_cards_are_summed_over(public):
    kept, likelihood = likelihood_of(public[:64], "wildfire")
    config, errors = load_preset("home_game"), []
    bot, logs = config.create(), likelihood.of(config.values)[0]
    for found, (seated, seat, line) in zip(logs, lines_of(kept), strict=True):
        hand = seated.hand
        if not hand.holes[seat] and any(acted.kind is RAISE for _, acted in line):
            live = HOLDINGS[live_mask([*hand.board, *sum(hand.holes, ())]) > 0][::3]
            holes = [(DECK[a], DECK[b]) for a, b in live]
            exact = np.mean([chance_played(bot, line, seated.moods[seat], h) for h in holes])
            errors.append(found - math.log(exact))
    assert len(errors) > 8
    assert abs(np.mean(errors)) < 0.1
    assert np.abs(errors).max() < 0.7


def test_the_slopes_are_those_of_the_likelihood(public):
    _, likelihood = likelihood_of(public[:100], None)
    values = UNKNOWN_PLAYER.values
    names = ["skill", "open_width", "mixing", "cold_call", "bluff", "call_width", "slow_play"]
    slopes = likelihood.slopes(values, names, likelihood.of(values)[1])
    for name, found in zip(names, slopes.T, strict=True):
        up, down = [likelihood.of(values | {name: values[name] + h})[0] for h in (1e-3, -1e-3)]
        assert found == pytest.approx((up - down) / 2e-3, abs=0.05, rel=0.05), name


def test_a_known_persona_is_recovered_from_what_a_spectator_saw(public, monkeypatch):
    monkeypatch.setattr("railbird.tuning.cloning.clone._TRIAL_HANDS", 1200)
    shares = []
    found = clone(public, "wildfire", progress=lambda _, share: shares.append(share))
    real, cloned = found.real.rates(), found.cloned.rates()
    assert 0 < found.known_hands < found.fitted_hands / 4
    assert [cloned["vpip"], cloned["pfr"]] == pytest.approx([real["vpip"], real["pfr"]], abs=0.05)
    assert cloned["af"] > 2
    assert found.config.values["open_size"] == 2.5
    assert (found.trust.level, found.trust.bits_gained > 0) == ("medium", True)
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0, 1)


def test_few_hands_stay_near_the_prior(public, monkeypatch):
    monkeypatch.setattr("railbird.tuning.cloning.clone._TRIAL_HANDS", 10)
    prior = load_preset("professional")
    few, many = [clone(part, "barnacle", toward=prior) for part in (public[::150], public[::4])]
    assert few.trust.level == "low"
    calls = [config.values["call_width"] for config in (prior, few.config, many.config)]
    assert abs(calls[1] - calls[0]) < 0.1 < calls[2] - calls[0]


def test_a_long_history_is_counted_whole_and_sampled_evenly(hands, monkeypatch):
    monkeypatch.setattr(sample, "MAX_HANDS", 100)
    own, others = draw_samples(hands, "abacus", HOLDEM, 0)
    assert (own.tally.hands, others.tally.hands, len(own.kept)) == (600, 1800, 100)
    places = {id(replayed.played): place for place, replayed in enumerate(hands)}
    assert np.mean([places[id(seated.hand)] for seated in own.kept]) == pytest.approx(300, abs=50)


def test_an_anonymous_name_is_not_one_player(hands):
    masked = [replace(replayed, aliased=frozenset(range(4))) for replayed in hands[:4]]
    with pytest.raises(RailbirdError, match="different people"):
        clone(masked, "abacus")


def test_trust_falls_when_the_clone_misses(hands):
    sizes = draw_samples(hands, None, HOLDEM, 0)[0].sizes

    def tally(vpip):
        return Record(Tally(5000, [round(5000 * vpip), 5000] + [0] * 14), sizes)

    levels = [judge(tally(0.3), tally(vpip), {}, None).level for vpip in (0.31, 0.35, 0.4)]
    assert levels == ["high", "medium", "low"]


def test_the_command_writes_an_ordinary_bot_file(cli, short_log, tmp_path):
    out = tmp_path / "ann.toml"
    report = cli("clone", "abacus", short_log, "--out", out, "--json").json
    assert (report["hands"], report["toml"]) == (12, out.read_text("utf-8"))
    assert tomllib.loads(report["toml"])["description"] == "A clone of abacus, from 12 hands."
    assert match([f"{out}@skill=0.2", "nit"], 4, workers=1).hands == 4
    assert len(report["sizes"]["flop_bet"]["clone"]) == 3 and report["tell"]
    again = cli("clone", "abacus", short_log, "--out", out)
    assert "Bets over 0.8 pots" in again.out
    assert "Trust: low" in again.out and out.read_text("utf-8") == report["toml"]
    assert list(tmp_path.glob("*.old-*")) == []

    edited = report["toml"].replace("A clone of abacus", "Ann as I know her")
    out.write_text(edited)
    assert "ann.old-1.toml" in cli("clone", "abacus", short_log, "--out", out).err
    assert (tmp_path / "ann.old-1.toml").read_text() == edited


@pytest.mark.parametrize("game", ["omaha", "shortdeck"])
def test_a_pool_is_cloned_in_the_other_games(game, tmp_path, monkeypatch):
    monkeypatch.setattr("railbird.tuning.cloning.clone._TRIAL_HANDS", 20)
    played = recorded(tmp_path / "hands.phhs", 12, game=game)
    found = clone(as_watched(played), game=game)
    assert (found.real.hands, found.cloned.hands) == (48, 80)
    # This table is far looser than the prior, which plays 28% of hands.
    assert max(found.config.values[band] for band in ("open_width", "limp_width")) > 0.33
    with pytest.raises(RailbirdError, match=f"There are {game} hands"):
        clone(played)


@pytest.mark.parametrize(
    ("name", "options", "status", "cause"),
    [
        ("Abacu", ["--out", "a.toml"], 1, "Did you mean 'abacus'?"),
        ("abacus", ["--out", "a.txt"], 2, "must be named *.toml"),
        ("abacus", ["--out", "no/a.toml"], 2, "no such folder"),
        ("abacus", ["--out", "newer.toml"], 2, "has format 2"),
        ("abacus", ["--out", "a.toml", "--toward", "g48"], 2, "only toward a persona"),
    ],
)
def test_a_wrong_call_costs_no_file(
    cli, short_log, tmp_path, monkeypatch, name, options, status, cause
):
    monkeypatch.chdir(tmp_path)
    files = {"newer.toml": 'format = 2\npreflop = "persona"'}
    for file, text in files.items():
        (tmp_path / file).write_text(text)
    run = cli("clone", name, short_log, *options)
    assert (run.status, cause in run.err) == (status, True), run.err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_professional_foresees_sessions_that_it_was_not_fitted_to(shared_hands):
    unseen = sorted((shared_hands / "pluribus").glob("session_9[4-9]*"))
    _, likelihood = likelihood_of(distinct_hands(unseen), None)
    found = likelihood.agreement(load_preset("professional").values, likelihood.evidence.counts > 0)
    preflop, postflop = [right / total for right, total in found.values()]
    assert preflop >= 0.89 and postflop >= 0.73
