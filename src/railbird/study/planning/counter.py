"""The bot that plays the whole counter-strategy: `best`, told from the start whom it faces."""

from collections.abc import Iterable
from typing import Final

from railbird.bots.config import CLONES, BotConfig
from railbird.bots.files import DEFAULT_BOT, load_preset
from railbird.bots.policies.solved.reads import ANYONE
from railbird.bots.spec import BotSpec
from railbird.errors import UsageError
from railbird.outputs import signed
from railbird.text import printable

_SETTINGS: Final = {"preflop_trust": 1.0, "postflop_trust": 1.0}


def counter_strategy(opponent: BotSpec) -> BotConfig:
    config = opponent.config
    if config is None or config.own_policies or config.clones:
        kind = "has clones of its own" if config and config.clones else "is code"
        raise UsageError(
            f"a counter-strategy holds its opponent in its file, and {opponent.name} {kind}: "
            "log a match of it, `railbird clone` it from that, and plan against the clone"
        )
    layer = {
        "description": printable(f"The counter-strategy to {opponent.name}."),
        CLONES: {ANYONE: config},
        **_SETTINGS,
    }
    return load_preset(DEFAULT_BOT).overridden(layer, "plan")


def counter_toml(opponent: BotSpec, notes: Iterable[str]) -> str:
    comments = "".join(f"# {printable(note)}\n" for note in notes)
    return signed(comments + counter_strategy(opponent).to_toml(brief=True), "plan")
