"""Playing at a live table, over real sockets."""

import pytest
from websockets.exceptions import ConnectionClosed

from railbird import Action, Hand, Setup
from railbird.bots.files import load_preset
from railbird.history.sources import read_bytes
from railbird.server.settings import Limits
from railbird.server.tables import play
from railbird.store.ledger import learn
from server.tables.guests import Guest, play_hand


def shove(guest, hand):
    legal = hand["legal"]
    guest.act(hand, *(("raise", legal["max_to"]) if legal["can_raise"] else ()))


def folded_hand(names):
    hand = Hand(Setup.standard(names, [1000, 1000], 5, 10), [(), ()])
    hand.apply(Action.fold())
    return hand.settle()


@pytest.mark.parametrize(
    "options",
    [
        {"game": "holdem"},
        {"game": "omaha", "ante": 1},
        {"game": "shortdeck", "ante": 10, "button_blind": True},
    ],
    ids=lambda options: options["game"],
)
def test_chips_are_conserved_and_the_download_replays(live, open_table, cli, tmp_path, options):
    table = open_table(live, bots=["best", "firecracker", "barnacle"], chairs=4, **options)
    ann = table.guest("Ann")
    hands = [play_hand([ann], shove if number % 3 else Guest.act) for number in range(9)]
    assert [hand["number"] for hand in hands] == list(range(1, 10))
    assert [hand["players"][-1]["chair"] for hand in hands] == [0, 1, 2, 3, 0, 1, 2, 3, 0]
    assert all(sum(hand["result"]["won"]) == 0 for hand in hands)

    (tmp_path / "hands.phhs").write_text(ann.get("/hands").text, encoding="utf-8")
    replayed = cli("replay", tmp_path / "hands.phhs", "--json").json["hands"][:9]
    assert [(hand["status"], hand["pot"]) for hand in replayed] == [("ok", h["pot"]) for h in hands]
    listed = ann.get("/history").json()["hands"][::-1][:9]
    assert [hand["won"] for hand in listed] == [h["result"]["won"][h["seat"]] for h in hands]


def test_the_menu_offers_the_legal_sizes(live, open_table):
    table = open_table(live, game="omaha", chairs=2)
    ann, _ = table.guest("Ann"), table.guest("Bo")
    hand = ann.turn()
    assert hand["legal"] == {"to_call": 5, "can_raise": True, "min_to": 20, "max_to": 30}
    assert [(size["label"], size["to"]) for size in hand["menu"]] == [
        ("2×", 20),
        ("2.5×", 25),
        ("Pot", 30),
    ]


def test_an_illegal_move_is_refused_and_the_turn_stays_open(live, open_table):
    table = open_table(live)
    ann, bo, watcher = table.guest("Ann"), table.guest("Bo"), table.guest()
    hand = ann.turn()
    turn = hand["turn"]
    small = ann.refused("act", turn=turn, action="raise", to=15)
    assert small["detail"] == "raise to 15 is illegal: minimum 20, maximum 1,000"
    assert "5 to call" in ann.refused("act", turn=turn, action="check")["detail"]
    assert ann.refused("act", turn=turn + 1, action="fold")["field"] == "turn"
    assert bo.refused("act", turn=turn, action="fold")["detail"] == "it is not your turn"
    assert bo.refused("hint")["status"] == 409
    assert watcher.refused("act", turn=turn, action="fold")["status"] == 403
    assert bo.refused("remove", chair=0)["status"] == 403
    assert bo.refused("pause", paused=True)["status"] == 409
    assert watcher.refused("sit", name=" aNN ")["field"] == "name"
    assert watcher.refused("sit", name="Cy", chair=0)["field"] == "chair"
    assert bo.table.http.delete(table.path, headers={"x-secret": bo.secret}).status_code == 403

    ann.act(hand, "raise", 20)
    assert [(event["action"], event["to"]) for event in bo.turn()["events"]] == [("raise", 20)]


