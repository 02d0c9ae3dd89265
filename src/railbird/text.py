"""Users' text: decoding files as people save them, and printing names safely."""

import unicodedata

# UTF-8 is seldom valid by chance, so it comes first. UTF-16 with no mark fits nearly any bytes.
# Latin-1 stands for Windows-1252, whose codec refuses five bytes that other code pages use.
_ENCODINGS = {"utf_8": 0, "utf_16": 0, "utf_32": 0, "latin_1": 1, "utf_16_le": 2, "utf_16_be": 2}
_MOST_MESS = 2.5  # Names can be odd. Only UTF-16's zero bytes, misread, come to more.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes, utils

    # Its own first choice may overrule a byte-order mark, or take a line of dashes for UTF-16.
    if (marked := utils.identify_sig_or_bom(data)[0]) in _ENCODINGS:
        return marked
    among = list(_ENCODINGS) if b"\0" in data else ["utf_8"]
    fits = from_bytes(data, steps=1, threshold=_MOST_MESS, cp_isolation=among)
    found = min([fit.encoding for fit in fits], key=_ENCODINGS.__getitem__, default="latin_1")
    return found.replace("latin_1", "cp1252")


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    text = data.decode(encoding_of(data), errors="replace").removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x00\x1a")


def printable(text: str) -> str:
    """The text with terminal and direction controls spelled out, so they cannot act."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1]
        if unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_CONTROLS
        else char
        for char in text
    )


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
