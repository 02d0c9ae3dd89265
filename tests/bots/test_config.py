import pickle

import pytest

from railbird.bots.files import load_preset, preset_files
from railbird.bots.parameters import ConfigError, declarations
from railbird.bots.spec import BotSpec

MINE = 'extends = "g48"\ndescription = "Café"\nbet_base = 0.2\n'


def test_overrides():
    spec = BotSpec.parse("g48@bet_base=0.2, ehs_calls=true,lookahead=2")
    assert (spec.values["bet_base"], spec.values["ehs_calls"]) == (0.2, True)
    assert spec.values["lookahead"] == 2
    assert spec.values["call_base"] == load_preset("g48").values["call_base"]
    assert pickle.loads(pickle.dumps(spec)).values == spec.values


def bet_bases(bot):
    settings = BotSpec.parse(bot).config.settings
    return [settings.in_game(game).values["bet_base"] for game in ("holdem", "omaha", "shortdeck")]


@pytest.mark.parametrize("text", ["omaha.bet_base = 0.6", "[omaha]\nbet_base = 0.6"])
def test_a_game_has_values_of_its_own_until_a_plain_name_sets_every_game(text, tmp_path):
    file = tmp_path / "my.toml"
    file.write_text(f'extends = "g48"\nbet_base = 0.2\n{text}')
    assert bet_bases(file) == [0.2, 0.6, 0.2]
    assert bet_bases(f"{file}@shortdeck.bet_base=0.4,trap_gate=0.9") == [0.2, 0.6, 0.4]
    assert bet_bases(f"{file}@bet_base=0.3") == [0.3, 0.3, 0.3]
    assert bet_bases(pickle.loads(pickle.dumps(BotSpec.parse(file)))) == [0.2, 0.6, 0.2]


def test_another_policy_drops_the_old_ones_values_for_a_game():
    own = BotSpec.parse("g48@shortdeck.call_base=0.9").overridden({"postflop": "tree"})
    assert list(own.config.given_by_game) == ["shortdeck"]
    assert own.config.settings.in_game("shortdeck").values["call_base"] == 0.4


def test_another_policy_starts_from_its_own_defaults():
    values = BotSpec.parse("gen2@postflop=formula").values
    assert values["call_base"] == 0.4
    assert "bet_flop_base" not in values


@pytest.mark.parametrize("name", preset_files())
def test_a_resolved_config_reads_back(name, cli, tmp_path):
    file = tmp_path / "saved.toml"
    file.write_text(cli("bots", name).out, encoding="utf-8")
    config = load_preset(name)
    assert BotSpec.parse(file).config.settings == config.settings
    assert len(config.declared) == sum(len(declarations(group)) for group in config.groups)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_files_from_windows_editors(encoding, tmp_path):
    file = tmp_path / "my@home.toml"
    file.write_bytes(MINE.replace("\n", "\r\n").encode(encoding))
    spec = BotSpec.parse(f"{file}@trap_gate=0.9")
    assert spec.config.description == "Café"
    assert (spec.values["bet_base"], spec.values["trap_gate"]) == (0.2, 0.9)


def test_a_file_extends_its_neighbour(tmp_path):
    (tmp_path / "base.toml").write_text(MINE, encoding="utf-8")
    (tmp_path / "child.toml").write_text('extends = "base.toml"\ntrap_gate = 0.9')
    assert BotSpec.parse(tmp_path / "child.toml").values["bet_base"] == 0.2


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("g49", "unknown bot 'g49'. Did you mean"),
        ("g48@bet_bsae=0.2", "unknown parameter 'bet_bsae'. Did you mean 'bet_base'"),
        ("g48@bet_base=7", "bet_base cannot be '7': it takes 0 to 1"),
        ("g48@bet_base=nan", "bet_base cannot be 'nan'"),
        ("g48@lookahead=1.5", "whole numbers from 0 to 2"),
        ("g48@ranges=action", "Did you mean 'actions'"),
        ("g48@omaha.bet_base=7", "omaha: bet_base cannot be '7'"),
        ("g48@omaha.bet_bsae=0.2", "Did you mean 'omaha.bet_base'"),
        ("g48@omaha=1", "unknown parameter 'omaha'"),
        ("g48@plo.bet_base=0.2", "unknown parameter 'plo.bet_base'"),
        ("g48@omaha.ranges=fixed", "unknown parameter 'omaha.ranges'"),
        ("best@shortdeck.bet_base=0.2", "unknown parameter 'shortdeck.bet_base'"),
        ("g48@bet_base", "as name=value"),
        ("g48@bet_base=0.1,bet_base=0.2", "set twice"),
        ("g48@postflop=formulas", "Did you mean 'formula'"),
        ("missing.toml", "missing.toml: No such file"),
        ("missing.py:bot", "missing.py: No such file"),
        ("bot.py", "name the function or class"),
        ("json:nothing", "defines no 'nothing'"),
        ("json:__name__", "is not a bot"),
    ],
)
def test_bad_bots(bot, message, cli):
    run = cli("bots", bot)
    assert run.status == 2
    assert message in run.err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("bet_base = ", "not valid TOML"),
        ("extends = “g48”", "straight quotes"),
        ("", "sets nothing"),
        ('extends = "my.toml"', "extends itself"),
        ("extends = 3", "one preset's name"),
        ('format = 2\nextends = "g48"', "has format 2"),
        ('format = "1"\nextends = "g48"', "no quotes"),
        ('extends = "g48"\nbet_base = [1]', "bet_base cannot be"),
        ('extends = "g48"\nbet_base = true', "bet_base cannot be"),
        ('extends = "g48"\n[postflop]\nbet_base = 0.2', "no .sections."),
    ],
)
def test_bad_files(text, message, tmp_path):
    (tmp_path / "my.toml").write_text(text, encoding="utf-8")
    with pytest.raises(ConfigError, match=f"my.toml.*{message}"):
        BotSpec.parse(tmp_path / "my.toml")


@pytest.mark.parametrize(
    "bot", ["my.toml", "../g48", "os:system", "bot.py:f", "g48@extends=x.toml"]
)
def test_a_preset_name_never_reaches_a_file_or_code(bot, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my.toml").write_text(MINE, encoding="utf-8")
    with pytest.raises(ConfigError, match="unknown"):
        BotSpec.preset(bot)


def test_bots_lists_the_presets(cli):
    names = {bot["name"] for bot in cli("bots", "--json").json["bots"]}
    assert names >= {"chump", "flock", "gen2", "gen3", "cash_nl", "g47", "g48", "g48_draft"}
