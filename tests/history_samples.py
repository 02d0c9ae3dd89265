"""Our own sample histories, and short ways to read them."""

from pathlib import Path

from railbird.history.sources import read_bytes

SAMPLES = Path(__file__).parent / "history" / "samples"
SAMPLE_NAMES = sorted(path.name for path in SAMPLES.iterdir())


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def read(text):
    return list(read_bytes(text if isinstance(text, bytes) else text.encode(), "file"))


def edited(name, old, new):
    """The hands of a sample after one change to its text."""
    text = sample(name)
    assert old in text
    return read(text.replace(old, new))


def outcome(replayed):
    """The pot and each player's finishing stack."""
    assert replayed.status == "ok", replayed
    names, stacks = replayed.hand.setup.names, replayed.finishing_stacks
    return replayed.pot, stacks and dict(zip(names, stacks, strict=True))


def nets(replayed):
    assert replayed.status == "ok", replayed
    return dict(zip(replayed.hand.setup.names, replayed.net, strict=True))
