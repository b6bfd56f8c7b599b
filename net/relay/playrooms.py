"""Runs a playroom for each guest who opens one, a little at a time. It stores nothing."""

import logging
from collections import Counter, deque
from collections.abc import Callable
from functools import partial

from game.ai.process.worker import Worker
from game.club.orders import Show
from game.guest.playroom import Playroom
from game.guest.setting import Setting
from game.present.room import Ballot, Mirror
from game.words.i18n import _, speaking
from net.protocol import messages as wire
from net.relay.attendance import Peer
from net.relay.engine_queue import Account, EngineQueue
from net.relay.limits import Allowance, Limits
from net.relay.live_positions import LivePositions
from net.relay.presenter import Guest, Presenter
from net.relay.referee import Venue

log = logging.getLogger(__name__)

_ROUND_SECONDS = 0.08
_MOST_WAITING = 100  # messages, for one guest: a whole file fits


class _Visitor:
    def __init__(self, playroom: Playroom, account: Account, limits: Limits) -> None:
        self.playroom = playroom
        self.account = account
        self.taps = Allowance(limits.tap_burst, limits.taps_per_second)
        self.inbox: deque[wire.ToPlayroom] = deque()
        self.reader: wire.Reader | None = None
        self.show: Show | None = None

    def is_due(self, now: float) -> bool:
        return bool(self.inbox) or self.playroom.due_at <= now


