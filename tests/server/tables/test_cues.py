from railbird.server.tables.clock import Clock
from server.tables.guests import play_hand
from server.tables.pages import call_until, enter


def test_a_persona_takes_the_time_of_its_cue(live, open_table, monkeypatch):
    rests, rest = [], Clock.rest

    def noted(clock, seconds, spent=0):
        rests.append(round(1000 * seconds))
        return rest(clock, seconds, spent)

    monkeypatch.setattr(Clock, "rest", noted)
    ann = open_table(live, chairs=3, bots=["barnacle", "chump"]).guest("Ann")
    for _ in range(3):
        play_hand([ann])
    hands = [hand for hand in ann.received if hand["type"] == "hand"]
    cued = {hand["players"][cue["seat"]]["name"] for hand in hands for cue in hand["cues"]}
    assert cued == {"barnacle"}
    thinking = {cue["think_ms"] for hand in hands if not hand["result"] for cue in hand["cues"]}
    assert len(thinking) > 3 and thinking <= set(rests)


def test_the_page_shows_how_a_bet_was_made(live, new_page, open_table):
    page = enter(live, new_page, open_table, bots=["wildfire@talk=1", "firecracker@talk=1"])
    call_until([page], lambda: page.locator(".speech i").count())
    assert not page.locator(".seat.own .speech span").count()
