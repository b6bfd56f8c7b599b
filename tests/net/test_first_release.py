"""Whole matches against the first release itself, taken from the repository's history."""

import io
import shutil
import subprocess
import sys
import zipfile

import pytest

from game.record import read_record
from tests.helpers import ROOT

RELEASE = "9681b3b"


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

    def start(version, *arguments):
        main = (release if version == "old" else ROOT) / "main.py"
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen([sys.executable, main, *map(str, arguments)], **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.mark.parametrize("relay", ["old", "new"])
def test_old_and_new_play_an_ordinary_match_and_refuse_a_head_start(run, tmp_path, relay):
    server = run(relay, "relay", "--bind", "127.0.0.1", "--port", 0, "--no-discovery")
    address = server.stdout.readline().split()[-1]
    bot = ["--level", 1, "--size", 3, "--clock", "5+1", "--save"]
    first = run("new", "bot", address, *bot, tmp_path / "a.myc")
    second = run("old", "bot", first.stdout.readline().split()[1], *bot, tmp_path / "b.myc")
    assert (first.wait(60), second.wait(60)) == (0, 0)
    assert read_record(tmp_path / "a.myc").game == read_record(tmp_path / "b.myc").game
    refused = run("new", "bot", address, "--komi", 2)
    if relay == "new":
        refused = run("old", "bot", refused.stdout.readline().split()[1])
    assert refused.wait(60) == 1
    assert ("another version" if relay == "new" else "older Mycelium") in refused.stderr.read()
