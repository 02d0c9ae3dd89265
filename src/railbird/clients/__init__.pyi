from .opening import open_table as open_table
from .table import Stay as Stay, play as play
