"""Scoring a bot's range reading on recorded hands."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from railbird.bots.files import DEFAULT_BOT
from railbird.bots.protocol import model_of
from railbird.bots.spec import BotLike, BotSpec
from railbird.errors import UsageError
from railbird.history.replayed import Replayed
from railbird.opponents.accuracy import Accuracy
from railbird.opponents.checking import ReadChecker
from railbird.opponents.model import OpponentModel
from railbird.opponents.observer import LIVE_HALF_LIFE, Observer
from railbird.opponents.recorded import has_two_boards


@dataclass
class ReadScores:
    """All reads together, and those of each named player."""

    total: Accuracy = field(default_factory=Accuracy)
    players: dict[str, Accuracy] = field(default_factory=dict)
    at_showdown: int = 0
    """Reads of hands that were shown down. Where that is nearly all, the sample is biased."""
    left_out: int = 0
    """Hands with two boards."""


def score_reads(hands: Iterable[Replayed], bot: BotLike = DEFAULT_BOT) -> ReadScores:
    """Read each player who acted on the flop and whose cards are known, after their last action.

    The bot starts with no profiles, and learns from each hand only after reading it.
    """
    spec = BotSpec.parse(bot)

    def new_model() -> OpponentModel:
        model = model_of(spec.create(0, Observer(LIVE_HALF_LIFE)))
        if model is None:
            raise UsageError(f"{spec.name} holds no ranges to score: name a preset or a TOML file")
        return model

    new_model()  # Refuse a wrong bot before reading anything.
    scores, checker = ReadScores(), ReadChecker(new_model)
    for replayed in hands:
        result, people = replayed.played.result, replayed.people
        scores.left_out += has_two_boards(replayed.played)
        for seat, score in checker.check(replayed, range(len(people))).items():
            scores.total += score
            if (person := people[seat]) is not None:
                scores.players[person] = scores.players.get(person, Accuracy()) + score
            if result and result.showdown and not result.folded[seat]:
                scores.at_showdown += 1
    return scores
