"""What follows the `@` in `g48@bet_base=0.2,trap_gate=0.9` or `mixed@seats=3`."""

from railbird.bots.parameters import ConfigError


def split_overrides(text: str) -> tuple[str, str]:
    """A bot or field, and its overrides. A path may hold an `@` too."""
    source, at, overrides = text.strip().rpartition("@")
    is_path = overrides.lower().endswith(".toml") or ".py:" in overrides.lower()
    is_path = is_path and not overrides.rpartition(",")[2].lstrip().startswith("clones.")
    return (source, overrides) if at and not is_path else (text.strip(), "")


def parse_overrides(text: str, place: str) -> dict[str, str]:
    """`place` starts any error."""
    values: dict[str, str] = {}
    for override in filter(str.strip, text.split(",")):
        name, equals, value = (part.strip() for part in override.partition("="))
        if not equals:
            raise ConfigError(f"{place}: write the override {name[:60]!r} as name=value")
        if name in values:
            raise ConfigError(f"{place}: {name[:60]} is set twice")
        values[name] = value
    return values
