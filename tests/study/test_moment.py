from dataclasses import replace

import pytest

from game.ai.budget import Budget
from game.coach.playback import STONE_SECONDS
from game.coach.report import reviewed
from game.coach.turn_losses import cost_of, judge_turn
from game.rules.cells import mask_of
from game.study.moment import Moment, Stage
from tests.study.positions import DRAWING, ENDING, LOSING, WINNING, actions_of
from tools.harness.driver import InstantWorker


@pytest.fixture(scope="module")
def worker():
    return InstantWorker(5)


@pytest.fixture
def kept():
    return []


@pytest.fixture
def moment(brain, worker, kept):
    judgement = judge_turn(brain, ENDING.position, actions_of(LOSING), Budget(visits=60))
    review = replace(reviewed(judgement), cost=cost_of(brain, judgement))
    return Moment(review, worker, kept.append, now=0)


def attempt(moment, worker, names):
    moment.retry(0)
    for action in actions_of(names):
        moment.play(action, 0)
    worker.poll(0)
    moment.poll(0)


def test_the_turn_and_its_punishment_are_played_out_a_stone_at_a_time(moment):
    assert (moment.playback.position, moment.playback.is_playing) == (ENDING.position, True)
    moment.poll(2.5 * STONE_SECONDS)
    assert moment.playback.shown == actions_of(LOSING)
    moment.playback.skip()
    assert moment.playback.shown == actions_of(LOSING) + moment.review.reply
    placed = moment.playback.position.occupied
    assert placed & moment.imagined == mask_of(moment.review.reply) & ENDING.position.board
    moment.show_better(10)
    moment.poll(20)
    assert set(moment.playback.shown) == set(actions_of(WINNING))


@pytest.mark.parametrize("names", [DRAWING, LOSING])
def test_a_failed_try_is_punished_and_does_not_give_the_answer(moment, worker, kept, names):
    attempt(moment, worker, names)
    assert (moment.stage, moment.playback.shown, kept) == (Stage.MISSED, actions_of(names), [])
    moment.playback.skip()
    assert len(moment.playback.shown) > 2
    assert moment.cost.worse_turn == actions_of(names)
    assert not any(name in moment.text for name in set(WINNING.split()) - set(names.split()))
    moment.retry(0)
    assert (moment.playback.position, moment.cost, moment.ground) == (ENDING.position, None, 0)


def test_a_good_try_is_praised_and_kept(moment, worker, kept):
    attempt(moment, worker, WINNING)
    assert (moment.stage, kept) == (Stage.SOLVED, [actions_of(WINNING)])
    assert moment.text.startswith("Well found!")
