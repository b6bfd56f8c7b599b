import subprocess
import sys
from pathlib import Path

import pytest

from game.club import orders
from game.learn.lessons import load_lessons
from game.present.broadcast import Broadcast
from game.present.chorus import Chorus
from game.present.lesson import Lessons
from game.present.riddles import PuzzleRiddles
from game.present.room import RoomQuestion
from game.rules import Colour, Game, parse_action
from game.rules.cells import action_names, symmetries
from game.storage.profiles import Identity, passing_profile
from game.words.learners import Pastime
from net.protocol import messages as wire
from net.protocol.tokens import token_hash
from net.relay.attendance import Peer
from net.relay.limits import Limits
from net.relay.live_positions import LivePositions
from net.relay.options import HostingPlayer, RelayOptions
from net.relay.playrooms import Playrooms
from net.relay.presenter import Presenter
from tests.helpers import ROOT, SETUP, game_of
from tests.net.club.evening import CODE, Evening
from tests.net.memory import World
from tests.present.script import choices_in
from tools.harness.driver import InstantWorker

ABILITIES = (*wire.PROGRAM_ABILITIES, wire.Ability.VIEW)
HOST = b"host".ljust(32)


class Hall:
    """A referee with its presenter and playrooms, as the server has them."""

    def __init__(self, world, **options):
        options = RelayOptions(Path(), **options)
        self.world, self.referee, self.phones = world, world.referee, {}
        self.presenter = Presenter(self.referee, options)
        self.playrooms = Playrooms(
            self.referee.venue, self.presenter, options.limits, InstantWorker
        )

    def wait(self):
        for _round in range(4):
            self.world.now += 0.3
            now = self.world.now
            self.referee.tick(now)
            outgoing = self.referee.confirm(self.referee.changes())
            for peer, message in outgoing + self.presenter.scenes(outgoing, now):
                self.phones[peer].heard[type(message)] = message
                self.playrooms.nudge(peer)
            while peer := self.playrooms.next_peer(now):
                if news := self.playrooms.serve(peer, now):
                    self.phones[peer].heard[type(news)] = news
                    self.phones[peer].file = news.document or self.phones[peer].file


class Phone:
    def __init__(self, hall, entrance, name="", language="en"):
        self.hall, self.heard = hall, {wire.PlayroomNews: wire.PlayroomNews()}
        self.peer, self.file = Peer("here", ABILITIES), ""
        hall.phones[self.peer] = self
        self.say(wire.Reader(language, name=name), entrance)

    def say(self, *messages):
        hall = self.hall
        for message in messages:
            if not isinstance(message, wire.ToPlayroom):
                for request in hall.presenter.receive(self.peer, message, hall.world.now):
                    hall.referee.receive(self.peer, request, hall.world.now)
            elif refusal := hall.playrooms.receive(self.peer, message):
                self.heard[type(refusal)] = refusal
        hall.wait()

    def open(self, door):
        self.say(wire.HandBack(0, self.file), wire.OpenDoor(door))
        return self.playroom.scene

    playroom = property(lambda self: self.heard[wire.PlayroomNews])
    scene = property(lambda self: self.heard[wire.Presented].scene)
    code = property(lambda self: self.heard[wire.State].code)


def hosting(hall, **terms):
    create = wire.Create(name="Ada", token=HOST, side=4, colour=Colour.BLACK, listed=True, **terms)
    return Phone(hall, create)


def joining(hall, code, name, language="en"):
    return Phone(hall, wire.Join(code, name, name.encode().ljust(32)), name, language)


def test_the_host_sees_the_friend_learn_and_no_clock_runs():
    hall = Hall(World())
    host = hosting(hall, control=wire.ClockTerms(60, 0))
    friend = Phone(hall, wire.LookUp(host.code), "Bo")
    assert choices_in(friend.scene) == {"join": "Play", "learn": "Learn to play"}
    friend.open("learn")
    friend.say(wire.Tap(cell="d4"), wire.Tap("next"))
    assert host.scene["status"]["sentence"]["text"] == "Bo is learning, step 2"
    assert (friend.playroom.leave, host.heard[wire.State].clock.running) == ("Play", None)
    friend.say(wire.OpenDoor())
    assert "learning" not in host.scene["status"]["sentence"]["text"]


def test_a_player_is_called_to_a_game_gets_no_help_in_it_and_finds_the_puzzle_again():
    hall = Hall(World())
    host = hosting(hall)
    puzzle = host.open("puzzles")["board"]
    friend = joining(hall, host.code, "Bo")
    assert host.playroom.scene is None
    host.say(wire.OpenDoor("computer"), wire.Act("d4", 0, 0))
    assert host.playroom.scene is None
    friend.say(wire.Resign(0))
    assert choices_in(host.scene)["review"] == choices_in(friend.scene)["review"] == "Review"
    assert host.open("puzzles")["board"] == puzzle


