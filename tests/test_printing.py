"""Paragraphs and tables, as the commands print them."""

from railbird.cli import output


def test_a_paragraph_is_folded_only_where_there_is_a_width(capfd, monkeypatch):
    words = "3-bet them " * 20
    monkeypatch.delenv("COLUMNS", raising=False)
    output.say(words, "1. ")
    assert capfd.readouterr().out == f"1. {words.strip()}\n"
    monkeypatch.setenv("COLUMNS", "16")
    output.say(words, "1. ")
    assert capfd.readouterr().out.splitlines()[:2] == ["1. 3-bet them", "   3-bet them"]


def test_a_long_table_looks_like_a_short_one(capsys, monkeypatch):
    table = ["Player", "Type", "Hands"], [["中文名", "[bold]", "1,234,567"], ["\x1b[2J", "", "2"]]
    output.print_table(*table, left=(0, 1))
    short = capsys.readouterr().out
    monkeypatch.setattr(output, "_MOST_FOLDED_ROWS", 1)
    output.print_table(*table, left=(0, 1))
    assert capsys.readouterr().out == short and len(short.splitlines()) == 4
