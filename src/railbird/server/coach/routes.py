"""The routes of a player's path: sample hands, reviews and plans."""

from fastapi import APIRouter

from railbird.server.coach import plans, reviews, samples

router = APIRouter()
for _part in (samples, reviews, plans):
    router.include_router(_part.router)
