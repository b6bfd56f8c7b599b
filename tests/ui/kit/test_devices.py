import pygame
import pytest

from game.ui.kit.display import opening_size
from game.ui.kit.inputs import Devices, Key
from game.ui.widgets.field import Field

CTRL = pygame.KMOD_LCTRL


def translate(kind, **details):
    return Devices(lambda point: point).translate(pygame.Event(kind, details))


@pytest.mark.parametrize(
    ("letter", "place", "held", "key"),
    [
        ("я", pygame.KSCAN_Z, CTRL, Key.UNDO),
        ("ω", pygame.KSCAN_V, CTRL, Key.PASTE),
        ("ב", pygame.KSCAN_C, CTRL, Key.COPY),
        ("/", pygame.KSCAN_Q, CTRL, Key.QUIT),
        ("ئ", pygame.KSCAN_Z, CTRL | pygame.KMOD_LSHIFT, Key.REDO),
        ("z", pygame.KSCAN_W, CTRL, Key.UNDO),  # French
        (",", pygame.KSCAN_M, CTRL, None),
        ("'", pygame.KSCAN_Q, CTRL, None),  # Dvorak
        ("я", pygame.KSCAN_Z, 0, None),
        ("z", pygame.KSCAN_Z, CTRL | pygame.KMOD_RALT, None),
        ("m", pygame.KSCAN_M, CTRL, Key.MUTE),
        ("m", pygame.KSCAN_M, pygame.KMOD_LGUI, None),
        ("z", pygame.KSCAN_Z, pygame.KMOD_LGUI, Key.UNDO),
    ],
)
def test_shortcuts_under_any_layout(letter, place, held, key):
    given = translate(pygame.KEYDOWN, key=ord(letter), scancode=place, mod=held)
    assert (given and given.key) == key


def test_a_shortcuts_letter_is_not_also_typed():
    devices = Devices(lambda point: point)
    for held, is_typed in ((CTRL, False), (0, True)):
        devices.translate(pygame.Event(pygame.KEYDOWN, key=ord("я"), mod=held))
        assert bool(devices.translate(pygame.Event(pygame.TEXTINPUT, text="я"))) == is_typed


def test_a_field_shows_what_an_input_method_is_composing(window):
    field = Field("name", 24, "A", None, print, print)

    def shown_after(kind, text):
        field.edit(translate(kind, text=text))
        field.draw_text(window.app.frame, pygame.FRect(0, 0, 400, 50), "", is_active=True)
        return window.app.frame.texts[-1][0], field.text

    assert shown_after(pygame.TEXTEDITING, "li") == ("Ali", "A")
    assert shown_after(pygame.TEXTINPUT, "李") == ("A李", "A李")


@pytest.mark.parametrize(
    ("desktop", "size"),
    [((800, 480), (800, 410)), ((1024, 600), (954, 530)), ((1920, 1080), (1280, 800))],
)
def test_the_window_opens_within_the_screen(desktop, size):
    assert opening_size(desktop) == size
