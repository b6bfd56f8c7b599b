"""What a program says of its link to a relay. The page is given the same sentences."""

from functools import partial

from game.play.reach import Reach
from game.play.remote import LinkPhase, RemoteMatch
from game.present.activity import Activity
from game.present.scene import Banner
from game.present.tone import Tone
from game.rules import Colour
from game.words.i18n import N_, _

LINK_WORDS = {
    "unsent": N_("Not sent yet"),
    "sending": N_("Not sent yet. It goes by itself, so keep this open."),
    "sending-later": N_("Reconnecting… Not sent yet: it goes by itself, so keep this open."),
    "lost": N_("What you did last has not been sent, and will not be kept."),
    "here": N_("Carry on here"),
}
_SLOW_SECONDS = 0.7  # a request that is confirmed sooner is never shown as waiting


def link_banner(game: Activity[object], match: RemoteMatch, cut_off: str) -> Banner | None:
    """`cut_off` is for a lost link, if nothing waits to be sent."""
    if match.is_replaced:
        back = game.offer("here", _(LINK_WORDS["here"]), partial(match.retake_seat, game.now))
        stay = _("Leave this window open: the match runs here.")
        return Banner(stay if match.is_host else match.problem, [back])
    is_down, since = match.phase is LinkPhase.RECONNECTING, match.unsent_since
    if since is not None and (is_down or game.now - since > _SLOW_SECONDS):
        return Banner(_(LINK_WORDS["sending-later" if is_down else "sending"]))
    if match.game.result:
        return None
    if match.phase is LinkPhase.FAILED:
        text = _("Called off") if match.is_called_off else _("The match cannot go on here.")
        return Banner(text, [game.way("leave", _("Main menu"))])
    if is_down:
        return Banner(cut_off)
    return None if len(match.present) == len(Colour) else _invite_banner(game, match)


def _invite_banner(game: Activity[object], match: RemoteMatch) -> Banner | None:
    show_invite = partial(game.go, "invite")
    if match.reach is Reach.CLOSED:
        why = game.offer("why", _("Why?"), show_invite)
        return Banner(_("Your friend cannot get in from outside"), [why])
    if match.has_new_invite and match.invite:
        game.way("copy-invite", "")
        show = game.offer("new-invite", _("Show the invite"), show_invite, Tone.PRIMARY)
        return Banner(_("Your address has changed. Send your friend this new invite."), [show])
    return None


def leave_warning(match: RemoteMatch) -> str:
    if match.unsent_since is not None or match.waiting_lines:
        return _(LINK_WORDS["lost"])
    if match.is_live_and_timed and match.is_host:
        return _("Your friend cannot play on until you come back with Continue.")
    if match.is_live_and_timed:
        return _("Your clock keeps running, and your opponent may soon claim the win.")
    if match.is_host and match.is_replaced and not match.game.result:
        return _("The match runs on this computer, and stops if you leave.")
    return ""
