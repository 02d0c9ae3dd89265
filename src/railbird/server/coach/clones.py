"""A plan's opponent as a saved bot, which tables and drills can name."""

import re
import tomllib
import unicodedata
from itertools import count
from typing import Final

from railbird.bots.config import BotConfig
from railbird.bots.files import preset_files
from railbird.store.saved_bots import SavedBots

_STEM_LETTERS: Final = 30
"""A saved bot's name has 40, with `_clone` and a number."""


def clone_name(name: str | None, room: str | None) -> str:
    """`Zoë @ x7K` is `zoe_clone`, and without a name it is `ggpoker_pool_clone`."""
    text = f"{room} pool" if name is None else name.partition(" @ ")[0]
    plain = "".join(
        [c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)]
    )
    stem = re.sub(r"[^a-z0-9-]+", "_", plain.lower()).strip("_-")[:_STEM_LETTERS].rstrip("_-")
    return f"{stem or 'player'}_clone"


def config_of(toml: str, source: str = "the plan's opponent") -> BotConfig:
    """Of a file that stands alone. Text names only our own policies, so this loads no code."""
    layer = tomllib.loads(toml)
    layer.pop("format", None)
    return BotConfig().overridden(layer, source)


def saved_as(bots: SavedBots, name: str, config: BotConfig) -> str:
    """The name of this very bot, saved now if need be. Another of that name is never replaced."""
    toml = config.to_toml()
    for number in count(1):
        candidate = name if number == 1 else f"{name[:36]}_{number}"
        if candidate not in bots.saved and candidate not in preset_files():
            bots.save(candidate, config)
            break
        if (known := bots.find(candidate).config) and known.to_toml() == toml:
            break
    return candidate
