"""What an organiser shows the phones, and what the phones are doing. It is only in memory."""

from game.club.orders import ClassNews, Show
from game.rules.history import Line
from game.words.learners import Learner, Pastime
from net.club.door import ClubDoor
from net.club.ledger import ClubLedger
from net.protocol.messages import Ability
from net.relay.attendance import Peer

_REVIEW_SECONDS = 90


class Classroom:
    def __init__(self, ledger: ClubLedger, door: ClubDoor) -> None:
        self.show: Show | None = None
        self._ledger = ledger
        self._door = door
        self._reviews: dict[int, float] = {}  # when each entrant opened the one that is on show
        self._votes: dict[int, Line] = {}  # by entrant, so that a reload makes no second one
        self._learners: dict[int, Learner] = {}  # each entrant's latest, which outlasts a link

    def put_on(self, show: Show) -> None:
        if show.poll and show != self.show:
            self._votes = {}
        self.show = show if show.scenes or show.poll else None

    def vote_of(self, peer: Peer) -> Line:
        entrant = self._door.entrant(peer)
        return self._votes.get(entrant.number, ()) if entrant else ()

    def note_vote(self, peer: Peer, turn: Line) -> None:
        if entrant := self._door.entrant(peer):
            self._votes[entrant.number] = turn

    def reviewers(self, now: float) -> set[int]:
        """Those whose next game waits a little, or they would never see why they lost."""
        peers = (
            p for p in self._door.visitors if p.learner and p.learner.pastime is Pastime.REVIEW
        )
        numbers = (entrant.number for entrant in map(self._door.entrant, peers) if entrant)
        self._reviews = {number: self._reviews.get(number, now) for number in numbers}
        return {number for number, since in self._reviews.items() if now - since < _REVIEW_SECONDS}

    def news(self) -> ClassNews:
        at_the_door, busy, pupils = [], set(), set()
        playing = {number for game in self._ledger.club.live for number in game.players}
        for peer in self._door.visitors:
            if not (entrant := self._door.entrant(peer)):
                if peer.learner and peer.learner.pastime is not Pastime.NONE:
                    at_the_door.append((None, peer.learner))
                continue
            if Ability.VIEW in peer.abilities and entrant.number not in playing:
                pupils.add(entrant.number)
            if peer.learner:
                self._learners[entrant.number] = peer.learner
                busy.add(entrant.number)
        seated = [
            (number, learner if number in busy else learner.at_rest())
            for number, learner in self._learners.items()
        ]
        is_polling = self.show and self.show.poll
        votes = sorted(filter(None, self._votes.values())) if is_polling else ()
        return ClassNews((*seated, *at_the_door), len(pupils), tuple(votes))
