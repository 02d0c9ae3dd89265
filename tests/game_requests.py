"""Requests that a game might send, good and bad."""

from copy import deepcopy

from railbird.embed.messages import FinishedHand, Question

TABLE = {
    "small_blind": 1,
    "big_blind": 2,
    "button": 0,
    "players": [{"name": name, "stack": 200} for name in ("Ann", "Bo", "Cy")],
}


def moves(*actions):
    return [dict(zip(("seat", "action", "to"), action, strict=False)) for action in actions]


OPENED = moves((0, "raise", 6), (1, "fold"))
ASKED = {
    **TABLE,
    "bot": "g48",
    "seed": 1,
    "seat": 2,
    "hole": "AhKh",
    "board": "",
    "actions": OPENED,
}
SNAPSHOT = {
    **ASKED,
    "actions": [],
    "board": "Kd7s2c",
    "pot": 21,
    "players": [
        {"name": "Ann", "stack": 186, "bet": 8},
        {"name": "Bo", "stack": 199, "folded": True},
        {"name": "Cy", "stack": 194},
    ],
}
SHOWN = {"Ann": "7c2d", "Bo": "", "Cy": "AhAd"}
BAD_BEAT = {
    **TABLE,
    "table": "t",
    "players": [{"name": name, "stack": 200, "shown": SHOWN[name]} for name in SHOWN],
    "actions": moves((0, "all_in"), (1, "fold"), (2, "call")),
    "board": "7h2s9cJdKs",
}


def shove_and_folds(table):
    return {**TABLE, "table": table, "actions": moves((0, "all_in"), (1, "fold"), (2, "fold"))}


def odd_snapshot(rng):
    """Chips from none to the most, which need not add up."""
    chips = [0, 0, 1, 2, 7, 50, 10**15]
    players = [
        {"stack": rng.choice(chips[1:]), "bet": rng.choice(chips), "folded": rng.random() < 0.2}
        for _ in range(rng.randint(3, 5))
    ]
    board = "Kd7s2c9h3d"[: rng.choice([0, 6, 8, 10])]
    pot = sum(player["bet"] for player in players) + rng.choice(chips)
    changes = {"players": players, "board": board, "pot": pot, "ante": rng.choice(chips)}
    return SNAPSHOT | changes | {"prizes": rng.choice([[], [], [50, 30], [10**15, 1, 0]])}


REFUSED = [
    ({"bot": "nobody"}, "bot"),
    ({"bot": "g48@bet_base=9"}, "bot"),
    ({"bot": "gen2", "game": "omaha", "hole": "AhKhQdJd"}, "bot"),
    ({"hole": "AhAh"}, "hole"),
    ({"hole": "Ah"}, "hole"),
    ({"hole": "Ah2h", "game": "shortdeck", "bot": "nit"}, "hole"),
    ({"board": "AhQd2c"}, "board"),
    ({"board": "Qd7s2c"}, "board"),
    ({"seat": 0}, "seat"),
    ({"button": 3}, "button"),
    ({"small_blind": 3}, "small_blind"),
    ({"straddle": 2}, "straddle"),
    ({"prizes": [20, 80]}, "prizes"),
    ({"prizes": [4, 3, 2, 1]}, "prizes"),
    ({"dead_small_blind": True, "straddle": 4}, "dead_small_blind"),
    ({"big_blind": 0.5}, "big_blind"),
    ({"bigblind": 2}, "bigblind"),
    ({"players": [{"stack": 9}, {"stack": 0}, {"stack": 9}]}, "players[1].stack"),
    ({"players": [{"name": "A", "stack": 9}] * 3}, "players[2].name"),
    ({"players": SNAPSHOT["players"]}, "players[1].folded"),
    ({"actions": moves((1, "fold"))}, "actions[0].seat"),
    ({"actions": moves((0, "raise", 3))}, "actions[0].to"),
    ({"actions": moves((0, "raise"))}, "actions[0].to"),
    ({"actions": moves((0, "check"))}, "actions[0].action"),
    ({"actions": moves((0, "fold"), (1, "fold"))}, "actions"),
    ({"actions": OPENED + moves((2, "call"))}, "board"),
    ({"pot": 9}, "pot"),
    ({**SNAPSHOT, "pot": 5}, "pot"),
    ({**SNAPSHOT, "seat": 1}, "seat"),
]
"""Changes to `ASKED`, and the field at fault."""

ODD_VALUES = [
    *(None, True, False, -1, 0, 1, 2, 3, 9, 200, 10**15, 10**30, 0.5, float("inf"), float("nan")),
    *("", "x" * 300, "\0", "\ud800", "AhAh", "Kd7s2c", "Kd7s2c9h3d", "AsKsQdJd", "??", "omaha"),
    *("shortdeck", "fold", "check", "call", "all_in", "bet", "nit@skill=nan", "@", "kettle"),
    *([], [[]], [5, 3], [10**15, 0, 0], {}, {"stack": 1}, {"level": 1}),
]
KEYS = [*Question.model_fields, *FinishedHand.model_fields, "bet", "folded", "shown", "to"]


def mangle(message, rng):
    """Change, add, drop or repeat one part, at any depth."""
    keys = list(message) if isinstance(message, dict) else range(len(message))
    key = rng.choice(keys) if keys else None
    if key is not None and isinstance(message[key], dict | list) and rng.random() < 0.9:
        mangle(message[key], rng)
    elif key is not None and rng.random() < 0.2:
        del message[key]
    elif isinstance(message, list):
        message.append(deepcopy(rng.choice(message or ODD_VALUES)))
    else:
        message[rng.choice([key or "seat", rng.choice(KEYS)])] = deepcopy(rng.choice(ODD_VALUES))
