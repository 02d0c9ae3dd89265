"""A twenty-line bot with two parameters.

railbird compare examples/my_bot.py:pot_odds g5 --hands 20000
railbird sweep examples/my_bot.py:pot_odds --field mixed
"""

from railbird import Action, Parameters, View, equity, match, parameter


class Style(Parameters):
    bet_edge: float = parameter(1.35, 1, 2, "Equity over a fair share at which it bets.")
    call_margin: float = parameter(1.6, 1, 3, "Equity over the pot odds at which it calls.")


def pot_odds(view: View, parameters: Style = Style()) -> Action:  # noqa: B008
    rivals = min(len(view.opponents), 2)
    share = equity([view.hole, *["random"] * rivals], view.board, trials=300, workers=1).equity[0]
    if share * (rivals + 1) >= parameters.bet_edge + 0.2 * view.raises:
        return view.legal.raise_near(view.me.bet + view.legal.to_call + 0.7 * view.pot)
    if share >= parameters.call_margin * view.pot_odds:
        return view.legal.check_or_call()
    return view.legal.check_or_fold()


if __name__ == "__main__":
    print(match([pot_odds, "chump", "flock"], hands=300))