def test_a_live_position_is_known_however_it_is_turned():
    world = World()
    black, white = world.pair(side=6)
    game = game_of(SETUP)
    for ply, name in enumerate(action_names(game.actions)):
        mover = game.up_to(ply).position.mover
        (black if mover is Colour.BLACK else white).match.play(parse_action(name, 6), 0)
        world.settle()
    live = LivePositions(world.referee.ledger)
    turned = [Game.from_actions(6, map(image.get, game.actions)) for image in symmetries(6)]
    assert all(each.position in live for each in turned)
    assert game.up_to(5).position not in live


def test_a_relay_hosted_for_the_internet_has_a_playroom_only_for_its_code():
    owner = HostingPlayer(token_hash(HOST), is_on_internet=True)
    hall = Hall(World(host=owner), host=owner)
    host, stranger = hosting(hall), Phone(hall, wire.ListMatches())
    assert (choices_in(stranger.scene), stranger.open("learn")) == ({}, None)
    assert Phone(hall, wire.LookUp(host.code)).open("learn")


def test_past_the_cap_a_guest_is_told_to_wait():
    hall = Hall(World(), limits=Limits(playrooms_per_address=1))
    first, second = (Phone(hall, wire.ListMatches()) for _guest in range(2))
    assert (bool(first.open("learn")), second.open("learn")) == (True, None)
    assert "Try again in a minute" in second.playroom.remark
    first.say(wire.OpenDoor())
    assert second.open("learn")


@pytest.mark.processes
def test_a_relay_that_only_referees_loads_neither_the_playroom_nor_numpy():
    script = "import sys, net.relay.process; print({'game.guest', 'numpy'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT)
    assert done.stdout == "set()\n"


@pytest.fixture
def club():
    return Hall(Evening())


def test_the_wall_has_each_childs_step_also_at_the_door(club):
    ada, newcomer = joining(club, CODE, "Ada"), Phone(club, wire.LookUp(CODE))
    for phone in (ada, newcomer):
        phone.open("learn")
    ada.say(wire.Tap(cell="d4"), wire.Tap("next"))
    seen = [(number, *each[:3]) for number, each in club.world.overview.class_news.learners]
    assert seen == [(0, "Ada", Pastime.BASICS, 2), (None, "", Pastime.BASICS, 1)]


def test_a_lesson_is_taught_to_each_phone_in_its_language_and_nobody_is_paired_meanwhile(club):
    ada, zoe = joining(club, CODE, "Ada"), joining(club, CODE, "Zoé", "fr")
    puzzle = ada.open("puzzles")["board"]
    chorus = Chorus(lambda: Lessons(load_lessons(), passing_profile(Identity())))
    broadcast = Broadcast(club.world.orders.append)
    chorus.place(parse_action("d4", 4), 0)
    broadcast.scenes(chorus.voices, 0)
    club.world.orders.append(orders.StartClub())
    ada.say(wire.Tap(cell="a1"), wire.Tap("next"))
    said = [phone.playroom.scene["voice"]["text"].split()[0] for phone in (ada, zoe)]
    assert said == ["Planted!", "C’est"]
    assert (ada.playroom.scene["board"]["black"], choices_in(ada.playroom.scene)) == (["d4"], {})
    assert club.world.overview.boards == {}
    club.world.orders.append(orders.PausePairing(on=True))
    broadcast.end()
    club.wait()
    assert (ada.playroom.scene["board"], zoe.playroom.scene) == (puzzle, None)
    club.world.orders.append(orders.PausePairing(on=False))
    club.wait()
    assert len(club.world.overview.boards) == 1


def test_the_room_is_asked_and_each_child_has_one_vote_with_no_name(club):
    phones = [joining(club, CODE, name) for name in ("Ada", "Ben", "Cy")]
    question, broadcast = RoomQuestion(PuzzleRiddles()), Broadcast(club.world.orders.append)

    def go_on():
        question.votes = club.world.overview.class_news.votes
        question.poll(0)
        question.choose("next", 0)
        broadcast.question(question, 0)
        club.wait()

    go_on()
    answer = [wire.Tap(cell=name) for name in action_names(question.riddle.answer)]
    for phone in phones[:2]:
        phone.say(*answer)
    phones[1].say(wire.Tap("change"), *answer)
    again = joining(club, CODE, "Ada")
    assert "Your answer is in" in again.playroom.scene["voice"]["text"]
    go_on()
    assert [bar["count"] for bar in phones[2].playroom.scene["bars"]] == [2]
    assert "is_answer" not in str(phones[2].playroom.scene)
    go_on()
    assert phones[2].playroom.scene["bars"][0]["is_answer"]
    assert "Ada" not in str(phones[2].playroom.scene)


def test_a_club_waits_a_while_for_a_child_who_is_reviewing(club):
    ada, ben = (joining(club, CODE, name) for name in ("Ada", "Ben"))
    club.world.orders.append(orders.StartClub())
    club.wait()
    black, white = sorted((ada, ben), key=lambda phone: phone.heard[wire.State].you.value)
    state = black.heard[wire.State]
    black.say(wire.Act("d4", state.epoch, 0))
    white.say(wire.Resign(state.round))
    ada.open("review")
    for seconds, games in ((60, 0), (40, 1)):
        club.world.now += seconds
        club.wait()
        assert len(club.world.overview.boards) == games
    assert "What you were doing is kept" in ada.playroom.remark
