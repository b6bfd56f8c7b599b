"""What the ladder's stars unlock: each place with its first star, and hats by their total."""

from typing import NamedTuple

from game.learn.ladder import PLACES, total_stars
from game.learn.rewards import Stars
from game.storage.progress import Progress
from game.storage.settings import Settings
from game.words.i18n import N_, _, ngettext


class Hat(NamedTuple):
    name: str
    stars: int


HATS = {
    1: Hat(N_("the party hat"), 2),
    2: Hat(N_("the straw hat"), 5),
    3: Hat(N_("the pirate hat"), 8),
    4: Hat(N_("the wizard hat"), 12),
    5: Hat(N_("the top hat"), 17),
    6: Hat(N_("the antlers"), 22),
}


def open_places(progress: Progress) -> list[int]:
    return [place for place in PLACES if progress.stars_at(place)]


def chosen_place(settings: Settings, progress: Progress) -> int:
    """The settings are the machine's, and the stars are one player's."""
    return settings.place if settings.place in open_places(progress) else 0


def open_hats(progress: Progress) -> list[int]:
    return [number for number, hat in HATS.items() if hat.stars <= total_stars(progress)]


def next_hat(progress: Progress) -> int:
    """0 when they have all been won."""
    return min(HATS.keys() - open_hats(progress), default=0)


def next_text(progress: Progress) -> str:
    if not (number := next_hat(progress)):
        return _("Every hat is yours!")
    count = HATS[number].stars - total_stars(progress)
    text = ngettext("{count} more star wins {hat}", "{count} more stars win {hat}", count)
    return text.format(count=count, hat=_(HATS[number].name))


def won_hat(progress: Progress, stars: Stars) -> int:
    """By the game that has just earned these stars, or 0."""
    total = total_stars(progress)
    before = total - (stars.after - stars.before)
    return max((number for number, hat in HATS.items() if before < hat.stars <= total), default=0)


def hat_text(hat: int) -> str:
    return _("You have won {hat}!").format(hat=_(HATS[hat].name))


def unlocked_text(progress: Progress, stars: Stars) -> str:
    """Apart from a hat. Empty if the game earned no star."""
    if stars.after and not stars.before:
        return _("{place} is now yours, for any game.").format(place=_(PLACES[stars.level]))
    return f"{next_text(progress)}." if stars.after > stars.before and next_hat(progress) else ""
