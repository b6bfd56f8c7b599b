"""What somebody sees before they have a seat: an invitation, or a relay's lobby."""

from collections.abc import Callable, Iterable

from game.club.terms import club_title
from game.present.activity import Activity
from game.present.scene import Choice
from game.present.sheet import Entry, Sheet
from game.present.tone import Tone
from game.rules.listing import ListedMatch
from game.words.i18n import _
from game.words.phrases import colour_name
from game.words.terms import terms_text, terms_texts


class Door(Activity[Sheet]):
    """Its choices are all for the drawer, who alone can ask for a seat."""

    def __init__(self, sheet: Callable[[], Sheet]) -> None:
        super().__init__()
        self._sheet = sheet

    def _scene(self) -> Sheet:
        return self._sheet()


def names_text(listing: ListedMatch) -> str:
    if listing.is_club:
        return club_title(listing.names[0])
    return " – ".join(name or _("Somebody") for name in listing.names)


def invitation_title(listing: ListedMatch) -> str:
    if listing.is_club or not listing.is_open:
        return names_text(listing)
    return _("{name} invites you to a game").format(name=names_text(listing))


def own_colour_text(listing: ListedMatch) -> str:
    return _("You play {colour}").format(colour=colour_name(listing.free)) if listing.free else ""


def invitation_sheet(listing: ListedMatch, *, has_ended: bool) -> Sheet:
    sheet = Sheet(invitation_title(listing), terms=terms_texts(listing.start, listing.control))
    if listing.is_open:
        sheet.colour, sheet.terms = listing.free, [own_colour_text(listing), *sheet.terms]
        sheet.joining = Choice("join", _("Play"), Tone.PRIMARY)
        return sheet
    is_full = _("That match is full: it has two players. You can still watch it.")
    sheet.sentence = _("The game is over.") if has_ended else is_full
    sheet.choices = [Choice("watch", _("Watch"), Tone.PRIMARY)]
    return sheet


def lobby_sheet(listings: Iterable[ListedMatch], *, is_hosted: bool) -> Sheet:
    """Each listing's invite is its code."""
    entries = [
        Entry(
            each.invite,
            names_text(each),
            terms_text(each.start, each.control),
            _("Join") if each.is_open else _("Watch"),
        )
        for each in listings
    ]
    sheet = Sheet(_("Lobby"), entries=entries)
    if is_hosted:
        empty = _("To play here, open the link that you were sent, or type its code.")
    else:
        empty = _("No matches yet. They appear here by themselves.")
        sheet.choices = [Choice("create", _("Start a match"), Tone.PRIMARY)]
    sheet.sentence = "" if entries else empty
    return sheet
