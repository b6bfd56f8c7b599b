"""A player's own mistakes, from reviewed games. Each comes back until solved on a later day."""

import hashlib
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from game.coach.answer_checks import BetterThan
from game.coach.attempt import Problem
from game.coach.findings import Grade, Judgement, TurnReview
from game.play.owners import players_here
from game.record import Record
from game.record.players import players_of
from game.rules import PASS, Colour, Game, Position, Start
from game.rules.cells import action_names, cells_in, mask_of, parse_line
from game.rules.history import Line, after_line
from game.rules.start import SetUp
from game.storage.document import Contents, Document
from game.storage.profiles import Profile, Profiles
from game.tactics.ideas import Idea

MOST_FROM_A_GAME = 3
MOST_KEPT = 60
_MOST_MASTERED = 2000
_KEY_LENGTH = 10
_MOST_RECENT = 10 * MOST_FROM_A_GAME
KINDS_SHOWN = 3


@dataclass(frozen=True)
class Mistake:
    """Cells are names with spaces between them."""

    side: int
    black: str
    white: str
    mover: Colour
    played: str
    best: str
    komi: float = 0
    is_after_pass: bool = False
    learnt_on: int = 0  # the date, as an ordinal, when its answer was last given away or missed
    solved_on: int = 0
    idea: Idea | None = None  # the lesson that its review gave
    source: int = 0  # a checksum of its game

    @property
    def key(self) -> str:
        text = f"{self.side} {self.black}/{self.white} {self.mover.value}"
        return hashlib.sha256(text.encode()).hexdigest()[:_KEY_LENGTH]

    @property
    def game(self) -> Game:
        black, white = (mask_of(self._line(names)) for names in (self.black, self.white))
        first = self.mover.other if self.is_after_pass else self.mover
        start = Start(self.side, self.komi, SetUp(black, white, first))
        return Game.from_start(start, [PASS] if self.is_after_pass else [])

    @property
    def played_turn(self) -> Line:
        return self._line(self.played)

    @property
    def problem(self) -> Problem:
        """Raises `ValueError` if it is not a position with two legal turns."""
        position = self.game.position
        best = _whole_turn(position, self._line(self.best))
        return Problem(position, (best,), BetterThan(_whole_turn(position, self.played_turn)))

    def _line(self, names: str) -> Line:
        return parse_line(names.split(), self.side)


@dataclass(frozen=True)
class Mistakes(Contents):
    waiting: tuple[Mistake, ...] = ()  # the oldest first
    mastered: tuple[str, ...] = ()  # keys, so that reviewing a game again brings none back
    recent: tuple[Mistake, ...] = ()  # the costliest turns of the latest games that have a lesson

    def is_valid(self) -> bool:
        try:
            return all(mistake.problem for mistake in (*self.waiting, *self.recent) if mistake.best)
        except ValueError:
            return False

    def commonest(self) -> list[tuple[Idea, int]]:
        ideas = Counter(each.idea for each in reversed(self.recent) if each.idea)
        return ideas.most_common(KINDS_SHOWN)

    def positions_on(self, idea: Idea) -> list[Mistake]:
        """The latest first. One from the setup has no answer, and is left out."""
        return [each for each in reversed(self.recent) if each.idea is idea and each.best]

    def due_on(self, day: date) -> list[Mistake]:
        return [mistake for mistake in self.waiting if mistake.solved_on != day.toordinal()]


def mistakes_of(profile: Profile) -> Document[Mistakes]:
    return profile.document("mistakes.json", Mistakes())


