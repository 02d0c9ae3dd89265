"""Takes a reason apart, phrase by phrase, and holds each against the cards, chips and facts.

A word or a number that no phrase here accounts for is a fault.
"""

import re
from collections import Counter

from claimed_hands import Holding, starting_name_is_true
from railbird.bots.decision import VALUE_OF
from railbird.bots.policies.ranking import hand_rank

SEATS = {
    "from under the gun": "UTG",
    "from early position": r"UTG\+\d",
    "from the lojack": "LJ",
    "from the hijack": "HJ",
    "from the cutoff": "CO",
    "from the button": "BTN",
    "from the small blind": "SB",
    "from the big blind": "BB",
}
READS = {
    "against random cards": ["random"],
    "against a typical range": ["fixed"],
    "by its read": ["vpip", "actions"],
}


def kind_of(action, view):
    return "check" if action.kind == "call" and not view.legal.to_call else str(action.kind)


class Play:
    """One action of a decision, with the chips counted afresh."""

    def __init__(self, view, decision, action, ranges, hand):
        self.view, self.facts, self.ranges, self.hand = view, decision.facts, ranges, hand
        self.kind, self.to = kind_of(action, view), action.to
        self.branch = self.facts["branch"]
        self.chance = Counter()
        for each, chance in decision.mix.items():
            self.chance[kind_of(each, view)] += chance
        self.me = me = view.players[view.seat]
        self.others = [p for s, p in enumerate(view.players) if s != view.seat and not p.folded]
        self.owed, self.preflop, self.river = view.legal.to_call, not view.board, view.street == 3
        self.level = me.bet + self.owed
        self.prize = view.pot - sum(max(0, p.bet - self.level) for p in view.players)
        self.odds = self.prize / self.owed if self.owed else None
        self.depth = min(me.bet + me.stack, max(p.bet + p.stack for p in self.others))
        self.street = [acted for acted in view.actions if acted.street == view.street]
        self.raises = [acted for acted in self.street if acted.kind == "raise"]
        self.last_raise = ([a for a in view.actions if a.kind == "raise"] or [None])[-1]
        self.limped = not self.raises and any(acted.kind == "call" for acted in self.street)
        self.has_acted = any(acted.seat == view.seat for acted in self.street)
        self.last = all(p.folded or not p.stack for p in view.players[view.seat + 1 :])
        self.more = not self.river and self.depth > self.level
        self.persona = "score" in self.facts
        self.bets = self.kind == "raise" and not self.owed and not self.preflop

    def fact(self, name):
        """No comparison with a missing fact holds."""
        return self.facts.get(name, float("nan"))

    @property
    def rank(self):
        return hand_rank(self.view)

    @property
    def value_over_bluffs(self):
        return self.fact("value_chance") - self.fact("bluff_chance")

    @property
    def shortfall(self):
        return self.fact("pot_odds") - self.fact("worth")

    @property
    def likes_it(self):
        """It rates the hand as ahead: by the better half of hands, or its share of a crowd."""
        if self.persona:
            return self.fact("score") >= 0.5 or self.value_over_bluffs > 0
        if "hs" not in self.facts:
            return self.hand.is_big
        return self.facts["hs"] >= 1 / (len(self.others) + 1)

    @property
    def is_strong(self):
        return self.fact("score") >= 0.9 or self.fact("hs") >= 0.75 or self.hand.is_nuts

    @property
    def is_value(self):
        if self.preflop:
            return self.rank < 0.25 and not self.is_bluff
        valued = self.likes_it and "bluff" not in self.branch and not self.hand.is_air
        if self.persona:
            valued = not self.hand.is_air and not self.value_over_bluffs < 0
        return valued or self.hand.is_nuts

    @property
    def is_bluff(self):
        if self.preflop:
            light = self.fact("for_value") < self.chance["raise"] / 2
            light = light or self.fact("bluff_chance") > self.fact("raise_chance") / 2
            return light and self.rank > 0.05
        if self.persona:
            return not self.hand.is_big and not self.value_over_bluffs > 0
        meant = "bluff" in self.branch or self.branch == "stab" or "value_from" in self.facts
        return not self.hand.is_big and (meant or not self.fact("hs") >= 0.5)

    def led(self, street):
        raised = self.last_raise
        return raised and (raised.seat, raised.street) == (self.view.seat, street)


