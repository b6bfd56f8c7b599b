from dataclasses import replace

import pytest

from game.ai.budget import Budget, always
from game.ai.process.worker import Ticket
from game.coach.jobs import Analyse, Review
from game.study.analyst import LOOKS, Analyst
from tests.helpers import game_of
from tests.study.positions import THROWN

GAME = game_of("d4 d6 d7 c3 e4 g7 b3 a3", 4)


class SlowWorker:
    """Answers only when told to, with no time to think."""

    def __init__(self, brain):
        self.brain, self.waiting = brain, []

    def submit(self, job):
        ticket = Ticket(job, lambda: ticket in self.waiting and self.waiting.remove(ticket))
        self.waiting.append(ticket)
        return ticket

    def finish(self):
        ticket = self.waiting.pop()
        ticket.answers += ticket.job.run(self.brain, Budget(seconds=0).timer(always))
        ticket.is_done = True
        return ticket.job

    @property
    def jobs(self):
        return [ticket.job for ticket in self.waiting]


@pytest.fixture
def worker(brain):
    return SlowWorker(brain)


def work(analyst, worker, game, position=None):
    done = []
    while analyst.poll(game, position) or worker.waiting:
        done.append(worker.finish())
    return done


def test_what_is_waited_for_comes_first_and_then_the_engine_rests(worker):
    analyst = Analyst(worker, GAME)
    looks = [Analyse(GAME.position, seconds) for seconds in LOOKS]
    assert work(analyst, worker, GAME, GAME.position) == [*looks[:2], Review(GAME), *looks[2:]]
    assert (analyst.progress, analyst.is_looking) == (None, False)
    assert list(analyst.report.reviews) == [1, 2, 3, 4, 5]


def test_the_search_for_causes_gives_way_to_a_first_look_and_then_goes_on(worker):
    analyst = Analyst(worker, THROWN)
    analyst.poll(THROWN, None)
    [review] = worker.waiting
    review.answers += list(review.job.run(worker.brain, always))[: len(THROWN.turns())]
    start = THROWN.up_to(0).position
    analyst.poll(THROWN, start)
    assert (analyst.is_graded, worker.jobs) == (True, [Analyse(start, LOOKS[0])])
    worker.finish()
    analyst.poll(THROWN, start)
    assert Review(THROWN) in worker.jobs


def test_the_report_appears_whole_and_its_figures_never_change(worker):
    analyst = Analyst(worker, THROWN)
    analyst.poll(THROWN, None)
    ticket = worker.waiting.pop()
    reports = []
    for judgement in ticket.job.run(worker.brain, lambda: False):
        ticket.answers.append(judgement)
        analyst.poll(THROWN, None)
        reports.append({n: replace(r, cost=None) for n, r in analyst.report.reviews.items()})
    turns = len(THROWN.turns())
    assert not any(reports[: turns - 1]) and len(reports[-1]) == turns
    assert all(report == reports[-1] for report in reports[turns - 1 :])
    assert analyst.is_explained and len(reports) > turns


def test_the_turns_so_far_keep_their_reviews_while_the_main_line_grows(worker):
    analyst = Analyst(worker, shorter := GAME.up_to(6))
    work(analyst, worker, shorter)
    analyst.poll(GAME, None)
    assert (list(analyst.report.reviews), worker.jobs) == ([1, 2, 3, 4], [Review(GAME)])


def test_resting_cancels_everything(worker):
    analyst = Analyst(worker, GAME)
    analyst.poll(GAME, GAME.position)
    assert len(worker.waiting) == 2
    analyst.rest()
    assert not worker.waiting


def test_an_engine_that_keeps_failing_is_not_asked_again(worker):
    analyst = Analyst(worker, GAME)
    analyst.poll(GAME, None)
    worker.waiting.pop().has_failed = True
    analyst.poll(GAME, GAME.position)
    assert (analyst.has_failed, analyst.progress, worker.waiting) == (True, None, [])
