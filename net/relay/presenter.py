"""Runs an activity for each peer that asks for scenes, in that peer's language.

A scene follows whatever else the peer is sent, so it shows only what has been stored.
"""

import logging
from collections import deque
from functools import partial
from typing import Any

from game.club.view import ClubPhase
from game.present.activity import Activity, Signal, Toast
from game.present.board import scene_as_data
from game.present.club import ClubGame, ClubLounge
from game.present.doors import Doors, doors_with
from game.present.entrance import Entrance, invitation_sheet, lobby_sheet
from game.present.game import GameActivity, Habits
from game.present.seat import SeatGame
from game.present.sheet import Sheet
from game.words.i18n import _, speaking
from net.protocol import messages as wire
from net.protocol.errors import ErrorCode
from net.protocol.problems import PROBLEMS
from net.protocol.readings import listing_of
from net.relay.attendance import Outgoing, Peer
from net.relay.guest import GuestSeat
from net.relay.options import RelayOptions
from net.relay.referee import Referee
from net.relay.room import Room

log = logging.getLogger(__name__)
_UNSEEN = (wire.Said, wire.Probe, wire.RollCall, wire.RecordFile, wire.Glimpse)
_ANY_GAME = ("break", "play-on")  # choices that hold when the next game has begun
_REMEMBERED_CHOICES = 4096
_CLUB_WAYS = ("join", "rules", "record", "device", "hand-on")
_HOSTED_WAYS = ("rules", "record", "device", "invite")


class Guest:
    def __init__(self, reader: wire.Reader, *, is_hosted: bool) -> None:
        self.reader = reader
        self.seat = GuestSeat()
        self.way_back = ""  # from a playroom to its latest scene, if that has a label
        self.done = 0  # the id of its latest choice
        self._is_hosted = is_hosted
        self._lounge: Activity[Any] | None = None  # for when no game is on show
        self._game: GameActivity[GuestSeat] | None = None
        self._game_code = ""
        self._left_code = ""  # of a club's finished game, for the standings

    def hear(self, message: wire.Message, now: float) -> None:
        self.seat.hear(message, now)
        if isinstance(message, wire.ClubNews):
            self._lounge = ClubLounge(self.seat, _CLUB_WAYS)
        elif isinstance(message, wire.InvitationDetails):
            self._lounge = Entrance(partial(invitation_sheet, listing_of(message)))
        elif isinstance(message, wire.Matches):
            listings = [listing_of(each) for each in message.matches]
            own = [listing_of(each) for each in message.own or ()]
            self._lounge = Entrance(partial(lobby_sheet, listings, own, is_hosted=self._is_hosted))

    def activity(self, room: Room | None) -> Activity[Any] | None:
        if room is None or room.code == self._left_code or not self.seat.players:
            return self._lounge
        self.seat.look_at(room)
        if self._game is None or room.code != self._game_code:
            self._game, self._game_code = self._new_game(), room.code
        reader = self.reader
        self._game.habits = Habits(reader.guards_ground, reader.always_counts, reader.is_new)
        return self._game

    @property
    def is_final(self) -> bool:
        return isinstance(self._lounge, ClubLounge) and self.seat.view.phase is ClubPhase.OVER

    def leave_game(self) -> None:
        self._left_code = self._game_code

    def _new_game(self) -> GameActivity[GuestSeat]:
        if isinstance(self._lounge, ClubLounge):
            return ClubGame(self.seat, self.seat, None, _CLUB_WAYS)
        return SeatGame(
            self.seat, None, _HOSTED_WAYS if self._is_hosted else (*_HOSTED_WAYS, "lobby")
        )


class Presenter:
    def __init__(self, referee: Referee, options: RelayOptions) -> None:
        self.guests: dict[Peer, Guest] = {}
        self._referee = referee
        self._options = options
        self._is_hosted = options.host is not None
        self._due: dict[Peer, Guest] = {}
        self._chosen: deque[int] = deque(maxlen=_REMEMBERED_CHOICES)  # ids, which may come again

    def receive(self, peer: Peer, message: wire.Message, now: float) -> list[wire.Message]:
        """Returns what the referee is to get in its place."""
        if type(message) is wire.Reader:
            guest = self.guests.setdefault(peer, Guest(message, is_hosted=self._is_hosted))
            guest.reader, self._due[peer] = message, guest
            return []
        if type(message) is not wire.Choose or peer not in self.guests:
            return [message]
        guest = self._due[peer] = self.guests[peer]
        room = self._room_of(peer, now)
        activity = self._activity(peer, room)
        guest.done, time = message.id, self._referee.time.at(now)
        guest.seat.seen_at = message.epoch, message.ply
        if message.id and message.id in self._chosen:
            return []
        self._chosen.append(message.id)
        with speaking(guest.reader.language):
            is_current = room is None or room.epoch == message.epoch or message.key in _ANY_GAME
            if activity and is_current and activity.offered(message.key, time):
                activity.choose(message.key, time, message.text)
                if message.key == "standings":
                    guest.leave_game()
            elif activity and message.id:
                activity.emit(Toast(_(PROBLEMS[ErrorCode.STALE.value])))
        requests, guest.seat.requests = guest.seat.requests, []
        return requests

    def forget(self, peer: Peer) -> None:
        self.guests.pop(peer, None)
        self._due.pop(peer, None)

    def scenes(self, outgoing: Outgoing, now: float) -> Outgoing:
        """For each guest that has news in `outgoing`, or has asked for something."""
        if not self.guests:
            return []
        game_time = self._referee.time.at(now)
        for peer, message in outgoing:
            if (guest := self.guests.get(peer)) and type(message) not in _UNSEEN:
                guest.hear(message, game_time)
                self._due[peer] = guest
        due, self._due = self._due, {}
        scenes: Outgoing = []
        for peer, guest in due.items():
            try:
                if not peer.is_gone and (
                    activity := self._activity(peer, self._room_of(peer, now))
                ):
                    scenes.append((peer, _presented(activity, guest, game_time)))
            except Exception:  # a fault of ours costs one peer its link, not everyone their match
                log.exception("a scene could not be made")
                scenes.append((peer, wire.Error(ErrorCode.INTERNAL, "no scene", fatal=True)))
        return scenes

    def doors_for(self, peer: Peer) -> Doors:
        options = self._options
        if options.is_by_code_only and not (peer.code or peer.invited_to):
            return Doors()
        return doors_with(has_engine=options.has_engine, site=options.site)

    def _activity(self, peer: Peer, room: Room | None) -> Activity[Any] | None:
        if activity := self.guests[peer].activity(room):
            activity.doors = self.doors_for(peer)
        return activity

    def _room_of(self, peer: Peer, now: float) -> Room | None:
        room, time = self._referee.ledger.rooms.get(peer.code), self._referee.time
        return room.with_clock_stopped(time.at(now)) if room and time.is_stopped else room


def _presented(activity: Activity[Any], guest: Guest, now: float) -> wire.Presented:
    with speaking(guest.reader.language):
        activity.poll(now)
        scene = activity.scene(now)
    guest.way_back = scene.way_back if isinstance(scene, Sheet) else ""
    effects = activity.take_effects()
    toasts = [each.text for each in effects if isinstance(each, Toast) and not each.is_in_scene]
    sounds: list[str] = [each for each in effects if isinstance(each, Signal)]
    return wire.Presented(scene_as_data(scene), now, toasts, sounds, guest.done, guest.is_final)