def remember_mistakes(
    profiles: Profiles, record: Record, reviews: Iterable[TurnReview], today: date
) -> int:
    """Give each player of this machine their worst turns of the game. Returns how many are new."""
    turns = {turn.before.turn: turn for turn in record.game.turns()}
    reviews = list(reviews)
    bad = [review for review in reviews if review.grade.is_grave]
    bad.sort(key=lambda review: review.win_after - review.win_before)
    people = [colour for colour, player in players_of(record).items() if not player.level]
    added = 0
    for colour, profile in players_here(profiles, record, people).items():
        note_recent(profile, record.game, (review for review in reviews if review.player is colour))
        found = []
        for review in bad:
            turn = turns.get(review.turn)
            is_of_game = turn is not None and turn.actions == review.played
            if turn and is_of_game and review.player is colour and _can_be_set(review):
                found.append(replace(_mistake(review), learnt_on=today.toordinal()))
        document = mistakes_of(profile)
        if new := _unknown(document.latest(), found[:MOST_FROM_A_GAME]):
            document.change(partial(_with_added, new))
            added += len(new)
    return added


def note_recent(profile: Profile, game: Game, turns: Iterable[Judgement]) -> None:
    """Of a player's turns in one game. A recent game that is reviewed again adds nothing."""
    found = (_mistake(each) for each in turns if each.cost and each.grade is not Grade.GOOD)
    slips = [replace(each, source=zlib.crc32(bytes(game.actions))) for each in found]

    def after(mistakes: Mistakes) -> Mistakes:
        known = {(each.source, each.key) for each in mistakes.recent}
        new = (each for each in slips if each.idea and (each.source, each.key) not in known)
        return replace(mistakes, recent=(*mistakes.recent, *new)[-_MOST_RECENT:])

    if slips:
        mistakes_of(profile).change(after)


def record_answer(profile: Profile, mistake: Mistake, today: date, *, is_right: bool) -> bool:
    """True if that was the last of it: it was solved with no help on a later day."""
    day = today.toordinal()

    def after(mistakes: Mistakes) -> Mistakes:
        waiting = []
        mastered = mistakes.mastered
        for each in mistakes.waiting:
            if each.key != mistake.key:
                waiting.append(each)
            elif not is_right:
                waiting.append(replace(each, learnt_on=day))
            elif day == each.learnt_on:  # a date that is still to come was a wrong one
                waiting.append(replace(each, solved_on=day))
            else:
                mastered = (*mastered, each.key)[-_MOST_MASTERED:]
        return replace(mistakes, waiting=tuple(waiting), mastered=mastered)

    document = mistakes_of(profile)
    document.change(after)
    return mistake.key in document.value.mastered


def _can_be_set(review: Judgement) -> bool:
    """The setup has too many good answers to make a puzzle."""
    position = review.position
    if position.is_setup or set(review.best) == set(review.played):
        return False
    try:
        return all(_whole_turn(position, turn) for turn in (review.played, review.best))
    except ValueError:
        return False


def _whole_turn(position: Position, turn: Line) -> Line:
    if after_line(position, turn).turn != position.turn + 1:
        raise ValueError("not one whole turn")
    return turn


def _mistake(review: Judgement) -> Mistake:
    def names(actions: Iterable[int]) -> str:
        return " ".join(action_names(actions))

    position = review.position
    return Mistake(
        position.side,
        black=names(cells_in(position.stones(Colour.BLACK))),
        white=names(cells_in(position.stones(Colour.WHITE))),
        mover=position.mover,
        played=names(review.played),
        best=names(review.better) if _can_be_set(review) else "",
        komi=position.komi,
        is_after_pass=position.is_after_pass,
        idea=review.cost.fault.idea if review.cost else None,
    )


def _unknown(mistakes: Mistakes, found: list[Mistake]) -> list[Mistake]:
    known = {*mistakes.mastered, *(mistake.key for mistake in mistakes.waiting)}
    return [mistake for mistake in found if mistake.key not in known]


def _with_added(found: list[Mistake], mistakes: Mistakes) -> Mistakes:
    waiting = (*mistakes.waiting, *_unknown(mistakes, found))
    return replace(mistakes, waiting=waiting[-MOST_KEPT:])
