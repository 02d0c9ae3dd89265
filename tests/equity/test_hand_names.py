import pytest

from railbird.cards.card import parse_cards
from railbird.cards.variant import HOLDEM, OMAHA, SHORT_DECK
from railbird.equity.hand_names import Made, name_hand, starting_name

NAMES = {
    HOLDEM: """
        6c6d - pocket sixes
        KhAh - ace-king suited
        7c2d - seven-two offsuit
        Ks4d Kh9c2d top pair, weak kicker
        KsJd Kh9c2d top pair, good kicker
        AsKd Ah9c2d top pair, top kicker
        As9d AhKcQdJs2c top pair, weak kicker
        Ks7d Kh7cJdJs top pair
        QsQd Jh9c2d an overpair
        TsTd Jh6c2d pocket tens
        3s3d Jh9c4d an underpair
        As9d Kh9c2d second pair
        As2h Kh9c2d bottom pair
        As7h JhJc7d a pair of sevens
        Ks9d Kh9c2d top two pair
        Ks2h Kh9c2d two pair
        9s9d Kh9c2d a set
        As9d Kh9c9h trips
        As4d Kh9c9h ace high
        As4d 9d9c9h ace high
        3c3d JcJd8h8s a counterfeited pair
        As2d 7c7d7h7sKd quads on the board, ace kicker
        Ks2d 7c7d7h7sAd playing the board
        3c2d AsKdQhJcTs playing the board
        Ad5c KsQdJc4hTh the nut straight
        6c5d 9s8d7h the low end of the straight
        Ac2d 3s4d5h the low end of the straight
        Tc6d 9s8d7h a straight
        Kh2h Ah9h4h the nut flush
        Kh2h Qh9h4h the second-nut flush
        3h2h Qh9h4h a small flush
        8c2d JcJd8h8s a full house, eights full
        AhKh QhJhTh a royal flush
        Ah5h Kh9h2c the nut flush draw
        Kd5d Kh9d2d top pair with a flush draw
        JhTh Kh9h2c a flush draw and a gutshot
        JcTd Qh9h2c an open-ended straight draw
        Jc7d 9h8s5c a double gutshot
        3c2d 5h6s7c8d three high
        9c6d QhQs7c5d a gutshot
        3c2d Kh9h6hJh three high
        Qh5h Kh9h2c3d8s queen high with a missed flush draw
        JcTd Qh9h2c3d4s jack high with a missed straight draw
    """,
    OMAHA: """
        JsTs9d8d - J-T-9-8 double-suited
        AsAdKh7c - A-A-K-7 rainbow
        AsJsTdQd Ks9s2c the nut flush draw and a 9-out wrap
        JsTd7h2c 9s8d3c a 17-out wrap
        QsJdTh2c 9s8d3c a 13-out wrap
        AsKdQc2h Js8s3s ace high
        KcKdKhKs Qd8h2c an overpair
        AhKdQs9c TcTdTh2c3d ace high
        4c4dJh7s TcTdTh a full house, tens full
        Ac2d2h7s KsQdJcTh3d an underpair
        3c3dAh7s JcJd8h8s an underpair
    """,
    SHORT_DECK: """
        As9d 6c7h8d a straight
        As9d 6c7hQd ace high with a gutshot
        AsJd Ah9c6d top pair, weak kicker
        7s8d 6c9hKd an open-ended straight draw
    """,
}
CASES = [
    (game, *line.split(maxsplit=2))
    for game, lines in NAMES.items()
    for line in lines.strip().splitlines()
]


@pytest.mark.parametrize(("game", "hole", "board", "name"), CASES)
def test_a_hand_is_named_as_a_player_would(game, hole, board, name):
    hole, board = parse_cards(hole), parse_cards(board.strip("-"))
    assert (str(name_hand(hole, board, game)) if board else starting_name(hole)) == name


def test_the_name_is_data_too():
    hand = name_hand(parse_cards("9h8h"), parse_cards("Th9c7h"))
    assert (hand.made, hand.name) == (Made.SECOND_PAIR, "second pair")
    assert (hand.draws.flush, hand.draws.nut_flush, hand.draws.straight_outs) == (True, False, 8)
    assert hand.draws.strong and not hand.missed
