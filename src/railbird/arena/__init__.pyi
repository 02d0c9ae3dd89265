from .comparing.field import Field as Field
from .comparing.report import write_report as write_report
from .probing.leaks import Leak as Leak
from .scoreboard import Entrant as Entrant, Standing as Standing
