"""A game on the couch or against the computer, with its help, its talk and its teacher."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from game.learn.banter import Banter
from game.learn.ladder import rung_of
from game.learn.teacher import TEACHER, Tip, tip_for
from game.play.assist import Assistant
from game.play.local import Hold, LocalMatch
from game.play.runner import MatchRunner
from game.present.activity import Effect, Home, Signal, Toast
from game.present.board import Board
from game.present.game import GameActivity, KeptGame, Sequel
from game.present.help import HelpOffers
from game.present.prompts import opponent_prompt
from game.present.scene import Banner, Choice, Face, GameScene, Panel, Remark, Voice
from game.present.scoreline import Scoreline, plain_line, scoreline_of
from game.present.tone import Tone
from game.rules import Colour, Game
from game.words.i18n import _
from game.words.mood import Mood

_PUPIL = Colour.BLACK
_PLAIN_RUNGS = 3
_LEAST_SPEECH_SECONDS = 3.0
_SECONDS_A_LETTER = 0.07  # at a young reader's pace


class LocalGame(GameActivity[LocalMatch]):
    def __init__(self, match: LocalMatch, home: Home, ways: Collection[str] = ()) -> None:
        assistant = Assistant(match, home.worker)
        self._runner = MatchRunner(match, home.worker, assistant)
        super().__init__(match, KeptGame(home, self._runner), ways)
        self.has_pad_each = False  # the drawer says whether there are two
        self._home = home
        self._help = HelpOffers(self, match, assistant, home)
        self._banter: Banter | None = None
        self._heard: Game | None = None
        self._passing_word: Voice | None = None  # a quip, or news
        self._is_news = False
        self._said_until = 0.0
        self._taught: Game | None = None
        self._tip = Tip("")
        self._rung = rung_of(match.record)

    @property
    def _is_guided(self) -> bool:
        """The rematch of a lesson's game is not."""
        return bool(self.table.context.lesson)

    @property
    def _has_plain_view(self) -> bool:
        return self._is_guided or 0 < self._rung <= _PLAIN_RUNGS

    @property
    def _is_plain(self) -> bool:
        return self._has_plain_view and not self._home.settings.shows_everything

    def emit(self, *effects: Effect) -> None:
        for effect in effects:
            if isinstance(effect, Toast) and not self.table.game.result:
                self._say(Voice(Face(TEACHER), effect.text), is_news=True)
            else:
                super().emit(effect)

    def pause(self, now: float, *, on: bool) -> None:
        """The clock and the computer wait."""
        self.table.hold(Hold.MENU, now, held=on)

    def pad_of(self, colour: Colour) -> int | None:
        """With a pad each, a pad stays with its player, even when a rematch swaps the colours."""
        match = self.table
        if len(match.seats) < len(Colour) or not self.has_pad_each or match.game.result:
            return None
        return (match.series.games + (colour is Colour.WHITE)) % 2

    def sequel(self) -> Sequel:
        if not self._is_guided:
            return super().sequel()
        is_on = self._home.settings.coach
        label = _("Turn the coach off") if is_on else _("Yes, turn the coach on")
        switch = partial(self._home.change_settings, coach=not is_on)
        text = _("Shall I coach you, and stop you after a costly turn?")
        if is_on:
            text = _("The coach is on. A game in which the coach steps in is not rated.")
        panel = Panel("", text, [self.offer("coach", label, switch, Tone.ON)], Face(TEACHER))
        return Sequel(super().sequel().again, _("The lessons go on with how to win."), panel)

    def _begin(self) -> None:
        self._rung, self._heard, self._said_until = rung_of(self.table.record), None, 0
        super()._begin()
        self._help.warn_of_coach()
        self._banter = None if self._is_guided else Banter.of(self.table.record)

    def _poll(self) -> None:
        super()._poll()
        self._help.poll(has_links=not self._is_plain)
        self._listen()
        if self._is_guided and self.table.game is not self._taught:
            self._taught = self.table.game
            self._tip = tip_for(self._taught, _PUPIL)

    def _listen(self) -> None:
        match = self.table
        if not self._banter or match.game is self._heard or self._runner.is_estimating:
            return
        self._heard = match.game
        quip = self._banter.hear(match.game, match.computer_win, self._runner.outlook)
        is_heard = self._home.settings.banter and self.now >= self._said_until
        if quip and is_heard and not match.game.result:  # that is the result's
            self._say(Voice(self._faces()[self._banter.colour], *quip))
            self.emit(Signal.CHIRP)

    def _say(self, voice: Voice, *, is_news: bool = False) -> None:
        self._passing_word, self._is_news = voice, is_news
        self._said_until = self.now + _LEAST_SPEECH_SECONDS + _SECONDS_A_LETTER * len(voice.text)

    def _where(self) -> int:
        return self._rung or super()._where()

    def _scene(self) -> GameScene:
        scene, match = super()._scene(), self.table
        if len(match.seats) == 1:
            scene.figure = match.seats[0].other
            scene.cards = sorted(scene.cards, key=lambda card: card.colour is scene.figure)
        if self.is_looking_back:
            return scene
        if voice := self._voice(scene):
            scene.voice, scene.status.sentence = voice, Remark(is_firm=self._help.has_advice)
        if match.game.result:
            return scene
        scene.menu_title = _("Paused")
        for card in scene.cards:
            if card.colour is match.game.position.mover and match.is_thinking:
                card.mood = Mood.THINKING
            if card.colour is scene.figure and self._banter and self._banter.mood is not Mood.CALM:
                card.mood = self._banter.mood
            if voice and voice.face == card.face and voice.mood is not Mood.CALM:
                card.mood = voice.mood
        return scene

    def _voice(self, scene: GameScene) -> Voice | None:
        """The most pressing thing that anybody has to say."""
        match, is_plain, teacher = self.table, scene.is_plain, Face(TEACHER)
        if scene.outcome:
            return Voice(teacher, scene.outcome.headline) if is_plain else None
        advice = self._help.advice(is_plain=is_plain)
        if advice and (advice.mood is not Mood.CALM or not self._is_guided):
            return advice
        position = match.game.position
        needs_telling = (
            is_plain and match.is_my_turn and (position.is_setup or position.is_mid_turn)
        )
        is_pressing = position.is_after_pass or scene.status.sentence.is_firm or needs_telling
        if self.now < self._said_until and not scene.banner and (self._is_news or not is_pressing):
            return self._passing_word
        if self._is_guided:
            return Voice(teacher, self._tip.text)
        if not (is_plain and scene.figure):
            return None
        prompt = opponent_prompt(match.game.position, is_my_turn=not match.is_thinking)
        return Voice(
            self._faces()[scene.figure], _("Let me see…") if self._help.is_busy else prompt
        )

    def _score(self, *, wants_count: bool) -> Scoreline:
        if not self._is_plain or self.is_looking_back:
            return super()._score(wants_count=wants_count)
        return plain_line(
            scoreline_of(self.table.game, None, self.table.names, wants_count=wants_count)
        )

    def _count_switch(self, score: Scoreline) -> Choice | None:
        return None if self._is_plain else super()._count_switch(score)

    def _headline(self, board: Board) -> str:
        return (
            _("The coach has stopped the game")
            if self._help.answers()
            else super()._headline(board)
        )

    def _passing(self, board: Board) -> Choice:
        return (
            self.offer("pass", _("Pass"), None) if self._help.answers() else super()._passing(board)
        )

    def _board(self) -> Board:
        board, match = super()._board(), self.table
        board.marks = self._help.marked(board.marks)
        is_turn_fresh = match.is_my_turn and not match.game.position.is_mid_turn
        if self._is_guided and self._tip.area and is_turn_fresh and not self._help.answers():
            board.marks = replace(board.marks, area=self._tip.area, reason=0)
        return board

    def _is_busy(self) -> bool:
        return self.table.is_thinking or self._help.is_busy

    def _sentence(self) -> Remark:
        return self._help.news() or super()._sentence()

    def _card_note(self, colour: Colour) -> str:
        pad = self.pad_of(colour)
        return "" if pad is None else _("Pad {number}").format(number=pad + 1)

    def _banner(self) -> Banner | None:
        match = self.table
        if Hold.ENGINE in match.holds and not match.game.result:
            wake = partial(match.hold, Hold.ENGINE, self.now, held=False)
            return Banner(_("Paused"), [self.offer("wake", _("Try again"), wake, Tone.PRIMARY)])
        return super()._banner()

    def _rows(self) -> list[list[Choice]]:
        hint, forecast, undo, redo = self._help.buttons()
        if self.table.game.result:
            return [[undo, self.way("lessons", _("Lessons"))] if self._is_guided else [undo]]
        if answers := self._help.answers():
            return [answers]
        if self._is_plain:
            return [[hint, undo]]
        return [[hint, forecast, *self._outlook_switch()], [undo, redo]]

    def _outlook_switch(self) -> list[Choice]:
        def toggle() -> None:
            self._runner.outlook_switch = not is_on

        if (is_on := self._runner.outlook_switch) is None:
            return []
        return [self.offer("outlook", _("Outlook"), toggle, Tone.ON if is_on else Tone.PLAIN)]

    def _links(self) -> list[Choice]:
        return [] if self._is_plain or self.table.game.result else self._help.links()

    def _more_in_menu(self) -> list[Choice]:
        choices = [] if self.table.game.result or self._is_plain else self._help.menu()
        if self._has_plain_view:
            label = _("Show everything") if self._is_plain else _("Keep it simple")
            switch = partial(self._home.change_settings, shows_everything=self._is_plain)
            choices.append(self.offer("view", label, switch))
        return choices
