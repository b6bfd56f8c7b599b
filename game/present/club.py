"""A seat in a club: its games, and the time between them."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Protocol

from game.club.state import Club, is_too_early
from game.club.view import ClubPhase, ClubView, LastGame, Membership
from game.club.wording import (
    last_game_text,
    next_text,
    notices,
    place_text,
    players_text,
    scoring_text,
    too_early_text,
)
from game.present.activity import Activity
from game.present.board import Board
from game.present.cards import guest_face
from game.present.doors import PASTIMES, Door
from game.present.game import KeptGame, Sequel
from game.present.outcome import how_it_ended
from game.present.scene import Banner, Choice, Confirmation, Countdown, Face, Outcome, Panel
from game.present.seat import RemoteT, SeatGame
from game.present.sheet import Picker, Sheet, Standings, standing_of
from game.present.tone import Tone
from game.rules import Colour, Game, Result
from game.tactics.ground import pass_could_end
from game.words.i18n import _
from game.words.mood import Mood
from game.words.terms import terms_texts


class Member(Protocol):
    """What a club's relay and a program's client can both give."""

    @property
    def view(self) -> ClubView: ...
    def take_break(self, *, on: bool) -> None: ...
    def practise(self) -> None: ...
    def rename(self, name: str) -> None: ...
    def cancel_request(self) -> None: ...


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
        sheet.alert = " ".join(notices(club))
        if club.asking:
            sheet.choices = [self.offer("unask", _("Cancel"), self._member.cancel_request)]
        elif club.seats:
            text = _(
                "The organiser can give you back your points, and any game that you were playing."
            )
            label, title = _("I was playing before"), _("Which one are you?")
            sheet.lost_seats = Picker(label, title, text, club.seats)
        return sheet

    def _at_the_door(self, club: ClubView) -> Sheet:
        named = _("Welcome to {club}").format(club=club.name)
        terms = [players_text(club.players), *terms_texts(club.start, club.control)]
        sheet = Sheet(named if club.name else _("Welcome to Mycelium"), terms=terms)
        if club.is_open and not club.asking and "join" in self._ways:
            sheet.joining = Choice("join", _("Play"), Tone.PRIMARY)
            sheet.doors = self.doors.to(Door.LEARN)
        else:
            sheet.doors = self.doors.to(*PASTIMES)
            sheet.sentence = next_text(club)
        return sheet

    def _inside(self, club: ClubView, you: Membership) -> Sheet:
        is_over = club.phase is ClubPhase.OVER
        title = you.row.name if is_over else _("You are in, {name}!").format(name=you.row.name)
        sheet = Sheet(title, club.name, face=guest_face(you.row.name), lead=_own_place(club))
        sheet.mood = Mood.CALM if is_over or you.on_break else Mood.THINKING
        if is_over and you.row.has_medal:
            sheet.mood = Mood.GLOATING
        if you.playing and you.game:
            sheet.choices = [self.way("game", _("Back to the game"), tone=Tone.PRIMARY)]
        else:
            last = "" if is_over else last_game_text(you, club.start.side)
            sheet.sentence = f"{last} {next_text(club)}".strip()
            sheet.choices = _between_games(self, self._member)
            sheet.doors = self.doors.to(*PASTIMES, *[Door.GAMES] * bool(you.row.games))
        sheet.links = self.doors.at_home() if is_over else self._about_the_seat(you)
        return sheet

    def _about_the_seat(self, you: Membership) -> list[Choice]:
        choices = self.known_ways({"device": _("Move to another device")})
        if not you.name_fixed:
            mend = self.offer(
                "rename", _("Change my name"), lambda: self._member.rename(self.typed)
            )
            mend.typed = you.row.name
            choices.append(mend)
        if "hand-on" in self._ways and not you.playing:
            text = _("{name} keeps any points, and can ask the organiser for the seat again.")
            label = _("Somebody else plays here")
            question = Confirmation(
                label, text.format(name=you.row.name), _("Hand it on"), _("Cancel")
            )
            choices.append(Choice("hand-on", label, asks=question))
        return choices


class ClubGame(SeatGame[RemoteT]):
    """It has no takeback and no rematch, and says what comes next."""

    def __init__(
        self, table: RemoteT, member: Member, kept: KeptGame | None, ways: Collection[str]
    ) -> None:
        super().__init__(table, kept, ways)
        self._member = member

    @property
    def _is_practice(self) -> bool:
        you = self._member.view.you
        return bool(you and you.practice)

    def outcome(self, game: Game, result: Result) -> Outcome:
        outcome = super().outcome(game, result)
        you = self._member.view.you
        if self._is_practice or not you:
            return outcome
        if is_too_early(game):
            headline = _("No points")
            text = f"{how_it_ended(result, self.table.names)} {too_early_text(game.side)}".strip()
        elif you.corrected and you.last is not _as_played(outcome):
            headline, text = _("Result corrected"), last_game_text(you, game.side)
        else:
            return outcome
        return Outcome(headline, text, outcome.colour, Mood.CALM, None, is_loss=False)

    def sequel(self) -> Sequel:
        club = self._member.view
        choices = _between_games(self, self._member)
        return Sequel(
            panel=Panel(_own_place(club), " ".join([*notices(club), next_text(club)]), choices)
        )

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

    def _faces(self) -> Mapping[Colour, Face]:
        """As on the wall."""
        return {c: _wall_face(p.name, p.level) for c, p in self.table.players.items()}

    def _card_note(self, colour: Colour) -> str:
        you = self._member.view.you
        is_last = you and you.on_break and colour in self.table.seats and not self.table.game.result
        return _("break after this game") if is_last else super()._card_note(colour)

    def _banner(self) -> Banner | None:
        table, club = self.table, self._member.view
        if table.game.result:
            place = f"{place}." if (place := _own_place(club)) else ""
            text = " ".join([*notices(club), place, next_text(club)]).strip()
            return Banner(text, _between_games(self, self._member)[:1])
        if banner := super()._banner():
            if table.offer and self._too_early and len(banner.choices) > 1:
                self._warned(banner.choices[0], self._too_early)
            return banner
        if club.begin_by is not None and table.is_my_turn and len(table.game.actions) < len(Colour):
            text = _("For points! Place your first stone within {time}.")
            if self._is_practice:
                text = _("For no points. Place your first stone within {time}.")
            return Banner(text, countdown=Countdown(deadline=club.begin_by))
        if self._is_practice:
            return Banner(_("This game is for no points. It stops when an opponent is free."))
        is_new = table.game.position.is_setup and club.you and club.you.renamed
        return Banner(" ".join(notices(club))) if is_new else None

    def _rows(self) -> list[list[Choice]]:
        return []

    def _onward(self, again: Choice | None) -> Choice | None:
        return self.way("standings", _("Standings"), tone=Tone.PRIMARY)

    def _ways_to_end(self) -> list[Choice]:
        if self._is_practice:
            return [self._resigning()]
        draw = super()._ways_to_end()[:1]
        if not (warning := self._too_early):
            return [*draw, self._resigning()]
        return [*(self._warned(each, warning) for each in draw), self._resigning(warning)]

    @property
    def _too_early(self) -> str:
        game = self.table.game
        return too_early_text(game.side) if is_too_early(game) and not self._is_practice else ""

    def _warned(self, choice: Choice, warning: str) -> Choice:
        choice.asks = Confirmation(_("No points"), warning, choice.label, _("Keep playing"))
        return choice

    def _passing(self, board: Board) -> Choice:
        passing = super()._passing(board)
        if passing.is_disabled or not (self._too_early and pass_could_end(board.position)):
            return passing
        passing.label, passing.tone = _("Pass"), Tone.DANGER
        return self._warned(passing, self._too_early)

    def _more_in_menu(self) -> list[Choice]:
        choices = self.known_ways({"controls": _("Controls")}) + super()._more_in_menu()
        you = self._member.view.you
        if you and not (you.practice or self.table.game.result):
            label = _("Play on after this game") if you.on_break else _("Break after this game")
            rest = partial(self._member.take_break, on=not you.on_break)
            choices.append(self.offer("play-on" if you.on_break else "break", label, rest))
        return choices

    def _leave_warning(self) -> str:
        return "" if self.table.game.result else _("Your clock keeps running.")

    def _cut_off_text(self) -> str:
        is_over = self._member.view.phase is ClubPhase.OVER
        return "" if is_over else super()._cut_off_text()


def _between_games(activity: Activity[object], member: Member) -> Sequence[Choice]:
    """The most useful comes first."""
    club, offer = member.view, activity.offer
    if not club.you or club.phase in (ClubPhase.FINISHING, ClubPhase.OVER):
        return []
    if club.you.on_break:
        return [
            offer("play-on", _("Play again"), partial(member.take_break, on=False), Tone.PRIMARY)
        ]
    rest = offer("break", _("Take a break"), partial(member.take_break, on=True))
    if club.you.may_practise and not activity.doors.has_engine:
        return [offer("practise", _("Play the computer"), member.practise, Tone.PRIMARY), rest]
    return [rest]


def club_face(club: Club, entrant: int) -> Face:
    return _wall_face(club.name_of(entrant), club.level_of(entrant))


def _wall_face(name: str, level: float) -> Face:
    return Face(level) if level else guest_face(name)


def _as_played(outcome: Outcome) -> LastGame:
    if not outcome.winner:
        return LastGame.DRAWN
    return LastGame.LOST if outcome.is_loss else LastGame.WON


def _own_place(club: ClubView) -> str:
    return place_text(club.you.row, club.players) if club.you and club.you.row.games else ""


def _standings(club: ClubView) -> Standings:
    own = club.you and club.you.row
    rows = [*club.top, own] if own and own not in club.top else club.top
    headings = _("Rank"), _("Name"), _("Points")
    return Standings(
        [standing_of(row, is_own=row == own) for row in rows], scoring_text(), headings
    )
