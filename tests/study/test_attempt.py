import pytest

from game.coach.attempt import Attempt
from game.coach.looks import Looks
from game.coach.playback import Playback
from game.coach.turn_losses import judge_turn
from game.learn.mistakes import Mistake
from game.rules import Colour
from game.rules.cells import action_names, cells_in
from game.study.moment import Moment, Stage
from tests.helpers import game_of
from tests.study.positions import actions_of
from tools.harness.driver import InstantWorker

POSITION = game_of("b2 b1 e4 f5 c2 a2 b3 c1 e5 a3 b4 d3 e3 a1 c5 g5 d5 f6 g4 a4", 4).position
PLAYED, BEST = "c4 f7", "d6 c6"


@pytest.mark.parametrize(
    ("tried", "is_right"), [("c4 d6", True), (BEST, True), ("f7 c4", False), ("pass", False)]
)
def test_a_try_gets_the_same_verdict_in_the_review_and_as_a_puzzle(brain, tried, is_right):
    worker = InstantWorker(5)
    review = judge_turn(Looks(brain.network), POSITION, actions_of(PLAYED))
    moment = Moment(review, worker, list, now=0)
    moment.retry(0)
    black, white = (" ".join(action_names(cells_in(POSITION.stones(each)))) for each in Colour)
    puzzle = Attempt(Mistake(4, black, white, POSITION.mover, PLAYED, BEST).problem, worker)
    for each in (moment, puzzle):
        for action in actions_of(tried):
            each.play(action, 0)
        worker.poll(0)
        each.poll(0)
    assert (moment.stage, puzzle.is_right) == (Stage.SOLVED if is_right else Stage.MISSED, is_right)


def test_a_playback_that_is_stepped_by_hand_goes_by_turns_and_waits():
    line = actions_of("c4 d6 pass c6 f7")
    playback = Playback(POSITION)
    playback.play_on(line, at=0)
    playback.poll(0)
    shown = []
    for is_forward in (True, True, True, True, False, False):
        playback.step(is_forward=is_forward)
        playback.poll(100)
        shown.append(len(playback.shown))
    assert (shown, playback.last_turn) == ([2, 3, 5, 5, 3, 2], line[:2])
