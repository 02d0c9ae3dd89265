"""The exported runtime answers as Python does. `scripts/check_runtime.py` asks far more."""

import json
import random
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

from exported import in_node, in_python, nearly
from game_calls import game_calls
from game_requests import ASKED, BAD_BEAT, REFUSED, mangle, odd_snapshot
from railbird import Decider, export

STORED = Path(__file__).parents[1] / "stored" / "v1"
KETTLE = ASKED | {"bot": "kettle"}


def assert_as_python(folder, calls, decider):
    replies = in_node(folder, calls)
    for call, reply in zip(calls, replies, strict=True):
        assert reply == nearly(in_python(decider, *call)), call
    return replies


def test_random_legal_calls(exported):
    replies = assert_as_python(exported, game_calls(1, 1200), Decider())
    assert {reply.get("action") for reply in replies} == {"fold", "check", "call", "raise", None}
    assert not any("field" in reply for reply in replies)


def test_files_and_clones_with_their_own_traits_in_each_game(tmp_path):
    (tmp_path / "tom.toml").write_text(
        'extends = "kettle"\ndescription = "Tom ??/ \\"王\\""\n[omaha]\nopen_width = 0.9'
    )
    bots = {"tom": tmp_path / "tom.toml", "ann": STORED / "bots" / "clone.toml"}
    bots["slow"] = "granite@skill=0.1,pace=3"
    folder = export(bots, "js", tmp_path / "cast").folder
    assert_as_python(folder, game_calls(2, 300, list(bots)), Decider(bots))


def test_a_bad_request_names_its_field(exported):
    cases = [(KETTLE | changes, field) for changes, field in REFUSED if "bot" not in changes]
    cases += [(KETTLE | {"bot": bot}, "bot") for bot in ("best", "kettle@skill=2", "kettle@skil=1")]
    cases += [(text, "body") for text in ("{", "[]", "null", "[" * 100_000, " " * 2**21 + "{}")]
    replies = in_node(exported, [("decide", request) for request, _ in cases])
    assert [reply["field"] for reply in replies] == [field for _, field in cases]
    assert "'best' was not exported. Choose from: abacus" in replies[-8]["detail"]


def test_mangled_messages_are_refused_where_python_refuses_them(exported):
    rng, calls = random.Random(3), []
    for name, message in game_calls(3, 100) * 8:
        message = deepcopy(message)
        mangle(message, rng)
        # Python has more bots, and takes NaN for JSON. With no seed each side rolls its own dice.
        if name == "record" or (message.get("seed") is not None and message.get("bot")):
            with suppress(ValueError):
                calls.append((name, json.dumps(message, allow_nan=False)))
    decider, answered = Decider(), 0
    for call, reply in zip(calls, in_node(exported, calls), strict=True):
        expected = in_python(decider, *call)
        answered += "field" not in expected
        if "field" in expected:
            assert reply.get("field") == expected["field"], (call, reply, expected)
        else:
            assert reply == nearly(expected), call
    assert len(calls) / 20 < answered < len(calls) / 2


def test_odd_snapshots(exported):
    rng = random.Random(8)
    calls = [("decide", odd_snapshot(rng) | {"bot": "kettle"}) for _ in range(600)]
    for call, reply in zip(calls, in_node(exported, calls), strict=True):
        expected = in_python(Decider(), *call)
        assert reply.get("field") == expected.get("field"), call
        assert "field" in reply or reply == nearly(expected), call


def test_a_saved_table_plays_on_exactly_on_either_side(exported):
    calls = [call for call in game_calls(4, 900) if call[1]["table"] == "holdem 1"]
    before, after = calls[: len(calls) // 2], calls[len(calls) // 2 :]
    whole = in_node(exported, [*before, ("save", "holdem 1"), *after])
    state, expected = whole[len(before)], whole[len(before) + 1 :]
    assert in_node(exported, after) != expected
    assert in_node(exported, [("restore", "holdem 1", state), *after])[1:] == expected
    assert_as_python(exported, [("restore", "holdem 1", state), *after], Decider())

    decider = Decider()
    for call in before:
        in_python(decider, *call)
    from_python = in_node(exported, [("restore", "holdem 1", decider.save("holdem 1")), *after])
    assert from_python[1:] == nearly(expected)


def test_a_bad_state_is_refused_and_the_table_is_kept(exported):
    made = [("decide", KETTLE | {"table": "t"}), ("record", BAD_BEAT), ("save", "t")]
    state = in_node(exported, made)[-1]
    faults = {
        "format": {"format": 2, "more": 1},
        "hands": {"hands": -1},
        "players[0].bot": {"players": [{"name": "Cy", "bot": "nobody"}]},
        "players[1].name": {"players": [{"name": "Cy"}] * 2},
    }
    bad = [("restore", "t", state | changes) for changes in faults.values()]
    *refusals, kept, _, gone = in_node(
        exported, [*made, *bad, ("save", "t"), ("forget", "t"), ("save", "t")]
    )[len(made) :]
    assert [refusal["field"] for refusal in refusals] == list(faults)
    assert [in_python(Decider(), *call)["field"] for call in bad] == list(faults)
    assert (kept, gone) == (state, None)


def test_the_stored_tables_open(exported):
    for file in (STORED / "tables").iterdir():
        calls = [("restore", "t", json.loads(file.read_bytes())), ("record", BAD_BEAT)]
        assert assert_as_python(exported, calls, Decider())[-1]["hands"] == 3


def test_memory_stays_flat(exported):
    calls = [*game_calls(5, 100), *[("decide", KETTLE | changes) for changes, _ in REFUSED]]
    replies = in_node(exported, [*calls * 2, ("memory",), *calls * 20, ("memory",)])
    assert replies[-1] == replies[2 * len(calls)]
