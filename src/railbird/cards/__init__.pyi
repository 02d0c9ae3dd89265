from .card import Card as Card, format_cards as format_cards, parse_cards as parse_cards
from .holdings import HOLDINGS as HOLDINGS
from .range import Range as Range
from .variant import HOLDEM as HOLDEM, OMAHA as OMAHA, SHORT_DECK as SHORT_DECK, Variant as Variant
