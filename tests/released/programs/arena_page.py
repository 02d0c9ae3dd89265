from railbird import Action, View, match


def pair_lover(view: View) -> Action:
    if view.legal.can_raise and view.hole[0].rank == view.hole[1].rank:
        return Action.raise_to(view.legal.min_to)
    return Action.call() if view.legal.to_call else Action.check()


print(match([pair_lover, "g48"], hands=1000, seed=1))

from collections import Counter

from railbird import Acted, Decision, HandStarted, Parameters, parameter


class Stealing(Parameters):
    size: float = parameter(2.5, 2, 6, "The raise, in big blinds.")


class Stealer:
    parameters = Stealing()

    def __init__(self):
        self.folds = Counter()

    def observe(self, event):
        if isinstance(event, HandStarted):
            self.names = event.setup.names
        elif isinstance(event, Acted):
            self.folds[self.names[event.seat]] += 1 if event.kind == "fold" else -1

    def act(self, view):
        timid = all(self.folds[view.players[seat].name] > 0 for seat in view.opponents)
        if timid and not view.board and not view.raises:
            steal = view.legal.raise_near(self.parameters.size * view.big_blind)
            return Decision(steal, reason="they all fold more often than not")
        return view.legal.check_or_fold()


print(match([Stealer, "nit", "nit"], hands=600))
