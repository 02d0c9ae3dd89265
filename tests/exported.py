"""Asking an exported runtime and Python the same things."""

import json
import subprocess
from pathlib import Path

import pytest

from programs import program
from railbird.embed import RequestError

DRIVER = Path(__file__).parent / "runtime" / "answer_calls.mjs"


def as_text(message):
    """Node would round a large seed, so messages go to it as text."""
    return message if isinstance(message, str) else json.dumps(message)


def replies_of(command, calls):
    """From a program that takes a call on each line, as `runtime/answer_calls.*` do."""
    lines = "".join("\t".join([name, *map(as_text, given)]) + "\n" for name, *given in calls)
    done = subprocess.run(command, input=lines.encode(), capture_output=True)
    assert not done.returncode, done.stderr.decode()
    return [json.loads(line) for line in done.stdout.splitlines()]


def in_node(folder, calls):
    return replies_of([program("node"), DRIVER, folder], calls)


def in_python(decider, name, *given):
    """The reply that the runtime should give."""
    try:
        reply = getattr(decider, name)(*map(as_text, given))
    except RequestError as error:
        return {"field": error.field, "detail": error.cause}
    if reply is None:
        return None
    reply = reply.model_dump()
    for player in reply.get("players", []):
        for counted in ("hands", "type", "tier", "stats"):
            del player[counted]
    return reply


def nearly(value):
    """Equal to this, but for the last digits of its floats."""
    if isinstance(value, dict):
        return {key: nearly(item) for key, item in value.items()}
    if isinstance(value, list):
        return [nearly(item) for item in value]
    return pytest.approx(value, abs=1e-9) if isinstance(value, float) else value
