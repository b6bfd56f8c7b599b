"""A client's side of one match, with no sockets, files or clock: messages in, messages out."""

from enum import Enum, auto
from typing import NamedTuple

from game.rules import Colour, Ending, Game, action_name
from game.rules.cells import Action
from net.client.arrivals import OUTAGES, Cause, Down, Failure
from net.client.prediction import Prediction, loses_play, with_actions
from net.protocol import messages as wire
from net.protocol.errors import ErrorCode, WireError

_FINAL = (
    ErrorCode.VERSION,
    ErrorCode.CLOSED,
    ErrorCode.REPLACED,
    ErrorCode.SEAT_IN_USE,
    ErrorCode.MATCH_FULL,
    Failure.CERTIFICATE,
    Failure.OLDER_RELAY,
)
_REFUSALS_OF_STONES = (ErrorCode.ILLEGAL, ErrorCode.STORAGE, ErrorCode.CLOSED)


class SessionState(Enum):
    ENTERING = auto()  # for the first time, so any failure is final
    RESUMING = auto()  # a saved seat, so a failed link is tried again
    SYNCED = auto()
    RECONNECTING = auto()
    REFUSED = auto()  # final: it never got in
    FAILED = auto()  # final: it had been in


class Synced(NamedTuple):
    """A state that has been checked."""

    state: wire.State
    is_new_game: bool


Heard = Synced | wire.Played | wire.Presence | wire.Said | wire.ClubNews | wire.Error


