from .table import Stay as Stay, play as play
