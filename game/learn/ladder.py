"""The ladder: where each opponent lives, what earns its stars, and the games played for them."""

from game.levels import EVEN_KOMI, LEVELS
from game.record import Record
from game.record.context import GameContext, context_of, with_context
from game.record.even import Even, with_even
from game.record.players import Player, new_record, players_of
from game.rules import Colour, Game
from game.rules.start import Start
from game.storage.profiles import Profile
from game.storage.progress import MAX_STARS, Progress
from game.words.i18n import N_, _

TOP = max(LEVELS)
ALL_STARS = MAX_STARS * len(LEVELS)
# Each goal includes those before it.
GOALS = (N_("Win"), N_("Win with no help or undo"), N_("Win as White, with no help"))
PLACES = {
    1: N_("The Sunny Meadow"),
    2: N_("The Garden Gate"),
    3: N_("Windy Hill"),
    4: N_("The Inky Pond"),
    5: N_("The Golden Grove"),
    6: N_("The Hollow Log"),
    7: N_("The Fairy Ring"),
    8: N_("The Heart of the Forest"),
}


def rung_start(level: int, colour: Colour) -> Start:
    """As White the player has the even head start, without which the top stars are out of reach."""
    side = LEVELS[level].side
    return Start(side, EVEN_KOMI[side] if colour is Colour.WHITE else 0)


def rung_record(profile: Profile, level: int, colour: Colour) -> Record:
    players = {colour: Player(profile.name), colour.other: Player(level=level)}
    start = rung_start(level, colour)
    record = with_context(new_record(Game.from_start(start), players), GameContext(ladder=level))
    return with_even(record, Even.GAME if start.komi else None)


def rung_of(record: Record) -> int:
    """The level whose stars this game is for, or 0. The last lesson's game is for the first."""
    context, start = context_of(record), record.game.start
    levels = {colour: player.level for colour, player in players_of(record).items()}
    is_lesson = bool(context.lesson) and sorted(levels.values()) == [0, 1]
    level = 1 if is_lesson else context.ladder
    if not level or start.set_up or start.side != LEVELS[level].side:
        return 0
    colour = Colour.WHITE if levels[Colour.BLACK] else Colour.BLACK
    allowed = rung_start(level, colour).position.head_start(colour)
    return level if start.position.head_start(colour) <= allowed else 0


def stars_earned(record: Record, colour: Colour) -> int:
    result = record.game.result
    if not result or result.winner is not colour:
        return 0
    if context_of(record).help:
        return 1
    return MAX_STARS if colour is Colour.WHITE else MAX_STARS - 1


def goals_with(stars: int) -> list[tuple[str, bool]]:
    """Each goal, and whether it has been reached."""
    return [(_(goal), number < stars) for number, goal in enumerate(GOALS)]


def colour_for_next_star(progress: Progress, level: int) -> Colour:
    return Colour.WHITE if progress.stars_at(level) >= MAX_STARS - 1 else Colour.BLACK


def furthest(progress: Progress) -> int:
    return max(filter(progress.is_unlocked, LEVELS))


def total_stars(progress: Progress) -> int:
    return sum(map(progress.stars_at, LEVELS))


def is_finished(progress: Progress) -> bool:
    return progress.stars_at(TOP) > 0
