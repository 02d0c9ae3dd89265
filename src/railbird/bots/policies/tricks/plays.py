"""Each is one trick, most on top of `solid`, so that bad play elsewhere does not pay for it."""

from railbird.bots.policies.line import has_raised
from railbird.bots.policies.sizing import bet_size_ratio, pot_share, raise_to, shove
from railbird.cards.holdings import holding_index
from railbird.cards.order import preflop_percentile
from railbird.equity.board import FLUSH_DRAW, OPEN_ENDED, draws, holding_strengths
from railbird.game.action import CHECK, FLOP, PREFLOP, RAISE, RIVER, Action
from railbird.game.view import View


def _rank(view: View) -> float:
    """The share of starting hands that are better than ours."""
    return float(preflop_percentile()[holding_index(*view.hole)])


def _strength(view: View) -> float:
    """The chance that we are ahead of every opponent, if they held random cards."""
    strength = float(holding_strengths(view.board)[holding_index(*view.hole)])
    return float(strength ** len(view.opponents))


def _drawing(view: View) -> bool:
    return bool(draws(view.hole, view.board) & (FLUSH_DRAW | OPEN_ENDED))


def _level(view: View) -> int:
    return view.me.bet + view.legal.to_call


def _opening_width(view: View) -> float:
    if len(view.players) == 2:
        return 0.8
    return 0.8 / (1 + float(max(1, view.setup.players_behind(view.seat)) ** 0.9))


def _preflop(view: View) -> Action:
    rank, width, legal = _rank(view), _opening_width(view), view.legal
    if not view.raises:
        if rank < (width if legal.to_call else width / 2):
            return pot_share(view, 0.75)
        return legal.check_or_fold()
    # The range that goes on narrows with the size of the raise.
    width *= min(1.0, (2.5 * view.big_blind / _level(view)) ** 0.6)
    if rank < max(0.02, width * (0.15 if view.raises == 1 else 0.1)):
        return raise_to(view, 3.2 * _level(view))
    return Action.call() if rank < max(0.03, 0.75 * width) else Action.fold()


def solid(view: View) -> Action:
    """No trick: bets good hands and draws, continuation-bets, and calls by the price."""
    if view.street is PREFLOP:
        return _preflop(view)
    strength = _strength(view)
    if not view.legal.to_call:
        c_bet = view.street is FLOP and view.aggressor == view.seat and len(view.opponents) == 1
        if strength > 0.7 + 0.05 * view.street or _drawing(view):
            return pot_share(view, 0.66)
        return pot_share(view, 0.4) if c_bet and strength < 0.45 else Action.check()
    if strength > (0.95 if view.raises == 1 else 0.985):
        return pot_share(view, 0.8)
    needed = 0.42 + 0.06 * view.street + 0.18 * min(bet_size_ratio(view), 2)
    needed = min(0.93, needed + 0.18 * (view.raises - 1))
    if strength > needed or (_drawing(view) and view.pot_odds < 0.31):
        return Action.call()
    return Action.fold()


def always_shove(view: View) -> Action:
    """All-in with any two cards."""
    return shove(view)


def shove_strong(view: View) -> Action:
    """All-in with a strong hand, and never another chip."""
    if view.street is PREFLOP:
        strong = _rank(view) < (0.12 if len(view.players) == 2 else 0.05)
    else:
        strong = _strength(view) > 0.9
    return shove(view) if strong else view.legal.check_or_fold()


def always_min_raise(view: View) -> Action:
    """The smallest raise, at every turn."""
    return view.legal.raise_near(0)


def always_pot(view: View) -> Action:
    """Bets the pot at every chance, and is honest only once it is played back at."""
    return pot_share(view, 1) if not view.raises else solid(view)


def river_overbet(view: View) -> Action:
    """Twice the pot on every river that is checked to it."""
    return pot_share(view, 2) if view.street is RIVER and not view.raises else solid(view)


def three_bet_everything(view: View) -> Action:
    """Opens and 3-bets any two cards."""
    if view.street is PREFLOP and view.raises < 2:
        return pot_share(view, 1.2 if view.raises else 0.75)
    return solid(view)


def float_and_stab(view: View) -> Action:
    """Calls a flop bet with anything, and bets whenever an opponent has checked."""
    action = solid(view)
    if view.street is PREFLOP or action.kind is RAISE:
        return action
    if view.street is FLOP and view.raises == 1 and bet_size_ratio(view) <= 1:
        return Action.call()
    theirs = [acted for acted in view.actions if acted.seat != view.seat and acted.street]
    if not view.raises and theirs and theirs[-1].kind is CHECK:
        return pot_share(view, 0.6)
    return action


def check_raise_cbets(view: View) -> Action:
    """Checks the flop to the raiser, and raises every bet there."""
    if view.street is FLOP and not has_raised(view):
        if view.raises == 1 and bet_size_ratio(view) <= 1.2:
            return raise_to(view, 3 * _level(view))
        if not view.raises and not view.in_position and view.aggressor != view.seat:
            return Action.check()
    return solid(view)


def limp_reraise(view: View) -> Action:
    """Limps all that it plays, and re-raises whoever attacks the limp."""
    if view.street is PREFLOP:
        if not view.raises and view.legal.to_call:
            return Action.call() if _rank(view) < _opening_width(view) else Action.fold()
        limped = any(acted.seat == view.seat for acted in view.actions)
        if limped and view.raises == 1 and _level(view) <= 8 * view.big_blind:
            return raise_to(view, 3.5 * _level(view))
    return solid(view)


def blocking_bets(view: View) -> Action:
    """Bets a tenth of the pot with all but its best hands, to set its own price."""
    if view.street is not PREFLOP and not view.raises and _strength(view) < 0.9:
        return pot_share(view, 0.1)
    return solid(view)


def nut_peddler(view: View) -> Action:
    """Sees cheap flops, and puts chips in only with a monster."""
    if view.street is PREFLOP:
        if _rank(view) < 0.03:
            return pot_share(view, 1.5)
        cheap = _level(view) <= 3 * view.big_blind and _rank(view) < _opening_width(view)
        return Action.call() if cheap else view.legal.check_or_fold()
    strength = _strength(view)
    if strength > 0.94:
        return pot_share(view, 1.25)
    if strength > 0.8 and view.raises == 1 and bet_size_ratio(view) <= 0.8:
        return Action.call()
    return view.legal.check_or_fold()


def small_ball(view: View) -> Action:
    """Min-raises any two cards and bets a third of every pot, but gives up when raised."""
    if view.raises:
        return solid(view)
    return view.legal.raise_near(0) if view.street is PREFLOP else pot_share(view, 0.33)


def backward_sizes(view: View) -> Action:
    """Lies to a bot that reads sizes: bluffs cheaply, and overbets what it wants called."""
    if view.street is PREFLOP or view.raises:
        return solid(view)
    strength = _strength(view)
    if strength > 0.88:
        return pot_share(view, 1.8)
    return pot_share(view, 0.3) if strength < 0.4 else solid(view)
