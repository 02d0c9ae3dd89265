"""Amounts as card rooms print them, in any locale."""

import re
from decimal import Decimal
from typing import Final

from railbird.history.faults import HistoryError, excerpt
from railbird.history.money import Amount, check_amount, currency_code

CURRENCY: Final = "(?:[A-Z]{0,2}[$]|[€£¥₹₮￥]|Rs[.])"
MONEY: Final = (
    rf"(?:{CURRENCY} ?)?\d(?:[\d.,'’]{{0,28}}\d)?(?:\s\d{{3}}(?!\d)(?:[.,]\d\d?)?){{0,5}}"
    rf"(?:\s?{CURRENCY})?(?: +[A-Z]{{3}}\b)?"
)
"""A pattern for `$1,250.50`, `0,02 $`, `1 200` and `€3 EUR`."""
BLINDS: Final = rf"(?P<small>{MONEY})/(?P<big>{MONEY})"

_SIGN: Final = re.compile(CURRENCY)
_CODE: Final = re.compile(
    r"(?<![A-Za-z])(?:USDT?|EUR|GBP|CAD|AUD|NZD|CNY|JPY|INR|BRL|MXN|ARS|RUB|UAH|CHF|SEK|NOK|DKK|PLN"
    r"|CZK|RON|HKD|KRW|PHP)\b"
)
_LONGEST: Final = 100
_ORNAMENT: Final = re.compile(r"Rs\.|[^\d.,]")
_NUMBER: Final = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[.,])(?:\d{2,3}(?P=mark))*\d{3}|\d+)(?:(?!(?P=mark))[.,](\d+))?"
)


def find_currency(text: str) -> str:
    """The code that the text gives, else that of its first sign; empty for plain chips."""
    if code := _CODE.search(text):
        return code[0]
    sign = _SIGN.search(text)
    return currency_code(sign[0].replace("Rs.", "₹")) if sign else ""


def parse_money(text: str) -> Amount:
    """A mark before exactly three digits separates thousands: no room deals in tenths of a cent."""
    number = _NUMBER.fullmatch(_ORNAMENT.sub("", text))
    if number is None or len(text) > _LONGEST:
        raise HistoryError(f"{excerpt(text)} is not an amount")
    whole = number["whole"].replace(",", "").replace(".", "")
    amount = Decimal(f"{whole}.{number[3]}") if number[3] else int(whole)
    return check_amount(amount, "the line")
