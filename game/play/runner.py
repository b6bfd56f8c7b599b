"""A match with all that goes with it: help, looking back, and the outlook."""

from game.ai.process.question import Question
from game.ai.process.tickets import Engine
from game.coach.jobs import Estimate
from game.coach.outlook import Outlook, final_outlook
from game.play.assist import Assistant
from game.play.lookback import Lookback
from game.play.match import Event, Match
from game.rules import Colour, Game


class MatchRunner:
    """One `poll` moves everything on, in the right order."""

    def __init__(self, match: Match, worker: Engine, assistant: Assistant | None = None) -> None:
        self.match = match
        self.assistant = assistant
        self.outlook: Outlook | None = None  # as of the last whole turn on show
        # Between two people at one screen the outlook starts off, whatever the settings say.
        self.outlook_switch = False if len(match.seats) == len(Colour) else None
        self.lookback = Lookback(match.game)
        self._estimate: Question[Outlook] = Question(worker)

    @property
    def is_estimating(self) -> bool:
        return self._estimate.is_waiting

    def poll(self, now: float, *, coach: bool, outlook: bool) -> list[Event]:
        """Help and the outlook come first too, so that the computer's thinking delays neither."""
        if self.outlook_switch is not None:
            outlook = self.outlook_switch
        self._follow(now, coach=coach, outlook=outlook)
        events = self.match.poll(now)
        self._follow(now, coach=coach, outlook=outlook)
        return events

    def stop_estimating(self) -> None:
        self._estimate.drop()

    def close(self, now: float) -> None:
        self.stop_estimating()
        if self.assistant:
            self.assistant.close()
        self.match.close(now)

    def _follow(self, now: float, *, coach: bool, outlook: bool) -> None:
        if self.assistant:
            self.assistant.poll(now, coach=coach)
        self.lookback.follow(self.match.game)
        if outlook and self.match.shows_outlook:
            self._keep_outlook(self.lookback.shown)
        else:
            self._estimate.drop()
            self.outlook = None

    def _keep_outlook(self, game: Game) -> None:
        position = game.position
        if position.is_mid_turn:
            position = game.turns()[-1].before
        if position.is_over:
            self._estimate.drop()
            self.outlook = final_outlook(position)
            return
        self._estimate.ask(Estimate(position))
        if not self._estimate.is_waiting:
            self.outlook = self._estimate.answer
