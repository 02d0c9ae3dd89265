"""What a crowded folder costs, in files opened and folders listed."""

import asyncio
import sys
from collections import Counter

import httpx
import pytest

from opponents.scripted import play
from railbird.history.replayed import Replayed
from railbird.server.app import create_app
from railbird.server.settings import Settings
from railbird.store.ledger import learn
from railbird.store.profiles import ProfileStore

STAKES = "cash_nl_1_2"
_TALLIES = []


def _audit(event, arguments):
    if _TALLIES and event in ("open", "os.listdir", "os.scandir"):
        path = str(arguments[0])
        if event != "open":
            _TALLIES[0]["listed"] += path.rstrip("/").endswith(STAKES)
        elif STAKES in path and path.endswith(".json"):
            _TALLIES[0]["opened"] += 1


sys.addaudithook(_audit)


def cost_of(call, *arguments, **options):
    _TALLIES.append(tally := Counter())
    try:
        call(*arguments, **options)
    finally:
        _TALLIES.clear()
    return tally["opened"], tally["listed"]


def learn_strangers(folder, players):
    hands = [play("f", (f"Ann{number}", f"Bo{number}")) for number in range(players // 2)]
    learn(ProfileStore(folder), [Replayed("", 1, hand=hand) for hand in hands])


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    learn_strangers(folder := tmp_path_factory.mktemp("profiles"), 60)
    return folder


def test_learn_lists_a_folder_once_however_often_it_saves(tmp_path, monkeypatch):
    monkeypatch.setattr("railbird.store.ledger.MAX_WAITING", 20)
    opened, listed = cost_of(learn_strangers, tmp_path, 120)
    assert listed == 1 and opened < 2 * 120


def test_one_profile_costs_nothing_for_the_others(crowded, cli):
    transport = httpx.ASGITransport(create_app(Settings(crowded, crowded)))
    client = httpx.AsyncClient(transport=transport, base_url="http://localhost")
    key = {"stakes": STAKES, "name": "Bo7"}

    def over_http():
        assert asyncio.run(client.get("/v1/profiles/player", params=key)).json()["hands"] == 1

    def on_the_command_line():
        assert "Bo7 at" in cli("profiles", "Bo7", "--profiles", crowded).out

    assert cost_of(over_http) == cost_of(on_the_command_line) == (2, 0)


def test_a_search_or_a_misspelt_name_opens_no_other_file(crowded, cli):
    assert cost_of(list, ProfileStore(crowded).profiles("player", containing="bo17")) == (1, 1)
    assert cost_of(cli, "profiles", "Boo17", "--profiles", crowded)[0] == 0


def test_a_list_opens_each_file_once_and_does_not_guess_its_encoding(crowded, cli, monkeypatch):
    monkeypatch.delattr("railbird.text.encoding_of")
    assert cost_of(cli, "profiles", "--profiles", crowded) == (60, 1)
