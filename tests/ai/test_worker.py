import os
import signal
import time

import psutil
import pytest

from game.ai.process.jobs import ChooseAction
from game.ai.process.worker import Worker
from game.coach.jobs import Review
from tests.helpers import SETUP, eventually, game_of, random_game

POSITION = game_of(SETUP).position


@pytest.fixture
def worker():
    notices = []
    worker = Worker(lambda: None, notices.append)
    worker.notices = notices
    yield worker
    worker.close()


def finish(worker, ticket):
    eventually(lambda: worker.poll(time.monotonic()) or ticket.is_done or ticket.has_failed, 60)
    return ticket


@pytest.mark.parametrize("fate", ["kill", "suspend"], ids=["exits", "hangs"])
def test_a_dead_or_hung_worker_is_replaced_with_a_notice(worker, fate):
    finish(worker, worker.submit(ChooseAction(POSITION, 1)))
    if os.name != "nt":  # where a process can take longer than this to start
        worker.patience = 2
    getattr(psutil.Process(old := worker.child.process.pid), fate)()
    assert (
        finish(worker, worker.submit(ChooseAction(POSITION, 1))).answer[0] in POSITION.legal_actions
    )
    assert "restarted" in worker.notices[0]
    assert not psutil.pid_exists(old)


def test_a_job_that_always_raises_is_given_up_and_the_next_one_works(worker):
    review = worker.submit(Review(random_game(1)))
    assert finish(worker, worker.submit(ChooseAction(POSITION, 99))).has_failed
    assert review.tries == 1
    assert "keeps failing" in worker.notices[-1]
    assert finish(worker, worker.submit(ChooseAction(POSITION, 1))).answer


def test_a_short_job_overtakes_a_long_one_and_a_cancelled_one_says_no_more(worker):
    review = worker.submit(Review(random_game(1)))
    eventually(lambda: worker.poll(time.monotonic()) or review.answers)
    finish(worker, worker.submit(ChooseAction(POSITION, 1)))
    assert not review.is_done
    review.cancel()
    count = len(review.answers)
    finish(worker, worker.submit(ChooseAction(POSITION, 7)))
    assert len(review.answers) == count
    assert not worker.notices


@pytest.mark.skipif(
    os.name == "nt" and "WINEPREFIX" in os.environ,
    reason="Wine cannot name other processes, and makes its desktop one of the children",
)
@pytest.mark.parametrize("fate", ["kill", "terminate"], ids=["killed", "quit"])
@pytest.mark.parametrize(
    "arguments", ["play --black 8 --white 8", "host --bind 127.0.0.1 --port 0 --no-discovery"]
)
def test_no_child_outlives_the_game(launch, home, arguments, fate):
    game = launch(*arguments.split())
    eventually(lambda: list(home.glob("games/*.myc")))
    children = psutil.Process(game.pid).children(recursive=True)
    assert any("spawn_main" in " ".join(child.cmdline()) for child in children)
    getattr(game, fate)()
    if os.name == "nt":  # which has only the abrupt way
        assert game.wait(20) != 0
    else:
        assert game.wait(20) == (0 if fate == "terminate" else -signal.SIGKILL)

    def is_gone(child):
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(lambda: all(map(is_gone, children)), 2)