class Playrooms:
    def __init__(
        self, venue: Venue, presenter: Presenter, limits: Limits, new_worker: Callable[[], Worker]
    ) -> None:
        self._venue = venue
        self._presenter = presenter
        self._limits = limits
        self._live = LivePositions(venue.rooms.ledger)
        self.engine = EngineQueue(limits, new_worker, self._live.__contains__)
        self._visitors: dict[Peer, _Visitor] = {}
        self._by_address: Counter[str] = Counter()
        self._urgent: dict[Peer, None] = {}  # in the order that they became so
        self._round: deque[Peer] = deque()
        self._next_round = 0.0
        self._was_urgent = False
        self._show: Show | None = None

    def receive(self, peer: Peer, message: wire.ToPlayroom) -> wire.PlayroomNews | None:
        """Returns a refusal, if there is no room."""
        if not (guest := self._presenter.guests.get(peer)):
            return None
        if visitor := self._visitor(peer):
            if len(visitor.inbox) < _MOST_WAITING:
                visitor.inbox.append(message)
            self._urgent[peer] = None
        elif isinstance(message, wire.OpenDoor) and message.door:
            with speaking(guest.reader.language):
                remark = _("Too many guests are practising here. Try again in a minute.")
            return wire.PlayroomNews(is_opened=True, remark=remark)
        return None

    def nudge(self, peer: Peer) -> None:
        """Something has happened to it at the relay, such as the start of its game."""
        is_taught = self._show and self._is_pupil(peer) and not self._is_called(peer)
        if peer in self._visitors or (is_taught and self._visitor(peer)):
            self._urgent[peer] = None

    def forget(self, peer: Peer) -> None:
        if visitor := self._visitors.pop(peer, None):
            self._by_address -= Counter([visitor.account.address])
            self.engine.drop(visitor.account)

    def next_peer(self, now: float) -> Peer | None:
        """Those who have tapped, or have an answer, take turns with those who are merely due."""
        self._live.now = now
        self.engine.poll(now)
        if self._show is not self._venue.show:
            self._show = self._venue.show
            for peer in self._presenter.guests:
                self.nudge(peer)
        if not self._round and now >= self._next_round:
            self._next_round = now + _ROUND_SECONDS
            self._round += (peer for peer, each in self._visitors.items() if each.is_due(now))
        self._was_urgent = bool(self._urgent) and not (self._was_urgent and self._round)
        if self._was_urgent:
            del self._urgent[peer := next(iter(self._urgent))]
            return peer
        return self._round.popleft() if self._round else None

    def serve(self, peer: Peer, now: float) -> wire.PlayroomNews | None:
        visitor, guest = self._visitors.get(peer), self._presenter.guests.get(peer)
        if not (visitor and guest):
            return None
        with speaking(guest.reader.language):
            try:
                return self._served(peer, visitor, guest, now)
            except Exception:  # a fault of ours costs one guest their place, and not their seat
                log.exception("a playroom failed")
                self.forget(peer)
                return wire.PlayroomNews(**visitor.playroom.last_words())

    def _visitor(self, peer: Peer) -> _Visitor | None:
        if peer in self._visitors:
            return self._visitors[peer]
        limits = self._limits
        is_full = len(self._visitors) >= limits.playrooms
        is_full |= self._by_address[peer.address] >= limits.playrooms_per_address
        doors = self._presenter.doors_for(peer)
        if doors.open and not is_full:
            account = Account(self.engine, peer.address, partial(self.nudge, peer))
            playroom = Playroom(account, Setting(doors, partial(self._venue.games_of, peer)))
            self._visitors[peer] = _Visitor(playroom, account, limits)
            self._by_address[peer.address] += 1
        return self._visitors.get(peer)

    def _served(
        self, peer: Peer, visitor: _Visitor, guest: Guest, now: float
    ) -> wire.PlayroomNews | None:
        playroom, reader = visitor.playroom, guest.reader
        if reader is not visitor.reader:
            visitor.reader = reader
            playroom.meet(reader.name, reader.language, now, guards_ground=reader.guards_ground)
        is_called = self._is_called(peer)
        if is_called and playroom.door:
            playroom.close(now)
            playroom.feed.add(remark=_("Your game is ready! What you were doing is kept."))
        self._follow_teacher(peer, visitor, guest, None if is_called else self._show)
        self._take_message(peer, visitor, now)
        if isinstance(playroom.interruption, Ballot):
            self._venue.note_vote(peer, playroom.interruption.vote)
        leave = guest.way_back or _("Leave")
        notice = self._notice(visitor.account)
        news = playroom.news(now, leave="" if playroom.interruption else leave, notice=notice)
        if (learner := playroom.learner(now)) != peer.learner:
            self._venue.note_learner(peer, learner)
        if playroom.is_empty and not visitor.inbox:
            self.forget(peer)
        return wire.PlayroomNews(**news) if news else None

    def _take_message(self, peer: Peer, visitor: _Visitor, now: float) -> None:
        """All the pieces of a file, and then one request."""
        inbox, playroom = visitor.inbox, visitor.playroom
        while inbox and isinstance(piece := inbox[0], wire.HandBack):
            inbox.popleft()
            playroom.take_piece(piece.at, piece.text)
        if not (inbox and visitor.taps.take(now)):
            return
        match inbox.popleft():
            case wire.OpenDoor(door, resumes):
                playroom.enter("" if self._is_called(peer) else door, now, resumes=resumes)
            case wire.Tap(key, cell, number):
                playroom.tap(key, cell, now, number)
        if inbox:
            self._urgent[peer] = None

    def _is_called(self, peer: Peer) -> bool:
        """A game over days leaves its player free until it is their move."""
        room = self._venue.rooms.ledger.rooms.get(peer.code)
        if not (room and room.is_live) or peer.seat is None:
            return False
        return not room.is_by_days or room.is_mover(peer.seat)

    def _is_pupil(self, peer: Peer) -> bool:
        return peer in self._presenter.guests and self._venue.is_pupil(peer)

    def _follow_teacher(
        self, peer: Peer, visitor: _Visitor, guest: Guest, show: Show | None
    ) -> None:
        playroom, show = visitor.playroom, show if self._is_pupil(peer) else None
        if show and show.scenes:
            playroom.interruption = Mirror(
                show.scenes.get(guest.reader.language, show.scenes["en"])
            )
        elif not (show and show.poll):
            playroom.interruption = None
        elif show is not visitor.show:
            position, last, is_proved = show.poll
            turn = self._venue.vote_of(peer)
            playroom.interruption = Ballot(position, last, is_proved=is_proved, turn=turn)
        visitor.show = show

    def _notice(self, account: Account) -> str:
        if self.engine.is_holding(account):
            return _("This position is in a game that is being played. The computer waits for it.")
        if place := self.engine.place_of(account):
            return _("The computer is busy. You are number {number} in line.").format(number=place)
        return ""