def test_a_secret_keeps_the_seat_and_the_turn(live, open_table):
    table = open_table(live)
    ann, bo = table.guest("Ann"), table.guest("Bo")
    before = ann.turn()
    ann.socket.close()
    bo.next("table", lambda table: not table["chairs"][0]["connected"])
    assert table.guest().first_table["chair"] is None

    again = Guest(table, ann.secret)
    after = again.turn()
    assert (after["turn"], after["players"]) == (before["turn"], before["players"])
    again.act(after)
    assert bo.turn()["pot"] == 20


def test_the_clock_folds_and_sits_a_player_out(live, open_table):
    table = open_table(live, clock=0.05, bots=["chump"], chairs=2)
    ann = table.guest("Ann")
    ended = ann.next("hand", lambda hand: hand["result"])
    assert ended["players"][ended["seat"]]["folded"]
    waiting = ann.next("table", lambda table: not table["dealing"])
    assert (waiting["hands"], waiting["chairs"][0]["away"]) == (1, True)
    ann.send("away", away=False)
    assert ann.next("hand")["number"] == 2


def test_a_lone_guest_can_stop_the_clock(live, open_table):
    ann = open_table(live, bots=["chump"], chairs=2).guest("Ann")
    assert 0 < ann.turn()["clock"] <= 60
    ann.send("pause", paused=True)
    assert ann.turn()["clock"] is None
    ann.send("pause", paused=False)
    assert ann.turn()["clock"] > 0


def test_a_pause_outlasts_a_lost_connection(live, open_table):
    table = open_table(live, bots=["chump"], chairs=2)
    ann, watcher = table.guest("Ann"), table.guest()
    ann.turn()
    ann.send("pause", paused=True)
    watcher.next("table", lambda table: table["paused"])
    ann.socket.close()
    assert watcher.next("table", lambda table: not table["chairs"][0]["connected"])["paused"]
    assert Guest(table, ann.secret).turn()["clock"] is None


def test_leaving_folds_and_frees_the_chair(live, open_table):
    table = open_table(live)
    ann, bo = table.guest("Ann"), table.guest("Bo")
    ann.turn()
    ann.send("leave")
    assert bo.next("hand", lambda hand: hand["result"])["result"]["won"] == [5, -5]
    assert bo.next("table", lambda table: not table["dealing"])["chairs"][0] is None


def test_the_host_seats_and_removes_bots_and_closes_the_table(live, open_table):
    table = open_table(live, chairs=3, host_name="Kettle", bots=["kettle"])
    host = table.host()
    hand = host.turn()  # Under way, so that the new bot is not dealt in.
    host.send("add_bot", bot="kettle@skill=0.1")
    chairs = host.next("table", lambda table: all(table["chairs"]))["chairs"]
    assert [chair["name"] for chair in chairs] == ["Kettle", "kettle 2", "kettle 3"]
    assert [chair["mood"] for chair in chairs] == [None, "calm", "calm"]
    assert host.refused("add_bot", bot="nit")["detail"] == "the table is full"
    host.send("remove", chair=2)
    assert host.next("table", lambda table: not table["chairs"][2])
    host.send("remove", chair=1)
    assert host.next("table")["chairs"][1]["leaving"]
    host.act(hand, "fold")
    assert host.next("table", lambda table: not table["dealing"])["chairs"][1:] == [None, None]
    assert live.http.delete(table.path, headers={"x-secret": table.secret}).status_code == 204
    with pytest.raises(ConnectionClosed, match="4410"):
        host.next("never")
    assert host.get().status_code == 404


def test_a_hint_is_legal_and_the_same_when_asked_twice(live, open_table):
    ann = open_table(live, bots=["chump"], chairs=2).guest("Ann")
    hand = ann.turn()
    ann.send("hint")
    ann.send("hint")
    hint = ann.next("hint")
    assert ann.next("hint") == hint
    assert hint["reason"] and sum(move["chance"] for move in hint["mix"]) == pytest.approx(1, 0.01)
    ann.act(hand, hint["action"], hint["to"])
    assert ann.next("hand")["events"][0]["action"] == hint["action"]


