"""The game screen for a game by message, and pasting a message anywhere."""

from functools import partial

from game.play.by_message.intake import PlaysYoursError
from game.play.by_message.match import MessageMatch
from game.play.by_message.saved_games import MessageGame, carry_over, new_game, read_paste
from game.present.by_message import GameByMessage
from game.present.tone import Tone
from game.record.message import MessageError, looks_like_message
from game.rules import Colour
from game.rules.start import Start
from game.ui.kit.audio import Sound
from game.ui.kit.display import copy_text, pasted_text
from game.ui.screens.dialog import Dialog, nothing, tell
from game.ui.screens.friend.joining import JoinDialog, is_invite
from game.ui.screens.friend.ways import own_name
from game.ui.screens.game.screen import WAYS, GameScreen
from game.ui.screens.screen import Navigator
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Button
from game.words.i18n import _
from game.words.phrases import colour_name


def start_by_message(
    services: Services,
    nav: Navigator,
    start: Start,
    seat: Colour,
    name: str = "",
    *,
    is_even: bool = False,
) -> None:
    saved = new_game(services.games, start, seat, name or own_name(services), is_even=is_even)
    nav.show(MessageGameScreen(services, nav, _claimed(services, saved)))


def _claimed(services: Services, saved: MessageGame) -> MessageMatch:
    record = services.claim(saved.record, is_saved=saved.path.exists())
    return MessageMatch(saved._replace(record=record), services.games)


def paste_message(services: Services, nav: Navigator, text: str, name: str = "") -> None:
    """Open the game that the message is for, or say why not."""
    if not looks_like_message(text) and is_invite(services, text):
        nav.push(JoinDialog(services, nav, text, name))
        return
    try:
        saved, message = read_paste(services.games, text, name or own_name(services))
    except MessageError as error:
        _refuse(services, nav, error)
        return
    match = _claimed(services, saved)
    screen = MessageGameScreen(services, nav, match)  # first, so that the new stones grow in
    match.take(message)
    nav.show(screen)


def _refuse(services: Services, nav: Navigator, error: MessageError) -> None:
    if isinstance(error, PlaysYoursError):
        _offer_to_carry_over(services, nav, error)
    else:
        tell(services, nav, _("Nothing has changed"), str(error))


def _offer_to_carry_over(services: Services, nav: Navigator, error: PlaysYoursError) -> None:
    """Only the player knows whether they made those turns on another computer."""
    message = error.message

    def carry_on(seat: Colour) -> None:
        nav.return_to_title()  # the game may be open
        try:
            saved = carry_over(services.games, message, seat)
        except MessageError as damage:
            _refuse(services, nav, damage)
        else:
            nav.show(MessageGameScreen(services, nav, _claimed(services, saved)))

    choices = [Button("cancel", _("Cancel"), nothing)]
    for seat in [error.seat] if error.seat else [message.sender.other, message.sender]:
        name = _("I am {name}").format(name=message.names[seat] or colour_name(seat))
        label = _("Yes, that was me") if error.seat else name
        choices.append(Button(f"as-{seat.value}", label, partial(carry_on, seat)))
    title = _("From another computer?")
    text = f"{error} {_('If you played it on another one, you can carry on here.')}"
    nav.push(Dialog(services, nav, title, text, choices))


def copy_message(services: Services, match: MessageMatch) -> None:
    try:
        text = match.message()
    except MessageError as error:
        services.notify(str(error))
        return
    if copy_text(text):
        match.note_copied()
        services.notify(_("Copied. Paste it into a chat or a mail to your friend."))
    else:
        services.notify(_("The clipboard cannot be used."))


class MessageGameScreen(GameScreen[GameByMessage]):
    def __init__(self, services: Services, nav: Navigator, match: MessageMatch) -> None:
        super().__init__(services, nav, GameByMessage(match, services, WAYS))
        self.ways |= {"copy-message": partial(copy_message, services, match), "paste": self._paste}

    def _paste(self) -> None:
        services, match, text = self.services, self.activity.table, pasted_text()
        name = match.players[match.exchange.seat].name
        try:
            saved, message = read_paste(services.games, text, name, match.saved)
        except MessageError as error:
            _refuse(services, self.nav, error)
            return
        open_other = partial(paste_message, services, self.nav, text, name)
        is_rematch = saved.exchange.match == match.exchange.match
        if saved.path == match.path:
            match.take(message)
            services.audio.play(Sound.NOTICE)
        elif is_rematch or not match.game.actions:
            open_other()
        else:
            self._offer_other(saved, message.names[message.sender], open_other)

    def _offer_other(self, saved: MessageGame, sender: str, open_other: partial[None]) -> None:
        text = _("That message is for another game, with {name}.")
        choices = [
            Button("cancel", _("Back to the game"), nothing),
            Button("confirm", _("Open that game"), open_other, Tone.PRIMARY),
        ]
        text = text.format(name=sender or saved.friend)
        self.nav.push(Dialog(self.services, self.nav, _("Nothing has changed"), text, choices))
