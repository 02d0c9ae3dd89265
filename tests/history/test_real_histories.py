"""Other people's hands, where they are at hand."""

import json
import re
from decimal import Decimal

import pytest

from history_samples import outcome, read
from railbird.history.phh_writer import format_replayed
from railbird.history.results import uncalled_bets
from railbird.history.sources import read_hands

# Each of these was read through: the record is cut short, contradicts itself or names nobody.
BROKEN = {
    "pokerstars": {"109715173634", "109687480274", "109681289672", "86564040647", "86568539580"},
    "888": {"172275663", "315882986", "539304607", "778799896"},
    "partypoker": {"14067958", "11994428655"},
}
# These print a pot that their own bets do not make.
MISPRINTED = {"3405956177", "16194828757579au6ou93d1", "161938625156465v9fyd47bg"}


@pytest.mark.parametrize(
    ("folder", "count"),
    [("pluribus", 6962), ("online/homegame", 13310), ("online/handhq_phhs", 777)],
)
def test_every_phh_hand_replays_to_its_recorded_result_and_is_distinct(shared_hands, folder, count):
    identities = set()
    for hand in read_hands([shared_hands / folder]):
        assert hand.status == "ok", hand
        identities.add(hand.identity)
    assert len(identities) == count


@pytest.mark.parametrize(
    "site", ["pokerstars", "ggpoker", "winamax", "888", "partypoker", "pokernow", "ohh", "phh"]
)
def test_intact_hands_replay_to_the_printed_pot_and_convert(shared_hands, site):
    folder = shared_hands / "sites" / site
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        hands = list(read_hands([folder / name]))
        assert len(hands) >= expected["hands"]
        assert all(hand.id for hand in hands), name
        for printed in expected["per_hand"]:
            hand = next(h for h in hands if printed["id"] in (None, h.id))
            hands.remove(hand)
            if hand.id in BROKEN.get(site, ()) and "ValidHand_Valid" not in name:
                assert hand.status == "error"
            elif printed["game"] == "nlhe" and "cancelled" not in hand.reason:
                assert outcome(read(format_replayed(hand))[0]) == outcome(hand)
                amount = printed.get("total_pot") or printed.get("collected")
                if amount and hand.id not in MISPRINTED:
                    assert Decimal(amount) in printed_forms(hand), (name, hand.id)
            else:
                assert hand.status != "error", hand


def printed_forms(replayed):
    """The pot before and after rake, with and without the uncalled bet."""
    hand = replayed.hand
    return [
        (hand.pot + uncalled - rake) * replayed.unit
        for uncalled in (0, sum(uncalled_bets(hand)))
        for rake in (0, hand.result.rake)
    ]


def heros_printed_net(text):
    """One GGPoker hand's, from its lines alone."""
    net = street = Decimal(0)
    for line in text.splitlines():
        amounts = [Decimal(amount) for amount in re.findall(r"\$([\d.]+)", line)]
        if re.match(r"\*\*\* (FIRST )?(FLOP|TURN|RIVER)", line):
            street = Decimal(0)
        elif re.match(r"Hero: (posts|calls|bets|raises)", line):
            added = amounts[-1] - (street if "raises" in line else 0)
            net, street = net - added, street + added
        elif re.match(r"Hero collected|Uncalled bet .* to Hero|Hero: Receives Cashout", line):
            net += amounts[0]
        elif line.startswith("Hero: Pays Cashout Risk"):
            net -= amounts[0]
    return net


def test_heros_net_is_the_sum_of_the_printed_lines(shared_hands):
    files = sorted((shared_hands / "online" / "ggpoker_rush").glob("*.txt"))
    texts = [text for file in files for text in file.read_text("utf-8").split("Poker Hand #")[1:]]
    ours = [hand.net_chips[hand.people.index("Hero")] * hand.unit for hand in read_hands(files)]
    assert len(ours) > 4000
    assert ours == list(map(heros_printed_net, texts))
