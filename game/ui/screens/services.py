"""What screens may use besides their frame. It knows nothing of the stack or the loop."""

import threading
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.ai.process.worker import Worker
from game.play.owners import other_owner, owner_of, players_here, seats_of, tied
from game.play.your_move import SeatNews, seat_call
from game.record import Record
from game.storage.document import Document, DocumentFile
from game.storage.games import GameStore
from game.storage.profiles import Profile, Profiles
from game.storage.progress import Progress
from game.storage.settings import SETTINGS_FILE, Settings
from game.ui.kit.audio import Audio, Sound
from game.words.i18n import _

if TYPE_CHECKING:
    from game.play.remote import NetworkFactory, Online, RemoteMatch, SeatWatch

_RETRY_SECONDS = 5.0  # between tries to save what a full disk refused


@dataclass
class WindowState:
    last_input_at: float
    is_hidden: bool = False
    has_painted: bool = False
    has_pad_pair: bool = False
    wants_attention: bool = False  # a screen sets this, and the window flashes if it is behind


class Services:
    """One window's files, sound, engine and network. `wake` and `notify` are thread-safe."""

    def __init__(
        self,
        home: Path,
        network: "NetworkFactory",
        now: float,
        wake: Callable[[], None],
        notify: Callable[[str], None],
    ) -> None:
        self.home = home
        self.now = now
        self.wake = wake
        self.notify = notify
        self.window = WindowState(last_input_at=now)
        self.audio = Audio()
        self.games = GameStore(home, notify)
        self.worker = Worker(wake, notify)
        self.profiles = Profiles(home, notify)
        self.on_settings: Callable[[], None] | None = None
        self._settings = DocumentFile(home / SETTINGS_FILE, Settings(), notify)
        self._make_network = network
        self._retry_at = now
        self._is_progress_saved = True  # the players' files, and the seats
        self._chores: list[str] = []  # for each, what quitting now would lose
        self._chore_lock = threading.Lock()

    @property
    def progress(self) -> Document[Progress]:
        """The current player's."""
        return self.profiles.progress

    def clock(self) -> float:
        return self.now

    @property
    def settings(self) -> Settings:
        return self._settings.value

    def change_settings(self, **changes: Any) -> None:
        self._settings.update(**changes)
        if self.on_settings:
            self.on_settings()

    @cached_property
    def _loading_network(self) -> "Future[Online]":
        """On a thread, since loading it would hold up several frames."""
        loader = ThreadPoolExecutor(1, "network")
        return loader.submit(self._make_network, self.home, self.games, self.wake, self.notify)

    @cached_property
    def network(self) -> "Online":
        return self._loading_network.result()

    @property
    def _is_watching_seats(self) -> bool:
        return self.window.has_painted and self._loading_network.done()

    @property
    def seat_news(self) -> Mapping[Path, SeatNews]:
        """It never waits for the network to load."""
        return self.seats.news if self._is_watching_seats else {}

    @cached_property
    def seats(self) -> "SeatWatch":
        """Where it is this player's move. The window starts it after its first picture."""
        return self.network.seat_watch()

    def claim(self, record: Record, *, is_saved: bool = False) -> Record:
        """Tie a game that is about to be played to its players, and turn to one of them."""
        self.profiles.reload()
        record = tied(self.profiles, record, is_saved=is_saved)
        self._turn_to(players_here(self.profiles, record, seats_of(record)).values())
        return record

    def claim_seat(self, match: "RemoteMatch") -> None:
        """As `claim`, for an online match, whose records are still to come."""
        if match.holder:
            profiles = self.profiles
            profiles.reload()
            owner = (
                owner_of(profiles, match.holder, is_saved=match.path.exists()) or profiles.current
            )
            match.holder = replace(match.holder, id=owner.ensure_id())
            self._turn_to([owner])

    def _turn_to(self, owners: Collection[Profile]) -> None:
        owner = other_owner(self.profiles, owners)
        if owner and not owner.is_removed:
            self.profiles.switch(owner)
            self.notify(
                _("This game is {name}'s, so {name} is playing now.").format(name=owner.shown_name)
            )

    def do_in_background(self, chore: Callable[[], None], quit_warning: str) -> None:
        """One at a time, off the window's thread. Until it is done, quitting asks first."""

        def run() -> None:
            try:
                with self._chore_lock:
                    chore()
            finally:
                self._chores.remove(quit_warning)

        self._chores.append(quit_warning)
        threading.Thread(target=run, name="chore", daemon=True).start()

    def quit_warning(self) -> str:
        """What quitting now would lose, whichever screens are open."""
        return next(iter(self._chores), "")

    def poll(self) -> None:
        self.worker.poll(self.now)
        if self.now >= self._retry_at:
            self._retry_at = self.now + _RETRY_SECONDS
            self._retry_saving()
        if not self._is_watching_seats:
            return
        for news in self.seats.poll():
            self.window.wants_attention = True
            self.audio.play(Sound.NOTICE)
            call = seat_call(self.profiles, news, self.now)
            self.notify(f"{call.opponent or _('Somebody')}: {call.text}")

    def close(self) -> None:
        if "seats" in vars(self):
            self.seats.close()
        self.save_everything()
        self.worker.close()

    @property
    def is_saved(self) -> bool:
        """As of the last try. Settings do not count, since nothing is lost with them."""
        return self._is_progress_saved and not self.games.unsaved

    def save_everything(self) -> bool:
        self._retry_saving()
        self.games.flush()
        return self.is_saved

    def _retry_saving(self) -> None:
        self._settings.flush()
        self._is_progress_saved = self.profiles.flush()
        self.games.retry()
        if "network" in vars(self):
            self._is_progress_saved &= self.network.retry_saving()
