import pytest

from game.play.assist import Assistant
from game.play.local import LocalMatch
from game.record.players import Player, new_record, with_tags
from game.rules import Colour
from game.storage.games import GameStore
from tests.study.positions import ENDING, LOSING, actions_of
from tools.harness.driver import InstantWorker


@pytest.fixture(scope="module")
def worker():
    return InstantWorker(5)


@pytest.fixture
def helped(home, worker):
    def begin(**tags):
        store = GameStore(home, print)
        record = with_tags(new_record(ENDING, dict.fromkeys(Colour, Player())), tags)
        match = LocalMatch(record, store, store.new_path(), worker)
        assistant = Assistant(match, worker)

        def settle():
            assistant.poll(0, coach=True)
            worker.poll(0)
            assistant.poll(0, coach=True)

        settle()
        return match, assistant, settle

    return begin


def test_the_threat_replaces_a_hint_and_counts_as_one(helped):
    match, assistant, settle = helped()
    assistant.toggle_threat(0)
    settle()
    assert assistant.shown.is_warning
    assert assistant.shown.text.startswith("The threat: ")
    assert match.record.tag("Help") == "hints"
    assistant.toggle_hint(0)
    settle()
    assert (assistant.threat, assistant.shown.is_warning) == (None, False)


def test_the_coach_has_the_punishment_to_show(helped):
    match, assistant, settle = helped()
    for action in actions_of(LOSING):
        match.play(action, 0)
        settle()
    assert assistant.shown.actions == assistant.blunder.cost.reply
    assert assistant.shown.cells


def test_the_guided_game_stops_a_beginner_only_twice(helped, worker):
    match, assistant, _settle = helped(Lesson="game")
    stopped = []
    for _try in range(3):
        for action in actions_of(LOSING):
            match.play(action, 0)
            assistant.poll(0, coach=False)
        worker.poll(0)
        assistant.poll(0, coach=False)
        stopped.append(bool(assistant.blunder))
        assistant.settle_blunder(0, retry=True)
        assistant.poll(0, coach=False)
    assert stopped == [True, True, False]


def test_a_guided_hint_that_is_hidden_after_its_first_stone_stays_hidden(helped):
    match, assistant, settle = helped(Lesson="game")
    match.play(assistant.hint.actions[0], 0)
    settle()
    assert assistant.shown
    assistant.toggle_hint(0)
    settle()
    assert not assistant.shown
