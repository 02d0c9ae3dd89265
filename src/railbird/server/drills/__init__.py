"""Drills: spots dealt, answers graded, and progress."""
