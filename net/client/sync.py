"""A client's side of one match, with no sockets, files or clock: messages in, messages out."""

from collections import deque
from typing import NamedTuple

from game.rules import Colour, Ending, Game, action_name
from game.rules.cells import Action
from net.client.admittance import Admittance, LinkState
from net.client.arrivals import Cause, Down, Failure
from net.client.prediction import Prediction, loses_play, with_actions
from net.protocol import messages as wire
from net.protocol.errors import ErrorCode, WireError
from net.protocol.tokens import random_id

_REFUSALS_OF_STONES = (ErrorCode.ILLEGAL, ErrorCode.STORAGE, ErrorCode.CLOSED)


class Synced(NamedTuple):
    """A state that has been checked."""

    state: wire.State
    is_new_game: bool


Heard = Synced | wire.Played | wire.Presence | wire.Said | wire.InvitationDetails | wire.Error


class MatchSync(Admittance):
    """Enters a match, checks what the relay says, and sends again what a lost link swallowed."""

    def __init__(
        self,
        request: wire.Entrance | wire.ReclaimSeat,
        code: str,
        game: Game,
        *,
        is_held: bool = False,
    ) -> None:
        super().__init__(request, is_held=is_held)
        self.code = code
        self.prediction = Prediction(game)
        self.abilities: tuple[str, ...] = ()
        self.you: Colour | None = None
        self.epoch = self.round = -1
        self.has_started = False
        self.requests: list[wire.Message] = []  # until the relay has answered them
        self.lines: deque[wire.Say] = deque()  # of chat; each is sent when the last has come back
        self._outgoing: list[wire.Message] = []

    def resume(self, epoch: int, round_: int) -> None:
        """Go on from where a seat was left."""
        self.state, self.cause, self.is_seated = LinkState.RESUMING, None, False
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
        self.tell(wire.Act(action_name(action), self.epoch, self.prediction.play(action)))

    def tell(self, message: wire.Message) -> bool:
        """False if the link is down, and the message dropped."""
        if self.is_synced:
            self._outgoing.append(message)
        return self.is_synced

    def ask(self, request: wire.Message) -> None:
        """It is sent again after each lost link, until a state or an error answers it."""
        if request not in self.requests:
            self.requests.append(request)
            self.tell(request)

    def say(self, text: str) -> None:
        self.lines.append(wire.Say(text, random_id()))
        if len(self.lines) == 1:
            self.send_line()

    def send_line(self) -> None:
        if self.lines:
            self.tell(self.lines[0])

    def end_line(self) -> str:
        """The relay has taken or refused the first line that waits."""
        text = self.lines.popleft().text if self.lines else ""
        self.send_line()
        return text

    def fail(self, cause: Cause) -> None:
        super().fail(cause)
        self.requests = []
        if cause is ErrorCode.CLOSED:
            self.prediction.forget()

    def receive(self, message: wire.Message | Down) -> Heard | None:
        """Returns what there is to show. A relay that breaks the rules fails it."""
        try:
            match message:
                case wire.Welcome():
                    self.abilities = message.abilities
                    self._outgoing.append(self.entrance(self.code))
                case wire.State():
                    return self._take_state(message)
                case wire.Played() if self.is_synced:
                    self._take_actions(message)
                    return message
                case wire.Presence() | wire.Said() | wire.InvitationDetails():
                    return message
                case wire.Error(fatal=False):
                    if message.code in _REFUSALS_OF_STONES:
                        self.prediction.forget()
                        self.requests = []
                    return message
                case wire.Error() | Down():
                    self.lose_link(message)
        except WireError as error:
            self.fail(error.code)
        return None

    def _take_state(self, state: wire.State) -> Synced:
        game = self._checked_game(state)
        is_new_game = state.round != self.round or loses_play(self.game, game)
        if is_new_game or state.epoch != self.epoch or game.start != self.game.start:
            self.prediction = Prediction(game)
        self.prediction.confirm(game, state.you)
        is_live = not (is_new_game or game.result)
        self.requests = [r for r in self.requests if self._is_open(r, state, is_live=is_live)]
        self.is_held = self.is_seated = state.you is not None
        self.code, self.epoch, self.round = state.code, state.epoch, state.round
        self.you = state.you
        self.has_started = None not in (state.black, state.white)
        if not self.is_synced:
            self.admit()
            self._resend()
        if game.result and state.you:
            self.tell(wire.Seen(state.round))
        return Synced(state, is_new_game)

    def _is_open(self, request: wire.Message, state: wire.State, *, is_live: bool) -> bool:
        """The first state on a new link shows whether the old link delivered it."""
        if isinstance(request, wire.Resign):
            return is_live
        if self.is_synced:
            return False
        if isinstance(request, wire.Answer):
            return state.offer is not None
        is_made = bool(state.offer and state.offer.by is state.you)
        return not (isinstance(request, wire.Propose) and is_made)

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
            and (state.you is None) == isinstance(self.request, wire.Watch)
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
            self.tell(wire.Act(action_name(action), self.epoch, ply))
        for request in self.requests:
            self.tell(request)
        self.send_line()
