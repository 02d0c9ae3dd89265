import io
import random
import zipfile

import pytest

from history_samples import SAMPLE_NAMES, SAMPLES, outcome, read, sample
from railbird.errors import UsageError
from railbird.game.rewind import turns
from railbird.history.limits import MAX_HAND_LINES, MAX_HEAD, MAX_LINE
from railbird.history.lines import read_lines
from railbird.history.phh_writer import format_replayed
from railbird.history.sources import distinct_hands, read_hands, total_bytes

SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "doubled returns": lambda text: text.replace("\n", "\r\r\n").encode(),
    "nuls": lambda text: text.replace("\n", "\0\n").encode() + b"\0" * 100,
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "mailed": lambda text: f"From: support\nSubject: Hand History\n\n{text}".encode(),
}


def zipped(**files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize("name", SAMPLE_NAMES)
@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(name, way):
    text = sample(name)
    assert list(map(outcome, read(SAVED_AS[way](text)))) == list(map(outcome, read(text)))


def test_joined_files_may_differ_in_encoding():
    text = sample("winamax.txt")
    hands = read(text.encode("cp1252") + text.encode("utf-8-sig"))
    assert list(map(outcome, hands)) == [outcome(read(text)[0])] * 2


def test_lines_do_not_depend_on_where_the_chunks_end():
    data = "é€\r\nb\rc\n\r\nd".encode()
    for cut in range(1, len(data)):
        assert list(read_lines([data[:cut], data[cut:]])) == ["é€", "b", "c", "", "d"]


def test_folders_and_archives_are_read_and_repeats_count_once(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "loop").symlink_to(tmp_path)
    (tmp_path / "deep" / "a.txt").write_bytes(sample("pokerstars.txt").encode())
    (tmp_path / "notes.md").write_text("no hands")
    # The other player's record of the same hands, and a different hand under an old number.
    theirs = sample("pokerstars.txt").replace("Dealt to Ann [Ah Kh]", "Dealt to Eli [5c 4c]")
    renumbered = sample("ggpoker.txt").replace("OM9000000002", "RC9000000001")
    (tmp_path / "b.zip").write_bytes(zipped(a=theirs, b=renumbered, c="nothing"))
    ignored, progress = [], []
    assert len(list(read_hands([tmp_path], progress.append, ignored.append))) == 10
    assert sum(progress) == total_bytes([tmp_path])
    assert ignored == [f"{tmp_path / 'b.zip'}/c", str(tmp_path / "notes.md")]
    assert len(list(distinct_hands([tmp_path]))) == 6


def test_a_missing_path_is_refused_before_anything_is_read(tmp_path):
    with pytest.raises(UsageError, match="gone: there is no such file"):
        read_hands([SAMPLES, tmp_path / "gone"])


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "the file is empty"),
        (b"hello", "no hand in a known format"),
        (random.Random(1).randbytes(5000), "no hand in a known format"),
        (zipped(a="x" * 100)[:-10], "the zip archive cannot be read"),
        (zipped(a=b"\n" * 20_000_000), "more than 200 times its size"),
        (zipped(**{"inner.zip": zipped(a="x")}), "inside an archive"),
        (zipped(a="hello"), "no hand in a known format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_without_hands_says_why(data, reason):
    [problem] = read(data)
    assert problem.status == "error"
    assert reason in problem.reason


@pytest.mark.parametrize("name", ["pokerstars.txt", "hands.phhs"])
@pytest.mark.parametrize(
    ("filler", "reason"),
    [("x" * 3 * MAX_LINE, "a line is longer"), ("#\n" * MAX_HAND_LINES, "longer than 5,000 lines")],
    ids=["line", "hand"],
)
def test_a_hand_past_a_limit_is_refused_and_the_rest_goes_on(name, filler, reason):
    lines = sample(name).split("\n")
    first, *rest = read("\n".join([*lines[:3], filler, *lines[3:]]))
    assert reason in first.reason
    assert {hand.status for hand in rest} == {"ok"}


@pytest.mark.parametrize(("size", "in_folder"), [(MAX_HEAD, True), (11 * MAX_HEAD, False)])
def test_too_much_text_above_the_first_hand_says_so(tmp_path, size, in_folder):
    path = tmp_path / "mail.txt"
    path.write_text(("x" * 999 + "\n") * (size // 1000 + 1) + sample("ggpoker.txt"))
    [problem] = read_hands([tmp_path if in_folder else path])
    assert "200,000 characters" in problem.reason


def mutate(rng, text):
    lines = text.split("\n")
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randrange(len(lines)), rng.choice(lines)
        line, cut = lines[at], rng.randint(0, len(lines[at]))
        digits = rng.choice(["0", "7", "-1", "9" * 30, "1e9", "0.001", "null", "[]", "٣"])
        lines[at] = rng.choice(
            [
                "",
                other,
                f"{line}\n{other}",
                line[:cut],
                line[:cut] + line[cut + rng.randint(1, 5) :],
                line[:cut] + rng.choice("[]()\"'.,:$ 0{}") + line[cut:],
                line.replace(rng.choice(["1", "2", "5", "0", "50", "100"]), digits, 1),
                line.replace(*rng.sample(["Ann", "Bo", "Cy", "p1", "p2", "folds", "checks"], 2)),
            ]
        )
    return "\n".join(lines)


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_damaged_files_never_crash_and_what_passes_is_sound(name):
    rng, text, statuses = random.Random(name), sample(name), set()
    for _ in range(150):
        for hand in read(mutate(rng, text)):
            statuses.add(hand.status)
            assert bool(hand.reason) == (hand.status != "ok")
            if hand.status == "ok":
                assert len(list(turns(hand.hand))) <= len(hand.hand.actions) + 1
                assert hand.stakes
                assert outcome(read(format_replayed(hand))[0]) == outcome(hand)
    assert {"ok", "error"} <= statuses
