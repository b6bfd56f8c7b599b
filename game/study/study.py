"""Studying a game: a cursor in its lines, the engine's grades, variations and comments."""

from collections.abc import Callable
from dataclasses import replace

from game.ai.process.jobs import Analyse, JudgeTurn, Review
from game.ai.process.worker import Ticket, Worker
from game.ai.report import report_of
from game.ai.verdicts import Analysis, Grade, Judgement, TurnReview
from game.levels import LEVELS
from game.record import Record
from game.record.model import distinct_lines
from game.record.players import Player, Players, players_of
from game.rules import Colour
from game.rules.cells import Action
from game.rules.history import Line, Turn


class Study:
    def __init__(self, record: Record, worker: Worker, save: Callable[[Record], None]) -> None:
        self.record, self._worker, self._keep = record, worker, save
        self.turns = record.game.turns()
        self.cursor = record.game.up_to(len(record.game.actions))
        self.retrying: Turn | None = None  # the mistake that is being tried again
        self._depth: Ticket[Judgement] | None = None
        self._is_stopped = False
        self._glance = worker.submit(Review(record.game, in_depth=False))
        self._evaluation: Ticket[Analysis] | None = None
        self._attempt: Ticket[TurnReview] | None = None
        self.reviews: dict[int, TurnReview] = {}  # by turn number

    def poll(self) -> None:
        if self._glance.is_done and not (self._depth or self._is_stopped):
            self._depth = self._worker.submit(Review(self.record.game, in_depth=True))
        deep = self._depth.answers if self._depth else []
        self.reviews = dict(report_of((*self._glance.answers, *deep)).reviews)

    def close(self) -> None:
        self.stop_analysis()
        self.go_to(())
        self._glance.cancel()

    @property
    def progress(self) -> float | None:
        """How far the deep analysis has come, while it runs."""
        depth = self._depth
        if (
            self._is_stopped
            or self._glance.has_failed
            or (depth and (depth.is_done or depth.has_failed))
        ):
            return None
        return len(depth.answers) / max(1, len(self.turns)) if depth else 0.0

    def stop_analysis(self) -> None:
        self._is_stopped = True
        if self._depth:
            self._depth.cancel()

    @property
    def is_on_main_line(self) -> bool:
        line = self.cursor.actions
        return self.record.game.actions[: len(line)] == line

    @property
    def turns_shown(self) -> int:
        """How many of the game's own turns the cursor has passed."""
        return self._turns_shared(self.cursor.actions)

    @property
    def last_review(self) -> TurnReview | None:
        """Of the turn that led to the cursor."""
        if self._attempt:
            return self._attempt.answer
        count = self.turns_shown
        is_there = count and self.turns[count - 1].end == len(self.cursor.actions)
        return self.reviews.get(count) if is_there else None

    @property
    def evaluation(self) -> tuple[float, float, Line] | None:
        """In a variation: the mover's win chance and margin, and the best turn."""
        analysis = self._evaluation.answer if self._evaluation else None
        best = analysis.turns[0] if analysis and analysis.turns else None
        return (best.win, best.lead, best.actions) if best else None

    def graph(self) -> list[tuple[int, float, float]]:
        """After each number of turns that is known: Black's win chance and margin."""
        points = []
        for turn, review in sorted(self.reviews.items()):
            values = [(turn, review.win_after, review.after.lead)]
            if turn == 1:
                values.insert(0, (0, review.win_before, review.before.lead))
            is_black = review.player is Colour.BLACK
            points += [(n, w, m) if is_black else (n, 1 - w, -m) for n, w, m in values]
        return points

    def go_to(self, line: Line) -> None:
        for ticket in (self._evaluation, self._attempt):
            if ticket:
                ticket.cancel()
        self._evaluation = self._attempt = self.retrying = None
        self.cursor = self.cursor.along(line)
        if not self.is_on_main_line:
            self._evaluation = self._worker.submit(Analyse(self.cursor.position, 0.6))

    def go_to_turn(self, count: int) -> None:
        count = max(0, min(len(self.turns), count))
        self.go_to(self.record.game.actions[: self.turns[count - 1].end if count else 0])

    def step(self, turns: int) -> None:
        """Back or forward a turn, staying in the variation if the cursor is in one."""
        line = self.cursor.actions
        if turns < 0:
            self.go_to(line[: self.cursor.turns()[-1].start] if line else ())
        elif onward := self.continuations():
            self.go_to(onward[0])

    def continuations(self) -> list[Line]:
        """The lines that go one turn on from the cursor, the game's own first."""
        here, found = self.cursor.actions, []
        for line in (self.record.game.actions, *sorted(self.record.variations)):
            if len(line) > len(here) and line[: len(here)] == here:
                count = 1 + self.cursor.position.play(line[len(here)]).is_mid_turn
                found.append(line[: len(here) + count])
        return list(dict.fromkeys(found))

    def play(self, action: Action) -> None:
        """Try an action. Raises `IllegalActionError`."""
        retrying, line = self.retrying, self.cursor.play(action).actions
        self.go_to(line)
        if retrying and self.cursor.position.is_mid_turn:
            self.retrying = retrying
        elif retrying:
            job = JudgeTurn(retrying.before, line[retrying.start :])
            self._attempt = self._worker.submit(job)
        lines = distinct_lines({*self.record.variations, line}, self.record.game.actions)
        if lines != self.record.variations and not self.cursor.position.is_mid_turn:
            self._save(replace(self.record, variations=lines))

    def delete_variation(self) -> None:
        """The cursor's, from where it leaves the game, with its comments."""
        count = self.turns_shown
        branch = self.cursor.actions[: self.cursor.turns()[count].end]
        lines = frozenset(line for line in self.record.variations if line[: len(branch)] != branch)
        comments = {k: v for k, v in self.record.comments.items() if k[: len(branch)] != branch}
        self._save(replace(self.record, variations=lines, comments=comments))
        self.go_to_turn(count)

    @property
    def noted_turns(self) -> set[int]:
        """The turns after which there is a comment, or a variation to enter."""
        return {
            self._turns_shared(line) for line in (*self.record.variations, *self.record.comments)
        }

    def _turns_shared(self, line: Line) -> int:
        main = self.record.game.actions
        return sum(line[: turn.end] == main[: turn.end] for turn in self.turns)

    @property
    def is_attempt(self) -> bool:
        return bool(self._attempt)

    @property
    def comment(self) -> str:
        return self.record.comments.get(self.cursor.actions, "")

    def set_comment(self, text: str) -> None:
        comments = {**self.record.comments, self.cursor.actions: text.strip()}
        self._save(replace(self.record, comments={k: v for k, v in comments.items() if v}))

    def mistakes(self, colours: tuple[Colour, ...]) -> list[int]:
        serious = (Grade.MISTAKE, Grade.BLUNDER)
        return sorted(
            n for n, r in self.reviews.items() if r.grade in serious and r.player in colours
        )

    @property
    def turning_point(self) -> TurnReview | None:
        """The loser's last turn that gave up a level game, or failing that their costliest."""
        winner = self.record.game.result and self.record.game.result.winner
        own = [
            r for r in self.reviews.values() if r.player is not winner and r.grade is not Grade.GOOD
        ]
        return max(
            own,
            key=lambda r: (r.turn * (r.win_before >= 0.4), r.points_lost),
            default=None,
        )

    def next_mistake(self) -> int | None:
        """The number of the next such turn after the cursor, going round to the first."""
        mistakes = self.mistakes(self.people) or self.mistakes(tuple(Colour))
        passed = self.turns_shown + bool(self.retrying or self._attempt)
        return next((turn for turn in mistakes if turn > passed), mistakes[0] if mistakes else None)

    def own_mistake(self) -> int | None:
        """The one to try again: that on show or just failed at, or else the next."""
        review, colours = self.last_review, self.people
        if review and review.player in colours and review.grade is not Grade.GOOD:
            return review.turn
        return self.next_mistake() if self.mistakes(colours) else None

    @property
    def people(self) -> tuple[Colour, ...]:
        """Whose mistakes are worth trying again."""
        players = players_of(self.record)
        return tuple(colour for colour in Colour if not players[colour].level) or tuple(Colour)

    def players_from_here(self, usual_level: int) -> Players:
        """For playing on: the game's one person, or else the mover, against the computer."""
        players = players_of(self.record)
        level = max(player.level for player in players.values()) or usual_level or max(LEVELS)
        me = self.people[0] if len(self.people) == 1 else self.cursor.position.mover
        name = "" if players[me].level else players[me].name
        return {me: Player(name), me.other: Player(level=level)}

    def retry(self, turn: int) -> None:
        self.go_to_turn(turn - 1)
        self.retrying = self.turns[turn - 1]

    def _save(self, record: Record) -> None:
        self.record = record
        self._keep(record)
