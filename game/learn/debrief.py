"""What a player keeps from the engine's look at a finished game: its accuracy, and its mistakes."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date

from game.ai.process.question import Question
from game.ai.process.tickets import Engine
from game.coach.findings import Judgement, TurnReview
from game.coach.jobs import Review
from game.coach.report import Report, report_of
from game.learn.mistakes import note_recent, remember_mistakes
from game.learn.rewards import record_accuracy
from game.record import Record
from game.rules import Colour, Game
from game.storage.profiles import Profile, Profiles
from game.words.i18n import ngettext


class Debrief:
    """A review of the game named `key`, which saves each player's accuracy when done."""

    def __init__(
        self, worker: Engine, game: Game, key: str, players: Mapping[Colour, Profile]
    ) -> None:
        self.report: Report | None = None
        self._key = key
        self._game = game
        self._players = players
        self._review: Question[Judgement] = Question(worker)

    def begin(self) -> None:
        self._review.ask(Review(self._game))

    def poll(self) -> None:
        review = self._review
        if not review.is_asked:
            return
        is_graded = len(review.answers) >= len(self._game.turns())
        if not self.report and (is_graded or not review.is_waiting):
            self.report = report_of(review.answers if is_graded else [])
            for colour, profile in self._players.items():
                if self.report.turns_of(colour):
                    record_accuracy(profile, self._key, self.report.accuracy(colour))
        if not review.is_waiting:
            self.close()

    def close(self) -> None:
        for colour, profile in self._players.items():
            turns = (each for each in self._review.answers if each.player is colour)
            note_recent(profile, self._game, turns)
        self._review.drop()


def collect_mistakes(
    profiles: Profiles, notify: Callable[[str], None], record: Record, reviews: Iterable[TurnReview]
) -> None:
    if count := remember_mistakes(profiles, record, reviews, date.today()):
        sentence = ngettext(
            "{count} of these turns will come back as a puzzle.",
            "{count} of these turns will come back as puzzles.",
            count,
        )
        notify(sentence.format(count=count))
