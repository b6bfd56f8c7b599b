"""Studying a game: its lines, the engine's view of them, and what the player has asked to see."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from game.ai.process.tickets import Engine
from game.coach.calibration import calibration
from game.coach.chances import win_chance
from game.coach.findings import Analysis, Evaluation, Grade, Judgement, TurnReview
from game.levels import LEVELS
from game.record import Record
from game.record.context import Help, with_help
from game.record.players import Player, new_record, players_of
from game.rules import PASS, Colour, Game, Position
from game.rules.cells import Action, Cells, mask_of
from game.rules.history import Line
from game.study.analyst import LOOKS, Analyst
from game.study.lines import Lines
from game.study.moment import Moment

_PASSING_LOOKS = 2  # enough for the chance and the forecast, when no turns are shown


class Reading(NamedTuple):
    """How the game stands for Black."""

    chance: float  # for players of this game's strength
    lead: float  # with best play


class Point(NamedTuple):
    """On the graph of the main line."""

    turns: int  # how many have been played
    reading: Reading
    grade: Grade  # of the last of them


class Study:
    """A review or an analysis board, without its screen."""

    def __init__(
        self,
        record: Record,
        worker: Engine,
        save: Callable[[Record, Record], None],
        on_reviewed: Callable[[Record, Iterable[TurnReview]], None] | None = None,
    ) -> None:
        """A played game goes to `on_reviewed` once, when it has been reviewed."""
        self.lines = Lines(record, save)
        self.analyst = Analyst(worker, record.game)
        self.players = players_of(record)
        self.shows_turns = self.lines.is_analysis
        self.shows_forecast = False
        self.shows_numbers = False
        self.is_sketching = False  # a press on the board draws, and places no stone
        self.sketch_from: Action | None = None
        self._worker = worker
        self._held: tuple[Position, Analysis | None] | None = None
        self._on_reviewed = None if self.lines.is_analysis else on_reviewed
        self._graph: tuple[object, tuple[Point, ...]] = (None, ())

    def poll(self, *, is_on_board: bool) -> None:
        """The cursor's position is only analysed while it `is_on_board`."""
        is_wanted = self.shows_turns or self.shows_forecast or not self._point_at_cursor()
        position = self.lines.cursor.position if is_on_board and is_wanted else None
        looks = len(LOOKS) if self.shows_turns else _PASSING_LOOKS
        review = self.last_review
        self.analyst.poll(self.lines.record.game, position, looks, review.turn if review else None)
        self._hand_over()

    def close(self) -> None:
        self.analyst.rest()
        self._hand_over(is_last=True)

    def _hand_over(self, *, is_last: bool = False) -> None:
        if self._on_reviewed and self.analyst.is_graded and (is_last or self.analyst.is_explained):
            self._on_reviewed(self.lines.record, self.reviews.values())
            self._on_reviewed = None

    def toggle_turns(self) -> None:
        self.shows_turns = not self.shows_turns

    def toggle_forecast(self) -> None:
        self.shows_forecast = not self.shows_forecast

    def toggle_numbers(self) -> None:
        self.shows_numbers = not self.shows_numbers

    def toggle_sketching(self) -> None:
        self.is_sketching, self.sketch_from = not self.is_sketching, None

    def press(self, action: Action) -> None:
        """A shape takes two presses: on one cell for a ring, or on two for an arrow."""
        if not self.is_sketching or action == PASS:
            self.lines.play(action)
        elif self.sketch_from is None:
            self.sketch_from = action
        else:
            self.lines.toggle_shape(tuple(dict.fromkeys((self.sketch_from, action))))
            self.sketch_from = None

    @property
    def turn_numbers(self) -> tuple[tuple[Action, int], ...]:
        turns = self.lines.cursor.turns() if self.shows_numbers else ()
        return tuple((a, turn.before.turn) for turn in turns for a in turn.actions if a != PASS)

    def play_turn(self, actions: Line) -> None:
        for action in actions:
            self.lines.play(action)

    @property
    def reviews(self) -> Mapping[int, TurnReview]:
        return self.analyst.report.reviews

    @property
    def analysis(self) -> Analysis | None:
        position = self.lines.cursor.position
        if self._held and self._held[0] == position:
            return self._held[1]
        return self.analyst.analysis_of(position)

    def hold_analysis(self, *, is_held: bool) -> None:
        """While a turn is pointed at, deeper thought does not change what is on show."""
        self._held = (self.lines.cursor.position, self.analysis) if is_held else None

    @property
    def imagined(self) -> Cells:
        """The stones of a variation, in a game that was played."""
        lines = self.lines
        if lines.is_analysis or lines.is_on_main_line:
            return 0
        count = lines.turns_shown
        return mask_of(lines.cursor.actions[lines.turns[count - 1].end if count else 0 :])

    @property
    def last_review(self) -> TurnReview | None:
        """Of the main line's turn that led to the cursor."""
        lines, count = self.lines, self.lines.turns_shown
        if not count or lines.turns[count - 1].end != len(lines.cursor.actions):
            return None
        return self.reviews.get(lines.turns[count - 1].before.turn)

    @property
    def graph(self) -> tuple[Point, ...]:
        report = self.analyst.report
        if self._graph[0] is not report:
            self._graph = report, tuple(self._points())
        return self._graph[1]

    @property
    def reading(self) -> Reading | None:
        """At the cursor, wherever that is. None until it is known."""
        analysis, point = self.analysis, self._point_at_cursor()
        if analysis and (self.shows_turns or not point):
            reading = self._reading(analysis.evaluation, self.lines.cursor.position.mover)
            return reading._replace(chance=point.reading.chance) if point else reading
        return point.reading if point else None

    @property
    def people(self) -> tuple[Colour, ...]:
        """Whose mistakes are worth trying again."""
        return tuple(c for c in Colour if not self.players[c].level) or tuple(Colour)

    def next_mistake(self) -> TurnReview | None:
        """After the cursor, going round to the first. A person's come before the computer's."""
        serious = [r for r in self.reviews.values() if r.grade.is_grave]
        mistakes = [review for review in serious if review.player in self.people] or serious
        later = [review for review in mistakes if review.turn >= self.lines.cursor.position.turn]
        return next(iter(later or mistakes), None)

    def next_moment(self, review: Judgement) -> TurnReview | None:
        """The same player's next one."""
        later = (m for m in self.analyst.report.moments(review.player) if m.turn > review.turn)
        return next(later, None)

    def go_past(self, review: TurnReview) -> None:
        first_turn = self.lines.record.game.start.position.turn
        self.lines.go_to_turn(review.turn - first_turn + 1)

    def moment(self, review: TurnReview, now: float) -> Moment:
        """The cursor goes to just after that turn."""
        self.go_past(review)
        before = self.lines.cursor.actions[: -len(review.played)]

        def keep(tried: Line) -> None:
            self.lines.add(before + tried, cursor=before)

        return Moment(review, self._worker, keep, now)

    def game_from_here(self, usual_level: float) -> Record:
        """For playing on: the game's one person, or else the mover, against the computer."""
        level = max(player.level for player in self.players.values()) or usual_level
        me = self.people[0] if len(self.people) == 1 else self.lines.cursor.position.mover
        name = "" if self.players[me].level else self.players[me].name
        return game_against_computer(self.lines.cursor, me, level, name)

    def _point_at_cursor(self) -> Point | None:
        lines, count = self.lines, self.lines.turns_shown
        if len(lines.cursor.actions) != (lines.turns[count - 1].end if count else 0):
            return None
        return next((point for point in self.graph if point.turns == count), None)

    def _points(self) -> list[Point]:
        points = []
        first_turn = self.lines.record.game.start.position.turn
        for review in self.reviews.values():
            count, player = review.turn - first_turn + 1, review.player
            if count == 1:
                start = _for_black(player, review.win_before, review.before.lead)
                points.append(Point(0, start, Grade.GOOD))
            reading = _for_black(player, review.win_after, review.after.lead)
            points.append(Point(count, reading, review.grade))
        return points

    def _reading(self, evaluation: Evaluation, player: Colour) -> Reading:
        chance = win_chance(evaluation, self.analyst.report.slack, calibration())
        return _for_black(player, chance, evaluation.lead)


def _for_black(player: Colour, chance: float, lead: float) -> Reading:
    return Reading(chance, lead) if player is Colour.BLACK else Reading(1 - chance, -lead)


def game_against_computer(game: Game, me: Colour, level: float, name: str = "") -> Record:
    """It counts as helped, since the position was chosen."""
    players = {me: Player(name), me.other: Player(level=level or max(LEVELS))}
    return with_help(new_record(game, players), Help.UNDO)
