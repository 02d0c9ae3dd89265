import json
import os
import random
import shutil
import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import numpy as np
import pytest

from game_requests import (
    ASKED,
    BAD_BEAT,
    OPENED,
    REFUSED,
    SNAPSHOT,
    TABLE,
    mangle,
    moves,
    odd_snapshot,
    shove_and_folds,
)
from railbird import Decider, decide
from railbird.bots.policies.ranges.preflop import PreflopRanges
from railbird.bots.spec import BotSpec
from railbird.cards.card import format_cards
from railbird.cards.variant import VARIANTS
from railbird.embed.decider import MAX_NAMES
from railbird.embed.hand import view_from_actions
from railbird.embed.messages import Question, RequestError, parse
from railbird.embed.snapshot import view_from_snapshot
from railbird.game.action import Action, Kind
from railbird.game.dealer import advance, shuffled_deals
from railbird.game.hand import Hand
from railbird.game.rules import Setup


def random_turns(game, hands, seed):
    """Each turn of randomly played hands: its true view, and a game's two ways to tell of it."""
    rng, variant = random.Random(seed), VARIANTS[game]
    for number in range(hands):
        seats = rng.randint(2, 7)
        button, ante = rng.randrange(seats), rng.choice([0, 0, 3])
        straddle = rng.choice([0, 0, 20]) if seats > 2 else 0
        stacks = [rng.choice([rng.randint(5, 120), 1000]) for _ in range(seats)]
        names = [f"P{seat}" for seat in range(seats)]
        setup = Setup.standard(names, stacks, 5, 10, ante=ante, straddle=straddle, variant=variant)
        theirs = [(button + 1 + seat) % seats for seat in range(seats)]
        listed = sorted(range(seats), key=theirs.__getitem__)
        deal = next(shuffled_deals(np.random.default_rng([seed, number]), seats, variant))
        hand = Hand(setup, deal.holes)
        advance(hand, deal.board)
        while hand.result is None:
            view, legal = hand.view(), hand.legal
            both = {
                "bot": "g48",
                "game": game,
                "small_blind": 5,
                "big_blind": 10,
                "ante": ante,
                "straddle": straddle,
                "button": button,
                "seat": theirs[view.seat],
                "seed": 0,
                "hole": format_cards(view.hole),
                "board": format_cards(view.board),
            }
            told = both | {
                "players": [{"name": names[s], "stack": stacks[s]} for s in listed],
                "actions": moves(*[(theirs[a.seat], a.kind.value, a.to) for a in view.actions]),
            }
            now = [view.players[seat] for seat in listed]
            players = [{key: getattr(player, key) for key in player.fields} for player in now]
            yield view, told, both | {"players": players, "pot": view.pot}
            size = rng.choice([legal.min_to, legal.min_to * 1.5, legal.min_to + 150])
            choices = [legal.check_or_fold(), legal.check_or_call(), legal.raise_near(size)]
            hand.apply(rng.choices(choices, [2, 5, 2])[0])
            advance(hand, deal.board)


def is_legal(answer, legal):
    if answer.action == "raise":
        return legal.can_raise and legal.min_to <= answer.to <= legal.max_to
    return answer.action == "fold" or (answer.action == "call") == (legal.to_call > 0)


@pytest.mark.parametrize("game", VARIANTS)
def test_the_actions_rebuild_the_true_view_from_any_button(game):
    for view, told, _ in random_turns(game, 40, 1):
        assert view_from_actions(parse(Question, told), 0) == view


@pytest.mark.parametrize("game", VARIANTS)
def test_a_snapshot_has_the_true_chips_and_offers_only_legal_raises(game):
    turns = exact = 0
    for view, _, snapshot in random_turns(game, 200, 2):
        seen = view_from_snapshot(parse(Question, snapshot), view.pot, 0)
        assert (seen.seat, seen.players, seen.street) == (view.seat, view.players, view.street)
        assert seen.legal.to_call == view.legal.to_call
        if seen.legal.can_raise:
            assert view.legal.min_to <= seen.legal.min_to <= seen.legal.max_to == view.legal.max_to
        assert (seen.raises > 0) == (view.raises > 0)
        turns += 1
        exact += seen.legal == view.legal
    assert exact > 0.9 * turns


