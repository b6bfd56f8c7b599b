import os
import subprocess

import pytest

from tests.helpers import DATA, command

RECORD = str(DATA / "v1" / "game.myc")


def run(home, arguments, **streams):
    done = subprocess.run(arguments, stderr=subprocess.PIPE, timeout=60, **streams)
    assert not (home / "logs").exists()
    return done.returncode, done.stderr.decode().strip()


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell to close a stream")
@pytest.mark.parametrize("closing", ["<&-", "0>/dev/null", "<&- >&- 2>&-"])
def test_closed_input_is_empty_input(home, closing):
    status, errors = run(home, ["sh", "-c", f'"$@" {closing}', "sh", *command("score", "-")])
    assert status == 0
    assert errors in ("", "-: There are no moves in it.")


@pytest.mark.skipif(not os.path.exists("/dev/full") or os.name == "nt", reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [("score", RECORD), ("--help",)])
def test_full_output_is_reported(home, arguments):
    with open("/dev/full", "wb") as full:
        outcome = run(home, command(*arguments), stdout=full)
    assert outcome == (1, "mycelium: The output could not be written: No space left on device.")


def test_a_reader_that_has_left_ends_the_command_quietly(home):
    reading, writing = os.pipe()
    os.close(reading)
    assert run(home, command("score", RECORD), stdout=writing) == (1, "")
    os.close(writing)


def test_pipes_carry_utf_8(home):
    status, errors = run(home, command("score", "-"), input="f6 李".encode())
    assert (status, errors) == (2, "mycelium: -: line 1: 李: That is not a move.")
