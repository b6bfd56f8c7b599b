"""Plays for a club's computer players, one stone at a time."""

import math
from contextlib import suppress

from game.ai.process.jobs import ChooseAction
from game.ai.process.question import Question
from game.ai.process.worker import Worker
from game.levels import thinking_seconds
from game.rules import action_name
from game.rules.cells import Action
from net.club.ledger import ClubLedger
from net.relay.room import RefusedError, Room
from net.relay.rooms import Rooms

_PACE_SECONDS = 0.8
_EXHIBITION_PACE_SECONDS = 4.0  # or two computers would lead the table by speed alone
Turn = tuple[int, int]  # a game's number, and a ply


class ComputerPlayers:
    def __init__(self, rooms: Rooms, ledger: ClubLedger, worker: Worker) -> None:
        self._rooms = rooms
        self._ledger = ledger
        self._worker = worker
        self._due: dict[Turn, float] = {}
        self._search: Question[tuple[Action, float]] = Question(worker)
        self._searched: Turn = (0, 0)

    def play(self) -> bool:
        """Says whether it has placed a stone."""
        club, now = self._ledger.club, self._rooms.now
        self._worker.poll(self._rooms.running)
        waiting: dict[Turn, tuple[Room, float]] = {}
        for pairing in club.live:
            levels = [club.level_of(each) for each in pairing.players]
            if not (any(levels) and (room := self._ledger.room_of(pairing.number))):
                continue
            self._worker.start()
            if level := club.level_of(pairing.player(room.game.position.mover)):
                turn = pairing.number, len(room.game.actions)
                waiting[turn] = room, level
                pace = _EXHIBITION_PACE_SECONDS if all(levels) else _PACE_SECONDS
                self._due.setdefault(turn, now + min(pace, self._seconds(room) / 2))
        self._due = {turn: self._due[turn] for turn in waiting}
        if self._search.is_waiting:
            return False
        answer = self._search.answer
        self._search.drop()
        if answer and self._searched in waiting:
            room, _level = waiting[self._searched]
            with suppress(RefusedError):  # its time has just run out
                self._rooms.act(room, room.game.position.mover, action_name(answer[0]))
            return True
        if ready := [turn for turn, due in self._due.items() if due <= now]:
            self._searched = min(ready, key=self._due.__getitem__)
            room, level = waiting[self._searched]
            seconds = min(self._seconds(room), 2 / len(ready))
            self._search.ask(ChooseAction(room.game.position, level, seconds))
        return False

    def _seconds(self, room: Room) -> float:
        return thinking_seconds(room.clock, room.game.position.mover, self._rooms.now) or math.inf
