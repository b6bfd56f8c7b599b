"""What a finished game earns: stars, a lesson, a change of rating and a line in the statistics."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial

from game.learn import ladder, ratings
from game.levels import nearest_level
from game.play.match import Match
from game.play.owners import players_here
from game.record import Record
from game.record.context import Site, context_of
from game.record.players import players_of
from game.rules import Colour
from game.storage.document import Document
from game.storage.profiles import Household, Profile
from game.storage.progress import MAX_STARS, Progress
from game.storage.results import FinishedGame, RatingState, Results, Venue, results_of
from game.words.i18n import _

_VENUES: dict[Site | None, Venue] = {None: "couch", Site.ONLINE: "online", Site.MESSAGE: "message"}


@dataclass(frozen=True)
class Stars:
    level: int
    before: int
    after: int


@dataclass(frozen=True)
class RatingChange:
    before: RatingState | None
    after: RatingState

    @property
    def points(self) -> int | None:
        """The rating's change, or None if either rating is still hidden."""
        before, after = ratings.shown_rating(self.before), ratings.shown_rating(self.after)
        return after - before if before and after else None


@dataclass(frozen=True)
class Rewards:
    players: dict[Colour, Profile] = field(default_factory=dict)  # those of this machine
    stars: Stars | None = None  # in a ladder game, won or lost
    rating: RatingChange | None = None
    why_unrated: str = ""  # a sentence, where the player may have expected a rating
    is_repeat: bool = False  # the game had ended before, and earned nothing more


def credit_match(profiles: Household, match: Match) -> Rewards:
    """Call when it ends, and after closing it, since an end can arrive unseen."""
    if not match.has_just_ended:
        return Rewards(players_here(profiles, match.record, match.seats))
    return credit_game(profiles, match.record, match.path.stem, match.seats)


def credit_game(
    profiles: Household, record: Record, key: str, seats: Collection[Colour]
) -> Rewards:
    """`key` names the game, which is credited the first time only."""
    profiles.reload()
    players = players_here(profiles, record, seats, is_saved=True)
    if not record.game.result or not players:
        return Rewards(players)
    if any(results_of(each).value.find(key) for each in profiles.everyone):
        return Rewards(players, why_unrated=_("This game has already counted."), is_repeat=True)
    rewards = Rewards(players)
    for colour, profile in players.items():
        if lesson := context_of(record).lesson:
            record_lesson(profile.progress, lesson)
        rewards = replace(
            rewards,
            stars=_credit_ladder(profile.progress, record, colour),
            rating=_credit_result(results_of(profile), record, key, colour),
            why_unrated=_why_unrated(record, colour),
        )
    return rewards


def cost_of_help(profiles: Household, record: Record, key: str) -> str:
    """What a hint or an undo would now cost, as a sentence. Empty if it would cost nothing."""
    people = [colour for colour, player in players_of(record).items() if not player.level]
    for colour, profile in players_here(profiles, record, people).items():
        if not _is_rated(record, colour) or results_of(profile).value.find(key):
            continue
        level = ladder.rung_of(record)
        at_stake = MAX_STARS if colour is Colour.WHITE else MAX_STARS - 1
        if level and profile.progress.value.stars_at(level) < at_stake:
            return _("With help, a win earns you only one star, and is not rated.")
        return _("With help or undo, this game will not count for your rating.")
    return ""


def record_accuracy(profile: Profile, key: str, accuracy: float) -> None:
    results_of(profile).change(lambda results: results.with_accuracy(key, accuracy))


def record_lesson(progress: Document[Progress], lesson: str) -> None:
    progress.change(
        lambda known: replace(known, lessons=list(dict.fromkeys([*known.lessons, lesson])))
    )


def _credit_ladder(progress: Document[Progress], record: Record, colour: Colour) -> Stars | None:
    level, result = ladder.rung_of(record), record.game.result
    if not level or not result:
        return None
    before = progress.value.stars_at(level)
    if earned := ladder.stars_earned(record, colour):
        progress.change(lambda known: known.with_ladder_win(level, result.margin, earned))
    return Stars(level, before, max(before, earned))


def _credit_result(
    results: Document[Results], record: Record, key: str, colour: Colour
) -> RatingChange | None:
    result = record.game.result
    winner = result.winner if result else None
    level = players_of(record)[colour.other].level
    is_rated = _is_rated(record, colour)
    played = FinishedGame(
        key=key,
        day=date.today().toordinal(),
        colour=colour,
        opponent=str(nearest_level(level)) if level else _VENUES[context_of(record).site],
        score={colour: 1, None: 0.5, colour.other: 0}[winner],
        opposition=round(ratings.opposition(level, record.game.start, colour))
        if is_rated
        else None,
    )
    before = results.value.rating
    results.change(partial(_with_game, played))
    after = results.value.rating
    return RatingChange(before, after) if is_rated and after else None


def _with_game(played: FinishedGame, results: Results) -> Results:
    if results.find(played.key):
        return results
    if played.opposition is None:
        return results.including(played)
    state = ratings.after_game(results.rating, played.opposition, played.score, played.day)
    rated = replace(played, rating=round(state.value))
    return replace(results.including(rated), rating=state)


def _is_rated(record: Record, colour: Colour) -> bool:
    context = context_of(record)
    is_against_computer = bool(players_of(record)[colour.other].level) and not context.site
    return is_against_computer and not context.lesson and not _why_unrated(record, colour)


def _why_unrated(record: Record, colour: Colour) -> str:
    context, game = context_of(record), record.game
    level = players_of(record)[colour.other].level
    if not level or context.site or context.lesson:
        return ""
    if context.help:
        return _("Not rated: help or undo was used.")
    if game.start.set_up:
        return _("Not rated: it began from a set-up position.")
    if abs(game.start.komi) > ratings.MOST_RATED_CELLS:
        return _("Not rated: the head start is too large to judge.")
    if game.result and game.position.is_setup:
        return _("Not rated: it ended during the setup.")
    return ""