class ClientSession:
    """Enters a match, checks what the relay says, and sends again what a lost link swallowed."""

    def __init__(self, request: wire.Entrance, code: str, game: Game) -> None:
        self.state = SessionState.ENTERING
        self.cause: Cause | None = None  # of being in one of the last three states
        self.code = code
        self.prediction = Prediction(game)
        self.abilities: tuple[str, ...] = ()
        self.you: Colour | None = None
        self.epoch = self.round = -1
        self.has_started = False
        self.club: wire.ClubNews | None = None  # whose games come as if they were rematches
        self._request = request
        self._resignation: wire.Resign | None = None  # until the relay has ended the game
        self._outgoing: list[wire.Message] = []

    def resume(self, epoch: int, round_: int) -> None:
        """Go on from where a seat was left."""
        self.state, self.cause = SessionState.RESUMING, None
        self.epoch, self.round = epoch, round_

    @property
    def is_synced(self) -> bool:
        return self.state is SessionState.SYNCED

    @property
    def has_entered(self) -> bool:
        return self.state not in (SessionState.ENTERING, SessionState.REFUSED)

    @property
    def has_failed(self) -> bool:
        return self.state in (SessionState.REFUSED, SessionState.FAILED)

    @property
    def can_call_off(self) -> bool:
        is_blank = not (self.game.actions or self.game.result)
        is_seated = self.is_synced and self.has_started and self.you is not None
        return is_seated and is_blank and not self.club

    @property
    def is_called_off(self) -> bool:
        """The match has gone from the relay with no stone placed."""
        is_gone = self.cause in (ErrorCode.CLOSED, Failure.EXPIRED) and not self.club
        return is_gone and self.has_entered and not (self.game.actions or self.game.result)

    @property
    def is_between_games(self) -> bool:
        """In a club, with no game to show."""
        return self.club is not None and not (self.club.you and self.club.you.game == self.round)

    @property
    def game(self) -> Game:
        """With this player's unconfirmed stones. Only the relay can end it."""
        game = self.prediction.game
        return game.up_to(-1) if game.result and not self.prediction.confirmed.result else game

    def take_outgoing(self) -> list[wire.Message]:
        outgoing, self._outgoing = self._outgoing, []
        return outgoing

    def play(self, action: Action) -> None:
        """While the link is down, it waits. Raises `IllegalActionError`."""
        self.ask(wire.Act(action_name(action), self.epoch, self.prediction.play(action)))

    def ask(self, message: wire.Message) -> bool:
        """False if the link is down, and the message dropped."""
        if self.is_synced:
            self._outgoing.append(message)
            if isinstance(message, wire.Resign):
                self._resignation = message
        return self.is_synced

    def fail(self, cause: Cause) -> None:
        self.state = SessionState.FAILED if self.has_entered else SessionState.REFUSED
        self.cause = cause
        if cause is ErrorCode.CLOSED:
            self.prediction.forget()

    def receive(self, message: wire.Message | Down) -> Heard | None:
        """Returns what there is to show. A relay that breaks the rules fails the session."""
        try:
            match message:
                case wire.Welcome():
                    self._enter(message)
                case wire.State():
                    return self._take_state(message)
                case wire.Played() if self.is_synced:
                    self._take_actions(message)
                    return message
                case wire.ClubNews():
                    self._take_club(message)
                    return message
                case wire.Presence() | wire.Said():
                    return message
                case wire.Error(fatal=False):
                    if message.code in _REFUSALS_OF_STONES:
                        self.prediction.forget()
                        self._resignation = None
                    return message
                case wire.Error(ErrorCode.NOT_ALLOWED) | Down(ErrorCode.NOT_ALLOWED):
                    self._lose_link(Failure.OUTSIDER)
                case wire.Error(cause) | Down(cause):
                    self._lose_link(cause)
        except WireError as error:
            self.fail(error.code)
        return None

    def _enter(self, welcome: wire.Welcome) -> None:
        self.abilities = welcome.abilities
        request = self._request
        if isinstance(request, wire.Create | wire.Quick) and self.has_entered:
            request = wire.Join(self.code, request.name, request.token)
        self._outgoing.append(request)

    def _take_club(self, news: wire.ClubNews) -> None:
        self.club = news
        if news.open and not (news.you or news.asking) and isinstance(self._request, wire.Join):
            self._outgoing.append(self._request)  # the door has opened
        if not (news.you and news.you.game):  # else a state follows
            self.state, self.cause = SessionState.SYNCED, None
            self.prediction.forget()

    def _take_state(self, state: wire.State) -> Synced:
        game = self._checked_game(state)
        is_new_game = state.round != self.round or loses_play(self.game, game)
        if is_new_game or state.epoch != self.epoch or game.start != self.game.start:
            self.prediction = Prediction(game)
        self.prediction.confirm(game, state.you)
        if is_new_game or game.result:
            self._resignation = None
        self.code, self.epoch, self.round = state.code, state.epoch, state.round
        self.you = state.you
        self.has_started = None not in (state.black, state.white)
        if not self.is_synced:
            self.state, self.cause = SessionState.SYNCED, None
            self._resend()
        if game.result and state.you:
            self.ask(wire.Seen(state.round))
        return Synced(state, is_new_game)

    def _checked_game(self, state: wire.State) -> Game:
        game = with_actions(Game.from_start(wire.start_of(state)), state.actions)
        if state.result:
            game = game.ended(state.result.winner, state.result.ending)
        is_full = None not in (state.black, state.white)
        has_begun = self.has_started or bool(self.game.actions or game.actions or game.result)
        is_counted = bool(state.result and state.result.ending is Ending.COUNT)
        is_sound = (
            state.code.isascii()
            and state.code.isalnum()
            and self.code in ("", state.code)
            and (state.you is None) == isinstance(self._request, wire.Watch)
            and (is_full or not has_begun)
            and (game.position.is_over or not is_counted)
        )
        if not is_sound:
            raise WireError(ErrorCode.BAD_MESSAGE, "the state cannot be this match's")
        return game

    def _take_actions(self, played: wire.Played) -> None:
        confirmed = self.prediction.confirmed
        if (played.epoch, played.ply) != (self.epoch, len(confirmed.actions)):
            raise WireError(ErrorCode.BAD_MESSAGE, "an action came out of order")
        if not self.has_started:
            raise WireError(ErrorCode.BAD_MESSAGE, "an action came before the opponent")
        self.prediction.confirm(with_actions(confirmed, played.actions), self.you)

    def _resend(self) -> None:
        """Under the same numbers, so that nothing is played twice."""
        for ply, action in self.prediction.unconfirmed:
            self.ask(wire.Act(action_name(action), self.epoch, ply))
        if self._resignation:
            self.ask(self._resignation)

    def _lose_link(self, cause: Cause) -> None:
        if cause in _FINAL or not self.has_entered:
            self.fail(cause)
        elif cause is ErrorCode.WRONG_CODE:
            self.fail(Failure.EXPIRED)
        else:
            self.state = SessionState.RECONNECTING
            cause = Failure.OTHER_KEY if cause is Failure.STRANGER else cause
            self.cause = Failure.AWAY if cause in OUTAGES else cause
