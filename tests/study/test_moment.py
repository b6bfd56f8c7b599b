import pytest

from game.coach.jobs import JudgeTurn
from game.coach.playback import STONE_SECONDS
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
    [slip] = JudgeTurn(ENDING.position, actions_of(LOSING)).run(brain, lambda: True)
    return Moment(slip, worker, kept.append, now=0)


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
    assert moment.playback.shown == actions_of(LOSING) + moment.cost.line
    moment.show_better(10)
    moment.poll(20)
    assert set(moment.playback.shown[:2]) == set(actions_of(WINNING))


def test_playing_it_out_shows_one_ending_of_the_turn_on_show(moment, worker):
    for show, lead in ((moment.show_played, -4), (moment.show_better, 2)):
        show(0)
        moment.play_out(0)
        worker.poll(0)
        moment.poll(0)
        moment.playback.skip()
        assert moment.playback.position.is_over
        assert moment.playback.position.lead(ENDING.position.mover) == lead


@pytest.mark.parametrize("names", [DRAWING, LOSING])
def test_a_failed_try_is_punished_and_does_not_give_the_answer(moment, worker, kept, names):
    attempt(moment, worker, names)
    assert (moment.stage, moment.playback.shown, kept) == (Stage.MISSED, actions_of(names), [])
    moment.playback.skip()
    assert len(moment.playback.shown) > 2
    assert moment.cost.played == actions_of(names)
    assert "Better:" not in moment.text
    moment.retry(0)
    assert (moment.playback.position, moment.cost, moment.ground) == (ENDING.position, None, 0)


def test_a_good_try_is_praised_and_kept(moment, worker, kept):
    attempt(moment, worker, WINNING)
    assert (moment.stage, kept) == (Stage.SOLVED, [actions_of(WINNING)])
    assert moment.text.startswith("Well found!")
