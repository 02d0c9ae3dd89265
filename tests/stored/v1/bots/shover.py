from railbird import Parameters, parameter


class Style(Parameters):
    lowest_rank: int = parameter(10, 0, 12, "It shoves with a card of this rank.")


def shover(view, parameters=Style()):  # noqa: B008
    if max(card.rank for card in view.hole) >= parameters.lowest_rank:
        return view.legal.raise_near(view.legal.max_to)
    return view.legal.check_or_fold()
