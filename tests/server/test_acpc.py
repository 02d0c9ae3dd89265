import random

import pytest

from railbird.clients.acpc.game import load_game, parse_game
from railbird.clients.acpc.player import AcpcPlayer
from railbird.clients.acpc.state import ProtocolError, parse_state
from railbird.errors import UsageError
from railbird.game.action import Action
from railbird.game.event import HandEnded, HandStarted
from server.acpc_dealer import Dealer, deal_match, exchanges, game_file

HEADS_UP = ([20000, 20000], [100, 50], [2, 1, 1, 1])
GAMES = {
    "heads-up": HEADS_UP,
    "small blind first": ([3000, 3000], [50, 100], [1, 1, 1, 1]),
    "uneven stacks": ([900, 2500, 1000, 1060], [50, 100, 0, 0], [3, 1, 1, 1]),
    "a stack of one big blind": ([100, 3000], [100, 50], [2, 1, 1, 1]),
    "a stack of one small blind": ([3000, 50], [100, 50], [2, 1, 1, 1]),
    "three, one all-in for his blind": ([50, 900, 900], [50, 100, 0], [3, 1, 1, 1]),
    "six, from seat three": ([5000] * 6, [0, 0, 50, 100, 0, 0], [5, 3, 3, 3]),
}
GAME = parse_game(game_file(*HEADS_UP))

EDGES = """
import random
from railbird import Action

def edges(view):
    legal = view.legal
    raises = [legal.min_to, legal.min_to, legal.max_to] * legal.can_raise
    plain = [Action.fold(), Action.call(), Action.call()]
    return random.choice([*plain, *map(Action.raise_to, raises)])

def tiny(view):
    return Action.raise_to(1)
"""


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(EDGES)
    (tmp_path / "table.game").write_text(game_file(*HEADS_UP))
    return tmp_path


@pytest.mark.parametrize("bot", ["g48", "mine.py:edges"])
@pytest.mark.parametrize("game", GAMES)
def test_a_match_is_legal_and_its_chips_agree_with_the_dealer(cli, files, game, bot):
    (files / "table.game").write_text(game_file(*GAMES[game]))
    totals = []
    with Dealer(deal_match(exchanges(*GAMES[game], 120, 1, totals))) as dealer:
        run = cli("acpc", "table.game", "127.0.0.1", dealer.port, "--bot", bot, "--json")
    assert run.json["hands"] == 120
    assert run.json["chips"] == pytest.approx(sum(totals), abs=4)  # The dealer splits odd chips.


def test_a_raise_counts_the_whole_hand():
    state = parse_state("MATCHSTATE:0:7:r300c/cr700:AhKh|/2c7d9s", GAME)
    view = state.view()
    assert (view.pot, view.legal.to_call, view.legal.min_to) == (1000, 400, 800)
    assert state.written(Action.raise_to(1200)) == "r1500"


def test_a_fold_with_nothing_to_call_goes_as_a_check():
    assert parse_state("MATCHSTATE:0:0:c:7h2c|", GAME).written(Action.fold()) == "c"


def test_a_cap_on_raises_reaches_the_bot():
    capped = parse_game(game_file(*HEADS_UP).replace("nolimit", "nolimit\nmaxRaises = 1 9 9 9"))
    assert not parse_state("MATCHSTATE:0:0:r300:AhAs|", capped).view().legal.can_raise


def test_a_bot_is_told_each_event_once_and_opponents_keep_their_names():
    events = []

    class Listener:
        def act(self, view):
            return Action.call()

        def observe(self, event):
            events.append(event)

    player = AcpcPlayer(GAME, Listener)
    for line in ("0:0::AhKh|", "0:0:f:AhKh|", "0:0:f:AhKh|", "1:1::|2c2d"):
        player.reply(f"MATCHSTATE:{line}")
    assert [type(event).__name__ for event in events] == [
        *("HandStarted", "Acted", "HandEnded", "HandStarted")
    ]
    names = [event.setup.names for event in events if isinstance(event, HandStarted)]
    assert names == [("Railbird", "Opponent 1"), ("Opponent 1", "Railbird")]
    assert next(event for event in events if isinstance(event, HandEnded)).won(0) == 50


