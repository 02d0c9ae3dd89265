"""Drills: spots dealt, answers graded, and progress."""

from fastapi import APIRouter

router = APIRouter()
