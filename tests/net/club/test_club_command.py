import csv
import os
import subprocess
from contextlib import ExitStack

import pytest

from game.record import read_record
from tests.helpers import command, eventually, mycelium

pytestmark = pytest.mark.processes

HEADLESS = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


@pytest.fixture
def start():
    def start(*arguments):
        process = subprocess.Popen(
            command(*arguments), stdout=subprocess.PIPE, text=True, env=os.environ | HEADLESS
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        yield start


def test_bots_play_to_the_end_across_a_crash_and_the_folder_is_kept_current(home, tmp_path, start):
    folder = tmp_path / "results"
    folder.mkdir()
    (folder / "standings.csv").write_text("last week's")
    terms = "--size 3 --minutes 0.1 --start-at 2 --bind 127.0.0.1 --port 0 --no-discovery"
    club = start("club", *terms.split(), "--save", folder)
    invite, link = club.stdout.readline(), club.stdout.readline()
    assert link == invite.replace("invite: ", "link: http://")
    bots = [start("bot", line.split()[1], "--level", 1) for line in (invite, link)]
    first = eventually(lambda: next(folder.glob("*.myc"), None), 60)
    club.kill()
    club.wait()
    saved = first.read_bytes()
    assert start("club", "--resume").stdout.readline() == invite
    assert [bot.wait(60) for bot in bots] == [0, 0]

    def is_current():
        with (folder / "standings.csv").open(encoding="utf-8-sig") as file:
            points = sum(int(row["points"]) for row in csv.DictReader(file))
        return points == 2 * len(list(folder.glob("*.myc")))

    eventually(is_current)
    record = read_record(first)
    assert {record.tag("Black"), record.tag("White")} == {"Bot (level 1)", "Bot (level 1) 2"}
    assert first.read_bytes() == saved
    assert (folder / "standings-2.csv").read_text() == "last week's"


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--minutes", "nan"], 2, "minutes above 0"),
        (["--clock", "3d"], 2, "not days"),
        (["--resume"], 1, "no club to continue"),
        (["--save", __file__, "--bind", "127.0.0.1", "--port", 0, "--no-discovery"], 1, "not save"),
    ],
)
def test_a_club_that_cannot_open_says_why(home, arguments, status, cause):
    done = mycelium("club", *arguments, **HEADLESS)
    assert (done.returncode, done.stdout) == (status, "")
    assert cause in done.stderr