def near(text, number, step=1):
    return abs(float(text.replace(",", "")) - number) <= step / 2 + 1e-9


def share(text, number):
    return near(text, 100 * number)


def equity_decides(play, equity, verb, bar, prizes):
    paid = play.owed / (play.prize + play.owed)
    own = play.facts.get("needed", play.fact("pot_odds"))
    return (
        share(equity, play.fact("equity"))
        and share(bar, paid if verb == "needing" else own)
        and (int(equity) < int(bar) if play.kind == "fold" else int(equity) > int(bar))
        and (not prizes or play.view.payouts)
    )


def read_holds(play, source, often, percent):
    hs = play.fact("hs")
    told = share(percent, hs) if percent else hs > 0.98 if often == "nearly always" else hs < 0.02
    few_ties = play.hand.tied < 0.06
    return told and few_ties and not play.persona and play.ranges in READS[source]


def width_holds(play, percent, inside):
    keys = ["push_width", "raise_width"] + ["play_width", "call_width"] * (not inside)
    widths = [play.facts[key] for key in keys if key in play.facts]
    if not inside and play.raises:
        widths = [play.facts[key] for key in keys[2:] if key in play.facts]
    return int(percent) <= 60 and any(
        share(percent, max(width, 0.01)) and (play.fact("rank") <= width) == inside
        for width in widths
    )


def bet_is(play, name):
    if name == "shove":
        return not play.view.players[play.raises[-1].seat].stack
    return len(play.raises) == (1 if name == "raise" else int(name[0]) - 1)


def size_is(play, size):
    low, high = {"bets small": (0, 0.4), "bets": (0.4, 0.8), "bets big": (0.8, 1.1)}.get(
        size, (1, 1e9)
    )
    return play.bets and low <= play.to / play.view.pot <= high


def urged(play, urge):
    return play.facts.get("urge") == urge and play.to >= play.depth


def raising(play, before):
    return play.kind == "raise" and len(play.raises) in before


def usual(play, verb):
    kind = {"folds": "fold", "raises": "raise", "bets": "raise"}.get(verb)
    if kind is None:
        return play.kind == "fold" and play.chance["fold"] < 0.5
    return play.kind != kind and play.chance[kind] > 0.5


