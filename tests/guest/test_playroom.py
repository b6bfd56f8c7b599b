import json
from random import Random

import pytest

from game.guest.file import MAX_BYTES, MOST_GAMES, GuestFile, parse_file
from game.guest.setting import Setting
from game.learn.lessons import Task, basics, load_lessons
from game.learn.practice import Practice
from game.learn.puzzles import load_puzzles
from game.present.board import scene_as_data
from game.present.doors import Door, doors_with
from game.present.summary import Summary
from game.record import parse_record
from game.storage.document import format_document
from game.storage.progress import Progress
from game.study.study import Study
from game.words.i18n import speaking
from game.words.learners import Pastime
from tests.guest.guest import EVERYTHING, Guest
from tests.helpers import ROOT
from tools.harness.answers import solutions
from tools.harness.driver import InstantWorker

SAMPLE = (ROOT / "tests" / "data" / "v4" / "playroom.json").read_text()
SMALL_GAME = "a1 c3 c2 a2 a3 d4 b1 c1 pass pass"


@pytest.fixture
def engine(brain):
    return InstantWorker(seconds=30)


def test_the_basics_teach_the_four_rules_in_at_most_ten_steps_and_lead_on():
    tasks = {step.task for step in basics().steps}
    assert len(basics().steps) <= 10
    assert tasks >= {Task.REACH, Task.POINT, Task.ENCLOSE, Task.PASS}
    guest = Guest().open("learn")
    guest.solve(solutions(basics()))
    assert "You know the rules" in guest.scene["voice"]["text"]
    assert parse_file(guest.file.encode()).progress.lessons == [
        "basics",
        "setup",
        "growing",
        "triangle",
    ]
    guest.press("back")
    assert guest.scene is None
    assert Guest(guest.file).open("learn").scene["type"] == "menu"


def test_every_lesson_of_the_window_is_in_the_list():
    guest = Guest().open("home")
    guest.press("lessons")
    assert {lesson.id for lesson in load_lessons()} < set(guest.choices)


def test_a_lesson_a_puzzle_and_a_game_are_each_found_as_they_were_left(engine):
    guest, left = Guest(engine=engine), {}
    guest.open("learn").solve(solutions(basics())[:3])
    left["learn"] = guest.scene["board"]
    left["puzzles"] = guest.open("puzzles").scene["board"]
    guest.open("computer").press("black")
    guest.play(4)
    left["computer"] = guest.scene["board"]
    guest.connect()
    assert guest.scene["board"] == left["computer"]
    assert {door: Guest(guest.file).open(door).scene["board"] for door in left} == left


def test_a_game_that_was_backed_out_of_can_be_continued(engine):
    guest = Guest(engine=engine).open("computer")
    guest.press("black")
    guest.play(2)
    stones = guest.scene["board"]["black"]
    guest.press("back", "continue")
    assert guest.scene["board"]["black"] == stones


def test_a_win_earns_its_stars_once_and_opens_the_next_opponent():
    record = "[Size 4] [WhiteLevel 1] [Ladder 1] [BlackId browser] d4 a1 a2 c3 e5 a3 f5 g6 pass"
    file = {"games": {"it": record}, "trails": {"computer": [["ladder"], ["game", "it"]]}}
    guest = Guest(json.dumps(file)).open("computer")
    guest.press("pass")
    assert guest.scene["outcome"]["headline"] == "You win!"
    assert [is_won for _goal, is_won in guest.scene["goals"]] == [True, True, False]
    guest.connect()
    assert parse_file(guest.file.encode()).results.total.games == 1
    guest.press("back")
    assert (guest.scene["caption"], guest.scene["name"]) == ("★ 2 / 24", "Button")


def test_the_review_is_the_windows_word_for_word(engine):
    record = parse_record(f"[Size 3] {SMALL_GAME}")
    guest = Guest(engine=engine, setting=EVERYTHING._replace(played_here=lambda: [record]))
    assert guest.open("review").scene["title"] == "Going over the game…"
    guest.wait()
    study = Study(record, engine, print)
    for _poll in range(2):
        study.poll(is_on_board=False)
        engine.poll(0)
    assert guest.scene["title"] == "Review"
    assert guest.scene["sides"] == scene_as_data(Summary(study).scene(0))["sides"]
    guest.press("moment", "retry")
    assert guest.scene["board"]["is_open"]


def test_a_refused_stone_says_why_and_three_make_a_child_stuck():
    guest = Guest().open("learn")
    guest.solve(solutions(basics())[:2])
    guest.place("a1", "a1")
    assert (guest.state["refused"], guest.playroom.learner(0).is_stuck) == (["a1"], False)
    guest.place("a1")
    assert guest.playroom.learner(0)[1:] == (Pastime.BASICS, 3, False, True)
    guest.solve(solutions(basics())[2:3])
    assert [guest.playroom.learner(now).is_stuck for now in (59, 61)] == [False, True]


