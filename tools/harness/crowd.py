"""Players in a club who place stones at random: real clients, for tours, tests and benchmarks."""

import time
from collections.abc import Iterable
from pathlib import Path
from random import Random

from game.play.remote import RemoteMatch
from game.rules import PASS
from game.storage.games import GameStore
from net.client.entry import ClientContext
from net.client.online_match import OnlineMatch
from net.service import NetworkService
from tools.harness.own_network import own_address


class Crowd:
    def __init__(self, home: Path, seed: int = 0) -> None:
        context = ClientContext(home, GameStore(home, print), lambda: None, print)
        self.network = NetworkService(context, own_address(), 0, discovery=False)
        self.players: list[OnlineMatch] = []
        self._random = Random(seed)

    def join(self, invite: str, names: Iterable[str]) -> None:
        """One after another, so that they arrive in this order."""
        for name in names:
            self.players.append(match := self.network.join(invite, name, only_as_guest=True))
            while not (match.club or match.problem):
                time.sleep(0.002)
                match.poll(time.monotonic())

    @property
    def matches(self) -> list[RemoteMatch]:
        """The latest game of each player who has one."""
        return [each.club.match for each in self.players if each.club and each.club.match]

    def play(self, stones: int = 0) -> bool:
        """Each mover places one, until a game has `stones`. Says whether all games have."""
        for each in self.players:
            each.poll(time.monotonic())
        for match in self.matches:
            match.poll(now := time.monotonic())
            if match.is_my_turn and match.is_settled and len(match.game.actions) < stones:
                cells = [each for each in match.game.position.legal_actions if each != PASS]
                match.play(self._random.choice(cells or [PASS]), now)
        games = [match.game for match in self.matches if match.has_started]
        return bool(games) and all(game.result or len(game.actions) >= stones for game in games)

    def close(self) -> None:
        for match in self.players:
            match.close(time.monotonic())