# A reason opens with one of these.
VERBS = {
    r"folds|lays it down": lambda p: p.kind == "fold",
    r"checks behind": lambda p: p.kind == "check" and p.last,
    r"check-raises": lambda p: raising(p, [1]) and p.has_acted and not p.preflop,
    r"checks": lambda p: p.kind == "check",
    r"calls all-in": lambda p: p.kind == "call" and p.owed == p.me.stack,
    r"just calls": lambda p: p.kind == "call" and p.view.legal.can_raise,
    r"calls": lambda p: p.kind == "call",
    r"makes a hero call": lambda p: p.kind == "call" and p.river and not p.hand.is_big,
    r"defends its big blind against": lambda p: (
        p.kind == "call" and p.view.setup.position(p.view.seat) == "BB" and not p.has_acted
    ),
    r"(?:just )?limps( behind)?": lambda p, behind: (
        p.kind == "call" and p.preflop and not p.raises and bool(behind) == p.limped
    ),
    r"(?:just )?completes": lambda p: p.kind == "call" and not p.raises and p.me.bet,
    r"opens": lambda p: p.preflop and raising(p, [0]) and not p.limped,
    r"(\d+)-bets": lambda p, level: p.preflop and raising(p, [int(level) - 2]),
    r"re-raises": lambda p: raising(p, range(2, 999)),
    r"raises": lambda p: raising(p, [0] if p.preflop else [1]),
    r"moves all-in": lambda p: p.to == p.me.bet + p.me.stack,
    r"puts them all-in": lambda p: p.to >= max(other.bet + other.stack for other in p.others),
    r"(overbets|bets small|bets big|bets)": size_is,
}
CLAIMS = {
    # The numbers.
    r"with about (\d+)% equity, (needing|wanting) (\d+)%( with prizes at stake)?": equity_decides,
    r"with about (\d+)% equity when called": lambda p, told: share(told, p.fact("equity_called")),
    r"expecting folds about (\d+)% of the time": lambda p, told: (
        p.kind == "raise" and share(told, min(p.fact("fold_equity"), 1))
    ),
    rf"({'|'.join(READS)}) it is ahead(?: of them all)? "
    r"(nearly always|almost never|about (\d+)% of the time)": read_holds,
    r"priced in(?= at)": lambda p: p.kind == "call" and p.odds >= 4,
    r"(?:getting|at|as) ([\d,.]+) to 1": lambda p, told: near(
        told, p.odds, 1 if p.odds >= 5 else 0.1
    ),
    r"(\d+) big blinds deep": lambda p, told: near(told, p.depth / p.view.big_blind),
    r"(?:where|against which) it wants a top (\d+)% hand": lambda p, told: (
        p.kind == "fold" and width_holds(p, told, False)
    ),
    r"as it would with its top (\d+)% of hands": lambda p, told: width_holds(p, told, True),
    r"as it would with most hands": lambda p: (
        p.fact("raise_width") > 0.5 or p.fact("push_width") > 0.5
    ),
    # The mix.
    r"though it usually (plays on|folds|raises|bets)": usual,
    r"this time": lambda p: p.chance[p.kind] < 0.5,
    r"to mix it up": lambda p: p.chance[p.kind] < 0.25,
    r'by its "([a-z ]+)" rule': lambda p, rule: rule.replace(" ", "_") == p.branch,
    # The table.
    rf"({'|'.join(SEATS)})": lambda p, seat: re.fullmatch(
        SEATS[seat], p.view.setup.position(p.view.seat)
    ),
    r"to the raiser": lambda p: (
        p.last_raise.seat > p.view.seat and p.view.players[p.last_raise.seat] in p.others
    ),
    r"(?:to )?the (raise|shove|\d+-bet)": bet_is,
    r"for its last chips": lambda p: p.owed == p.me.stack,
    r"in position": lambda p: p.last,
    r"when checked to": lambda p: p.last and p.street[-1].kind == "check",
    r"with nobody left to bet against": lambda p: not any(other.stack for other in p.others),
    r"and sees a free flop": lambda p: p.preflop and not p.owed,
    r"hoping for a cheap flop|to see a flop": lambda p: p.preflop and p.more,
    r"following up its preflop raise": lambda p: p.bets and p.led(0),
    r"keeping up the pressure": lambda p: p.bets and p.led(p.view.street - 1),
    r"and takes the showdown": lambda p: p.river and p.last,
    r"as (?:betting|raising) into a split would only feed the rake": lambda p: (
        p.view.setup.rules.rake.share and p.hand.is_nuts and p.hand.tied > 0.03
    ),
    r"having more to lose than they do": lambda p: p.view.payouts and p.fact("icm_edge") < 0,
    r"leaning on (?:those|a stack) with more to lose": lambda p: (
        p.view.payouts and p.fact("icm_edge") > 0 and p.kind == "raise"
    ),
    # Why it bets.
    r"on tilt": lambda p: p.fact("mood") > 0.3,
    r"in a fit of tilt": lambda p: p.fact("mood") > 0 and urged(p, "tilt_shove"),
    r"rather than play a pair after the flop": lambda p: (
        urged(p, "pair_shove") and len({card.rank for card in p.view.hole}) < len(p.view.hole)
    ),
    r"rather than play big cards after the flop": lambda p: (
        urged(p, "big_card_shove") and sum(card.rank >= 8 for card in p.view.hole) >= 2
    ),
    r"to punish the limping": lambda p: urged(p, "limper_shove") and p.limped,
    r"to steal the blinds": lambda p: urged(p, "steal_shove") and not p.raises,
    r"as a steal": lambda p: raising(p, [0]) and p.is_bluff,
    r"at the loose end of its range": lambda p: not p.fact("rank") <= p.fact("raise_width"),
    r"for (thin )?value": lambda p, thin: (
        p.kind == "raise" and p.is_value and not (thin and p.hand.is_big)
    ),
    r"and to charge the draws": lambda p: (
        not p.river and 2 in Counter(card.suit for card in p.view.board).values()
    ),
    r"and protection": lambda p: not p.river,
    r"as a semi-bluff": lambda p: p.kind == "raise" and p.hand.draws and not p.hand.is_big,
    r"as a (rare )?bluff": lambda p, rare: (
        p.kind == "raise"
        and p.is_bluff
        and (p.preflop or p.hand.is_air)
        and not (rare and p.chance["raise"] > 0.25)
    ),
    r"turning it into a bluff": lambda p: p.kind == "raise" and p.is_bluff and p.hand.pairs,
    r"to put them to the test": lambda p: p.kind == "raise",
    r"to push them off a split": lambda p: p.kind == "raise" and p.hand.tied > 0.5,
    # Why it does not.
    r"to hide its strength": lambda p: p.fact("trap_chance") > 0 and p.kind != "raise",
    r"slow-playing it": lambda p: p.kind in ("check", "call") and not p.river and p.is_strong,
    r"hoping that they bet": lambda p: not p.last and p.is_strong,
    r"for a free card": lambda p: p.hand.draws and p.last,
    r"hoping to draw cheaply|to draw|rather than chase|with outs to improve": lambda p: (
        p.hand.draws
    ),
    r"to keep the pot small|hoping for a cheap showdown": lambda p: not p.hand.is_air,
    r"rather than bluff|with nothing worth a bet|with too little to call": lambda p: p.hand.is_air,
    r"so as not to be run over": lambda p: p.kind == "call" and p.shortfall > 0,
    r"is too little with more bets to come": lambda p: p.more and p.shortfall > 0,
    r"keeping better hands to defend with": lambda p: p.shortfall <= 0,
    r"to catch a bluff": lambda p: p.river and not p.hand.is_big,
    r"to see another card|hoping to improve": lambda p: not p.river,
    r"not liking it enough(?: to play)?|not trusting it": lambda p: p.chance["fold"] >= 0.5,
    r"not sure enough of it to bet": lambda p: p.chance["raise"] <= 0.5 and not p.hand.is_nuts,
    r"liking it enough|unwilling to let it go": lambda p: p.chance["fold"] <= 0.5,
    # What it makes of its hand.
    r"(?:as|though) nothing beats it( yet)?": lambda p, yet: (
        p.hand.is_nuts and bool(yet) != p.river
    ),
    r"fearing better|wary of better|though it may be behind": lambda p: not p.hand.is_nuts,
    r"too good to fold": lambda p: p.hand.is_big and p.likes_it,
    r"as it may (?:well be good|be good without a bet)": lambda p: p.likes_it,
    r"expecting to split the pot|hoping for a split|for its share of the pot": lambda p: (
        p.hand.tied > 0.5
    ),
    r"with a fair chance of a split": lambda p: p.fact("tie_chance") > 0.1 and p.hand.tied > 0.03,
    r"rather than pay for a split at best": lambda p: p.hand.plays_board,
}
_VERBS, _CLAIMS = (
    [(re.compile(rf"(?:{phrase})(?:[,;] | |$)"), holds) for phrase, holds in table.items()]
    for table in (VERBS, CLAIMS)
)


