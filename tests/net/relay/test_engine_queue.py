import pytest

from game.ai.process.jobs import ChooseAction
from game.ai.process.worker import Worker
from game.coach.jobs import Review, Suggest
from net.relay.engine_queue import Account, EngineQueue
from net.relay.limits import Limits
from tests.helpers import SETUP, game_of, random_game

POSITION = game_of(SETUP).position


class Bench:
    """The queue, with processes that answer only when they are told to."""

    def __init__(self, **limits):
        self.children, self.live, self.now = [], set(), 0.0
        self.queue = EngineQueue(
            Limits(**limits),
            lambda: Worker(lambda: None, print, self.new_child),
            self.live.__contains__,
        )

    def new_child(self, deliver):
        self.children.append(child := Child(deliver))
        return child

    def guest(self, address="here"):
        return Account(self.queue, address, lambda: None)

    def poll(self, seconds=0):
        self.now += seconds
        self.queue.poll(self.now)

    def finish(self):
        self.poll()
        for child in self.children:
            for number in list(child.jobs):
                child.deliver((number, "answer", child.jobs.pop(number)))
                child.deliver((number, "done", None))
        self.poll()

    @property
    def running(self):
        return [job for child in self.children for job in child.jobs.values()]


class Child:
    def __init__(self, deliver):
        self.deliver, self.jobs = deliver, {}

    def send(self, number, job):
        self.jobs = {n: each for n, each in (self.jobs | {number: job}).items() if each}

    def close(self):
        self.jobs = {}


@pytest.fixture
def bench():
    return Bench()


def test_no_process_starts_until_it_is_needed_and_a_stone_has_its_own(bench):
    bench.poll()
    assert bench.children == []
    for job in (Review(random_game(1)), Suggest(POSITION), ChooseAction(POSITION, 5)):
        bench.guest().submit(job)
    bench.poll()
    assert [[type(job) for job in child.jobs.values()] for child in bench.children] == [
        [ChooseAction],
        [Suggest, Review],
    ]


def test_one_review_serves_both_players_and_whoever_asks_later(bench):
    first, second = (bench.guest().submit(Review(random_game(1))) for _player in range(2))
    bench.poll()
    first.cancel()
    assert len(bench.running) == 1
    bench.finish()
    later = bench.guest().submit(Review(random_game(1)))
    assert (first.answers, second.is_done, later.is_done) == ([], True, True)
    assert later.answers == second.answers != []


def test_a_crowd_at_one_address_does_not_keep_another_address_waiting(bench):
    crowd = [bench.guest("crowd").submit(Suggest(POSITION)) for _guest in range(9)]
    lone = bench.guest("lone").submit(Suggest(POSITION))
    bench.finish()
    bench.finish()
    assert (lone.is_done, sum(each.is_done for each in crowd)) == (True, 1)


@pytest.mark.parametrize("limit", ["thought_burst", "thought_burst_per_address"])
def test_past_a_cap_a_guest_is_told_to_wait_and_is_served_later(limit):
    bench = Bench(**{limit: 1}, thoughts_per_second=0.1, thoughts_per_second_per_address=0.1)
    guest = bench.guest()
    guest.submit(Suggest(POSITION))
    bench.finish()
    ticket = guest.submit(Suggest(POSITION))
    bench.poll(2)
    assert (bench.running, bench.queue.place_of(guest)) == ([], 1)
    bench.poll(9)
    bench.finish()
    assert ticket.is_done


def test_the_work_of_a_guest_who_leaves_is_dropped(bench):
    guest = bench.guest()
    for seed in range(3):
        guest.submit(Review(random_game(seed)))
    bench.poll()
    bench.queue.drop(guest)
    bench.poll()
    assert bench.running == []


def test_a_dead_process_is_replaced_and_its_job_done(bench):
    ticket = bench.guest().submit(Suggest(POSITION))
    bench.poll()
    bench.children[0].deliver((0, "failed", "it exited"))
    bench.finish()
    assert (len(bench.children), ticket.is_done) == (2, True)


@pytest.mark.parametrize(
    "job", [Suggest(POSITION), ChooseAction(POSITION, 8), Review(game_of(SETUP))]
)
def test_work_on_a_live_position_waits_until_that_game_moves_on(bench, job):
    bench.live.add(POSITION)
    guest = bench.guest()
    ticket = guest.submit(job)
    bench.finish()
    assert (ticket.is_done, bench.queue.is_holding(guest)) == (False, True)
    bench.live.clear()
    bench.poll(1)
    bench.finish()
    assert ticket.is_done


def test_a_process_that_cannot_start_is_tried_again(bench):
    def refuse(_deliver):
        raise OSError("too many processes")

    workers, ticket = bench.queue.workers, bench.guest().submit(ChooseAction(POSITION, 1))
    bench.queue.workers = [Worker(print, print, refuse)]
    bench.poll()
    bench.queue.workers = workers
    bench.poll(5)
    bench.finish()
    assert ticket.is_done
