"""The default English for each gesture and line of talk. A game shows its own by the ids."""

from typing import Final

GESTURES: Final = {
    "folds_at_once": "tosses the cards away",
    "folds_slowly": "takes a last look, and lets go",
    "taps": "taps the table",
    "nods": "nods the action on",
    "slides_chips": "slides the chips in",
    "flicks_chips": "flicks the chips in",
    "counts_chips": "counts out the chips",
    "splashes": "splashes the pot",
    "pushes_stack": "pushes the whole stack forward",
    "trembles": "bets with a trembling hand",
    "eyes_chips": "glances down at the chips",
    "stares": "stares across the table",
    "covers_mouth": "puts a hand over the mouth",
    "long_pause": "sits quite still for a long time",
    "waits": "waits for the next hand",
    "stacks_chips": "stacks the chips",
    "beams": "beams",
    "shrugs": "shrugs",
    "sighs": "sighs",
    "slaps_table": "slaps the table",
    "stands_up": "stands up to leave",
}

_SAID: Final = {
    "all_in": {
        "dry": ("All-in.", "That is everything."),
        "warm": ("Well, here goes!", "Wish me luck, everyone."),
        "brash": ("All of it. Your move.", "Let's see what you're made of."),
    },
    "big_call": {
        "dry": ("I'll pay.", "Call."),
        "warm": ("Oh, go on then.", "I'd only lie awake wondering."),
        "brash": ("You don't scare me.", "Nobody pushes me around."),
    },
    "laydown": {
        "dry": ("Not at that price.", "It's yours."),
        "warm": ("Too rich for me.", "I'll believe you this time."),
        "brash": ("Take it. I'll get it back.", "Enjoy it while it lasts."),
    },
    "steaming": {
        "dry": ("Again.", "Let's get on with it."),
        "warm": ("It has to turn some time.", "I'm fine. Really, I'm fine."),
        "brash": ("I've had enough of this!", "I'm done being polite."),
    },
    "bad_beat": {
        "dry": ("Naturally.", "I was ahead when it mattered."),
        "warm": ("Oh, that one stings.", "So close! Well played, I suppose."),
        "brash": ("You have got to be joking!", "How do you even play that?"),
    },
    "lucky": {
        "dry": ("I had outs.", "It happens."),
        "warm": ("Oh dear, I'm so sorry!", "I didn't deserve that one."),
        "brash": ("Never in doubt!", "I knew it was coming."),
    },
    "shown_bluff": {
        "dry": ("Thought you'd like to know.", "I had nothing."),
        "warm": ("Don't be cross with me!", "I've always wanted to do that."),
        "brash": ("Read it and weep.", "Didn't even need cards."),
    },
    "bluffed": {
        "dry": ("Noted.", "That works once."),
        "warm": ("You got me!", "And you looked so honest."),
        "brash": ("Try that again. I dare you.", "You'll pay for showing that."),
    },
    "caught_bluffing": {
        "dry": ("Good call.", "It was worth a try."),
        "warm": ("Oops. Caught me.", "I'm no good at fibbing."),
        "brash": ("How do you call that?", "Next time I'll have it."),
    },
    "big_win": {
        "dry": ("Thank you.", "That will do."),
        "warm": ("Look at all those chips!", "Drinks are on me."),
        "brash": ("Ship it!", "Too easy."),
    },
    "big_loss": {
        "dry": ("Nice hand.", "Expensive."),
        "warm": ("Ouch. Good for you.", "There goes the holiday."),
        "brash": ("Just deal the next one.", "Those are only on loan."),
    },
    "split": {
        "dry": ("Chop.", "Much ado about nothing."),
        "warm": ("Everybody wins!", "Let's share."),
        "brash": ("All that for half?", "You got away with one."),
    },
    "busted": {
        "dry": ("That's me.", "Good game."),
        "warm": ("It was fun while it lasted.", "Good luck, all of you."),
        "brash": ("This isn't over.", "Keep my seat warm."),
    },
}
WORDINGS: Final = 2
"""Of each moment, in each voice."""
LINES: Final = {
    f"{moment}.{voice}.{number}": line
    for moment, voices in _SAID.items()
    for voice, lines in voices.items()
    for number, line in enumerate(lines, 1)
}
