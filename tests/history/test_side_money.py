"""Cash-outs and insurance change a player's net, and not the stacks that the cards give."""

import pytest

from history_samples import edited, nets, outcome, read

BOARDS = {"Ann": "Kd 7c 2s 9h 3d", "Bo": "Qh 7c 2s 9h 3d", "both": "5s 6s 7s 8s 9s"}


def all_in(header, winner, ending, summary=""):
    """Ann's ace-king and Bo's queens for 20 each, and Cy's fives for 10. The rake is 2."""
    *flop, turn, river = BOARDS[winner].split()
    [hand] = read(
        f"{header}1: Hold'em No Limit ($0.50/$1) - 2024/03/01 20:00:00\n"
        "Table 'Larch' 6-max Seat #1 is the button\n"
        "Seat 1: Ann ($50 in chips)\nSeat 2: Bo ($20 in chips)\nSeat 3: Cy ($10 in chips)\n"
        "Bo: posts small blind $0.50\nCy: posts big blind $1\n*** HOLE CARDS ***\n"
        "Ann: raises $29 to $30\nBo: calls $19.50 and is all-in\nCy: calls $9 and is all-in\n"
        f"Uncalled bet ($10) returned to Ann\n*** FLOP *** [{' '.join(flop)}]\n"
        f"*** TURN *** [{turn}]\n*** RIVER *** [{river}]\n"
        "Ann: shows [Ah Kh]\nBo: shows [Qc Qd]\nCy: shows [5c 5d]\n"
        + "\n".join(ending)
        + f"\n*** SUMMARY ***\nTotal pot $50 | Rake $2\n{summary}\n"
    )
    return hand


def sells(name, price):
    return f"{name} cashed out the hand for ${price} | Cash Out Fee $0.20"


def collects(name, chips):
    return f"{name} collected ${chips} from pot"


WITHHELD = (
    "Seat 1: Ann showed [Ah Kh] and won ($48) with Kings (pot not awarded as player cashed out)"
)


@pytest.mark.parametrize(
    ("winner", "ending", "summary", "net", "stacks"),
    [
        ("Ann", [sells("Ann", 18)], WITHHELD, (-2, -20, -10), (78, 0, 0)),
        ("Ann", [sells("Ann", 18)], "", (-2, -20, -10), (78, 0, 0)),
        ("Ann", [sells("Ann", 18), sells("Ann", 5)], "", (3, -20, -10), (78, 0, 0)),
        ("Ann", [sells("Ann", 9)] * 2, "", (-2, -20, -10), (78, 0, 0)),
        ("Bo", [collects("Bo", 48), sells("Ann", 18)], "", (-2, 28, -10), (30, 48, 0)),
        ("Ann", [sells("Ann", 18), sells("Bo", 22)], WITHHELD, (-2, 2, -10), (78, 0, 0)),
        (
            "both",
            [collects("Bo", 19.21), collects("Cy", 9.59), sells("Ann", 18)],
            "",
            (-2, -0.79, -0.41),
            (49.2, 19.2, 9.6),
        ),
        ("Ann", [collects("Ann", 19.2), sells("Ann", 9)], "", (8.2, -20, -10), (78, 0, 0)),
    ],
    ids=[
        "wins",
        "no summary",
        "two pots",
        "equal pots",
        "loses",
        "both",
        "split",
        "keeps a side pot",
    ],
)
def test_a_cash_out_on_pokerstars(winner, ending, summary, net, stacks):
    hand = all_in("PokerStars Hand #", winner, ending, summary)
    assert nets(hand) == dict(zip(("Ann", "Bo", "Cy"), net, strict=True))
    assert outcome(hand) == (50, dict(zip(("Ann", "Bo", "Cy"), stacks, strict=True)))


@pytest.mark.parametrize(
    ("ending", "reason"),
    [
        ([sells("Ann", 18)], "the cards award Bo 48, but 0 is collected"),
        ([collects("Bo", 48), sells("Dee", 18)], "'Dee' cashes out, but was not dealt in"),
    ],
)
def test_a_cash_out_excuses_nothing_else(ending, reason):
    assert all_in("PokerStars Hand #", "Bo", ending).reason == reason


