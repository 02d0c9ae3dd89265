from .against_bots import HoldemEnv as HoldemEnv
from .observation import Encoding as Encoding
from .self_play import SelfPlayEnv as SelfPlayEnv, env as env
from .trained import as_bot as as_bot