def test_with_no_engine_only_the_rules_are_taught_whatever_the_file_says():
    guest = Guest(SAMPLE, setting=Setting(doors_with(has_engine=False, site="")))
    assert [door for door in Door if guest.open(door).scene] == ["learn"]
    guest.open("learn")
    assert set(guest.choices) == {"basics", "lessons", "keep"}
    guest.press("lessons")
    assert list(guest.choices) == [lesson.id for lesson in load_lessons()[:-1]]
    assert guest.engine.tickets == []


def test_another_language_changes_the_words_at_once():
    guest = Guest().open("puzzles")
    with speaking("fr"):
        guest.playroom.meet("", "fr", 0, guards_ground=True)
        guest.wait()
    assert "joue et gagne" in guest.scene["voice"]["text"]


def test_the_sample_of_version_1_opens_whole():
    file = parse_file(SAMPLE.encode())
    assert json.loads(format_document(file)).items() >= json.loads(SAMPLE).items()
    assert (file.practice.rated, file.results.total.games, len(file.games)) == (1, 1, 2)
    assert Guest(SAMPLE).open("computer").scene["type"] == "game"


@pytest.mark.parametrize(
    "text",
    [
        "[]",
        "{",
        '{"games": {"../x": ""}}',
        '{"progress": {"stars": {"1": 9}}}',
        " " * (MAX_BYTES + 1),
    ],
    ids=["list", "cut", "path", "stars", "long"],
)
def test_a_damaged_file_is_set_aside_and_play_goes_on(text):
    state = Guest(text).open("learn").state
    assert (state["is_unread"], state["scene"]["type"]) == (True, "task")


def test_a_newer_file_is_never_replaced():
    guest = Guest('{"version": 2}').open("learn")
    assert "newer Mycelium" in guest.state["remark"]
    guest.solve(solutions(basics())[:2])
    assert guest.file == '{"version": 2}'


def test_no_trail_and_no_tap_can_break_a_playroom():
    random, file = Random(1), json.loads(SAMPLE)
    file["games"] |= {"bad": "z9", "bots": "[BlackLevel 8] [WhiteLevel 8] [BlackId x] f6"}
    kinds = "home basics lesson lessons course idea puzzle ladder sizes games game review what"
    keys = ["", "seal", "setup", "first-game", *file["games"]]
    for _guest in range(60):
        stops = [
            [random.choice(kinds.split()), random.choice(keys), random.randrange(99)]
            for _ in range(3)
        ]
        guest = Guest(json.dumps(file | {"trails": {"home": stops}})).open("home", resumes=True)
        for _tap in range(10):
            guest.playroom.tap(random.choice(["back", "look", *guest.choices]), "", guest.now)
            guest.place(random.choice(["d4", "c3", "k11", "pass", "?"]))
        assert not any(getattr(each.job, "level", 0) == 8 for each in guest.engine.tickets)
        parse_file(guest.file.encode() or b"{}")


def test_the_fullest_file_can_be_handed_back():
    ids = [puzzle.id for puzzle in load_puzzles()]
    full = GuestFile(Progress(puzzles=ids), Practice(missed=tuple(ids)))
    guest = Guest(format_document(full)).open("computer")
    for _game in range(2 * MOST_GAMES):
        guest.press("black")
        guest.place("d4")
        guest.press("back")
    assert len(parse_file(guest.file.encode()).games) == MOST_GAMES


def test_loading_progress_loses_none_of_either():
    here = GuestFile(Progress(lessons=["areas"], ladder={"1": 2, "2": 1}, stars={"1": 1, "2": 3}))
    other = GuestFile(Progress(lessons=["safe"], ladder={"1": 5}, stars={"1": 2}), Practice(700, 9))
    guest = Guest(format_document(here)).open("home")
    guest.playroom.load(other, 0)
    guest.wait()
    file = parse_file(guest.file.encode())
    assert (file.progress.lessons, file.progress.stars) == (["areas", "safe"], {"1": 2, "2": 3})
    assert file.practice.rating == 700


def test_a_step_that_is_half_done_outlasts_a_lost_link():
    guest = Guest().open("learn")
    for tap in ("d4", "next", "b2"):
        guest.press(tap) if tap == "next" else guest.place(tap)
        scene = guest.scene
        guest.connect()
        assert guest.scene == scene
    guest.open("puzzles").press("help")
    guest.place(guest.scene["board"]["legal"][0])
    board = guest.scene["board"]
    guest.connect()
    assert guest.scene["board"] == board


def test_after_a_fault_the_guest_keeps_their_progress_and_is_not_led_to_it_again():
    file = parse_file(Guest(SAMPLE).open("computer").playroom.last_words()["document"].encode())
    assert (file.trails, file.progress) == ({}, parse_file(SAMPLE.encode()).progress)
