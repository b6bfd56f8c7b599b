"""A relay's listings and a club's news, as a player is to see them."""

from dataclasses import replace

from game.club.view import ClubView, StandingsRow
from game.rules import Colour
from game.rules.listing import ListedMatch, SeatAsking
from game.words.cleaning import MAX_NAME, clean_text
from net.protocol import messages as wire


def listing_of(news: wire.Listed | wire.InvitationDetails | wire.ClubNews) -> ListedMatch:
    """Its invite is the code alone."""
    free, is_club = None, isinstance(news, wire.ClubNews)
    if isinstance(news, wire.InvitationDetails):
        seats = {Colour.BLACK: news.black, Colour.WHITE: news.white}
        names = [name for name in seats.values() if name is not None]
        free = next((colour for colour, name in seats.items() if name is None), None)
    elif isinstance(news, wire.Listed):
        names, is_club = news.names, news.club
    else:
        names = [news.name]
    shown = tuple(clean_text(name, MAX_NAME) for name in names)
    control, komi = wire.control_of(news), wire.start_of(news).komi
    listing = ListedMatch(news.code, shown, news.side, control, komi, free, is_club)
    if isinstance(news, wire.Listed) and news.result:
        return listing._replace(has_ended=True, winner=news.result.winner)
    if isinstance(news, wire.InvitationDetails):
        request = SeatAsking(news.asking, news.declined) if news.may_ask else None
        return listing._replace(has_ended=news.ended, request=request)
    return listing


def club_view(news: wire.ClubNews, at: float) -> ClubView:
    return ClubView(
        name=clean_text(news.name, MAX_NAME),
        start=wire.start_of(news),
        control=wire.control_of(news),
        phase=news.phase,
        ends_at=at + news.left / 1000,
        players=news.players,
        is_open=news.open,
        top=tuple(map(_cleaned, news.top)),
        you=news.you and replace(news.you, row=_cleaned(news.you.row)),
        seats=tuple(clean_text(name, MAX_NAME) for name in news.seats or news.away),
        asking=news.asking,
        was_declined=news.declined,
        is_seat_gone=news.seat_gone,
        begin_by=None if news.begin_in is None else at + news.begin_in / 1000,
    )


def _cleaned(row: StandingsRow) -> StandingsRow:
    return replace(row, name=clean_text(row.name, MAX_NAME))
