"""A client's side of one match, with no sockets, files or clock: messages in, messages out."""

from typing import NamedTuple

from game.rules import Colour, Ending, Game, action_name
from game.rules.cells import Action
from net.client.admittance import Admittance, LinkState
from net.client.arrivals import Cause, Down, Failure
from net.client.prediction import Prediction, loses_play, with_actions
from net.protocol import messages as wire
from net.protocol.errors import ErrorCode, WireError

_REFUSALS_OF_STONES = (ErrorCode.ILLEGAL, ErrorCode.STORAGE, ErrorCode.CLOSED)


class Synced(NamedTuple):
    """A state that has been checked."""

    state: wire.State
    is_new_game: bool


Heard = Synced | wire.Played | wire.Presence | wire.Said | wire.Error


class MatchSync(Admittance):
    """Enters a match, checks what the relay says, and sends again what a lost link swallowed."""

    def __init__(self, request: wire.Entrance, code: str, game: Game) -> None:
        super().__init__()
        self.code = code
        self.prediction = Prediction(game)
        self.abilities: tuple[str, ...] = ()
        self.you: Colour | None = None
        self.epoch = self.round = -1
        self.has_started = False
        self._request = request
        self._resignation: wire.Resign | None = None  # until the relay has ended the game
        self._outgoing: list[wire.Message] = []

    def resume(self, epoch: int, round_: int) -> None:
        """Go on from where a seat was left."""
        self.state, self.cause = LinkState.RESUMING, None
        self.epoch, self.round = epoch, round_

    @property
    def is_called_off(self) -> bool:
        """The match has gone from the relay with no stone placed."""
        is_gone = self.cause in (ErrorCode.CLOSED, Failure.EXPIRED)
        return is_gone and self.has_entered and not (self.game.actions or self.game.result)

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
        super().fail(cause)
        if cause is ErrorCode.CLOSED:
            self.prediction.forget()

    def receive(self, message: wire.Message | Down) -> Heard | None:
        """Returns what there is to show. A relay that breaks the rules fails it."""
        try:
            match message:
                case wire.Welcome():
                    self._enter(message)
                case wire.State():
                    return self._take_state(message)
                case wire.Played() if self.is_synced:
                    self._take_actions(message)
                    return message
                case wire.Presence() | wire.Said():
                    return message
                case wire.Error(fatal=False):
                    if message.code in _REFUSALS_OF_STONES:
                        self.prediction.forget()
                        self._resignation = None
                    return message
                case wire.Error() | Down():
                    self.lose_link(message)
        except WireError as error:
            self.fail(error.code)
        return None

    def _enter(self, welcome: wire.Welcome) -> None:
        self.abilities = welcome.abilities
        request = self._request
        if isinstance(request, wire.Create | wire.Quick) and self.has_entered:
            request = wire.Join(self.code, request.name, request.token)
        self._outgoing.append(request)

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
            self.admit()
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
