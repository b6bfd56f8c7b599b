import pytest

from game.rules import Colour, Ending
from game.rules.clock import DAY, Clock, TimeControl
from game.rules.series import Series
from tests.helpers import game_of, vector_game


@pytest.mark.parametrize(
    ("text", "control"), [("10+5", (600, 5)), (" 3 ", (180, 0)), ("0.05+0", (3, 0))]
)
def test_a_control_reads_and_writes(text, control):
    assert (
        TimeControl.parse(text)
        == TimeControl(*control)
        == TimeControl.parse(str(TimeControl(*control)))
    )


@pytest.mark.parametrize("text", ["", "0+5", "-1+2", "nan+1", "181+0", "5+181", "5+", "a"])
def test_a_senseless_control_is_refused(text):
    with pytest.raises(ValueError, match="MIN"):
        TimeControl.parse(text)


def test_the_increment_comes_once_a_turn_and_the_clock_starts_with_the_first_stone():
    clock = Clock.from_control(TimeControl(60, 5)).following(game_of(""), 0)
    clock = clock.after_action(Colour.BLACK, game_of("f6"), 100)
    clock = clock.after_action(Colour.WHITE, game_of("f6 a1"), 110)
    clock = clock.after_action(Colour.WHITE, game_of("f6 a1 a3"), 120)
    assert clock.times(121) == (64, 45)
    assert (clock.flagged(184), clock.flagged(185), clock.times(999)) == (
        None,
        Colour.BLACK,
        (0, 45),
    )


def test_totals_follow_the_players_when_colours_swap():
    game = vector_game("a tied area beside owned ones")
    black, white = (game.position.score(colour) for colour in Colour)
    series = Series().for_rematch(game)
    assert series == (1, 0, 1, white, black)
    assert series.including(game_of("f6").ended(Colour.BLACK, Ending.RESIGN)) == (
        2,
        1,
        1,
        white,
        black,
    )


def test_days_are_for_each_turn_and_run_before_the_first_stone():
    control = TimeControl.parse("3d")
    assert (control.days, str(control), TimeControl(10800, 0).days) == (3, "3d", 0)
    clock = Clock.from_control(control).following(game_of(""), 0)
    assert clock.flagged(3 * DAY) is Colour.BLACK
    clock = clock.after_action(Colour.BLACK, game_of("f6"), DAY)
    clock = clock.after_action(Colour.WHITE, game_of("f6 a1"), 2 * DAY)
    assert clock.times(3 * DAY) == (3 * DAY, DAY)
    clock = clock.after_action(Colour.WHITE, game_of("f6 a1 a3"), 3 * DAY)
    assert clock.times(4 * DAY) == (2 * DAY, 3 * DAY)


@pytest.mark.parametrize("text", ["0d", "8d", "1.5d", "d", "3d+5"])
def test_other_numbers_of_days_are_refused(text):
    with pytest.raises(ValueError, match="days"):
        TimeControl.parse(text)
