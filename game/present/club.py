"""A seat in a club: its games, and the time between them."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Protocol

from game.club.state import BEGIN_SECONDS
from game.club.view import ClubPhase, ClubView, Membership
from game.club.wording import last_game_text, next_text, place_text, players_text, scoring_text
from game.present.activity import Activity
from game.present.game import KeptGame, Sequel
from game.present.scene import Banner, Choice, Countdown, Panel
from game.present.seat import RemoteT, SeatGame
from game.present.sheet import MEDALS, Picker, Sheet, Standings, standing_of
from game.present.tone import Tone
from game.words.i18n import _
from game.words.mood import Mood
from game.words.terms import terms_texts


class Member(Protocol):
    """What a club's relay and a program's client can both give."""

    @property
    def view(self) -> ClubView: ...
    def take_break(self, *, on: bool) -> None: ...
    def practise(self) -> None: ...


class ClubLounge(Activity[Sheet]):
    """The club with no game on show: the door for an onlooker, and the wait for a player."""

    def __init__(self, member: Member, ways: Collection[str] = ()) -> None:
        super().__init__(ways)
        self._member = member

    def _scene(self) -> Sheet:
        club = self._member.view
        sheet = self._inside(club, club.you) if club.you else self._at_the_door(club)
        if club.phase in (ClubPhase.PLAYING, ClubPhase.PAUSED):
            sheet.time_left = Countdown(deadline=club.ends_at)
        if club.you or not club.is_open:
            sheet.standings = _standings(club)
        if club.was_declined:
            sheet.alert = _("The organiser did not give you that seat.")
        if club.away and not club.asking:
            text = _(
                "The organiser can give you back your points, and any game that you were playing."
            )
            sheet.lost_seats = Picker(
                _("I was playing before"),
                _("Which one are you?"),
                text,
                club.away,
            )
        return sheet

    def _at_the_door(self, club: ClubView) -> Sheet:
        named = _("Welcome to {club}").format(club=club.name)
        terms = [players_text(club.players), *terms_texts(club.start, club.control)]
        sheet = Sheet(named if club.name else _("Welcome to Mycelium"), terms=terms)
        if club.is_open and not club.asking and "join" in self._ways:
            sheet.joining = Choice("join", _("Play"), Tone.PRIMARY)
        else:
            sheet.sentence = next_text(club)
        return sheet

    def _inside(self, club: ClubView, you: Membership) -> Sheet:
        is_over = club.phase is ClubPhase.OVER
        title = you.row.name if is_over else _("You are in, {name}!").format(name=you.row.name)
        sheet = Sheet(title, club.name, lead=_own_place(club))
        sheet.mood = Mood.CALM if is_over or you.on_break else Mood.THINKING
        if is_over and you.row.points and you.row.rank <= MEDALS:
            sheet.mood = Mood.GLOATING
        if you.playing and you.game:
            sheet.choices = [self.way("game", _("Back to the game"), tone=Tone.PRIMARY)]
        else:
            last = [last_game_text(you.last)] if you.last and not is_over else []
            sheet.sentence = " ".join([*last, next_text(club)])
            sheet.choices = _between_games(self, self._member)
        sheet.links = self.known_ways({"device": _("Move to another device")})
        return sheet


class ClubGame(SeatGame[RemoteT]):
    """It has no takeback and no rematch, and says what comes next."""

    def __init__(
        self, table: RemoteT, member: Member, kept: KeptGame | None, ways: Collection[str]
    ) -> None:
        super().__init__(table, kept, ways)
        self._member = member

    def sequel(self) -> Sequel:
        club = self._member.view
        choices = _between_games(self, self._member)
        return Sequel(panel=Panel(_own_place(club), next_text(club), choices))

    def close(self, now: float) -> None:
        """The match belongs to the club, and may be shown again."""
        if self.kept:
            self.kept.runner.stop_estimating()
            self.kept.credit()

    def _why_no_typing(self) -> str:
        return _("The organiser has not turned typing on.")

    def _absence_banner(self) -> Banner | None:
        """Only the clock, or the organiser, ends an absent player's game."""
        return None

    def _banner(self) -> Banner | None:
        table, club = self.table, self._member.view
        if table.game.result:
            text = ". ".join(filter(None, (_own_place(club), next_text(club))))
            return Banner(text, _between_games(self, self._member)[:1])
        if banner := super()._banner():
            return banner
        if club.you and club.you.practice:
            return Banner(_("This game is for no points. It stops when an opponent is free."))
        if table.is_my_turn and not table.game.position.stones(table.seats[0]):
            text = _("Place your first stone within {seconds} s.")
            return Banner(text.format(seconds=BEGIN_SECONDS))
        return None

    def _rows(self) -> list[list[Choice]]:
        return []

    def _onward(self, again: Choice | None) -> Choice | None:
        return self.way("standings", _("Standings"), tone=Tone.PRIMARY)

    def _ways_to_end(self) -> list[Choice]:
        you = self._member.view.you
        draw = [] if you and you.practice else super()._ways_to_end()[:1]
        return [*draw, self._resigning()]

    def _more_in_menu(self) -> list[Choice]:
        choices = self.known_ways({"controls": _("Controls")}) + super()._more_in_menu()
        you = self._member.view.you
        if you and not (you.practice or self.table.game.result):
            label = _("Play on after this game") if you.on_break else _("Break after this game")
            rest = partial(self._member.take_break, on=not you.on_break)
            choices.append(self.offer("break", label, rest))
        return choices

    def _leave_warning(self) -> str:
        return "" if self.table.game.result else _("Your clock keeps running.")


def _between_games(activity: Activity[object], member: Member) -> Sequence[Choice]:
    """The most useful comes first."""
    club, offer = member.view, activity.offer
    if not club.you or club.phase in (ClubPhase.FINISHING, ClubPhase.OVER):
        return []
    if club.you.on_break:
        return [offer("break", _("Play again"), partial(member.take_break, on=False), Tone.PRIMARY)]
    rest = offer("break", _("Take a break"), partial(member.take_break, on=True))
    if club.you.may_practise:
        return [offer("practise", _("Play the computer"), member.practise, Tone.PRIMARY), rest]
    return [rest]


def _own_place(club: ClubView) -> str:
    return place_text(club.you.row, club.players) if club.you and club.you.row.games else ""


def _standings(club: ClubView) -> Standings:
    own = club.you and club.you.row
    rows = [*club.top, own] if own and own not in club.top else club.top
    headings = _("Rank"), _("Name"), _("Points")
    return Standings(
        [standing_of(row, is_own=row == own) for row in rows], scoring_text(), headings
    )
