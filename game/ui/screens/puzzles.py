"""Moved."""

from game.ui.screens.learning.puzzles import PuzzlesScreen

__all__ = ["PuzzlesScreen"]
