"""The detector's own favourite is often wrong for a short or mostly ASCII text, as these are."""

import pytest

from railbird.history.lines import read_lines
from railbird.text import decode

NAMES = ["Zoë", "Müller’s", "é€", "™®©", "ÀÉÎÕÜ", "a\u00a0b", "Łukasz", "Дмитрий", "中文名", "😀"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_name_survives_any_documented_encoding(encoding):
    for name in NAMES[:6] if encoding == "cp1252" else NAMES:
        for text in (
            f'# {name}\nextends="g48"',
            f"Seat 1: {name} (€5.00 in chips) \n{name}: folds",
        ):
            assert decode(text.encode(encoding)) == text
            assert list(read_lines([text.encode(encoding)])) == text.split("\n")


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_cut_or_padded_file_keeps_its_whole_lines(encoding):
    lines = [f"Seat {seat}: Zoë (€5.00 in chips)" for seat in range(40)]
    data = "\r\n".join(lines).encode(encoding)
    assert list(read_lines([data[:-3]]))[:-1] == lines[:-1]
    assert list(read_lines([data + b"\0" * 4000])) == lines


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (("# " + "—" * 40 + "\n").encode("cp1252"), "# " + "—" * 40 + "\n"),
        ("ab£1: folds\n".encode("cp1252"), "ab£1: folds\n"),
        ("Zoë\n# ".encode("utf-8-sig") + b"\xe9", "Zoë\n# \ufffd"),
        ("Zoë\n# ".encode("utf-16") + b"\n", "Zoë\n# \ufffd"),
    ],
)
def test_a_mark_is_believed_and_utf_16_has_zeros(data, text):
    assert decode(data) == text


def test_joined_files_and_other_code_pages_cost_only_the_odd_letter():
    data = b"Seat 1: Zo\xeb\n" + "Seat 2: Łukasz\n".encode() + "Seat 3: Šťastný\n".encode("cp1250")
    assert list(read_lines([data])) == ["Seat 1: Zoë", "Seat 2: Łukasz", "Seat 3: Š\ufffdastný"]
