"""The screen that draws any game."""
