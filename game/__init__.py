"""Mycelium, an unofficial implementation of Rey Alicea's territory game."""

from pathlib import Path

__version__ = "1.3.0"

ASSETS = Path(__file__).resolve().parents[1] / "assets"
