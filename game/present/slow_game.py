"""In a game over days, a clicked turn is looked over and then sent. A typed one goes at once."""

from collections.abc import Collection

from game.play.draft import UnsentTurn
from game.play.remote import RemoteMatch
from game.play.runner import MatchRunner
from game.present.activity import BOARD, Complaint, Focus
from game.present.board import Board
from game.present.game import KeptGame
from game.present.link import LINK_WORDS
from game.present.marks import Marks, ghosts_of
from game.present.next_game import Machine, NextGame
from game.present.scene import Ahead, Banner, Remark, Status
from game.present.seat import SeatGame
from game.present.tone import Tone
from game.rules import PASS
from game.rules.cells import Action
from game.words.i18n import _
from game.words.phrases import actions_text


class SlowGame(SeatGame[RemoteMatch]):
    def __init__(self, match: RemoteMatch, home: Machine, ways: Collection[str]) -> None:
        kept = KeptGame(home, MatchRunner(match, home.worker))
        super().__init__(match, kept, ways)
        self._draft = UnsentTurn(match)
        self._next = NextGame(self, kept, home)

    def _play(self, action: Action, *, is_typed: bool) -> None:
        if self._draft.is_whole:
            self.emit(Complaint(_("Send this turn, or change it.")))
            return
        self._draft.add(action)
        if is_typed:
            self._send()
        elif self._draft.is_whole:
            self.emit(Focus("send"))

    def _send(self) -> None:
        self._draft.send(self.now)
        self.emit(Focus(BOARD))

    def _change(self) -> None:
        self._draft.clear()
        self.emit(Focus(BOARD))

    def _board(self) -> Board:
        draft = self._draft
        if not draft.actions:
            return super()._board()
        line = ghosts_of(self.table.game.position, draft.actions) if draft.is_whole else ()
        return Board(draft.position, Marks(line=line), is_open=not draft.is_whole)

    def _status(self, board: Board, firm: Remark | None) -> Status:
        draft, position = self._draft, self.table.game.position
        if not draft.actions:
            return super()._status(board, firm)
        if not draft.is_whole:
            return self._status_ahead(Ahead.STONE, position)
        status = self._status_ahead(Ahead.PASS if PASS in draft.actions else Ahead.TURN, position)
        status.headline = _("Your turn: {turn}").format(turn=actions_text(draft.actions, " + "))
        return status

    def _banner(self) -> Banner | None:
        draft, match = self._draft, self.table
        if draft.actions:
            change = self.offer("change", _("Change"), self._change)
            send = self.offer(
                "send", _("Send"), self._send if draft.is_whole else None, Tone.PRIMARY
            )
            return Banner(_(LINK_WORDS["unsent"]), [change, send])
        is_done = match.is_settled and not match.is_my_turn
        return super()._banner() or (self._next.banner() if is_done else None)

    def _leaving_text(self) -> str:
        return _("You can leave. The main menu will say when it is your move.")

    def _leave_warning(self) -> str:
        if self._draft.actions:
            return _("Your turn has not been sent, and will not be kept.")
        return super()._leave_warning()
