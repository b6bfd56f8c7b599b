"""A match through a relay: it joins its `MatchSync` to the link, and to what is shown and saved."""

import time
from contextlib import suppress
from dataclasses import replace

from game.play.inviting import is_nearby
from game.play.match import Notice, Rewound
from game.play.owners import seat_holder
from game.play.reach import Reach
from game.play.remote import ChatLine, LinkPhase, RemoteMatch
from game.record import Record
from game.record.context import GameContext, Site, with_context
from game.record.players import Player, new_record, players_of, with_ids, with_tags
from game.rules import Colour, Game
from game.rules.cells import Action
from game.rules.clock import Clock
from game.rules.offer import OfferKind
from game.rules.series import Series
from game.words.cleaning import MAX_NAME, clean_text
from game.words.i18n import _
from net.client.arrivals import OUTAGES, Arrival, Cause, Channel, Down, Failure
from net.client.entry import ClientContext, EntryRequest, OwnRelay
from net.client.online_club import OnlineClub
from net.client.problems import problem_text
from net.client.seats import SeatFile
from net.client.sync import MatchSync, Synced
from net.protocol import messages as wire
from net.protocol.errors import ErrorCode
from net.protocol.invite import Invite, seat_link
from net.protocol.readings import listing_of

_CHAT_LINES = 200
_CONFIRMING_SECONDS = 0.5
_OFFER_AGAIN_SECONDS = 60
_ELSEWHERE = (ErrorCode.REPLACED, ErrorCode.SEAT_IN_USE)
_NOTICED = (ErrorCode.STORAGE, ErrorCode.STALE, ErrorCode.NOT_ALLOWED)
_CHAT_PAUSE_SECONDS = 2.0