def test_a_replay_gives_each_bots_cards_reason_and_read(live, open_table):
    ann = open_table(live, bots=["g48", "barnacle"], chairs=3).guest("Ann")
    played = play_hand([ann])
    replay = ann.get("/hands/1").json()
    last, bots = replay["frames"][-1], replay["bots"]
    assert last["events"] == played["events"]
    assert all(player["hole"] for player in replay["frames"][0]["players"])
    by_bots = [
        at for at, e in enumerate(last["events"]) if e["event"] == "action" and bots[e["seat"]]
    ]
    assert [thought["event"] for thought in replay["thoughts"]] == by_bots
    for thought in replay["thoughts"]:
        (read,) = thought["reads"]
        assert thought["reason"] in [move["reason"] for move in thought["mix"] if move["reason"]]
        assert (read["seat"], len(read["grid"]), max(read["grid"])) == (replay["seat"], 169, 1)
        assert read["own"] == (bots[last["events"][thought["event"]]["seat"]] == "g48")


def test_only_the_latest_hands_are_kept(serve, open_table):
    table = open_table(serve(limits=Limits(hands_kept=2)))
    guests = [table.guest("Ann"), table.guest("Bo")]
    for _ in range(3):
        play_hand(guests)
    assert [guests[0].get(f"/hands/{n}").status_code for n in (1, 2, 3, 4)] == [404, 200, 200, 404]


def test_a_deserted_table_closes(serve, open_table):
    server = serve(idle_seconds=0.3)
    kept = open_table(server)
    kept.guest()
    deserted = open_table(server)
    while server.http.get(deserted.path).status_code == 200:
        pass
    assert server.http.get(kept.path).status_code == 200


def test_a_sit_and_go_waits_until_full_and_goes_on_without_a_leaver(live, open_table):
    table = open_table(live, tournament="sng_9max_turbo", chairs=4, bots=["nit", "wildfire"])
    host, ann = table.host(), table.guest("Ann")
    assert not table.state()["tournament"]["started"]
    bo = table.guest("Bo")
    assert ann.next("hand")["setup"]["payouts"] == [400]
    assert "has started" in host.refused("remove", chair=1)["detail"]
    ann.send("leave")
    bo.send("leave")

    ended = host.next("table", lambda table: table["tournament"]["over"])
    finishers = ended["tournament"]["finishers"]
    assert {finisher["name"] for finisher in finishers} == {"Ann", "Bo", "nit", "wildfire"}
    assert sum(finisher["prize"] for finisher in finishers) == 400
    assert sum(bool(chair["stack"]) for chair in ended["chairs"]) == 1
    assert host.refused("sit", name="Cy")["detail"] == "the table is full"


def test_a_leaver_is_last_in_a_sit_and_go_even_if_their_all_in_wins(live, open_table):
    leaver_won = False
    while not leaver_won:  # Each deal is checked, up to the first that the leaver wins.
        table = open_table(live, tournament="sng_heads_up", chairs=2)
        guests = {name: table.guest(name) for name in ("Ann", "Bo")}
        hands = {name: guest.next("hand") for name, guest in guests.items()}
        first, second = sorted(guests, key=lambda name: not hands[name]["turn"])
        shove(guests[first], hands[first])
        guests[first].send("leave")
        turn = guests[second].turn()
        guests[first].next("table", lambda table: table["chairs"][table["chair"]]["leaving"])
        guests[second].act(turn)
        won = guests[first].next("hand", lambda hand: hand["result"])["result"]["won"]
        out = guests[first].next("table")["tournament"]["finishers"]
        assert [(one["name"], one["prize"]) for one in out] == [(first, 0), (second, 200)]
        leaver_won = won[hands[first]["seat"]] > 0


def test_a_leavers_chips_go_at_once_between_the_hands_of_a_sit_and_go(live, open_table):
    table = open_table(live, tournament="sng_6max", chairs=3, clock=0.01)
    ann, bo, _ = (table.guest(name) for name in ("Ann", "Bo", "Cy"))
    ann.next("hand")
    waiting = ann.next("table", lambda table: not table["dealing"])  # All have timed out.
    ann.send("leave")
    left = ann.next("table")
    (out,) = left["tournament"]["finishers"]
    assert out == {"name": "Ann", "place": 3, "prize": 0, "hand": waiting["hands"]}
    assert (left["chairs"][0]["stack"], left["chairs"][0]["won"]) == (0, -1500)
    bo.send("away", away=False)
    assert {player["name"] for player in ann.next("hand")["players"]} == {"Bo", "Cy"}


