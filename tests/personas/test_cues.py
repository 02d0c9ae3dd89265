from itertools import pairwise

import pytest

from game_requests import ASKED, BAD_BEAT, OPENED, TABLE, moves
from railbird import Decider, career, decide, tell_reliability
from railbird.bots.personas.phrases import GESTURES, LINES
from railbird.bots.spec import BotSpec

CHECKED_TO = ASKED | {"seat": 0, "board": "Kd7s2c"}
CHECKED_TO["actions"] = OPENED + moves((2, "call"), (2, "check"))


def cues_by_bet(bot, seed):
    found = {}
    for hole in ("KhKs", "AhKh", "QhJh", "5h4h", "9d8d", "3h3d"):
        answer = decide(CHECKED_TO | {"bot": bot, "seed": seed, "hole": hole})
        found.setdefault((answer.action, answer.to), []).append(answer.cue.model_dump_json())
    return found.values()


def test_only_a_tell_lets_the_cards_change_the_cue_of_an_action():
    def differing(bot):
        groups = [cues for seed in range(30) for cues in cues_by_bet(bot, seed) if len(cues) > 1]
        assert len(groups) > 20
        return sum(len(set(cues)) > 1 for cues in groups)

    assert differing("wildfire@talk=1") == 0 < differing("wildfire@talk=1,tell=0.8")


def test_a_tell_is_as_reliable_as_it_is_turned_up():
    none, half, full = [tell_reliability(f"wildfire@tell={tell}", 1200) for tell in (0, 0.5, 1)]
    assert none.with_sign == pytest.approx(none.without_sign, abs=0.15)
    assert none.with_sign + 0.15 < half.with_sign < full.with_sign == 1
    assert full.without_sign == 0


def test_a_big_decision_and_a_slow_character_take_longer():
    def thinking(bot, request):
        asked = [request | {"bot": bot, "seed": seed} for seed in range(30)]
        return sum(decide(each).cue.think_ms for each in asked) / 30

    junk = ASKED | {"hole": "7c2d"}
    shoved_at = CHECKED_TO | {"actions": OPENED + moves((2, "call"), (2, "all_in"))}
    assert thinking("granite@pace=1", junk) < 500 < 3000 < thinking("granite@pace=1", shoved_at)
    assert thinking("granite@pace=2", junk) > 1.9 * thinking("granite@pace=1", junk)


def ending(hand, talk=1):
    decider = Decider()
    decider.decide(ASKED | {"bot": f"kettle@talk={talk},voice=brash", "table": "t"})
    return decider.record(hand | {"table": "t"}).players[2].cue


def showing(ann, cy):
    shown = zip(TABLE["players"], (ann, "", cy), strict=True)
    return {"players": [player | {"shown": cards} for player, cards in shown]}


CALLED = TABLE | {"board": "Kd7s2c"}
SHE_BET = CALLED | {
    "actions": OPENED + moves((2, "call"), (2, "check"), (0, "bet", 8), (2, "fold"))
}
HE_BET = CALLED | {"actions": OPENED + moves((2, "call"), (2, "bet", 8), (0, "fold"))}


@pytest.mark.parametrize(
    ("hand", "moment"),
    [
        (BAD_BEAT, "bad_beat"),
        (BAD_BEAT | showing("AhAd", "7c2d"), "lucky"),
        (BAD_BEAT | showing("KhKd", "QhQd"), "busted"),
        (BAD_BEAT | showing("QhQd", "KhKd"), "big_win"),
        (BAD_BEAT | showing("AcQd", "AhQs"), "split"),
        (SHE_BET | showing("9h4d", ""), "bluffed"),
        (HE_BET | showing("", "9h4d"), "shown_bluff"),
        (HE_BET | showing("", "KhQd"), None),
        (HE_BET, None),
    ],
)
def test_a_line_fits_the_end_of_the_hand(hand, moment):
    cue = ending(hand)
    assert cue.gesture.text == GESTURES[cue.gesture.id]
    if moment:
        assert cue.line.id.startswith(f"{moment}.brash.") and cue.line.text == LINES[cue.line.id]
    assert ending(hand, talk=0 if moment else 1).line is None


def test_the_career_is_a_ladder_that_a_beginner_can_start_on():
    first, *_, last = tables = career()
    assert first.bb_per_100["beginner"].sign > 0 > last.bb_per_100["beginner"].sign
    for easier, harder in pairwise(tables):
        assert easier.bb_per_100["beginner"].mean > harder.bb_per_100["beginner"].mean
    assert all(len([BotSpec.parse(bot) for bot in table.bots]) == 5 for table in tables)
