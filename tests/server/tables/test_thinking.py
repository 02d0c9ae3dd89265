"""No decision holds up another."""

import asyncio
import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest

from railbird.embed.decider import answer
from railbird.errors import UsageError
from railbird.server.decide import routes
from railbird.server.tables import play
from railbird.server.tables.thoughts import advise
from railbird.workers.thinking import FOR_REQUESTS, FOR_TABLES, Thinker
from server.tables.guests import play_hand
from server.test_decide import ASKED, OPENED, moves
from server.waiting import until


def spin(folder):
    """Think, with no pause, until told to stop."""
    (folder / "started").touch()
    giving_up = time.monotonic() + 60
    while not (folder / "stop").exists():
        assert time.monotonic() < giving_up
        sum(range(10_000))


def doze(folder):
    until((folder / "stop").exists)


def answer_slowly(folder, turn):
    spin(folder)
    return answer(turn)


def advise_slowly(folder, adviser, view):
    spin(folder)
    return advise(adviser, view)


def process_id(_):
    return os.getpid()


def refuse(message):
    raise UsageError(message)


def test_a_table_plays_on_through_a_slow_request(live, open_table, tmp_path, monkeypatch):
    monkeypatch.setattr(routes, "answer", partial(answer_slowly, tmp_path))
    with ThreadPoolExecutor() as threads:
        asking = threads.submit(live.http.post, "/v1/decide", json=ASKED)
        until((tmp_path / "started").exists)
        assert play_hand([open_table(live, bots=["best"], chairs=2).guest("Ann")])["result"]
        assert not asking.done()
        (tmp_path / "stop").touch()
        assert asking.result().status_code == 200


def test_a_table_plays_on_through_another_tables_slow_bot(live, open_table, tmp_path):
    with ThreadPoolExecutor() as threads:
        thinking = threads.submit(asyncio.run, FOR_TABLES.think(spin, tmp_path))
        until((tmp_path / "started").exists)
        assert play_hand([open_table(live, bots=["best"], chairs=2).guest("Ann")])["result"]
        assert not thinking.done()
        (tmp_path / "stop").touch()
        thinking.result()


def test_a_guest_need_not_wait_for_a_slow_hint(live, open_table, tmp_path, monkeypatch):
    monkeypatch.setattr(play, "advise", partial(advise_slowly, tmp_path))
    ann = open_table(live, bots=["chump"], chairs=2).guest("Ann")
    hand = ann.turn()
    ann.send("hint")
    until((tmp_path / "started").exists)
    ann.act(hand, "call" if hand["legal"]["to_call"] else "check")
    assert play_hand([ann])["result"]
    (tmp_path / "stop").touch()
    assert ann.next("hint")["turn"] == hand["turn"]


def test_a_thinker_passes_errors_on_and_outlives_its_process():
    async def use(thinker):
        first = await thinker.think(process_id, None)
        with pytest.raises(UsageError, match="no such thing"):
            await thinker.think(refuse, "no such thing")
        psutil.Process(first).kill()
        return first, await thinker.think(process_id, None)

    assert len({os.getpid(), *asyncio.run(use(Thinker()))}) == 3


def test_a_full_server_searches_less_and_says_so(live, tmp_path):
    def answered():
        checks = moves((2, "check"), (0, "check"))
        asked = {"bot": "g6", "board": "Kd7s2c9h", "actions": OPENED + moves((2, "call")) + checks}
        return live.http.post("/v1/decide", json=ASKED | asked).json()

    assert "busy" not in answered()["reason"]
    with ThreadPoolExecutor(6) as threads:
        for _ in range(6):
            threads.submit(asyncio.run, FOR_REQUESTS.think(doze, tmp_path))
        until(lambda: not FOR_REQUESTS.effort_share)
        reason = answered()["reason"]
        (tmp_path / "stop").touch()
    assert "The server is busy, so it searched nothing" in reason
    assert FOR_REQUESTS.effort_share == 1
