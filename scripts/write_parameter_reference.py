"""Rewrite the parameters' page from their declarations."""

from pathlib import Path

from railbird.bots.files import load_preset, preset_files
from railbird.bots.parameters import Parameters, declarations

PAGE = Path(__file__).parents[1] / "docs/reference/bots/parameters.md"
HEAD = """# Parameters

This page lists every parameter of the presets, in the groups that their policies use. You can set
one in a [config file](presets.md#config-files), override it after an `@`, or
[sweep](../arena/sweep.md) it.

```sh
railbird bots g48
railbird match g48@bet_base=0.5,trap_gate=0.9 gen3
```

The defaults below are those of the policies, and a preset often has other values. The first command
above prints a preset's own. `scripts/write_parameter_reference.py` writes this page from the code.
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
        if (more := len(users[group]) - _NAMED_PRESETS) > 0:
            named += f" and {more} more"
        summary = (group.__doc__ or "").splitlines()[0]
        lines += [
            f"## {group.__name__}\n",
            f"{summary}\n\nThe presets that use it are {named}.\n",
            "| Parameter | Default | Takes | Meaning |",
            "|---|---|---|---|",
        ]
        for name, one in declarations(group).items():
            default = str(one.default).lower() or "empty"
            lines.append(f"| `{name}` | {default} | {one.allowed} | {one.help} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
