"""A game on the couch or against the computer, with its help, its talk and its teacher."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from game.learn.banter import Banter
from game.learn.teacher import TEACHER, Tip, tip_for
from game.play.assist import Assistant
from game.play.local import Hold, LocalMatch
from game.play.runner import MatchRunner
from game.present.activity import Home, Signal
from game.present.board import Board
from game.present.game import GameActivity, KeptGame, Sequel
from game.present.help import HelpOffers
from game.present.scene import Banner, Choice, Face, GameScene, Panel, Remark, Speech, Tutor
from game.present.tone import Tone
from game.rules import Colour, Game
from game.words.i18n import _
from game.words.mood import Mood

_PUPIL = Colour.BLACK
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
        self._speech: Speech | None = None
        self._spoken_mood = Mood.CALM
        self._taught: Game | None = None
        self._tip = Tip("")

    @property
    def _is_guided(self) -> bool:
        """The rematch of a lesson's game is not."""
        return bool(self.table.context.lesson)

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
        text = _("You know the rules now! Would you like a coach, to stop you after a costly turn?")
        if is_on:
            text = _("The coach is on. A game in which the coach steps in is not rated.")
        panel = Panel("", text, [self.offer("coach", label, switch, Tone.ON)], Face(TEACHER))
        return Sequel(super().sequel().again, _("The lessons go on with how to win."), panel)

    def _begin(self) -> None:
        super()._begin()
        self._help.warn_of_coach()
        self._heard = self._speech = None
        self._banter = None if self._is_guided else Banter.of(self.table.record)

    def _poll(self) -> None:
        super()._poll()
        self._help.poll()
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
        if quip and self._home.settings.banter and not match.game.result:  # that is the result's
            seconds = _LEAST_SPEECH_SECONDS + _SECONDS_A_LETTER * len(quip.text)
            self._speech = Speech(quip.text, self.now, self.now + seconds)
            self._spoken_mood = quip.mood
            self.emit(Signal.CHIRP)

    def _scene(self) -> GameScene:
        scene, match, banter = super()._scene(), self.table, self._banter
        speech = self._speech if self._speech and self.now < self._speech.until else None
        if banter:
            scene.cards = sorted(scene.cards, key=lambda card: card.colour is banter.colour)
            scene.speech = speech if self._home.settings.banter and not scene.banner else None
        if match.game.result:
            return scene
        scene.menu_title = _("Paused")
        scene.tutor = Tutor(Face(TEACHER), self._tip.text) if self._is_guided else None
        for card in scene.cards:
            if card.colour is match.game.position.mover and not match.is_my_turn:
                card.mood = Mood.THINKING
            if banter and card.colour is banter.colour and (speech or banter.mood is not Mood.CALM):
                card.mood = self._spoken_mood if speech else banter.mood
        return scene

    def _board(self) -> Board:
        board, match = super()._board(), self.table
        board.marks = self._help.marked(board.marks)
        is_turn_fresh = match.is_my_turn and not match.game.position.is_mid_turn
        if self._is_guided and self._tip.area and is_turn_fresh and not self._banner():
            board.marks = replace(board.marks, area=self._tip.area, reason=0)
        return board

    def _is_busy(self) -> bool:
        return self.table.is_thinking or self._help.is_busy

    def _firm_sentence(self) -> Remark | None:
        return self._help.advice()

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
        return self._help.banner() or super()._banner()

    def _rows(self) -> list[list[Choice]]:
        hint, forecast, undo, redo = self._help.buttons()
        if self.table.game.result:
            return [[undo, self.way("lessons", _("Lessons"))] if self._is_guided else [undo]]
        if self._is_guided:
            return [[hint, undo]]  # a first game needs no others
        return [[hint, forecast, *self._outlook_switch()], [undo, redo]]

    def _outlook_switch(self) -> list[Choice]:
        def toggle() -> None:
            self._runner.outlook_switch = not is_on

        if (is_on := self._runner.outlook_switch) is None:
            return []
        return [self.offer("outlook", _("Outlook"), toggle, Tone.ON if is_on else Tone.PLAIN)]

    def _links(self) -> list[Choice]:
        return [] if self._is_guided or self.table.game.result else self._help.links()

    def _more_in_menu(self) -> list[Choice]:
        return [] if self.table.game.result else self._help.menu()
