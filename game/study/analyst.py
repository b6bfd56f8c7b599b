"""Schedules the engine's work on a game: its review, each slip's cost, a position's best turns.

Whatever the player is waiting for goes first, and once everything has had enough thought it rests.
A game is read once, and its report appears whole, so that no grade changes while it is on show.
"""

from game.ai.process.question import Question
from game.ai.process.tickets import Engine
from game.coach.findings import Analysis, Judgement
from game.coach.jobs import Analyse, FindCost, Review
from game.coach.report import report_of
from game.rules import Colour, Game, Position
from game.rules.history import Line

# Seconds for each look at a position. The first is short, so that something shows at once.
LOOKS = (0.1, 0.3, 0.6, 1.0, 1.0, 1.5, 1.5, 2.0, 2.0)
_URGENT_LOOKS = 2  # these do not wait for the review
_REMEMBERED = 200  # positions

_Key = tuple[Position, Line]  # a turn


class Analyst:
    """Gathers what the engine thinks of one game, as it is polled."""

    def __init__(self, worker: Engine, game: Game) -> None:
        self._game = game
        self._review: Question[Judgement] = Question(worker)
        self._judged: dict[_Key, Judgement] = {}
        self._cost: Question[Judgement] = Question(worker)
        self._position: Position | None = None
        self._look: Question[Analysis] = Question(worker)
        self._looks: dict[Position, tuple[int, Analysis]] = {}  # how many, and the latest
        self._wanted_looks = 0
        self.has_failed = False
        self.report = report_of([])

    @property
    def is_graded(self) -> bool:
        return len(self.report.reviews) == len(self._game.turns())

    @property
    def is_explained(self) -> bool:
        """The costliest turns have their causes too."""
        return self.is_graded and all(m.cost for c in Colour for m in self.report.moments(c))

    @property
    def progress(self) -> float | None:
        """How far the review has come, until it ends."""
        if self.has_failed or self.is_graded:
            return None
        return 1 - len(self._missing()) / len(self._game.turns())

    @property
    def is_looking(self) -> bool:
        """It has more to think about the position that was last asked for."""
        if self._position is None or self.has_failed:
            return False
        count, analysis = self._looks.get(self._position, (0, None))
        return count < self._wanted_looks and not (analysis and analysis.is_exact)

    def analysis_of(self, position: Position) -> Analysis | None:
        known = self._looks.get(position)
        return known[1] if known else None

    def poll(
        self,
        game: Game,
        position: Position | None,
        looks: int = len(LOOKS),
        turn: int | None = None,
    ) -> None:
        """Work on this main line, on this position if any, and on the cost of this turn first."""
        self._collect()
        if game is not self._game:
            self._follow(game)
        if position != self._position:
            self._look.drop()
        self._position = position
        self._wanted_looks = looks
        if not self.has_failed:
            self._schedule(turn)

    def rest(self) -> None:
        """Stop all work. The next poll takes it up again."""
        self._collect()
        for question in (self._look, self._review, self._cost):
            question.drop()

    def _follow(self, game: Game) -> None:
        """Turns that the new main line shares with the old one keep their reviews meanwhile."""
        self.rest()
        self._game, keys = game, _keys_of(game)
        kept = {n: r for n, r in self.report.reviews.items() if (r.position, r.played) in keys}
        self.report = self.report._replace(reviews=kept)
        self._report()

    def _schedule(self, turn: int | None) -> None:
        position = self._position
        count = self._looks[position][0] if position in self._looks else 0
        if self.is_graded and self.is_looking and not count:
            self._review.drop()  # a cause is long in the finding, and the first look would wait
        elif not self.is_explained and self._game.turns():
            self._review.ask(Review(self._game))
        if position and self.is_looking and (count < _URGENT_LOOKS or self.is_graded):
            self._look.ask(Analyse(position, LOOKS[count]))
        slip = self.report.reviews.get(turn or 0)
        if slip and slip.is_slip and not slip.cost:
            self._cost.ask(FindCost(self._judged[slip.position, slip.played]))
        else:
            self._cost.drop()

    def _missing(self) -> list[int]:
        return [index for index, key in enumerate(_keys_of(self._game)) if key not in self._judged]

    def _collect(self) -> None:
        self.has_failed |= any(each.has_failed for each in (self._look, self._review, self._cost))
        has_news = False
        for judgement in (*self._review.answers, *self._cost.answers):
            known = self._judged.get((judgement.position, judgement.played))
            if known is None or (judgement.cost and not known.cost):
                self._judged[judgement.position, judgement.played], has_news = judgement, True
        if has_news:
            self._report()
        if (position := self._position) and (analysis := self._look.take()):
            count, _old = self._looks.pop(position, (0, None))
            self._looks[position] = count + 1, analysis
            if len(self._looks) > _REMEMBERED:
                del self._looks[next(iter(self._looks))]

    def _report(self) -> None:
        if not self._missing():
            self.report = report_of(self._judged[key] for key in _keys_of(self._game))


def _keys_of(game: Game) -> list[_Key]:
    return [(turn.before, turn.actions) for turn in game.turns()]
