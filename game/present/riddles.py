"""What a teacher can ask a room: the puzzles, or the turns of a club's finished games."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from game.ai.process.tickets import Engine
from game.learn.puzzles import grade_text, load_puzzles
from game.present.activity import Act, Activity
from game.present.room import Riddle
from game.present.scene import Choice
from game.rules import Game
from game.study.analyst import Analyst
from game.words.i18n import _

_BANDS = 16  # of difficulty


class PuzzleRiddles:
    """From the gentlest band upwards."""

    def __init__(self) -> None:
        self._random = Random()
        self._deal(0)

    def _deal(self, band: int) -> None:
        puzzles = load_puzzles()
        size = len(puzzles) // _BANDS
        self._band, self._puzzle = band, self._random.choice(puzzles[band * size :][:size])
        problem = self._puzzle.problem
        self.current = Riddle(problem.position, problem.last, problem.answers[0], is_proved=True)

    def poll(self) -> None:
        """The answers are known."""

    def close(self) -> None:
        """The engine is not used."""

    def caption(self) -> str:
        return f"{grade_text(self._puzzle)}  ·  {self._puzzle.difficulty}"

    def choices(self, activity: Activity[object]) -> list[list[Choice]]:
        easier, harder = _steps(self._deal, self._band, _BANDS)
        return [
            [
                activity.offer("easier", _("Easier"), easier),
                activity.offer("harder", _("Harder"), harder),
            ],
            [activity.offer("other", _("Another puzzle"), partial(self._deal, self._band))],
        ]


class GameRiddles:
    """It begins at the latest game's deciding moment. No player is named."""

    def __init__(self, games: Sequence[Game], worker: Engine) -> None:
        self._games = games
        self._worker = worker
        self._begin(len(games) - 1)

    def _begin(self, number: int) -> None:
        self._number, self._game = number, self._games[number]
        self._analyst = Analyst(self._worker, self._game)
        self._index: int | None = None  # among its turns

    def _change_game(self) -> None:
        self.close()
        self._begin((self._number - 1) % len(self._games))

    @property
    def current(self) -> Riddle | None:
        if self._index is None:
            return None
        turns = self._game.turns()
        position = turns[self._index].before
        last = turns[self._index - 1].actions if self._index else ()
        best = self._analyst.report.reviews[position.turn].best
        return Riddle(position, last, best, is_proved=False)

    def poll(self) -> None:
        analyst, result = self._analyst, self._game.result
        if self._index is not None:
            return
        analyst.poll(self._game, None)
        if analyst.is_graded:
            analyst.rest()
            moment = analyst.report.deciding_moment(result.winner if result else None)
            numbers = list(analyst.report.reviews)
            self._index = numbers.index(moment.turn) if moment else len(numbers) // 2

    def close(self) -> None:
        self._analyst.rest()

    def caption(self) -> str:
        if not (riddle := self.current):
            return _("Going over the game…")
        text = _("Game {number}, turn {turn}")
        return text.format(number=self._number + 1, turn=riddle.position.turn)

    def choices(self, activity: Activity[object]) -> list[list[Choice]]:
        earlier, later, offer = None, None, activity.offer
        if self._index is not None:
            go_to = partial(setattr, self, "_index")
            earlier, later = _steps(go_to, self._index, len(self._game.turns()))
        other = self._change_game if len(self._games) > 1 else None
        return [
            [offer("earlier", _("Back a turn"), earlier), offer("later", _("On a turn"), later)],
            [offer("other", _("Another game"), other)],
        ]


def _steps(go_to: Callable[[int], None], at: int, count: int) -> list[Act | None]:
    return [partial(go_to, to) if 0 <= to < count else None for to in (at - 1, at + 1)]
