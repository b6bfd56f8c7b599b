"""The inside of the site's engine, which runs in a Web Worker. It hears nothing during a step."""

import pickle
from collections.abc import Callable

from game.ai.process.workbench import Workbench


class WebChild:
    def __init__(self, post: Callable[[str, object], None]) -> None:
        self._wanted: set[int] = set()
        self._bench = Workbench(lambda news: post("answer", pickle.dumps(news)), self._wanted)

    def receive(self, data: bytes) -> None:
        number, job = pickle.loads(data)
        if job is None:
            self._wanted.discard(number)
        else:
            self._wanted.add(number)
            self._bench.add(number, job)

    def step(self) -> bool:
        """Says whether there is more to do."""
        if not self._bench.is_idle:
            self._bench.step()
        return not self._bench.is_idle
