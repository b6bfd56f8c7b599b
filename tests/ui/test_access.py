"""Every screen, for every player: it fits, it can be read, and keys or a pad reach all of it."""

from itertools import combinations

import numpy as np
import pygame
import pytest

from game.rules import Colour
from game.ui.art.backdrop import backdrop
from game.ui.art.pieces import owner_mark
from game.ui.art.theme import THEMES, mix
from game.ui.kit import focus
from game.ui.kit.inputs import Input, Key, Kind
from game.words.i18n import LANGUAGES
from tools.harness.tour import tour, voice_faults

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def contrast(first, second, vision="typical"):
    def luminance(colour):
        share = np.array(colour[:3]) / 255
        linear = np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)
        return np.clip(VISIONS[vision] @ linear, 0, 1) @ [0.2126, 0.7152, 0.0722] + 0.05

    low, high = sorted((luminance(first), luminance(second)))
    return high / low


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_text_meets_wcag_aa(theme):
    inks = (
        theme.ink,
        theme.soft,
        theme.accent,
        theme.warning,
        theme.gold,
        theme.black.ink,
        theme.white.ink,
    )
    floor = pygame.transform.smoothscale(backdrop((1280, 800), theme), (16, 10))
    grounds = [
        theme.panel,
        theme.raised,
        theme.centre,
        theme.corner,
        *(floor.get_at((x, 5)) for x in range(16)),
    ]
    pairs = [(ink, ground) for ink in inks for ground in grounds]
    pairs += [
        (ink, mix(theme.raised, theme.ink, 0.12))
        for ink in (theme.ink, theme.accent, theme.warning)
    ]
    pairs += [(theme.on_accent, theme.accent), (theme.panel, theme.warning)]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
@pytest.mark.parametrize("vision", VISIONS)
def test_ownership_shows_by_shape_and_lightness_with_any_colour_vision(theme, vision):
    assert contrast(theme.black.cap, theme.white.cap, vision) > 7
    assert (
        min(
            contrast(palette.mark, palette.ground, vision) for palette in (theme.black, theme.white)
        )
        >= 3
    )
    assert contrast(theme.black.ground, theme.white.ground, vision) > 1.6
    shapes = [
        pygame.surfarray.array_alpha(owner_mark(30, owner, theme.ink)) > 127
        for owner in (*Colour, None)
    ]
    assert all((a & b).sum() < 0.5 * (a | b).sum() for a, b in combinations(shapes, 2))


def reachable(controls, start, moves):
    seen, waiting = {start}, [start]
    while waiting:
        key = waiting.pop()
        for found in {focus.moved_focus(controls, key, move) for move in moves} - seen:
            seen.add(found)
            waiting.append(found)
    return seen


def check_layout(window, name):
    frame = window.app.frame
    assert not frame.overflows, name
    texts = [(text, rect) for text, rect in frame.texts if len(text) > 2]
    assert [text for text, rect in texts if not frame.bounds.contains(rect)] == [], name
    pairs = combinations(texts, 2)
    assert [(a, b) for (a, p), (b, q) in pairs if p.inflate(-1, -4).colliderect(q)] == [], name
    if keys := {control.key for control in frame.controls if control.takes_focus}:
        tab = [Input(Kind.KEY, Key.NEXT_CONTROL)]
        arrows = [Input(Kind.MOVE, step=step) for step in ((1, 0), (-1, 0), (0, 1), (0, -1))]
        assert reachable(frame.controls, window.screen.focus, tab) == keys, name
        assert reachable(frame.controls, window.screen.focus, arrows) == keys, name


def pictures_made_again(window):
    """At one instant, by a cache that is missing or too small: that keeps an idle window busy."""
    app, frames = window.app, []
    for _frame in range(2):
        app._lay_out()
        frames.append({image for image, *_place in app.frame.canvas.sprites})
    return [image.size for image in frames[1] - frames[0]]


@pytest.mark.parametrize("language", LANGUAGES)
def test_on_every_screen_text_fits_and_every_control_can_be_reached(windows, tmp_path, language):
    window, names = windows(size=(800, 600)), []
    window.paints = False
    window.app.services.change_settings(language=language)
    for name in tour(window, tmp_path):
        names.append(name)
        for is_large in (True, False):
            window.app.services.change_settings(large_text=is_large)
            window.send()
            check_layout(window, f"{name}, large text: {is_large}")
        assert voice_faults(window) == [], name
        assert pictures_made_again(window) == [], name
    assert len(names) > 80


def test_text_that_cannot_fit_is_reported(window):
    window.app.frame.text("far too many words " * 9, pygame.FRect(0, 0, 90, 24))
    assert window.app.frame.overflows
