"""GGPoker: PokerStars' format under its own header, with every seat that is dealt in named."""

from dataclasses import replace
from functools import partial
from typing import Final

from railbird.history.money import Amount
from railbird.history.sites.dialect import AMOUNT, NAME, Lines
from railbird.history.sites.pokerstars import POKERSTARS, begin
from railbird.history.sites.transcript import Transcript, Verb

_INSURANCE: Final = "all-in insurance"
_RECEIVES: Final = (
    rf"(?i:Receives Cashout|get .*compensation of {_INSURANCE}|Receives {_INSURANCE} compensation)"
)
_PAYS: Final = rf"(?i:Pays Cashout Risk|pay premium of {_INSURANCE}|Pays {_INSURANCE} premium)"


def _pay(transcript: Transcript, name: str, amount: Amount) -> None:
    transcript.add(Verb.SIDE_MONEY, name, -amount)


GGPOKER: Final = replace(
    POKERSTARS,
    header=r"(?:GG ?|(?<![A-Za-z ])|(?=Poker Hand #[A-Z]))Poker Hand #(?P<id>[A-Z]{0,4}\d{1,30}):",
    begin=partial(begin, site="GGPoker"),
    player_lines=Lines(
        *POKERSTARS.player_lines.rules,
        (rf": Bet & Muck {AMOUNT}(?: and is all-in)?", Verb.ADD),
        (r": Bet & Muck folds", Verb.GIVE_UP),
        # The pot is awarded as ever. A loser is then paid, and a winner pays.
        (rf": {_RECEIVES} \({AMOUNT}\)", Verb.SIDE_MONEY),
        (rf": {_PAYS} \({AMOUNT}\)", _pay),
        (rf": get an {_INSURANCE} \(premium .*", Transcript.pass_over),  # The terms alone.
    ),
    table_lines=Lines(*POKERSTARS.table_lines.rules, (rf"Dealt to {NAME}", Verb.DEALT)),
)
