"""A player's review, and plans against opponents."""

from fastapi import APIRouter

router = APIRouter()
