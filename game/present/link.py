"""What a program says of its link to a relay."""

from functools import partial

from game.play.reach import Reach
from game.play.remote import LinkPhase, RemoteMatch
from game.present.activity import Activity
from game.present.scene import Banner
from game.present.tone import Tone
from game.rules import Colour
from game.words.i18n import _


class LinkNews:
    def __init__(self, game: Activity[object], match: RemoteMatch) -> None:
        self._game = game
        self._match = match

    @property
    def is_up(self) -> bool:
        return self._match.phase is LinkPhase.PLAYING

    @property
    def has_failed(self) -> bool:
        return self._match.phase is LinkPhase.FAILED

    @property
    def problem(self) -> str:
        return self._match.problem

    @property
    def has_invite(self) -> bool:
        return bool(self._match.invite) and not self.has_failed

    def headline(self) -> str:
        if not self.has_failed:
            return ""
        return _("Called off") if self._match.is_called_off else _("Not connected")

    def facts(self) -> list[str]:
        if (ping := self._match.ping) is None:
            return []
        return [_("Ping {milliseconds} ms").format(milliseconds=round(1000 * ping))]

    def banner(self) -> Banner | None:
        game, match = self._game, self._match
        if match.is_replaced:
            back = game.offer("here", _("Carry on here"), partial(match.retake_seat, game.now))
            stay = _("Leave this window open: the match runs here.")
            return Banner(stay if match.is_host else match.problem, [back])
        if self.has_failed:
            text = _("Called off") if match.is_called_off else _("The match cannot go on here.")
            return Banner(text, [game.way("leave", _("Main menu"))])
        if match.phase is LinkPhase.RECONNECTING:
            return Banner(_("Reconnecting… The game is saved, and resumes by itself."))
        if len(match.present) == len(Colour):
            return None
        show_invite = partial(game.go, "invite")
        if match.reach is Reach.CLOSED:
            why = game.offer("why", _("Why?"), show_invite)
            return Banner(_("Your friend cannot get in from outside"), [why])
        if match.has_new_invite and match.invite:
            game.way("copy-invite", "")
            show = game.offer("new-invite", _("Show the invite"), show_invite, Tone.PRIMARY)
            return Banner(_("Your address has changed. Send your friend this new invite."), [show])
        return None

    def leave_warning(self) -> str:
        match = self._match
        if match.is_live_and_timed and match.is_host:
            return _("Your friend cannot play on until you come back with Continue.")
        if match.is_live_and_timed:
            return _("Your clock keeps running, and your opponent may soon claim the win.")
        if match.is_host and match.is_replaced and not match.game.result:
            return _("The match runs on this computer, and stops if you leave.")
        return ""