class OnlineMatch(RemoteMatch):
    """The `RemoteMatch` that the screens and the bot are given."""

    def __init__(
        self,
        context: ClientContext,
        link: Channel,
        entry: EntryRequest,
        own: OwnRelay | None = None,
        *,
        keeps_seat: bool = True,
    ) -> None:
        """In a club `keeps_seat` is False, since the club saves the seat itself."""
        path, record = entry.saved or (context.store.new_path(), Record(Game.from_actions()))
        super().__init__(record, context.store, path)
        self.is_closed = False
        self.is_host = own is not None
        self._link = link
        self._own = own
        self._way = entry.invite
        self._sync = MatchSync(entry.request, entry.invite.code, record.game, is_held=entry.is_held)
        self._chat_again_at: float | None = None  # after the relay's limit on chat
        self._is_abandoned = False
        self.holds_seat = entry.is_held
        self._offered_at: float | None = None  # the seat, on this connection
        self._context = context
        self._entry = entry
        self._seat: SeatFile | None = None
        if entry.seat:
            self.holder = seat_holder(record, entry.seat.name)
            if keeps_seat:
                self._seat = SeatFile(
                    context.home, entry.seat, context.notify, entry.saved and path
                )
            if entry.saved:
                self._sync.resume(entry.seat.epoch, entry.seat.round)
        self._show_invite()

    @property
    def seats(self) -> tuple[Colour, ...]:
        return (self._sync.you,) if self._sync.you else ()

    @property
    def is_my_turn(self) -> bool:
        sync = self._sync
        is_live = self.has_started and not sync.has_failed
        return super().is_my_turn and is_live and not self._sync.prediction.game.result

    @property
    def is_settled(self) -> bool:
        return not self._sync.prediction.unconfirmed

    # Commands

    def play(self, action: Action, now: float) -> None:
        self._sync.play(action)
        self._follow(now)

    def resign(self, now: float) -> None:
        self._ask(wire.Resign(self._sync.round))

    def propose(self, kind: OfferKind, now: float) -> None:
        sync = self._sync
        self._ask(wire.Propose(kind, sync.epoch, len(sync.prediction.game.actions)))

    def answer(self, now: float, *, accept: bool) -> None:
        if self.offer:
            ply = len(self._sync.prediction.confirmed.actions)
            self._ask(wire.Answer(self.offer.kind, accept, self._sync.epoch, ply))

    def say(self, text: str) -> None:
        if text := clean_text(text, wire.MAX_CHAT):
            self._sync.say(text)
            self._send()

    def claim(self) -> None:
        self._ask(wire.Claim())

    def call_off(self) -> None:
        self._ask(wire.Leave())

    def grant_seat(self, request: int, *, accept: bool) -> None:
        self._sync.tell(wire.Grant(request, accept))
        self._send()

    def offer_seat(self, now: float) -> None:
        sync = self._sync
        is_due = self._offered_at is None or now - self._offered_at > _OFFER_AGAIN_SECONDS
        can_offer = sync.is_synced and wire.Ability.HAND_OVER in sync.abilities
        if is_due and can_offer:
            self._offered_at = now
            sync.tell(wire.HandOver())
            self._send()

    def retake_seat(self, now: float) -> None:
        self._sync.resume(self._sync.epoch, self._sync.round)
        self._link.open()
        self._follow(now)

    def abandon(self) -> None:
        self._is_abandoned = True

    def _ask(self, message: wire.Message) -> None:
        self._sync.ask(message)
        self._send()

    def _send(self) -> None:
        for message in self._sync.take_outgoing():
            self._link.send(message)
        self.waiting_lines = tuple(line.text for line in self._sync.lines)

    # Leaving

    def close(self, now: float) -> None:
        if self.is_closed:
            return
        self._await_confirmation(now)
        self.is_closed = True
        if self.club:
            self.club.close(now)
            return
        is_cancelled = self._is_cancelled()
        if is_cancelled and self._seat and self._sync.tell(wire.Leave()):
            self._send()
        self._link.close()
        super().close(now)
        is_over = bool(self._sync.prediction.confirmed.result) and not self.is_replaced
        is_done = is_cancelled or self._is_abandoned or (is_over and self._store.flush())
        if self._own:
            self._own.close(self._seat.release if self._seat and is_done else None, linger=is_over)
        elif self._seat and is_done:
            self._seat.release()
        if not is_done:
            self.save_seat()
        if is_cancelled:
            with suppress(OSError):
                self.path.unlink()

    def save_seat(self) -> bool:
        """Try again to save a seat that the disk refused, and say whether it is saved."""
        return not self._seat or self._seat.retry(0, at_once=True)

    def _is_cancelled(self) -> bool:
        """Nobody has played, and nobody will."""
        if not self._sync.has_entered or self.is_called_off:
            return True
        if self.has_started or self.game.actions or self.is_replaced:
            return False
        is_withdrawn = self.phase is LinkPhase.WAITING and not self.is_by_days
        return is_withdrawn or self._is_abandoned

    def _await_confirmation(self, now: float) -> None:
        """Take the latest news, and give a last stone a moment to reach the relay."""
        self._update(now)
        deadline = time.monotonic() + _CONFIRMING_SECONDS
        while self._sync.is_synced and not self.is_settled and time.monotonic() < deadline:
            time.sleep(0.01)
            self._update(now)

    # What arrives

    def _update(self, now: float) -> None:
        sync = self._sync
        if self.club:
            self.club.poll(now)
        if self.is_closed or sync.has_failed or self.club:
            return
        if self._own and (cause := self._own.check()):
            sync.fail(ErrorCode.INTERNAL)
            self._follow(now)
            self.problem = _("The relay could not run: {cause}.").format(cause=cause)
        while not sync.has_failed and (arrival := self._link.take()):
            if isinstance(arrival.message, wire.ClubNews):
                self._hand_over_to_club(arrival)
                return
            if not self._is_too_early(arrival):
                self._receive(arrival)
                self._follow(now)
        if self._chat_again_at is not None and now >= self._chat_again_at:
            self._chat_again_at = None
            sync.send_line()
            self._send()
        if sync.has_failed or (self.is_settled and not sync.requests):
            self.unsent_since = None
        elif self.unsent_since is None:
            self.unsent_since = now
        self.ping = self._link.ping
        if self._own:
            self._show_invite()
            self._keep_seat(now)
        if sync.has_failed:
            self._link.close()
            self.ping = None
        elif self._seat:
            self._seat.retry(now)

    def _hand_over_to_club(self, news: Arrival) -> None:
        def open_game(link: Channel, entry: EntryRequest) -> OnlineMatch:
            return OnlineMatch(self._context, link, entry, keeps_seat=False)

        seat = self._seat if self._entry.keeps_club_seat else None
        entry = self._entry._replace(saved=self._entry.saved or (self.path, self.record))
        club = OnlineClub(self._context, self._link, entry, seat, open_game, self._sync.device)
        club.holder = self.holder
        club.begin(self._sync.abilities, news)
        self.club = club

    def _is_too_early(self, arrival: Arrival) -> bool:
        """The link has given up on this program's own relay, which is still starting."""
        is_outage = isinstance(arrival.message, Down) and arrival.message.cause in OUTAGES
        is_starting = self._own is not None and self._own.is_starting
        return is_outage and is_starting and not self._sync.has_entered

    def _receive(self, arrival: Arrival) -> None:
        if isinstance(arrival.message, Down):
            self._stop_clock(arrival.message.cause, arrival.at)
            self._offered_at = None
        round_before, had_request = self._sync.round, bool(self._sync.requests)
        match heard := self._sync.receive(arrival.message):
            case Synced():
                if (heard.state.round - round_before) % 2:  # each rematch swaps the colours
                    self.chat = tuple(ChatLine(colour.other, text) for colour, text in self.chat)
                self._take_state(heard.state, arrival.at, is_new_game=heard.is_new_game)
            case wire.Played():
                self._take_actions(heard, arrival.at)
            case wire.Presence():
                self._take_presence(heard, arrival.at)
            case wire.Said(colour, text):
                if colour is self._sync.you:
                    self._sync.end_line()
                if text := clean_text(text, wire.MAX_CHAT):
                    self.chat = (*self.chat, ChatLine(colour, text))[-_CHAT_LINES:]
            case wire.InvitationDetails():
                self.own_request = listing_of(heard).request
            case wire.Error(ErrorCode.CHAT_TOO_FAST):
                self._chat_again_at = arrival.at + _CHAT_PAUSE_SECONDS
            case wire.Error(code) if code in _NOTICED and (
                had_request or code is not ErrorCode.STALE
            ):
                if code is ErrorCode.NOT_ALLOWED and not had_request:
                    self.refused_line = self._sync.end_line()
                self._events.append(Notice(problem_text(code, self._way)))

    def _stop_clock(self, cause: Cause, at: float) -> None:
        """Only if the relay is known to have stopped, since this end may be the one cut off."""
        if self.clock and not self.is_by_days and (self.is_host or cause is Failure.REFUSED):
            self.clock = self.clock.stopped(at)

    @property
    def _is_hosted(self) -> bool:
        return wire.Ability.HOSTED in self._sync.abilities

    def _take_state(self, state: wire.State, at: float, *, is_new_game: bool) -> None:
        self._take_players(state, is_new_game=is_new_game)
        self.shows_outlook = state.outlook
        self.offer, self.draw_from, self.has_lapsed = state.offer, state.draw_from, state.lapsed
        control = wire.control_of(state)
        self.clock = Clock.from_control(control) if control else None
        self._take_times(state.clock, at)
        self._show_invite()
        self._keep_seat(at)
        if is_new_game or not state.actions:
            self._save(at)

    def _take_players(self, state: wire.State, *, is_new_game: bool) -> None:
        """A new game gets a new record, so whatever a relay says, no saved play is lost."""
        sync = self._sync
        given = {Colour.BLACK: state.black, Colour.WHITE: state.white}
        names = {colour: clean_text(name or "", MAX_NAME) for colour, name in given.items()}
        if is_new_game:
            players = {colour: Player(name) for colour, name in names.items()}
            record = new_record(sync.game, players, wire.control_of(state), Series(*state.series))
            self._load(with_context(record, GameContext(site=Site.ONLINE)), self._store.new_path())
            self.offer, self.has_just_ended = None, bool(state.result)
            self._events.append(Rewound())
        elif sync.has_started and not self.has_started:
            tags = {colour.value.title(): name for colour, name in names.items() if name}
            self.record = with_tags(self.record, tags)
        if self.holder and self.holder.id and sync.you:
            tie = {sync.you: self.holder.id}  # alone, it is no change that needs saving
            self.record, self._stored = with_ids(self.record, tie), with_ids(self._stored, tie)
        self.players = players_of(self.record)
        self._is_saved = True
        self.has_started = sync.has_started

    def _take_actions(self, played: wire.Played, at: float) -> None:
        self.offer = None
        self._take_times(played.clock, at)
        confirmed = self._sync.prediction.confirmed
        if self._own and confirmed.up_to(played.ply).position.mover not in self.seats:
            self._own.note_friend()

    def _take_times(self, times: wire.Times | None, at: float) -> None:
        if self.clock and times:
            black, white = times.black / 1000, times.white / 1000
            self.clock = Clock(self.clock.control, black, white, times.running, at)

    def _take_presence(self, presence: wire.Presence, at: float) -> None:
        if self._own and len(self.present) < len(presence.present) == len(Colour):
            self._own.note_friend()
        self.present = tuple(presence.present)
        self.spectators, self.learning = presence.spectators, presence.learning
        self.may_type, self.seat_request = not presence.phrases_only, presence.asking
        self.claim_at = None if presence.claim_in is None else at + presence.claim_in / 1000

    # What is shown and kept

    def _follow(self, now: float) -> None:
        """Send what the sync has to say, and show where it stands."""
        sync = self._sync
        self._send()
        is_waiting = sync.is_synced and not self.has_started
        self.phase = LinkPhase.WAITING if is_waiting else sync.phase
        self.code, self.is_called_off = sync.code, sync.is_called_off
        self.is_replaced = sync.cause in _ELSEWHERE
        self.browser_link = self._link_round_older_relay()
        self.full_invite = str(self._way) if sync.cause is ErrorCode.MATCH_FULL else ""
        self.problem = self._problem_text()
        if not sync.is_synced:
            self.claim_at = None
        if sync.game != self.game:
            self._show(sync.game)
            self._save(now)

    def _link_round_older_relay(self) -> str:
        relay, code = self._way.relay, self._way.code
        if self._sync.cause is not Failure.OLDER_RELAY:
            return ""
        if self._seat and self.holds_seat:
            return seat_link(relay, code, self._seat.seat.secret)
        return Invite(relay, code).link

    def _problem_text(self) -> str:
        cause = self._sync.cause
        if self.is_called_off:
            cause = Failure.CALLED_OFF
        elif cause is Failure.AWAY and self._is_hosted and not self.is_host:
            cause = Failure.HOST_AWAY
        elif cause is Failure.OLDER_RELAY and self.holds_seat:
            cause = Failure.OLDER_RELAY_HAS_SEAT
        return problem_text(cause, self._way) if cause else ""

    def _show_invite(self) -> None:
        if self._own:
            key = self._link.key if self._own.leads_outside else ""
            self._way = self._own.invite._replace(key=key)
            self.reach = self._own.reach
            self.reach_problem = self._own.reach_problem
            self.has_new_invite = self._own.has_new_invite
        if not self._sync.has_entered or self.reach is Reach.ASKING:
            return
        way = self._way._replace(code=self._sync.code)
        if not is_nearby(way.relay.host):
            way = way._replace(key=self._link.key)
        near = self._own.at_home if self._own else self._link.address
        self.invite = str(way)
        self.link = way.link
        self.home_link = Invite(near, way.code).link if self._own and way.others else ""
        if self._entry.seat:
            self.seat_link = seat_link(near, way.code, self._entry.seat.secret)

    def _keep_seat(self, now: float) -> None:
        sync = self._sync
        if self._seat and sync.you and not sync.has_failed:
            way = self._own.friends_invite if self._own else self._way
            seat = replace(
                self._seat.seat,
                invite=str(way._replace(code=sync.code)),
                relay_key=self._link.key,
                epoch=sync.epoch,
                round=sync.round,
            )
            self._seat.keep(self.path, seat, now)

    def _save(self, now: float) -> None:
        """Once another window has the seat, the record is that window's too."""
        if self._sync.you and not self.is_replaced:
            super()._save(now)
