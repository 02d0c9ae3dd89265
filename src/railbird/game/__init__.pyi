from .action import Action as Action, Kind as Kind, Legal as Legal, Street as Street
from .dealer import advance as advance
from .hand import Hand as Hand
from .rewind import rebuild as rebuild, turns as turns
from .rules import HouseRules as HouseRules, Rake as Rake, Setup as Setup
from .tournament import Structure as Structure, Tournament as Tournament
from .view import Player as Player, View as View
