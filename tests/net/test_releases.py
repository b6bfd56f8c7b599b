"""This version beside 1.2 itself, which is taken from the repository's history."""

import io
import shutil
import subprocess
import sys
import zipfile

import pytest

from game.play.remote import LinkPhase
from game.record import read_record
from net.client.seats import held_seats
from net.protocol.invite import parse_invite, seat_token
from tests.helpers import ROOT, eventually

pytestmark = pytest.mark.processes

RELEASE = "705da55"
RELAY = ["relay", "--bind", "127.0.0.1", "--no-discovery", "--port"]


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    command = ["git", "archive", "--format=zip", "-0", RELEASE, "main.py", "game", "net", "assets"]
    archive = shutil.which("git") and subprocess.run(command, cwd=ROOT, capture_output=True).stdout
    if not archive:
        pytest.skip("this checkout has no history")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder := tmp_path_factory.mktemp("release"))
    return folder


@pytest.fixture
def run(release):
    started = []

    def start(age, *arguments):
        main = (release if age == "old" else ROOT) / "main.py"
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen([sys.executable, main, *map(str, arguments)], **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def test_a_plain_client_that_follows_the_protocol_page_plays_a_match(run, tmp_path):
    address = run("new", *RELAY, 0).stdout.readline().split()[-1]
    bot = ["--level", 1, "--size", 3, "--clock", "5+1", "--save"]
    first = run("new", "bot", address, "--komi", 2, *bot, tmp_path / "a.myc")
    second = run("old", "bot", first.stdout.readline().split()[1], *bot, tmp_path / "b.myc")
    assert (first.wait(60), second.wait(60)) == (0, 0)
    game = read_record(tmp_path / "a.myc").game
    assert (game, game.start.komi) == (read_record(tmp_path / "b.myc").game, 2)


def test_an_old_relay_gets_only_links_offered_and_its_seats_go_on_once_it_is_updated(
    run, players, home
):
    relay = run("old", *RELAY, 0)
    address = relay.stdout.readline().split()[-1]
    owner = run("old", "bot", address, "--delay", 600)
    invite = owner.stdout.readline().split()[1]
    ((path, seat),) = eventually(lambda: [*held_seats(home, home / "games")])
    eventually(path.exists)
    owner.kill()
    newcomer = run("new", "bot", invite)
    assert newcomer.wait(60) == 1
    said = newcomer.stderr.read()
    assert "older Mycelium" in said and parse_invite(invite).link in said
    held = players.add(players.service(home).resume(path, read_record(path)))
    assert (seat_token(held.browser_link), "seat=" in held.problem) == (seat.secret, False)
    players.close(held)
    relay.kill()
    relay.wait()
    run("new", *RELAY, address.split(":")[1]).stdout.readline()
    assert players.resume(home, held).phase is LinkPhase.WAITING
