from typing import Annotated

import typer

from railbird.cli import options
from railbird.cli.output import print_json, print_table
from railbird.text import printable

_FAMILIES = {"presets": "Bot", "cast": "Character", "styles": "Style", "tricks": "Trick"}


def command(
    bot: Annotated[str | None, typer.Argument(metavar="[BOT]", help="The bot to show.")] = None,
    json: options.Json = False,
) -> None:
    """List the presets, or show one bot's parameters.

    A preset or a config is printed whole, as TOML that you can save and edit.

    Example: railbird bots g48@bet_base=0.5 > my.toml
    """
    if bot is None:
        _list_presets(json)
    else:
        _show(bot, json)


def _list_presets(json: bool) -> None:
    from railbird.bots.files import load_preset, preset_files

    presets = {name: load_preset(name) for name in preset_files()}
    if json:
        bots = [
            {"name": name, "description": config.description, "games": config.games}
            for name, config in presets.items()
        ]
        print_json({"bots": bots})
    else:
        families: dict[str, list[list[str]]] = {}
        for name, file in preset_files().items():
            families.setdefault(file.parent.name, []).append([name, presets[name].description])
        for folder, rows in families.items():
            print_table([_FAMILIES[folder], "Description"], rows, left=(0, 1))
            print()
        print("`railbird bots NAME` shows one bot's parameters.")


def _show_program(found: dict[str, str], clock: float, json: bool) -> None:
    if json:
        print_json({**found, "description": "", "parameters": {}})
    else:
        rows = [[key.title(), value] for key, value in found.items()]
        print_table(rows[0], [*rows[1:], ["Clock", f"{clock:g} s"]], left=(0, 1))


def _show(bot: str, json: bool) -> None:
    from railbird.bots.programs.command import Command
    from railbird.bots.shot_clock import PROGRAM_SECONDS
    from railbird.bots.spec import BotSpec

    spec = BotSpec.parse(bot)
    config = spec.config
    if isinstance(spec.code, Command):
        found = {"command": str(spec.code), "program": spec.code.find(), "folder": spec.code.folder}
        _show_program({"name": spec.name, **found}, spec.clock or PROGRAM_SECONDS, json)
    elif json:
        policies = {"preflop": config.preflop, "postflop": config.postflop} if config else {}
        description = config.description if config else ""
        print_json(
            {"name": spec.name, "description": description, **policies, "parameters": spec.values}
        )
    elif config:
        print("\n".join(map(printable, config.to_toml().splitlines())))
    elif not spec.declared:
        print(f"{printable(spec.name)} declares no parameters.")
    else:
        rows = [
            [name, str(spec.values[name]), declared.allowed, declared.help]
            for name, declared in spec.declared.items()
        ]
        print_table(["Parameter", "Value", "Takes", "Meaning"], rows, left=(0, 2, 3))