@pytest.mark.parametrize(
    ("game", "bot"),
    [(game, bot) for game in VARIANTS for bot in ("best", "loose_aggressive@skill=0.4")],
)
def test_every_answer_is_legal(game, bot):
    for view, *forms in random_turns(game, 12, 3):
        for form in forms:
            answer = decide(form | {"bot": bot, "explain": True})
            assert is_legal(answer, view.legal) and answer.reason
            assert sum(answer.mix.values()) == pytest.approx(1)
            taken = {"fold": "f", "raise": f"cbr {answer.to}"}.get(answer.action, "cc")
            assert answer.reasons.keys() == answer.mix.keys()
            assert answer.reason == answer.reasons[taken]
            assert answer.pay == answer.to - view.me.bet
            answer.model_dump_json()


def test_g6_plays_every_told_hand_itself_and_most_snapshots(monkeypatch):
    stood_in, turns = [], list(random_turns("holdem", 25, 5))
    monkeypatch.setattr(
        "railbird.bots.policies.solved.policy.PreflopRanges",
        lambda settings: stood_in.append("pot" in form) or PreflopRanges(settings),
    )
    for _, *forms in turns:
        for form in forms:
            decide(form | {"bot": "g6@effort=0"})
    assert all(stood_in) and 0 < len(stood_in) < 0.15 * len(turns)


def test_the_mix_is_the_bots_own():
    bot = BotSpec.parse("g48").create()
    for view, told, _ in random_turns("holdem", 10, 4):
        assert decide(told).mix == {a.phh: chance for a, chance in bot.act(view).mix.items()}


def test_a_snapshot_of_a_plain_hand_tells_the_true_story():
    actions = OPENED + moves((2, "call"), (2, "check"), (0, "bet", 8))
    true = view_from_actions(parse(Question, {**ASKED, "board": "Kd7s2c", "actions": actions}), 0)
    assert view_from_snapshot(parse(Question, SNAPSHOT), 21, 0) == true


def test_a_seed_repeats_and_seeds_follow_the_mix():
    request = next(
        told
        for _, told, _ in random_turns("holdem", 200, 5)
        if 0.3 < decide(told).mix.get("cc", 0) < 0.7
    )
    answers = [decide(request | {"seed": seed}) for seed in range(300)]
    assert answers[:20] == [decide(request | {"seed": seed}) for seed in range(20)]
    passive = sum(answer.action in ("check", "call") for answer in answers) / 300
    assert passive == pytest.approx(answers[0].mix["cc"], abs=0.1)


def test_forced_bets():
    def pot_and_price(**changes):
        view = view_from_actions(parse(Question, {**ASKED, "actions": [], **changes}), 0)
        return view.pot, view.legal.to_call

    assert pot_and_price(seat=0, big_blind_ante=2) == (5, 2)
    assert pot_and_price(seat=1, straddle=4, ante=1) == (10, 3)
    assert pot_and_price(seat=1, small_blind=0, button_blind=True, ante=2) == (8, 2)
    assert pot_and_price(seat=2, dead_small_blind=True, big_blind_ante=2) == (4, 2)


def test_the_default_bot_is_best():
    unnamed = {key: value for key, value in ASKED.items() if key != "bot"}
    assert decide(unnamed) == decide(ASKED | {"bot": "best"})


