from .config import BotConfig as BotConfig
from .personas.cast import cast as cast
from .personas.mood import Mood as Mood
from .spec import BotSpec as BotSpec
