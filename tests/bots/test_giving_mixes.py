"""A user's bot that gives mixes gets all that ours get."""

import pytest

from railbird import Action, BotSpec, HandEnded, HandStarted, compare, exploit, match
from railbird.errors import BotError
from railbird.history import read_hands
from railbird.study import advise


class Borrowed:
    """`flock`'s mixes, from a class that is none of ours."""

    def __init__(self):
        self.flock = BotSpec.parse("flock").create()

    def mix_for(self, view):
        return self.flock.mix_for(view).chances


@pytest.mark.parametrize("table", [{}, {"vs": ["gen3", "chump"]}, {"sng": "sng_heads_up"}])
def test_it_is_rerun_and_corrected_exactly_as_a_preset_is(table):
    length = {"tournaments": 12} if "sng" in table else {"hands": 300}
    own, preset = (
        compare(bot, "kettle", workers=1, **table, **length) for bot in (Borrowed, "flock")
    )
    assert (own.reruns, own.difference) == (preset.reruns, preset.difference)
    assert own.reruns or "sng" in table


def test_it_is_probed_as_a_preset_is():
    own, preset = (exploit(bot, 12, workers=1, from_street="turn") for bot in (Borrowed, "flock"))
    assert own.bb_per_100 == pytest.approx(preset.bb_per_100)


def test_it_advises_and_prices_as_a_preset_does(tmp_path):
    match(["wildfire", "chump"], 10, log=tmp_path / "log.phhs", workers=1)
    own, preset = (
        [(one.decision.action, one.cost) for one in advise(read_hands([tmp_path]), bot, playouts=4)]
        for bot in (Borrowed, "flock")
    )
    assert own == preset and any(cost for _, cost in own)


def test_it_hears_of_a_hand_only_after_that_and_its_reruns():
    class Listener:
        heard = ()

        def observe(self, event):
            self.heard += (event,)

        def mix_for(self, view):
            ended = [event for event in self.heard if isinstance(event, HandEnded)]
            assert len(ended) == view.number - 1
            assert not ended or (type(self.heard[0]), self.heard[-1]) == (HandStarted, ended[-1])
            return (
                {Action.call(): 0.5, view.legal.raise_near(view.pot): 0.49, Action.fold(): 0.01}
                if view.legal.can_raise
                else {Action.call(): 1}
            )

    assert compare(Listener, "chump", 100, sitting=25).reruns


def test_a_bot_that_acts_is_asked_to_act_whatever_else_it_has():
    class Folder:
        flock = BotSpec.parse("flock").create()

        def __getattr__(self, name):
            return getattr(self.flock, name)

        def act(self, view):
            return view.legal.check_or_fold()

    assert match([Folder, "flock"], 40).players[0].bb_per_100 == pytest.approx(
        match([lambda view: view.legal.check_or_fold(), "flock"], 40).players[0].bb_per_100
    )
    assert not compare(Folder, "flock", 8).reruns


def test_a_persona_that_is_handed_over_keeps_its_seed_and_mood():
    seated = BotSpec.parse(BotSpec.parse("kettle").create(5)).create(1)
    assert (seated.seed, seated.mood.level) == (5, 0)


def test_a_mix_whose_actions_merged_is_quoted():
    class Merged:
        def mix_for(self, view):
            return {view.legal.check_or_fold(): 0.3, view.legal.check_or_call(): 0.7}

    with pytest.raises(BotError, match=r"^Merged gave the mix \{Action.check\(\): 0.7\}"):
        match([Merged, "chump"], 40)


@pytest.mark.parametrize(
    "mix", [None, {}, {Action.call(): 0.5}, {Action.call(): 2, Action.fold(): -1}, {"call": 1}]
)
def test_a_mix_that_is_none_names_the_bot(mix):
    class Muddled:
        def mix_for(self, view):
            return mix

    with pytest.raises(BotError, match=r"(?s)^Muddled .*(add up to 1|no Action)"):
        match([Muddled, "chump"], 4)
    assert match([Muddled, "chump"], 4, forgive=True).players[0].forgiven
