"""The window. This package alone imports pygame."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

if not getattr(pygame, "IS_CE", False) or tuple(pygame.version.vernum) < (2, 5, 5):
    raise ModuleNotFoundError(name="pygame-ce")  # `main` offers to install it
