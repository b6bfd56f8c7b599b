import pygame
import pytest

from game.present.marks import Marks
from game.storage.settings import Settings
from game.ui.art.backdrop import backdrop
from game.ui.board.pane import BoardPane
from game.ui.kit.canvas import Canvas
from game.ui.kit.frame import Frame

SIZE = (512, 360)


class Stand:
    """A board by itself, with a clock that the test moves."""

    def __init__(self, position, **settings):
        pygame.font.init()
        self.now = 0.0
        self.sounds = []
        self.pane = BoardPane(position, lambda action: None, lambda: self.now, self.sounds.append)
        self.settings = Settings(**settings)
        self.canvas = Canvas()
        self.image = pygame.Surface(SIZE)
        self.draw()

    def draw(self, after=0.0, marks=None, pointed=None, is_active=False):
        self.now += after
        frame = self.frame = Frame(self.canvas, SIZE, self.settings, self.now)
        frame.pointer = (-1, -1) if pointed is None else self.pane.centre_of(pointed)
        self.canvas.put(backdrop(SIZE, frame.theme), 0, 0)
        self.pane.draw(frame, frame.bounds, marks or Marks(), is_active=is_active)
        self.canvas.paint(self.image)
        return pygame.image.tobytes(self.image, "RGB")

    @property
    def is_still(self):
        return self.frame.next_due == float("inf")


@pytest.fixture
def stand():
    return Stand
