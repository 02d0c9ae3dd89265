from .comparing.field import Field as Field
from .comparing.report import write_report as write_report
from .leagues.report import write_league_report as write_league_report
from .leagues.result import Pairing as Pairing, Placing as Placing
from .probing.leaks import Leak as Leak
from .scoreboard import Entrant as Entrant, Standing as Standing