def test_a_rematch_keeps_a_chair_for_all_who_stay(live, open_table):
    table = open_table(live, tournament="sng_6max", chairs=4, host_name="Ann", bots=["nit"])
    ann, bo, cy = table.host(), table.guest("Bo"), table.guest("Cy")
    ann.next("hand")
    cy.send("leave")
    cy.socket.close()
    ann.next("table", lambda table: not table["chairs"][3]["connected"])

    def rematch(guest):
        return live.http.post(f"{table.path}/rematch", headers={"x-secret": guest.secret})

    assert rematch(bo).status_code == 403
    again = rematch(ann).json()["id"]
    assert rematch(ann).json()["id"] == again == bo.next("table", lambda t: t["rematch"])["rematch"]
    there = live.http.get(f"/v1/rooms/{again}", headers={"x-secret": bo.secret}).json()
    assert [chair and chair["name"] for chair in there["chairs"]] == ["Ann", "Bo", "nit", None]
    assert (there["chair"], there["options"]) == (1, table.state()["options"])


def test_a_bot_that_fails_is_logged_and_the_table_plays_on(live, open_table, monkeypatch, caplog):
    monkeypatch.setattr(play, "advise", divmod)
    monkeypatch.setattr(play, "think_aloud", divmod)
    ann = open_table(live, bots=["chump"], chairs=2).guest("Ann")
    ann.turn()
    assert ann.refused("hint")["status"] == 500
    assert play_hand([ann])["result"]
    assert "'chump' failed to act" in caplog.text


def test_learning_a_download_counts_no_hand_twice(live, open_table, chance):
    ledger = live.app.state.services.ledger
    downloads = []
    for _ in range(2):  # The same hand at two tables is two hands.
        chance.seed(1)
        table = open_table(live, chairs=2)
        guests = [table.guest("Ann"), table.guest("Bo")]
        play_hand(guests, lambda guest, hand: guest.act(hand, "fold"))
        downloads += read_bytes(guests[0].get("/hands").content, "hands.phhs")
    ledger.save()
    assert len(downloads) == ledger.store.player("cash_nl_5_10", "Ann").hands == 2
    assert not +learn(ledger.store, downloads)


@pytest.mark.parametrize("name", ["kettle", "kettle 2", "kettle (guest)", "mine"])
def test_a_guest_does_not_share_the_profile_of_a_bot_of_their_name(serve, open_table, name):
    live = serve(bots={"mine": load_preset("nit")})
    ledger = live.app.state.services.ledger

    def give_a_hand(*names):
        ledger.add(folded_hand(names), "cash_nl_5_10", "Home game")
        ledger.save()

    give_a_hand(name, f"{name} (guest)")
    give_a_hand(name, "Bo")
    table = open_table(live, chairs=2)
    guests = [table.guest(name), table.guest("Bo")]
    assert name in {player["name"] for player in play_hand(guests)["players"]}
    assert table.state()["chairs"][0]["hands"] == 2
    ledger.save()
    assert not +learn(ledger.store, read_bytes(guests[0].get("/hands").content, "hands.phhs"))
    own, other = (ledger.store.player("cash_nl_5_10", n) for n in (f"{name} (guest)", name))
    assert (own.hands, other.hands) == (2, 2)


def test_a_house_bot_keeps_the_profile_under_its_name(live, open_table):
    ledger = live.app.state.services.ledger
    ledger.add(folded_hand(["kettle", "Bo"]), "cash_nl_5_10", "Home game")
    ledger.save()
    host = open_table(live, bots=["kettle"], chairs=2).host()
    host.send("sit", name="Ann")
    assert host.next("table", lambda table: table["dealing"])["chairs"][1]["hands"] == 1
