"""What somebody sees before they have a seat: an invitation, or a relay's lobby."""

from collections.abc import Callable, Collection, Iterable

from game.club.terms import club_title
from game.present.activity import Activity
from game.present.doors import PASTIMES, Door
from game.present.scene import Choice
from game.present.sheet import Entry, Sheet
from game.present.tone import Tone
from game.rules import Colour
from game.rules.listing import ListedMatch, SeatAsking
from game.words.i18n import _
from game.words.phrases import colour_name, winner_text
from game.words.terms import terms_text, terms_texts


class Entrance(Activity[Sheet]):
    """A sheet whose choices are all for the drawer, who alone can ask for a seat."""

    def __init__(self, sheet: Callable[[], Sheet]) -> None:
        super().__init__()
        self._sheet = sheet

    def _scene(self) -> Sheet:
        sheet = self._sheet()
        sheet.doors = self.doors.to(*([Door.LEARN] if sheet.joining else PASTIMES))
        return sheet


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


def request_text(request: SeatAsking) -> str:
    if request.number:
        return _("Tell the host that yours is request {number}.").format(number=request.number)
    return _("The host did not give you that seat.") if request.was_declined else ""


def invitation_sheet(listing: ListedMatch) -> Sheet:
    sheet = Sheet(invitation_title(listing), terms=terms_texts(listing.start, listing.control))
    request = listing.request
    if listing.is_club:
        sheet.sentence = _("A tournament: your games come by themselves.")
    elif listing.is_open:
        sheet.colour, sheet.terms = listing.free, [own_colour_text(listing), *sheet.terms]
    elif request and request.number:
        sheet.sentence, sheet.choices = request_text(request), [Choice("unask", _("Cancel"))]
    else:
        is_full = _("That match is full: it has two players. You can still watch it.")
        sheet.sentence = _("The game is over.") if listing.has_ended else is_full
        sheet.choices = [Choice("watch", _("Watch"), Tone.PRIMARY)]
        if request:
            sheet.alert = request_text(request)
            sheet.choices = [*sheet.choices, Choice("reclaim", _("I was playing before"))]
    if listing.is_open:
        sheet.joining = Choice("join", _("Play"), Tone.PRIMARY)
    return sheet


def _own_entry(listing: ListedMatch) -> Entry:
    detail, action = _("Your game"), _("Continue")
    if listing.has_ended:
        names = dict(zip(Colour, listing.names, strict=True))
        winner = listing.winner and (names[listing.winner] or colour_name(listing.winner))
        detail, action = winner_text(winner), _("Result")
    return Entry(listing.invite, names_text(listing), detail, action)


def lobby_sheet(
    listings: Iterable[ListedMatch], own: Collection[ListedMatch], *, is_hosted: bool
) -> Sheet:
    """Each listing's invite is its code."""
    entries = [_own_entry(each) for each in own]
    entries += [
        Entry(
            each.invite,
            names_text(each),
            terms_text(each.start, each.control),
            _("Join") if each.is_open else _("Watch"),
            is_watched=not each.is_open,
        )
        for each in listings
        if all(each.invite != mine.invite for mine in own)
    ]
    sheet = Sheet(_("Lobby"), entries=entries)
    if is_hosted:
        empty = _("To play here, open the link that you were sent, or type its code.")
    else:
        empty = _("No matches yet. They appear here by themselves.")
        sheet.choices = [Choice("create", _("Start a match"), Tone.PRIMARY)]
    sheet.sentence = "" if entries else empty
    return sheet