@pytest.mark.parametrize(
    ("winner", "lines", "net"),
    [
        ("Bo", ["Ann: Receives Cashout ($18)"], (-2, 28)),
        ("Ann", ["Ann: Pays Cashout Risk ($20)", "Ann: Pays Cashout Risk ($10)"], (-2, -20)),
        ("Ann", ["Ann: Pays Cashout Risk ($30)", "Bo: Receives Cashout ($22)"], (-2, 2)),
        ("Ann", ["Ann: pay premium of all-in insurance ($4)"], (24, -20)),
        ("Ann", ["Ann: Pays All-in Insurance premium ($4)"], (24, -20)),
        ("Bo", ["Ann: Receives All-in Insurance compensation ($28.1)"], (8.1, 28)),
        ("Ann", ["Ann: get an all-in insurance (premium ($0/$4/$0) for ($0/$9/$0))"], (28, -20)),
        ("Bo", ["Ann: get main compensation of all-in insurance ($11)"], (-9, 28)),
    ],
)
def test_cash_outs_and_insurance_on_ggpoker(winner, lines, net):
    plain = all_in("Poker Hand #HD", winner, [collects(winner, 48)])
    hand = all_in("Poker Hand #HD", winner, [*lines, collects(winner, 48)])
    assert nets(hand) == {"Ann": net[0], "Bo": net[1], "Cy": -10}
    assert outcome(hand) == outcome(plain)


@pytest.mark.parametrize(
    ("river", "ann", "bo", "net"),
    [
        (
            "3d",
            "Cashed out  balance $45, bet $30, collected $25",
            "balance $0, lost $20",
            (-5, -20),
        ),
        (
            "Qh",
            "Cashed out  balance $45, bet $30, collected $25",
            "balance $38, bet $20, collected $38",
            (-5, 18),
        ),
        (
            "3d",
            "balance $68, bet $30, collected $48",
            "Cashed out  balance $4, bet $20, collected $4",
            (18, -16),
        ),
        (
            "Qh",
            "balance $30, bet $30, collected $10",
            "Cashed out  balance $4, bet $20, collected $4",
            (-20, -16),
        ),
    ],
)
def test_a_cash_out_on_partypoker_beside_an_uncalled_bet(river, ann, bo, net):
    [hand] = read(
        "***** Hand History For Game 1 *****\n"
        "0.50/1 Texas Holdem Game Table (NL) - Fri Mar 01 20:00:00 EST 2024\n"
        "Table Larch (Real Money) -- Seat 1 is the button\nSeat 1: Ann ($50)\nSeat 2: Bo ($20)\n"
        "Ann posts small blind (0.50)\nBo posts big blind (1)\n** Dealing down cards **\n"
        "Ann raises 29.50 to 30\nBo calls (19)\n** Dealing Flop ** :  [ Kd, 7c, 2s ]\n"
        f"** Dealing Turn ** :  [ 9h ]\n** Dealing River ** :  [ {river} ]\n** Summary **\n"
        f"Main Pot: $38 Rake: $2\nAnn {ann}[ Ah, Kh ]\nBo {bo}[ Qc, Qd ]\n"
    )
    assert nets(hand) == {"Ann": net[0], "Bo": net[1]}
    assert outcome(hand)[1] == ({"Ann": 68, "Bo": 0} if river == "3d" else {"Ann": 30, "Bo": 38})


def test_coinpoker_may_show_a_cash_out_only_as_a_smaller_win():
    hand = edited("coinpoker.txt", "collected ₮9.60", "collected ₮4")[0]
    assert nets(hand) == {"Hero": -6, "0a1b2c3d": 10.4, "4e5f6a7b": -10}
    assert edited("coinpoker.txt", "Hero collected ₮2.85", "Hero collected ₮2")[1].status == "error"


def test_coinpoker_may_print_one_cash_out_twice():
    hand = all_in("CoinPoker Hand #", "Ann", [sells("Ann", 18)] * 2 + [sells("Ann", 5)])
    assert nets(hand)["Ann"] == 3


@pytest.mark.parametrize(
    "line",
    ["Ann: Insurance payout $5", "Ann takes a cash-out of 5.50", "Ann wins the $1 bounty from Cy"],
)
def test_a_payment_that_is_not_understood_is_an_error(line):
    hand = all_in("PokerStars Hand #", "Bo", [line, collects("Bo", 48)])
    assert (hand.status, hand.line) == ("error", 19)
    assert hand.reason == f"a payment beside the pot is not understood: {line!r}"


@pytest.mark.parametrize(
    "line",
    [
        'Ann said, "I should have cashed out for $20"',
        "Ann: Chooses to EV Cashout",
        "Ann: declines insurance at 15%",
        "Ann plays for the 7-2 bounty",
        "Annual bounty series: $500 added",
    ],
)
def test_talk_of_a_payment_is_passed_over(line):
    assert nets(all_in("PokerStars Hand #", "Bo", [line, collects("Bo", 48)]))["Ann"] == -20


def test_chat_after_a_colon_and_a_tournaments_bounty_are_passed_over():
    deal = "** Dealing down cards **"
    chat = edited("partypoker.txt", deal, f"{deal}\nAnn: cash out for $20?")[0]
    bounty = edited("pokerstars.txt", "*** SUMMARY", "Bo wins the $1 bounty\n*** SUMMARY")[2]
    assert (chat.status, bounty.status, "Bo" in bounty.people) == ("ok", "ok", True)
