"""Seeded damage to text and to parsed files, for the fuzz tests."""

import copy

PIECES = [*"-0,=@:.*[]{}\"'\\/ \n#", "", "nan", "inf", "1e99", "1e-320", "true", "9" * 30]
PIECES += ["\0", "٣", "²", "İ", "\x1b[2J", ".toml", "{a=1}", "9" * 5000]
VALUES = [0, 1, -1, 2, 0.5, 1e-320, 1e300, 10**18, 10**400, float("nan"), float("inf"), True]
VALUES += ["", "x", "\0", "9" * 5000, [], [[]], [0], [1, 1], ["x"], {}, {"a": 1}]


def mangled_text(rng, text, pieces=PIECES):
    """One to three small cuts and insertions."""
    for _ in range(rng.randint(1, 3)):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(pieces) + text[at + rng.randrange(4) :]
    return text


def mangled_keys(rng, keys, values=VALUES):
    """A copy with one value, at any depth, replaced or removed."""
    node = keys = copy.deepcopy(keys)
    while True:
        key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (node[key] and isinstance(node[key], dict | list)) or rng.random() < 0.2:
            break
        node = node[key]
    if rng.random() < 0.1:
        del node[key]
    else:
        node[key] = rng.choice(values)
    return keys
