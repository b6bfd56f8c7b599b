"""Help in a local game: hints, the threat, the forecast, undo and the coach, and what it costs."""

from dataclasses import replace
from enum import StrEnum
from functools import partial

from game.coach.findings import Judgement
from game.learn.rewards import cost_of_help
from game.learn.teacher import TEACHER
from game.play.assist import Assistant
from game.play.local import LocalMatch
from game.present.activity import BOARD, Act, Activity, Focus, Home, Signal, Toast
from game.present.marks import Marks
from game.present.moment import Why
from game.present.scene import Choice, Confirmation, Face, Remark, Voice
from game.present.tone import Tone
from game.record.context import Help
from game.rules.offer import OfferKind
from game.words.i18n import N_, _
from game.words.ideas import idea_name
from game.words.mood import Mood


class _Request(StrEnum):
    HINT = "hint"
    THREAT = "threat"
    FORECAST = "forecast"
    ANALYSIS = "analyse"
    UNDO = "undo"


_CONSENTS = {
    _Request.HINT: N_("Show the hint"),
    _Request.THREAT: N_("Show the threat"),
    _Request.FORECAST: N_("Show the forecast"),
    _Request.ANALYSIS: N_("Analyse this position"),
    _Request.UNDO: N_("Undo"),
}


class HelpOffers:
    """Offers each kind of help, asks first if it costs anything, and shows what is found."""

    def __init__(
        self, game: Activity[object], match: LocalMatch, assistant: Assistant, home: Home
    ) -> None:
        self._game = game
        self._match = match
        self._assistant = assistant
        self._home = home
        self._was_warned = False
        self._priced: object = None
        self._cost = ""  # as a sentence, which is empty if help is free

    @property
    def is_busy(self) -> bool:
        return self._assistant.is_finding_hint or self._assistant.is_judging

    @property
    def has_advice(self) -> bool:
        return self._assistant.shown is not None

    def poll(self, *, has_links: bool) -> None:
        self._assistant.weighs_hints = has_links
        match, blunder = self._match, self._assistant.blunder
        if match.record is not self._priced:
            self._priced = match.record
            self._cost = cost_of_help(self._home.profiles, match.record, match.path.stem)
        if blunder and not self._was_warned:
            self._game.emit(Focus("retry"), Signal.NOTICE)
        self._was_warned = bool(blunder)

    def warn_of_coach(self) -> None:
        """The coach cannot ask first, so its cost is told as each game begins."""
        match, home = self._match, self._home
        if home.settings.coach and cost_of_help(home.profiles, match.record, match.path.stem):
            self._game.emit(Toast(_("If the coach stops you, this game will not be rated.")))

    def buttons(self) -> tuple[Choice, Choice, Choice, Choice]:
        assistant, match = self._assistant, self._match
        redo = partial(match.redo, self._game.now) if match.can_redo else None
        return (
            self._choice(_Request.HINT, _("Hint"), is_on=bool(assistant.hint)),
            self._choice(_Request.FORECAST, _("Forecast"), is_on=assistant.shows_forecast),
            self._choice(_Request.UNDO, _("Undo")),
            self._game.offer("redo", _("Redo"), redo),
        )

    def menu(self) -> list[Choice]:
        return [*self._threat(), self._choice(_Request.ANALYSIS, _("Analyse this position"))]

    def links(self) -> list[Choice]:
        game, assistant, advice = self._game, self._assistant, self._assistant.shown
        links = self._threat() if assistant.hint else []
        if advice and advice.idea:
            label = _("Lesson: {idea}").format(idea=idea_name(advice.idea))
            links.append(game.way("idea", label, advice.idea))
        if assistant.blunder:
            reveal = partial(assistant.note_answer_seen, game.now)
            explain = partial(self._explain, assistant.blunder, reveal)
            links.append(game.offer("why", _("Show me why"), explain))
        elif advice and (elsewhere := assistant.elsewhere):
            links.append(game.offer("why", _("Why here?"), partial(self._explain, elsewhere, None)))
        return links

    def answers(self) -> list[Choice]:
        """To the coach, if it has stopped the game."""
        if not self._assistant.blunder:
            return []
        retry, keep = (partial(self._settle, retry=each) for each in (True, False))
        return [
            self._game.offer("retry", _("Try again"), retry, Tone.PRIMARY),
            self._game.offer("keep", _("Keep it"), keep),
        ]

    def marked(self, marks: Marks) -> Marks:
        assistant, advice = self._assistant, self._assistant.shown
        if assistant.shows_forecast and not self._match.game.result:
            marks = replace(marks, forecast=assistant.owners)
        if advice and advice.is_warning:
            return replace(marks, threat=advice.actions, danger=advice.cells, fault=advice.fault)
        return replace(marks, advice=advice.actions, reason=advice.cells) if advice else marks

    def advice(self, *, is_plain: bool) -> Voice | None:
        if not (advice := self._assistant.shown):
            return None
        mood = Mood.STARTLED if advice.is_warning else Mood.CALM
        return Voice(Face(TEACHER), advice.plain if is_plain else advice.text, mood)

    def news(self) -> Remark | None:
        assistant = self._assistant
        if assistant.is_finding_hint:
            return Remark(_("Looking for a good turn…"))
        if assistant.is_judging:
            return Remark(_("The coach is looking at your turn…"))
        if assistant.shows_forecast and not self._match.game.result:
            return Remark(_("Forecast: the larger a cell's shading, the surer its owner."))
        return None

    def _explain(self, slip: Judgement, reveal: Act | None) -> None:
        self._game.go("why", Why(slip, self._match.names, self._home.worker, reveal))

    def _threat(self) -> list[Choice]:
        threat = self._choice(_Request.THREAT, _("What is the threat?"))
        return [] if threat.is_disabled else [threat]

    def _choice(self, request: _Request, label: str, *, is_on: bool = False) -> Choice:
        match = self._match
        is_offered = {
            _Request.HINT: match.is_my_turn,
            _Request.THREAT: self._assistant.may_ask_threat,
            _Request.UNDO: match.can_undo,
        }.get(request, not match.game.result)
        question = None
        if self._cost and (request is not _Request.UNDO or match.undo_is_help):
            yes, no = _(_CONSENTS[request]), _("I will do it myself")
            question = Confirmation(_("Use help?"), self._cost, yes, no, is_grave=False)
        use = partial(self._use, request) if is_offered else None
        return self._game.offer(request, label, use, Tone.ON if is_on else Tone.PLAIN, question)

    def _use(self, request: _Request) -> None:
        assistant, now = self._assistant, self._game.now
        match request:
            case _Request.HINT:
                assistant.toggle_hint(now)
            case _Request.THREAT:
                assistant.toggle_threat(now)
            case _Request.FORECAST:
                assistant.toggle_forecast()
            case _Request.ANALYSIS:
                self._match.note_help(Help.HINTS, now)
                self._game.go("analyse", self._match.record)
            case _Request.UNDO:
                self._match.propose(OfferKind.TAKEBACK, now)

    def _settle(self, *, retry: bool) -> None:
        self._assistant.settle_blunder(self._game.now, retry=retry)
        self._game.emit(Focus(BOARD))
