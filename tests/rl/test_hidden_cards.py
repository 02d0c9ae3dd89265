"""Swap the cards that a player cannot see, and nothing that the player is given may change."""

import pytest
from gymnasium.utils.env_checker import data_equivalence

from railbird import Card, parse_cards, rl
from railbird.cards.variant import Variant
from railbird.game.dealer import Deal
from railbird.rl.observation import FEATURES
from rl_play import CALL, FOLD, THIRD, deal_only, make, play_hand, with_features

OWN = parse_cards("AhKh")
HIDDEN = [(["QsQd", "9c8c"], "3s"), (["7c2d", "AsAd"], "Th")]
"""The others' holdings, and a river that is never dealt."""


def deal(seat, seats, others, river):
    holes = [parse_cards(hole) for hole in others[: seats - 1]]
    return Deal([*holes[:seat], OWN, *holes[seat:]], parse_cards(f"Qh7h2cJd{river}"))


def until_the_turn(view):
    """Bet small, call, and give up on the turn."""
    if view.legal.to_call:
        return FOLD if view.street == 2 else CALL
    return THIRD


def bully(view):
    return view.legal.raise_near(0) if view.raises < 2 else view.legal.check_or_call()


@pytest.mark.parametrize("reward", ["won", "corrected"])
def test_a_learner_sees_the_same_whatever_is_hidden(monkeypatch, reward):
    env = with_features(bully, reward=reward, render_mode="ansi")
    seats = [play_hand(env, until_the_turn, seed)[0][2]["view"].seat for seed in (1, None, None)]
    seen, paid = [], []
    for hidden in HIDDEN:
        deal_only(monkeypatch, *[deal(seat, 2, *hidden) for seat in seats])
        seen.append([])
        for seed in (1, None, None):  # Later hands would show a leak through the statistics.
            observation, info = env.reset(seed=seed)
            while "result" not in info:
                seen[-1].append((observation, info, env.render()))
                observation, last, over, _, info = env.step(until_the_turn(info["view"]))
                assert over or last == 0
            seen[-1].append((observation, info, env.render()))
        assert len(info["view"].board) == 4
        paid.append(last)
    assert data_equivalence(*seen, exact=True)
    assert "has AhKh" in env.render()
    assert (paid[0] == paid[1]) == (reward == "won")  # As the manual warns.


def test_an_agent_sees_the_same_whatever_is_hidden(monkeypatch):
    env, seen = rl.env(3, features=FEATURES, render_mode="ansi"), []
    env.reset(seed=1)
    seat = env.infos["player_1"]["view"].seat
    for hidden in HIDDEN:
        deal_only(monkeypatch, deal(seat, 3, *hidden))
        env.reset(seed=1)
        seen.append([])
        while "player_1" in env.agents:
            ours, (*_, over, _, info) = env.agent_selection == "player_1", env.last()
            seen[-1].append((env.observe("player_1"), env.infos["player_1"], ours and env.render()))
            env.step(None if over else until_the_turn(info["view"]))
    assert len(seen[0]) > 9 and data_equivalence(*seen, exact=True)


def reachable(thing, met):
    """Every card that attributes lead to. A game's deck is in order, and tells nothing."""
    if isinstance(thing, Card):
        return {thing}
    if id(thing) in met or isinstance(thing, int | float | str | Variant) or callable(thing):
        return set()
    met[id(thing)] = thing
    if isinstance(thing, dict):
        inside = list(thing.values())
    elif isinstance(thing, tuple | list | set):
        inside = list(thing)
    else:
        inside = [getattr(thing, name) for name in dir(thing) if not name.startswith("__")]
    return set().union(*[reachable(each, met) for each in inside])


def test_no_path_leads_from_an_info_to_a_hidden_card():
    env, showdowns = make("chump", "flock", "gen2"), 0
    for seed in range(6):
        for _, _, info in play_hand(env, lambda view: CALL, seed):
            assert info.pop("action_mask").base is None
            shown = info["result"].shown if "result" in info else ()
            showdowns += any(shown)
            known = {*info["view"].hole, *info["view"].board}.union(*shown)
            assert reachable(info, {}) == known
    assert showdowns
