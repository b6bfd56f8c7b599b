"""The review and the analysis board, which are one screen, and the screens that open from it."""

from game.ui.screens.review.screen import ReviewScreen

__all__ = ["ReviewScreen"]
