"""GGPoker: PokerStars' format under its own header, with every seat that is dealt in named."""

from dataclasses import replace
from functools import partial
from typing import Final

from railbird.history.sites.dialect import NAME, Lines
from railbird.history.sites.pokerstars import POKERSTARS, begin
from railbird.history.sites.transcript import Verb

GGPOKER: Final = replace(
    POKERSTARS,
    header=r"(?:GG ?|(?<![A-Za-z ])|(?=Poker Hand #[A-Z]))Poker Hand #(?P<id>[A-Z]{0,4}\d{1,30}):",
    begin=partial(begin, site="GGPoker"),
    table_lines=Lines(*POKERSTARS.table_lines.rules, (rf"Dealt to {NAME}", Verb.DEALT)),
)
