"""The games by message among the saved ones: starting one, and finding the one for a message."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.play.by_message.intake import PlaysYoursError, messages_in, received, whole_game
from game.record import Record, RecordError
from game.record.disk import read_bytes
from game.record.even import Even, with_even
from game.record.exchange import TAG, Exchange, exchange_of, game_key, with_exchange
from game.record.message import GameMessage, MessageError
from game.record.model import MAX_BYTES
from game.record.players import Player, Players, new_record, players_of, series_of
from game.rules import Colour, Game
from game.rules.series import Series
from game.rules.start import Start
from game.storage.games import GameStore
from game.words.i18n import _

_MARK = "-message"  # in a file's name, so that these games are listed without reading the others
# The friend ignores what does not count higher than the other computer did, which is not known.
_SAID_AN_ACTION = 1000
_HEADER = re.compile(rf'(?m)^\[({TAG}|Result) "(.*)"\]')


class MessageGame(NamedTuple):
    path: Path
    record: Record
    exchange: Exchange

    @property
    def is_my_turn(self) -> bool:
        game = self.record.game
        return not game.result and game.position.mover is self.exchange.seat

    @property
    def needs_me(self) -> bool:
        """To play, to answer an offer, or to send what has been played."""
        return self.is_my_turn or self.exchange.has_news or bool(self.exchange.their_offer)

    @property
    def friend(self) -> str:
        colour = self.exchange.seat.other
        return players_of(self.record)[colour].shown_name(colour)


def blank_record(start: Start, people: Players, is_even: bool, series: Series) -> Record:
    players = {colour: people.get(colour, Player()) for colour in Colour}
    record = new_record(Game.from_start(start), players, None, series)
    return with_even(record, Even.GAME if is_even else None)


def new_game(
    store: GameStore, start: Start, seat: Colour, name: str, *, is_even: bool = False
) -> MessageGame:
    record = blank_record(start, {seat: Player(name)}, is_even, Series())
    return begin(store, record, Exchange(os.urandom(4).hex(), 1, seat, said=1))


def begin(store: GameStore, record: Record, exchange: Exchange) -> MessageGame:
    """Gives the game a path, but does not save it yet."""
    path = store.new_path()
    return MessageGame(path.with_stem(path.stem + _MARK), with_exchange(record, exchange), exchange)


def _load(store: GameStore, path: Path) -> MessageGame | None:
    with suppress(RecordError):
        record = store.read(path)
        if exchange := exchange_of(record):
            return MessageGame(path, record, exchange)
    return None


def find(store: GameStore, key: str) -> MessageGame | None:
    """Files that were renamed, or opened from elsewhere, are found too."""
    for path in sorted(store.paths(), key=lambda path: _MARK not in path.name):
        with suppress(OSError):
            is_likely = key.encode() in read_bytes(path, MAX_BYTES)
            if is_likely and (saved := _load(store, path)) and saved.exchange.key == key:
                return saved
    return None


def waiting_for_me(store: GameStore) -> list[MessageGame]:
    live = [path for path in store.paths() if _MARK in path.name and not _is_done_with(path)]
    return [saved for path in live if (saved := _load(store, path)) and saved.needs_me]


def _is_done_with(path: Path) -> bool:
    """By its tags alone, since reading the moves of every finished game would take too long."""
    with suppress(OSError):
        tags = dict(_HEADER.findall(read_bytes(path, MAX_BYTES).decode(errors="replace")))
        exchange = exchange_of(Record(Game.from_actions(), tags))
        return "Result" in tags and not (exchange and (exchange.has_news or exchange.their_offer))
    return True


def _first_of(store: GameStore, message: GameMessage, name: str) -> MessageGame:
    """The game that a first message starts, for a player of this name. It is not saved yet."""
    seat, series, player = message.sender.other, Series(), Player(name)
    if earlier := find(store, game_key(message.match, message.number - 1)):
        series = series_of(earlier.record).for_rematch(earlier.record.game)
        player = players_of(earlier.record)[earlier.exchange.seat]
    exchange = Exchange(message.match, message.number, seat)
    saved = begin(
        store, blank_record(message.start, {seat: player}, message.is_even, series), exchange
    )
    try:
        received(saved.record, exchange, message)
    except PlaysYoursError as error:
        reason = _("That message is for another game, which is not on this computer.")
        raise PlaysYoursError(reason, message, None) from error
    return saved


def carry_over(store: GameStore, message: GameMessage, seat: Colour) -> MessageGame:
    """A game that was played elsewhere, from either player's latest message.

    Raises `MessageError`.
    """
    game, known = whole_game(message), find(store, game_key(message.match, message.number))
    said = max(_SAID_AN_ACTION * (len(game.actions) + 1), known.exchange.said if known else 0)
    exchange = Exchange(message.match, message.number, seat, said, said, settled=len(game.actions))
    if seat is message.sender:
        exchange = replace(exchange, declined=message.declined, my_offer=message.offer)
    else:
        exchange = replace(exchange, heard=message.said, their_offer=message.offer)
    if known:
        record = with_exchange(replace(known.record, game=game), exchange)
        saved = MessageGame(known.path, record, exchange)
    else:
        people = {colour: Player(name) for colour, name in message.names.items()}
        record = blank_record(message.start, people, message.is_even, Series())
        saved = begin(store, replace(record, game=game), exchange)
    store.save(saved.path, saved.record, known.record if known else None)
    return saved


def read_paste(
    store: GameStore, text: str, name: str, open_game: MessageGame | None = None
) -> tuple[MessageGame, GameMessage]:
    """The newest message in pasted text that a game can take in, with that game.

    Raises `MessageError`.
    """
    messages, flaw = messages_in(text)
    newest = messages[0]
    key = game_key(newest.match, newest.number)
    saved = open_game if open_game and open_game.exchange.key == key else find(store, key)
    of_game = [each for each in messages if game_key(each.match, each.number) == key]
    if not saved:
        longest = max(of_game, key=lambda each: len(each.actions))
        return _first_of(store, longest, name), longest
    message = next((each for each in of_game if each.sender is not saved.exchange.seat), newest)
    try:
        received(saved.record, saved.exchange, message)
    except MessageError as error:
        raise flaw or error from None  # the new one may be damaged, and an old one quoted whole
    return saved, message