@pytest.mark.parametrize("bot", ["best", "g48", "tight_aggressive"])
def test_a_bot_on_the_bubble_folds_what_it_calls_for_chips(bot):
    stacks = [2000, 150, 2000, 2000]
    table = {"bot": bot, "seed": 1, "small_blind": 100, "big_blind": 200, "button": 0}
    told = table | {"seat": 2, "hole": "AsQd", "players": [{"stack": stack} for stack in stacks]}
    told["actions"] = moves((3, "fold"), (0, "all_in"), (1, "fold"))
    now = [{"stack": 0, "bet": 2000}, {"stack": 50, "bet": 100, "folded": True}]
    now += [{"stack": 1800, "bet": 200}, {"stack": 2000, "folded": True}]
    for request in (told, told | {"players": now, "pot": 2300, "actions": []}):
        assert decide(request).action == "call"
        assert decide(request | {"prizes": [1, 1, 1]}).action == "fold"


@pytest.mark.parametrize(("changes", "field"), REFUSED)
def test_a_bad_request_names_its_field(changes, field):
    with pytest.raises(RequestError) as refused:
        decide(ASKED | changes)
    assert refused.value.field == field


def test_any_snapshot_is_answered_or_refused(rounds=600, seed=6):
    rng = random.Random(seed)
    answered = 0
    for _ in range(rounds):
        request = odd_snapshot(rng)
        try:
            answer = decide(
                request | {"bot": rng.choice(["best", "g48", "gen2", "loose_aggressive"])}
            )
        except RequestError:
            continue
        answered += 1
        assert 0 <= answer.pay <= request["players"][2]["stack"]
    assert answered > rounds / 5


def test_mangled_messages_are_answered_or_refused_and_nothing_else(rounds=4000, seed=7):
    rng, decider, answered = random.Random(seed), Decider(), 0
    calls = [(decider.record, shove_and_folds("t")), (decider.record, BAD_BEAT)] * 20
    for game in VARIANTS:
        for _, *forms in random_turns(game, 3, seed):
            more = {"bot": rng.choice(["best", "kettle"]), "prizes": rng.choice([[], [65, 35]])}
            calls += [(decider.decide, form | more) for form in forms]
    for _ in range(rounds):
        call, message = rng.choice(calls)
        message = deepcopy(message)
        for _ in range(rng.randint(1, 2)):
            mangle(message, rng)
        try:
            call(rng.choice([message, json.dumps(message)])).model_dump_json()
        except RequestError as refused:
            assert refused.field and len(str(refused)) < 1000
        else:
            answered += 1
    assert rounds / 20 < answered < rounds / 2


def test_bots_learn_to_call_a_player_who_always_shoves():
    decider = Decider()
    facing = ASKED | {"hole": "AdTc", "actions": moves((0, "all_in"), (1, "fold"))}
    assert decider.decide(facing | {"table": "t"}).action == "fold"
    for _ in range(80):
        report = decider.record(shove_and_folds("t"))
    assert (report.hands, report.players[0].name, report.players[0].stats["pfr"]) == (80, "Ann", 1)
    assert decider.decide(facing | {"table": "t"}).action == "call"
    assert decider.decide(facing | {"table": "another"}).action == "fold"
    assert decider.decide(facing).action == "fold"


def test_a_bad_beat_tilts_a_bot_and_quiet_hands_calm_it():
    decider = Decider()
    asked = ASKED | {"bot": "loose_aggressive", "table": "t"}
    assert decider.decide(asked).mood.label == "calm"
    moods = [decider.record(BAD_BEAT).players[2].mood.level for _ in range(20)]
    assert 0 < moods[0] <= moods[-1] <= 1
    assert decider.decide(asked | {"bot": "loose_aggressive@skill=0.2"}).mood.level == moods[-1]
    for _ in range(60):
        decider.record(shove_and_folds("t"))
    assert decider.decide(asked).mood.level < moods[-1] / 2


def test_a_game_may_keep_the_mood_itself():
    asked = ASKED | {"bot": "loose_aggressive@skill=0.4,tilt=1", "hole": "9h4d"}
    steaming, calm = decide(asked | {"mood": {"level": 1}}), decide(asked)
    assert (steaming.mood.label, calm.mood.label) == ("steaming", "calm")
    assert steaming.mix.get("f", 0) < calm.mix["f"]


