"""What a league plays for, whoever enters it and however long it runs."""

from dataclasses import asdict, dataclass
from pathlib import Path

from railbird.arena.comparing.reruns import check_reruns
from railbird.arena.stakes import Stakes
from railbird.cards.variant import find_variant
from railbird.errors import UsageError
from railbird.game.rules import MAX_SEATS, MIN_SEATS
from railbird.store.documents import id_for


@dataclass(frozen=True)
class LeagueTerms:
    """Rounds can be pooled only if all of these agree."""

    seats: int
    game: str
    stack: float
    ante: float
    button_blind: bool
    seed: int
    sitting: int | None
    reruns: int

    def check(self) -> None:
        if not MIN_SEATS <= self.seats <= MAX_SEATS:
            raise UsageError(f"a table has {MIN_SEATS} to {MAX_SEATS} seats, not {self.seats}")
        if self.seed < 0:
            raise UsageError(f"the seed cannot be {self.seed}: it takes whole numbers from 0")
        if self.sitting is not None and self.sitting < 1:
            raise UsageError(f"a sitting cannot be {self.sitting} hands long: it takes 1 or more")
        check_reruns(self.reruns)
        _ = self.stakes

    @property
    def stakes(self) -> Stakes:
        variant = find_variant(self.game)
        return Stakes(variant, self.stack, self.ante, button_blind=self.button_blind)

    @property
    def heads_up(self) -> bool:
        return self.seats == MIN_SEATS

    @property
    def file_name(self) -> Path:
        """The same whatever the bots, so that a newcomer finds the others' results."""
        return Path(f"{self.game}-{self.seats}-seats-{id_for(asdict(self))[:8]}.jsonl")