def test_mangled_states_are_answered_or_refused_and_nothing_else():
    rng = random.Random(3)
    game = GAMES["uneven stacks"]
    lines = [line for line, _ in exchanges(*game, 40, 2, [])]
    player = AcpcPlayer(parse_game(game_file(*game)), "gen3")
    refused = 0
    for _ in range(4000):
        line = rng.choice(lines)
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(10, len(line) + 1)
            piece = rng.choice(
                [*"fcr/|:019Ahs-٣\0 ", "", "r" + "9" * 12, "AhAh", line[at - 3 : at]]
            )
            line = line[:at] + piece + line[at + rng.choice([0, 1, 1, 4]) :]
        try:
            reply = player.reply(line)
        except ProtocolError:
            refused += 1
        else:
            assert reply is None or reply.startswith(f"{line}:")
    assert 2000 < refused < 3950


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (b"MATCHSTATE:0:0::AhKh|\r\n", "hung up early"),
        (b"MATCHSTATE:0:0::AhKh||\r\n", "the game file has 2 players"),
        (b"MATCHSTATE:0:0:r:AhKh|\r\n", "no state of a no-limit match"),
        (b"x" * 16385, "more than 16,384 bytes"),
    ],
)
def test_a_dealer_at_fault_is_named(cli, files, sent, cause):
    with Dealer(lambda stream: stream.write(sent)) as dealer:
        run = cli("acpc", "table.game", "127.0.0.1", dealer.port)
    assert run.status == 1 and cause in run.err


def test_an_illegal_raise_stops_the_match_unless_forgiven(cli, files):
    player = AcpcPlayer(GAME, "mine.py:tiny")
    with pytest.raises(ValueError, match="raise to 1 is illegal: minimum 200"):
        player.reply("MATCHSTATE:1:0::|AhKh")
    with Dealer(deal_match(exchanges(*HEADS_UP, 4, 1, []))) as dealer:
        run = cli("acpc", "table.game", "127.0.0.1", dealer.port, "--bot=mine.py:tiny", "--forgive")
    assert run.status == 0 and "in 4 hands (forgiven" in run.out


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("nolimit", "limit", "no-limit"),
        ("numRanks = 13", "numRanks = 4", "not hold'em"),
        ("stack = 20000 20000", "stack = 20000", "stack needs 2 values"),
        ("stack = 20000 20000", "stack = 99 20000", "every stack must cover its own"),
        ("stack = 20000 20000", "stack = 100 50", "chips left to bet"),
        ("blind = 100 50", "blind = 100 x", "game:6: blind takes whole numbers"),
        ("blind", "blinds", "Did you mean 'blind'"),
        ("2 1 1 1", "3 1 1 1", "firstPlayer"),
    ],
)
def test_a_game_that_cannot_be_played_says_why(old, new, cause):
    with pytest.raises(UsageError, match=cause):
        parse_game(game_file(*HEADS_UP).replace(old, new))


def test_a_game_file_reads_however_it_was_saved(tmp_path):
    text = "# Heads-up\n" + game_file(*HEADS_UP).upper()
    (tmp_path / "g.game").write_text(text, encoding="utf-16", newline="\r\n")
    assert load_game(tmp_path / "g.game") == GAME


def test_mangled_game_files_are_played_or_refused_and_nothing_else():
    rng, played = random.Random(4), 0
    pieces = [*"0129=#-x٣\0\n ", "", "9" * 10, "9" * 5000, "limit", "end", "\nmaxRaises = 0\n"]
    for _ in range(3000):
        text = game_file(*rng.choice(list(GAMES.values())))
        at = rng.randrange(len(text))
        try:
            game = parse_game(text[:at] + rng.choice(pieces) + text[at + rng.randrange(3) :])
        except UsageError:
            continue
        holes = ["AhKh" * (position == game.first_preflop) for position in range(game.seats)]
        state = parse_state(f"MATCHSTATE:{game.first_preflop}:0::{'|'.join(holes)}", game)
        if min(game.stacks) > max(game.blinds):
            assert state.our_turn and state.view().pot == sum(game.blinds)
        played += 1
    assert 200 < played < 2000
