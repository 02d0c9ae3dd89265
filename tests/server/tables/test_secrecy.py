"""Nothing that a client receives gives away a card that it may not see."""

import json
import re

import pytest

from railbird.game.dealer import Deal, deal_from
from railbird.server.tables import play
from server.tables.guests import play_hand

CARDS = re.compile(r"(?<![A-Za-z0-9])(?:[2-9TJQKA][cdhs])+(?![A-Za-z0-9])")
HANDS = 8
BOARD_CARDS = {"preflop": 0, "flop": 3, "turn": 4, "river": 5}


def cards_in(text):
    return {card for run in CARDS.findall(text) for card in re.findall("..", run)}


def names(cards):
    return {str(card) for card in cards}


@pytest.mark.parametrize(
    "options",
    [{}, {"game": "omaha"}, {"game": "shortdeck"}, {"tournament": "sng_6max"}],
    ids=["holdem", "omaha", "shortdeck", "sit-and-go"],
)
def test_all_that_clients_receive_holds_no_hidden_card(live, open_table, monkeypatch, options):
    deals = []
    monkeypatch.setattr(play, "deal_from", lambda *how: deals.append(deal_from(*how)) or deals[-1])
    table = open_table(live, chairs=5, bots=["best", "limper", "chump"], **options)
    watcher, ann, bo = table.guest(), table.guest("Ann"), table.guest("Bo")
    guests = [ann, bo, watcher]

    def pry(guest, hand):
        guest.send("hint")
        guest.next("hint")
        guest.refused("act", turn=hand["turn"], action="raise", to=1)
        unfinished = guest.get(f"/hands/{hand['number']}")
        assert unfinished.status_code == 404
        assert not cards_in(unfinished.text + guest.get().text)
        legal = hand["legal"]
        folds = legal["to_call"] > 100 or (guest is bo and hand["street"] == "turn")
        guest.act(hand, "fold" if folds else "call")

    for _ in range(HANDS):
        play_hand(guests, pry)

    showdowns = mucks = 0
    for guest, name in zip(guests, ("Ann", "Bo", None), strict=True):
        allowed, finished = set(), {}
        for message in guest.received:
            if message["type"] == "hand":
                deal, players = deals[message["number"] - 1], message["players"]
                shows = {e["seat"] for e in message["events"] if e["event"] == "show"}
                assert not shows or (message["actor"] is None and len(shows) > 1)
                assert not any(players[seat]["folded"] for seat in shows)
                seen = shows | {seat for seat, p in enumerate(players) if p["name"] == name}
                allowed = names(deal.board[: BOARD_CARDS[message["street"]]])
                allowed |= {card for seat in seen for card in names(deal.holes[seat])}
                assert cards_in(json.dumps(message)) == allowed
                assert not any(p["made"] for seat, p in enumerate(players) if seat not in seen)
                bots = [s for s, p in enumerate(players) if p["name"] not in ("Ann", "Bo")]
                after = allowed | {card for seat in bots for card in names(deal.holes[seat])}
                finished[message["number"]] = allowed, after
                showdowns += bool(shows and message["result"])
                mucks += any(p["folded"] and p["name"] == "Bo" for p in players)
            elif message["type"] != "welcome":
                assert cards_in(json.dumps(message)) <= allowed

        # Afterwards the bots' cards are open too, but never another guest's, or the undealt board.
        sections = re.split(r"^\[\d+\]$", guest.get("/hands").text, flags=re.M)[1:]
        listed = {hand["number"]: hand for hand in guest.get("/history").json()["hands"]}
        for number in range(1, HANDS + 1):
            during, after = finished[number]
            assert cards_in(guest.get(f"/hands/{number}").text) == after
            assert cards_in(sections[number - 1]) == after
            assert cards_in(json.dumps(listed[number])) <= during
    assert showdowns and mucks


def test_other_cards_for_a_friend_change_nothing_that_we_receive(
    serve, open_table, chance, monkeypatch, tmp_path
):
    """This also covers what is worked out from cards: hints, reasons, reads and made hands."""

    def transcript(spare):
        def deal(deck, seats, variant):
            holes = list(deal_from(deck, seats, variant).holes)
            return Deal([deck[spare : spare + 2], *holes[1:]], deck[:5])

        def choose(guest, hand):
            guest.send("hint")
            guest.next("hint")
            guest.act(hand, "fold" if guest is bo and hand["street"] == "river" else "call")

        chance.seed(3)
        monkeypatch.setattr(chance, "randrange", lambda chairs: 2)  # Bo is left of the button.
        monkeypatch.setattr(play, "deal_from", deal)
        server = serve(profiles=tmp_path / str(spare))
        # A sit-and-go, because it deals nothing until both guests sit.
        table = open_table(server, chairs=3, bots=["chump"], tournament="sng_6max")
        bo, ann = table.guest("Bo"), table.guest("Ann")
        ended = play_hand([ann, bo], choose)
        assert (ended["players"][0]["name"], ended["street"]) == ("Bo", "river")
        heard = [m | {"turn": 0, "clock": 0} for m in ann.received if m["type"] in ("hand", "hint")]
        return heard, ann.get("/hands/1").text, bo.get("/hands/1").text

    (heard, replay, friends), (heard_again, replay_again, friends_again) = map(transcript, (20, 30))
    assert (heard, replay) == (heard_again, replay_again)
    assert friends != friends_again
