"""A match whose other player is at the far end of a message."""

from dataclasses import replace
from typing import Any

from game.play.by_message import saved_games
from game.play.by_message.intake import received
from game.play.by_message.saved_games import MessageGame
from game.play.match import Match, Notice, Rewound
from game.record.even import even_of, rematch_start
from game.record.exchange import Exchange, exchange_of, with_exchange
from game.record.message import GameMessage, MessageError, Proposal, format_message, stated_result
from game.record.players import players_of
from game.rules import Colour, Ending, Game
from game.rules.cells import Action
from game.rules.offer import Offer, OfferKind
from game.storage.games import GameStore
from game.words.i18n import _


class MessageMatch(Match):
    """Whatever has not been copied yet can be taken back, and nothing else can."""

    shows_outlook = False  # with stones that can be taken back, it would be a hint

    _store: GameStore

    def __init__(self, saved: MessageGame, store: GameStore) -> None:
        super().__init__(saved.record, store, saved.path)
        self._written = saved.record
        self._keep(saved.exchange)

    @property
    def saved(self) -> MessageGame:
        return MessageGame(self.path, self.record, self.exchange)

    @property
    def _is_even(self) -> bool:
        return even_of(self.record) is not None

    @property
    def seats(self) -> tuple[Colour, ...]:
        return (self.exchange.seat,)

    @property
    def can_undo(self) -> bool:
        decision = self.game.last_decision(self.seats)
        is_unsent = decision is not None and decision >= self.exchange.settled
        return is_unsent and not self.game.result

    @property
    def can_withdraw(self) -> bool:
        offer = self.exchange.my_offer
        return bool(offer and offer.said > self.exchange.copied)

    @property
    def has_news(self) -> bool:
        """There is a message to send now. Any news of a turn in progress goes with that turn."""
        offers = self.exchange.my_offer and not self.game.position.is_mid_turn
        return self.exchange.has_news and bool(offers or not self.is_my_turn)

    def message(self) -> str:
        """Raises `MessageError` in the middle of a turn."""
        if self.game.position.is_mid_turn:
            raise MessageError(_("Place your second stone first, and then copy the message."))
        exchange = self.exchange
        message = GameMessage(
            match=exchange.match,
            number=exchange.number,
            sender=exchange.seat,
            said=exchange.said,
            declined=exchange.declined,
            start=self.game.start,
            actions=self.game.actions,
            names={colour: player.name for colour, player in self.players.items()},
            is_even=self._is_even,
            result=stated_result(self.game),
            offer=exchange.my_offer,
        )
        return format_message(message)

    def note_copied(self) -> None:
        self._keep(
            replace(self.exchange, copied=self.exchange.said, settled=len(self.game.actions))
        )
        self._write()

    def take(self, message: GameMessage) -> None:
        """Raises `MessageError`, and then nothing has changed."""
        record = received(self.record, self.exchange, message)
        offered = self.exchange.my_offer
        self._show(record.game)
        self.record, self.players = record, players_of(record)
        self._keep(exchange_of(record) or self.exchange)
        is_agreed = offered and offered.kind is OfferKind.DRAW and self.game.result
        if offered and not self.exchange.my_offer and not is_agreed:
            declined = _("{name} declined your offer.").format(name=self.names[message.sender])
            self._events.append(Notice(declined))
        self._write()

    def play(self, action: Action, now: float) -> None:
        game = self.game.play(action).with_forced_passes()
        self._decline()
        self._do(game)

    def resign(self, now: float) -> None:
        self._end(self.exchange.seat.other, Ending.RESIGN)

    def propose(self, kind: OfferKind, now: float) -> None:
        possible = OfferKind.REMATCH if self.game.result else OfferKind.DRAW
        if kind is OfferKind.TAKEBACK and self.can_undo:
            self._do(self.game.up_to(self.game.last_decision(self.seats) or 0))
        elif kind is possible and self.exchange.their_offer:
            self.answer(now, accept=True)
        elif kind is possible and not self.exchange.my_offer:
            self._do(self.game, my_offer=Proposal(kind, self.exchange.said + 1))

    def answer(self, now: float, *, accept: bool) -> None:
        theirs = self.exchange.their_offer
        if theirs and not accept:
            self._decline()
            self._do(self.game)
        elif theirs and theirs.kind is OfferKind.DRAW:
            self._end(None, Ending.AGREEMENT)
        elif theirs:
            self._rematch()
        elif self.can_withdraw and not accept:
            self._do(self.game, my_offer=None)

    def close(self, now: float) -> None:
        self._store.flush()  # every change was saved as it was made

    def _update(self, now: float) -> None:
        """Nothing happens by itself."""

    def _decline(self) -> None:
        if theirs := self.exchange.their_offer:
            self._keep(replace(self.exchange, declined=theirs.said, their_offer=None))

    def _end(self, winner: Colour | None, ending: Ending) -> None:
        game = self.game
        if game.position.is_mid_turn:
            game = game.up_to(len(game.actions) - 1)
        self._do(game.ended(winner, ending), their_offer=None)

    def _rematch(self) -> None:
        old = self.exchange
        self._keep(replace(old, copied=old.said, my_offer=None, their_offer=None))
        self._write()
        seat = old.seat.other
        exchange = Exchange(old.match, old.number + 1, seat, said=1)
        swapped = {colour: self.players[colour.other] for colour in Colour}
        series = self.series.for_rematch(self.game)
        record = saved_games.blank_record(
            rematch_start(self.record), swapped, self._is_even, series
        )
        saved = saved_games.find(self._store, exchange.key) or saved_games.begin(
            self._store, record, exchange
        )
        self._load(saved.record, saved.path)
        self._written = saved.record
        self._keep(saved.exchange)
        self._events.append(Rewound())
        self._write()

    def _do(self, game: Game, **offers: Any) -> None:
        """Something that the friend must be told of."""
        if game.result and not self.game.result:
            offers["my_offer"] = None
        self._show(game)
        self._keep(replace(self.exchange, said=self.exchange.said + 1, **offers))
        self._write()

    def _keep(self, exchange: Exchange) -> None:
        self.exchange = exchange
        self.record = with_exchange(self.record, exchange)
        if exchange.their_offer:
            self.offer = Offer(exchange.their_offer.kind, exchange.seat.other)
        else:
            self.offer = exchange.my_offer and Offer(exchange.my_offer.kind, exchange.seat)

    def _write(self) -> None:
        """Even with no stone, as the friend's answer must find the game."""
        self._store.save(self.path, self.record, self._written)
        self._written = self.record