def faults(view, decision, ranges, reasons=None):
    """For each action of the mix, whatever is false or unknown in its reason."""
    hand = Holding(view.hole, view.board, view.setup.variant) if view.board else None
    for action, reason in (reasons or decision.reasons).items():
        told, _, values = reason.partition(". Worth in big blinds: ")
        worth = [value for key, value in decision.facts.items() if key.startswith(VALUE_OF)]
        for option, value in zip(values.split(", "), worth, strict=True) if values else ():
            if abs(float(option.split()[-1]) - value) > 0.051:
                yield f"false {option!r}: {reason}"
        if decision.facts.get("leant"):
            told = told.removesuffix(". It leans on what it knows of them")
        name, _, rest = told.partition(": ")
        if not (hand.name_is_true(name) if hand else starting_name_is_true(name, view.hole)):
            yield f"false name: {reason}"
        play, table = Play(view, decision, action, ranges, hand), _VERBS
        while rest or table is _VERBS:
            found = next(((m, holds) for form, holds in table if (m := form.match(rest))), None)
            if found is None:
                yield f"unknown {rest!r}: {reason}"
                break
            phrase, holds = found
            if not holds(play, *phrase.groups()):
                yield f"false {phrase[0].strip(',; ')!r}: {reason}"
            rest, table = rest[phrase.end() :], _CLAIMS
