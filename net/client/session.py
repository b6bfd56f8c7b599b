"""The client's side of a match, with no sockets and no clock.

`game` runs ahead of `confirmed` by the stones that the relay has not acknowledged. They are sent
again after a reconnection, under the same numbers.
"""

from game.play.match import Offer, OfferKind
from game.rules import Colour, Ending, Game, IllegalActionError, action_name, parse_action
from game.rules.cells import Action
from game.rules.clock import Clock
from game.rules.series import Series
from game.words.cleaning import MAX_NAME, clean_text
from net.protocol.wire import Message, WireError, unpack_control

_REFUSALS_OF_STONES = ("illegal", "storage")


class Session:
    def __init__(self, request: Message, game: Game | None = None, epoch: int = -1) -> None:
        """`request` is how it enters: create, quick, join or watch. A resumed one has its game."""
        self._request = request
        self.game = self.confirmed = game or Game.from_actions()
        self.epoch, self.round = epoch, -1
        self.code: str = request.get("code", "")
        self.you: Colour | None = None
        self.names: dict[Colour, str] = {}
        self.clock: Clock | None = None
        self.offer: Offer | None = None
        self.series = Series()
        self.is_synced = self._has_resigned = False
        self.outbox: list[Message] = []

    def connected(self) -> None:
        is_seated = self.code and self._request["t"] != "watch"
        seat = {name: self._request.get(name) for name in ("name", "token")}
        self.outbox = [{"t": "join", "code": self.code, **seat} if is_seated else self._request]
        self.is_synced = False

    def disconnected(self) -> None:
        self.outbox, self.is_synced = [], False

    def receive(self, message: Message, now: float) -> None:
        """Raises `WireError` if the relay breaks the rules."""
        if message["t"] == "state":
            self._take_state(message, now)
        elif message["t"] == "acted":
            if (message["epoch"], message["ply"]) != (self.epoch, len(self.confirmed.actions)):
                raise WireError("bad-message", "an action came out of order")
            self._confirm(_played(self.confirmed, message["actions"]))
            self.offer = None
            self._take_clock(message["clock"], now)
        elif message["t"] == "error" and message["code"] in _REFUSALS_OF_STONES:
            self.game, self._has_resigned = self.confirmed, False

    def play(self, action: Action) -> None:
        """Raises `IllegalActionError`. The caller checks whose turn it is."""
        ply, self.game = len(self.game.actions), self.game.play(action).with_forced_passes()
        self._send_action(ply, action)

    def resign(self) -> None:
        self._has_resigned = True
        self.send({"t": "resign", "round": self.round})

    def propose(self, kind: OfferKind) -> None:
        self.send({"t": "offer", "kind": kind.value, **self._moment(len(self.game.actions))})

    def answer(self, *, accept: bool) -> None:
        if self.offer:
            moment = self._moment(len(self.confirmed.actions))
            self.send({"t": "answer", "kind": self.offer.kind.value, "accept": accept, **moment})

    def send(self, message: Message) -> None:
        if self.is_synced:
            self.outbox.append(message)

    def _moment(self, ply: int) -> Message:
        return {"epoch": self.epoch, "ply": ply}

    def _send_action(self, ply: int, action: Action) -> None:
        self.send({"t": "act", "action": action_name(action), **self._moment(ply)})

    def _take_state(self, state: Message, now: float) -> None:
        game = _played(Game.from_actions(state["side"]), state["actions"])
        if result := state["result"]:
            game = game.ended(
                result["winner"] and Colour(result["winner"]), Ending(result["ending"])
            )
            if Ending(result["ending"]) is Ending.COUNT and not game.position.is_over:
                raise WireError("bad-message", "a game was counted before its end")
        if state["epoch"] != self.epoch or game.side != self.game.side:
            self.game = game
        self._has_resigned &= state["round"] == self.round and not game.result
        self.code, self.epoch, self.round = state["code"], state["epoch"], state["round"]
        self.you, self.series = state["you"] and Colour(state["you"]), Series(*state["series"])
        self.names = {
            c: clean_text(state[c.value], MAX_NAME) for c in Colour if state[c.value] is not None
        }
        offer, control = state["offer"], unpack_control(state["control"])
        self.offer = offer and Offer(OfferKind(offer["kind"]), Colour(offer["by"]))
        self.clock = Clock.from_control(control) if control else None
        self._take_clock(state["clock"], now)
        unsent = self._confirm(game)
        if not self.is_synced:
            self.is_synced = True
            for ply, action in unsent:
                self._send_action(ply, action)
            if self._has_resigned:
                self.resign()

    def _confirm(self, confirmed: Game) -> list[tuple[int, Action]]:
        """Take the relay's game, keep this player's stones that go on from it, and return those."""
        count, ahead = len(confirmed.actions), self.game.actions
        self.game = self.confirmed = confirmed
        unconfirmed = []
        while ahead[:count] == self.game.actions and len(ahead) > count and not self.game.result:
            if self.game.position.mover is not self.you:
                break
            unconfirmed.append((count, ahead[count]))
            self.game = self.game.play(ahead[count]).with_forced_passes()
            count = len(self.game.actions)
        return unconfirmed

    def _take_clock(self, times: Message | None, now: float) -> None:
        if self.clock and times:
            black, white, running = times["black"] / 1000, times["white"] / 1000, times["running"]
            self.clock = Clock(self.clock.control, black, white, running and Colour(running), now)


def _played(game: Game, names: list[str]) -> Game:
    for name in names:
        action = parse_action(name, game.side)
        try:
            game = game.play(-1 if action is None else action)
        except IllegalActionError as error:
            raise WireError("bad-message", f"the relay sent an illegal action: {error}") from error
    return game
