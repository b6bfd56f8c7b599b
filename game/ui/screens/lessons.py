"""Moved."""

from game.ui.screens.learning.lessons import LessonsScreen

__all__ = ["LessonsScreen"]
