"""Rewrite the parameters' page from their declarations."""

from pathlib import Path

from railbird.bots.files import load_preset, preset_files
from railbird.bots.parameters import Parameters, declarations

PAGE = Path(__file__).parents[1] / "docs/reference/bots/parameters.md"
HEAD = """# Parameters

`scripts/write_parameter_reference.py` writes this page from the declarations. These are the
policies' defaults; `railbird bots BOT` prints the values that one preset resolves to.
"""
_NAMED_PRESETS = 6


def reference() -> str:
    users: dict[type[Parameters], list[str]] = {}
    for name in preset_files():
        for group in load_preset(name).groups:
            users.setdefault(group, []).append(name)
    lines = [HEAD]
    for group in sorted(users, key=lambda group: (group.__module__, group.__name__)):
        named = ", ".join(f"`{name}`" for name in users[group][:_NAMED_PRESETS])
        more = len(users[group]) - _NAMED_PRESETS
        summary = (group.__doc__ or "").splitlines()[0]
        lines += [
            f"## {group.__name__}\n",
            f"{summary} Used by {named}{f' and {more} more' if more > 0 else ''}.\n",
            "| Parameter | Default | Takes | Meaning |",
            "|---|---|---|---|",
        ]
        for name, one in declarations(group).items():
            lines.append(f"| `{name}` | {str(one.default).lower()} | {one.allowed} | {one.help} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
