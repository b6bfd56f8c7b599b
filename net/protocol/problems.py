"""What a player is told when a relay refuses them, in the program and on the page alike."""

from game.words.i18n import N_
from net.protocol.errors import ErrorCode

# By the error's code, or by a name for what one means in its place. `{relay}` is to be filled in.
PROBLEMS = {
    ErrorCode.BAD_MESSAGE.value: N_(
        "{relay} does not talk like a Mycelium relay. Check the address and port."
    ),
    ErrorCode.VERSION.value: N_(
        "{relay} runs another version of Mycelium. Update both to the latest."
    ),
    ErrorCode.WRONG_CODE.value: N_(
        "No match has that code. Check the invite, or ask for a new one."
    ),
    "called-off": N_("The game was called off before it began. It counts for nobody."),
    ErrorCode.NOT_ALLOWED.value: N_("That is not possible right now."),
    ErrorCode.CLOSED.value: N_("The match was closed. Ask for a new invite."),
    ErrorCode.MATCH_FULL.value: N_(
        "That match is full: it has two players. You can still watch it."
    ),
    ErrorCode.GALLERY_FULL.value: N_(
        "That match has all the spectators it can take. Try again later."
    ),
    ErrorCode.GUESSING.value: N_("Too many wrong codes were tried. Wait a minute, then try again."),
    ErrorCode.REPLACED.value: N_("Your seat was taken up in another window, or on another device."),
    ErrorCode.SEAT_IN_USE.value: N_(
        "Your seat is in use elsewhere. Close the game there, or choose Move to another device."
    ),
    ErrorCode.RELAY_FULL.value: N_("{relay} is full. Try again later, or use another relay."),
    ErrorCode.ADDRESS_FULL.value: N_(
        "{relay} has too many connections from here. Close some, then try again."
    ),
    ErrorCode.TOO_FAST.value: N_(
        "That was too much at once for {relay}. Wait a minute, then try again."
    ),
    ErrorCode.CHAT_TOO_FAST.value: N_("Wait a moment before you send another line."),
    ErrorCode.STORAGE.value: N_(
        "The relay's disk is full or failing, so it refused that. Try again soon."
    ),
    ErrorCode.WRONG_SEAT.value: N_(
        "That private link is wrong, or its seat has been given to another device."
    ),
    ErrorCode.STALE.value: N_("That came too late: the game had moved on."),
    "removed": N_("The organiser has removed you."),
    "failed": N_("The link to {relay} failed. Try again."),
}
