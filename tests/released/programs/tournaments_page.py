from railbird import Action, View
from railbird.arena.series import series
from railbird.game.icm import icm

assert [round(value, 2) for value in icm([5000, 3000, 2000], [50, 30, 20])] == [38.39, 32.75, 28.86]


def bubble_shy(view: View) -> Action:
    if len(view.players) == len(view.payouts) + 1:
        return view.legal.check_or_fold()
    return view.legal.check_or_call()


print(series([bubble_shy, "g48"], "sng_3max_hyper", tournaments=6))
