"""A game by message: copying this player's news for the friend, and pasting the friend's."""

from collections.abc import Collection
from functools import partial

from game.play.by_message.match import MessageMatch
from game.play.runner import MatchRunner
from game.present.game import GameActivity, KeptGame, Sequel
from game.present.next_game import Machine, NextGame
from game.present.scene import Banner, Choice, Remark
from game.present.tone import Tone
from game.rules.offer import OfferKind
from game.words.i18n import _


class GameByMessage(GameActivity[MessageMatch]):
    def __init__(self, match: MessageMatch, home: Machine, ways: Collection[str] = ()) -> None:
        kept = KeptGame(home, MatchRunner(match, home.worker))
        super().__init__(match, kept, ways)
        self._next = NextGame(self, kept, home)

    def opens_result(self) -> bool:
        """The result must not hide a message to send, or an offer to answer."""
        return not (self.table.has_news or self.table.offer)

    def sequel(self) -> Sequel:
        if self.table.offer:
            return Sequel(self.offer("again", _("Play again"), None))
        return super().sequel()

    def _is_busy(self) -> bool:
        return False

    def _sentence(self) -> Remark:
        match = self.table
        if match.has_news and not (match.game.actions or match.series.games):
            return Remark(_("Copy the invitation (Ctrl+C), and send it to your friend."))
        if match.has_news:
            return Remark(_("Your friend does not know yet. Copy (Ctrl+C), and send it to them."))
        if not (match.is_my_turn or match.game.result):
            return Remark(_("When your friend answers, copy their message and Paste (Ctrl+V)."))
        return super()._sentence()

    def _banner(self) -> Banner | None:
        match = self.table
        if match.offer and match.offer.by in match.seats and not match.can_withdraw:
            return Banner(_("Your offer waits for your friend's answer."))
        if match.has_news and not match.offer:
            copy = partial(self.go, "copy-message")
            send = self.offer("send", _("Copy the message"), copy, Tone.PRIMARY)
            return Banner(_("Now tell your friend."), [send])
        return super()._banner() or (None if match.saved.needs_me else self._next.banner())

    def _rows(self) -> list[list[Choice]]:
        match = self.table
        self.excuse(
            _("Hints and analysis are off until a game by message ends."), "hint", "forecast"
        )
        self.excuse(_("A turn that has been copied cannot be taken back."), "undo")
        awaits_answer = match.exchange.my_offer or not (match.is_my_turn or match.game.result)
        can_copy = match.exchange.said and not match.game.position.is_mid_turn
        copy = partial(self.go, "copy-message") if can_copy else None
        paste_tone = Tone.PRIMARY if awaits_answer and not match.has_news else Tone.PLAIN
        row = [
            self.offer("copy-message", _("Copy"), copy, Tone.ON if match.has_news else Tone.PLAIN),
            self.way("paste", _("Paste"), tone=paste_tone),
        ]
        if not match.game.result:
            undo = partial(self._propose, OfferKind.TAKEBACK) if match.can_undo else None
            row.append(self.offer("undo", _("Undo"), undo))
        return [row]
