"""A bot that is being edited, and what its sliders need to know."""

from dataclasses import asdict, replace
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from railbird.bots.config import BotConfig
from railbird.bots.dossier import Dossier
from railbird.bots.parameters import declarations
from railbird.bots.policies.solved.parameters import OwnCharts
from railbird.store.saved_bots import SavedBots

_Word = Annotated[str, Field(max_length=100)]


class Draft(BaseModel):
    model_config = ConfigDict(extra="forbid")

    bot: str = Field(
        max_length=2000,
        description="The preset or saved persona to start from.",
        examples=["wildfire"],
    )
    changes: dict[_Word, bool | int | float | _Word] = Field(
        default_factory=dict, max_length=500, description="New values, by parameter."
    )
    description: str | None = Field(default=None, max_length=300)
    evidence: Dossier | None = Field(
        default=None, description="Of a clone: what its real player did, for plans to cite."
    )

    def config(self, bots: SavedBots) -> BotConfig:
        spec = bots.find(self.bot).overridden(self.changes)
        assert spec.config is not None
        config = replace(spec.config, evidence=self.evidence or spec.config.evidence)
        return config if self.description is None else replace(config, description=self.description)


def parameter_groups(config: BotConfig) -> list[dict[str, Any]]:
    """Each group's line of help, and its parameters with their declarations and values."""
    values = config.values
    return [
        {
            "name": group.__name__,
            "title": config.heading(group),
            "games": games,
            "parameters": [
                asdict(declared) | {"value": values[name]}
                for name, declared in declarations(group).items()
            ],
        }
        for group, games in config.groups.items()
        if group is not OwnCharts  # Free text, with nothing to sweep.
    ]
