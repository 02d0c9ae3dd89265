"""Amounts as files write them, and as the whole chips that the engine counts."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Final

from railbird.errors import RailbirdError, RuleError
from railbird.history.faults import HistoryError, excerpt
from railbird.history.limits import MAX_DECIMALS, MAX_DIGITS

Amount = int | Decimal

ONE: Final = Decimal(1)
CENT: Final = Decimal("0.01")

_CURRENCY_SIGNS: Final = {
    "$": "USD",
    "US$": "USD",
    "C$": "CAD",
    "CA$": "CAD",
    "A$": "AUD",
    "R$": "BRL",
    "€": "EUR",
    "£": "GBP",
    "¥": "CNY",
    "￥": "CNY",
    "₹": "INR",
    "₮": "USDT",
}
_CURRENCY_CODE: Final = re.compile(r"[A-Z]{3,5}")
_NOT_MONEY: Final = ("PLAY", "CHIP", "CHIPS", "FREE", "NONE", "XXX", "XSC", "CHP")
_TOO_LARGE: Final = 10**MAX_DIGITS
_ENGINE_AMOUNT: Final = re.compile(
    r"(?:(?<=raise to )|(?<=minimum )|(?<=maximum )|(?<=calling )|(?<=there is )|(?<=pot of ))"
    r"\d+(?:,\d{3})*|^\d+(?:,\d{3})*(?= cannot be paid)"
)


def check_amount(amount: object, label: str) -> Amount:
    """The amount, once it is known to be a number of a sane size."""
    if type(amount) is not int and not (isinstance(amount, Decimal) and amount.is_finite()):
        raise HistoryError(f"{label} holds {excerpt(amount)}, which is not an amount")
    if not -_TOO_LARGE < amount < _TOO_LARGE:
        raise HistoryError(f"{label} holds an amount of more than {MAX_DIGITS} digits")
    return amount


def chip_unit(amounts: Iterable[Amount]) -> Decimal:
    """The value of a chip: 1 for whole numbers, else a cent, or less where the amounts need it."""
    unit = ONE
    for amount in amounts:
        if isinstance(amount, Decimal):
            unit = min(unit, CENT)
            while round(amount, MAX_DECIMALS) % unit:
                unit = unit.scaleb(-1)
    return unit


def to_chips(amount: Amount, unit: Decimal) -> int:
    """The nearest whole number of chips, which also drops the noise of a binary float."""
    return round(amount / unit)


def to_number(chips: int, unit: Decimal) -> int | float:
    """Chips in the file's units, for JSON."""
    if unit == 1:
        return chips
    amount = chips * unit
    return float(amount) if amount % 1 else int(amount)


@lru_cache(maxsize=1024)
def format_amount(chips: int, unit: Decimal) -> str:
    """Chips in the file's units, with no needless zeros: 50, 0.25, 0.5."""
    return f"{(chips * unit).normalize():f}"


def currency_code(stated: object) -> str:
    """The code for a currency's sign or code; empty for play money, and for anything else."""
    text = stated.strip().upper() if isinstance(stated, str) else ""
    if _CURRENCY_CODE.fullmatch(text) and text not in _NOT_MONEY:
        return text
    return _CURRENCY_SIGNS.get(text, "")


def in_file_units(error: RailbirdError, unit: Decimal) -> RailbirdError:
    """The error with the chips that the rules engine names turned into the file's units."""
    if unit == 1 or not isinstance(error, RuleError):
        return error
    return RuleError(
        _ENGINE_AMOUNT.sub(lambda chips: f"{int(chips[0].replace(',', '')) * unit:,f}", str(error))
    )
