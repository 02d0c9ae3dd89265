from pathlib import Path

Path("pirate.toml").write_text("""
extends = "loose_aggressive"
description = "Loves a flush, bets his hand's worth, and hates to lose."
preference = "flush_freak"
skill = 0.4        # chases and pays off
flush_bias = 0.1   # a flush draw feels like a made hand
size_tell = 0.6    # a tell for your players to find
temper = 0.9
tilt = 0.7
tilt_shove = 0.1
""")

from railbird import match

pirate = match(["pirate.toml", "abacus", "granite", "barnacle"], hands=400, workers=1).players[0]
print(pirate.stats["vpip"], pirate.stats["af"])

from railbird import Decider

decider = Decider({"pirate": "pirate.toml"})
answer = decider.decide(
    {
        "bot": "pirate",
        "small_blind": 1,
        "big_blind": 2,
        "button": 0,
        "seat": 1,
        "players": [{"name": "You", "stack": 200}, {"name": "Pirate", "stack": 200}],
        "hole": "9h4h",
        "actions": [{"seat": 0, "action": "raise", "to": 6}],
        "mood": {"level": 0.8},  # as from a saved game
    }
)
print(answer.action, answer.to, answer.reason)
assert answer.mood.label == "steaming"  # choose a face, or a line of speech

from railbird.bots.personas.mood import Mood
from railbird.bots.spec import BotSpec

bot = BotSpec.parse("kettle").create()
bot.feel(-100)  # a hand's net result, in big blinds
saved = bot.mood.to_json()  # format, level, cheer and label
bot.mood = Mood.from_json(saved)
