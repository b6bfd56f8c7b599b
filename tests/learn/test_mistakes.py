from dataclasses import replace
from datetime import date, timedelta

import pytest

from game.coach.attempt import Attempt
from game.coach.looks import Looks
from game.coach.report import report_of
from game.coach.turn_losses import judge_turn, with_cost
from game.learn.course import chapter_on
from game.learn.drills import Drill
from game.learn.exercises import OwnMistakes
from game.learn.mistakes import Mistakes, mistakes_of, remember_mistakes
from game.record.players import Player, new_record
from game.rules import Colour, Game, Start
from game.rules.start import SetUp
from game.storage.profiles import Profiles
from game.tactics.ideas import Idea
from tools.harness.tours.learning import MISTAKE, wrong_turn

TODAY = date(2026, 12, 28)
TWO_ANSWERS = chapter_on(Idea.BLOCK).exercises[0].problem


@pytest.fixture
def review(brain):
    turn = wrong_turn(TWO_ANSWERS)
    looks = Looks(brain.network)
    slip = with_cost(looks, judge_turn(looks, TWO_ANSWERS.position, turn))
    return report_of([slip]).reviews[slip.turn]


def record_of(review, black, white):
    set_up = SetUp(*(TWO_ANSWERS.position.stones(colour) for colour in Colour))
    game = Game.from_start(Start(3, set_up=set_up), review.played)
    return new_record(game, {Colour.BLACK: black, Colour.WHITE: white})


def solve(profile, worker, day, *, with_help=False):
    drill = Drill(OwnMistakes(profile, lambda: day, mistakes_of(profile).value.due_on(day)), worker)
    if with_help:
        drill.help()
    for action in drill.answer:
        drill.play(action, 0)
    return drill.feedback


def test_a_mistake_comes_back_until_it_is_solved_unaided_on_a_later_day(profiles, review, worker):
    record = record_of(review, Player(), Player(level=2))
    assert [remember_mistakes(profiles, record, [review], TODAY) for _time in "12"] == [1, 0]
    profile = Profiles(profiles.progress.path.parent, pytest.fail).current
    assert "another day" in solve(profile, worker, TODAY)
    assert not mistakes_of(profile).value.due_on(TODAY)
    assert "another day" in solve(profile, worker, TODAY + timedelta(1), with_help=True)
    assert "mastered" in solve(profile, worker, TODAY + timedelta(2))
    assert not mistakes_of(profile).value.waiting
    assert remember_mistakes(profiles, record, [review], TODAY + timedelta(3)) == 0


def test_a_mistake_from_a_day_with_a_wrong_date_can_still_be_mastered(profiles, review, worker):
    record = record_of(review, Player(), Player(level=2))
    remember_mistakes(profiles, record, [review], TODAY + timedelta(365))
    assert "another day" in solve(profiles.current, worker, TODAY + timedelta(365))
    assert "mastered" in solve(profiles.current, worker, TODAY + timedelta(1))


def test_a_mistake_goes_to_the_player_who_made_it(profiles, review):
    ada, ben = profiles.add("Ada", 1), profiles.add("Ben", 2)
    for black in (Player(level=2), Player("A guest"), Player("Ada")):
        remember_mistakes(profiles, record_of(review, black, Player("Ben")), [review], TODAY)
    assert [len(mistakes_of(each).value.waiting) for each in (ada, ben)] == [1, 0]


def test_another_turn_as_good_is_accepted_and_a_bad_one_is_not(profiles, review, worker):
    remember_mistakes(profiles, record_of(review, Player(), Player(level=2)), [review], TODAY)
    problem = mistakes_of(profiles.current).value.waiting[0].problem
    other = next(turn for turn in TWO_ANSWERS.answers if not problem.is_answer(turn))
    bad = wrong_turn(replace(TWO_ANSWERS, answers=(*TWO_ANSWERS.answers, review.played)))
    for turn, is_right in ((other, True), (bad, False), (review.played, False)):
        attempt = Attempt(problem, worker)
        for action in turn:
            attempt.play(action, 0)
        worker.poll(0)
        attempt.poll(0)
        attempt.close()
        assert attempt.is_right is is_right


@pytest.mark.parametrize(
    "change", [{"side": 9}, {"best": "c2"}, {"played": "a1 a2"}, {"black": "z9"}, {"komi": 0.3}]
)
def test_a_stored_mistake_that_cannot_be_played_is_damage(change):
    assert Mistakes((MISTAKE,)).is_valid()
    assert not Mistakes((replace(MISTAKE, **change),)).is_valid()


def test_a_reviewed_slip_counts_once_among_the_commonest_kinds(profiles, review):
    for _time in "12":
        remember_mistakes(profiles, record_of(review, Player(), Player(level=2)), [review], TODAY)
    mistakes, idea = mistakes_of(profiles.current).value, review.cost.fault.idea
    assert mistakes.commonest() == [(idea, 1)]
    assert [each.played_turn for each in mistakes.positions_on(idea)] == [review.played]