def test_a_hand_posted_twice_counts_once_and_a_refused_one_not_at_all():
    decider = Decider()
    with pytest.raises(RequestError, match=r"actions: the hand is not finished: seat 2 \(Cy\)"):
        decider.record({**TABLE, "table": "t", "actions": OPENED})
    assert decider.report("t") is None
    assert [decider.record(shove_and_folds("t") | {"id": id}).hands for id in "aab"] == [1, 1, 2]


def test_memory_is_bounded():
    decider = Decider(max_tables=2)
    for table in "abac":
        decider.record(shove_and_folds(table))
    assert [decider.report(table) is not None for table in "abc"] == [True, False, True]
    for hand in range(MAX_NAMES):
        players = [{"name": f"{hand}.{seat}", "stack": 200} for seat in range(3)]
        report = decider.record(shove_and_folds("a") | {"players": players})
    assert len(report.players) == MAX_NAMES


def test_a_decider_takes_your_own_files_by_name(tmp_path):
    (tmp_path / "tom.toml").write_text('extends = "chump"')
    mine = Decider({"tom": tmp_path / "tom.toml"}).decide(ASKED | {"bot": "tom"})
    assert mine == decide(ASKED | {"bot": "chump"})
    assert Action(Kind(mine.action), mine.to).phh in mine.mix


def test_no_server_is_imported():
    code = f"import sys; from railbird import decide; decide({ASKED!r})\n"
    code += "assert not {'fastapi', 'starlette', 'uvicorn'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_over_http(live):
    asked = ASKED | {"bot": "loose_aggressive@skill=0.4"}
    assert live.http.post("/v1/decide", json=asked).json() == decide(asked).model_dump()
    assert live.http.post("/v1/decide/hands", json=shove_and_folds("a/b")).json()["hands"] == 1
    assert live.http.get("/v1/decide/tables/a/b").json()["players"][0]["hands"] == 1
    assert live.http.delete("/v1/decide/tables/a/b").status_code == 204
    assert live.http.get("/v1/decide/tables/a/b").status_code == 404
    for body, field in ((b"{", "body"), (b"[]", "body"), (b"\xff", "body"), (b"{}", "big_blind")):
        refused = live.http.post("/v1/decide", content=body)
        assert (refused.status_code, refused.json()["field"]) == (422, field)


def test_no_request_names_a_path_or_code(live, tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "g48"')
    (tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nbot = print")
    file = tmp_path / "mine.toml"
    for bot in (str(file), f"{tmp_path}/mine.py:bot", "json:loads", f"g48@extends={file}"):
        refused = live.http.post("/v1/decide", json=ASKED | {"bot": bot})
        assert (refused.status_code, refused.json()["field"]) == (422, "bot")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("program", "runner", "file", "expected"),
    [
        ("curl", "sh", "decide.sh", '"action":"raise"'),
        ("node", "node", "decide.mjs", "Hands seen: 1"),
    ],
)
def test_the_example_clients_run(live, program, runner, file, expected):
    if not shutil.which(program):
        pytest.skip(f"there is no {program} on PATH")
    example = Path(__file__).parents[2] / "examples" / "clients" / file
    run = subprocess.run([runner, example, live.url], capture_output=True, text=True, timeout=60)
    assert expected in run.stdout, run.stderr


def test_the_example_game_plays_the_same_over_http(live):
    command = [sys.executable, Path(__file__).parents[2] / "examples" / "saloon.py"]
    direct = os.environ | {"no_proxy": "*"}
    here, served = [
        subprocess.run([*command, *more], capture_output=True, check=True, env=direct).stdout
        for more in ([], ["--url", live.url])
    ]
    assert here == served
    report = live.http.get("/v1/decide/tables/saloon").json()
    assert (report["hands"], len(report["players"])) == (35, 7)
