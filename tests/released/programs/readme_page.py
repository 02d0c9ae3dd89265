from railbird import Action, View, match


def pair_lover(view: View) -> Action:
    if view.legal.can_raise and view.hole[0].rank == view.hole[1].rank:
        return Action.raise_to(view.legal.min_to)
    return Action.call() if view.legal.to_call else Action.check()


print(match([pair_lover, "g48"], hands=2000, seed=1))
