"""Finds or makes `.venv` beside `main.py`, when the Python that was started cannot run the game.

This must run on Python 3.9, with nothing but the standard library.
"""

from __future__ import annotations

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from game.words.i18n import _, set_language

OLDEST_PYTHON = (3, 11)
_NEWEST_MINOR = 20  # how far to look for a `python3.N`
_IS_SUITABLE = f"import sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"
_PROBE_SECONDS = 20
_INTERRUPTED = 130
_YES = ("", "y", "yes", "o", "oui", "s", "si", "sí")

Command = list[str]


def recover(root: Path, missing: str, arguments: list[str] | None) -> int:
    """Run `main.py` again in `.venv`, or say what to do. With no `arguments`, only say.

    `missing` names a package. It is empty when Python itself is too old.
    """
    set_language("")
    if not (root / "requirements.txt").exists():
        _say(_("Mycelium needs the package {name}. Install Mycelium again.").format(name=missing))
        return 1
    venv = _Venv(root)
    is_sound = venv.is_running or _succeeds([venv.python, "-c", _IS_SUITABLE])
    if is_sound and not venv.is_running and arguments is not None:
        return _hand_over([venv.python, venv.main, *arguments])
    if missing:
        _say(_("Mycelium needs the package {name}.").format(name=missing))
    else:
        _say(_("Mycelium needs Python 3.11 or later."))
    if is_sound:
        steps = venv.repair_steps(missing)
    elif python := _suitable_python():
        steps = venv.creation_steps(python)
    else:
        _say(_("Install it from python.org or with your system's package manager."))
        return 1
    try:
        if arguments is not None and _agrees(venv.folder) and _run_steps(steps):
            return _hand_over([venv.python, venv.main, *arguments])
    except KeyboardInterrupt:
        return _INTERRUPTED
    _say(_("These commands set it up. Then start Mycelium again."))
    for step in steps:
        _say(f"  {_shell_line(step)}")
    needs_pip = steps[0][2] in ("venv", "ensurepip")
    if needs_pip and not _succeeds([steps[0][0], "-c", "import ensurepip"]):
        _say(_("On Debian or Ubuntu, first install the package python3-venv."))
    return 1


class _Venv:
    def __init__(self, root: Path) -> None:
        self.folder = root / ".venv"
        self.main = str(root / "main.py")
        inside = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"
        self.python = str(self.folder / inside)
        self._pip = [self.python, "-m", "pip"]
        self._install = [*self._pip, "install", "-r", str(root / "requirements.txt")]
        self._install.append("--prefer-binary")  # an older wheel, rather than a compiler

    @property
    def is_running(self) -> bool:
        is_suitable = sys.version_info >= OLDEST_PYTHON
        return is_suitable and Path(sys.prefix).resolve() == self.folder.resolve()

    def creation_steps(self, python: str) -> list[Command]:
        """An environment whose Python is too old, or gone, is replaced. Other folders are kept."""
        clear = ["--clear"] if (self.folder / "pyvenv.cfg").exists() else []
        return [[python, "-m", "venv", *clear, str(self.folder)], self._install]

    def repair_steps(self, missing: str) -> list[Command]:
        steps = []
        if not self._has_whole_pip():
            steps.append([self.python, "-m", "ensurepip"])
        if missing == "pygame-ce":  # it and classic pygame install over each other
            steps.append([*self._pip, "uninstall", "-y", "pygame", "pygame-ce"])
        return [*steps, self._install]

    def _has_whole_pip(self) -> bool:
        """What an interrupted install left is first made to count as not installed."""
        is_working, is_whole = _succeeds([*self._pip, "install", "--help"]), False
        packages = "Lib/site-packages" if sys.platform == "win32" else "lib/*/site-packages"
        for package in list(self.folder.glob(f"{packages}/*.dist-info")):
            is_pip = package.name.startswith("pip-")
            if not (package / "INSTALLER").exists() or (is_pip and not is_working):
                shutil.rmtree(package, ignore_errors=True)
            elif is_pip:
                is_whole = True
        return is_whole


def _suitable_python() -> str | None:
    if sys.version_info >= OLDEST_PYTHON:
        return sys.executable
    versions = [f"python3.{minor}" for minor in range(_NEWEST_MINOR, OLDEST_PYTHON[1] - 1, -1)]
    found = filter(None, map(shutil.which, ["python3", *versions, "py"]))
    return next((python for python in found if _succeeds([python, "-c", _IS_SUITABLE])), None)


def _succeeds(command: Command) -> bool:
    try:
        done = subprocess.run(command, input=b"", capture_output=True, timeout=_PROBE_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0


def _agrees(folder: Path) -> bool:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        return False
    question = _("Download what it needs into {folder}? [Y/n]").format(folder=folder)
    print(question, end=" ", file=sys.stderr, flush=True)
    answer = sys.stdin.readline()
    return bool(answer) and answer.strip().lower() in _YES


def _run_steps(steps: list[Command]) -> bool:
    """Progress goes to standard error, since the command's own output may be wanted alone."""
    environment = os.environ | {"PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    for number, step in enumerate(steps, 1):
        _say(f"[{number}/{len(steps)}] {_shell_line(step)}")
        if subprocess.call(step, stdout=sys.stderr, env=environment):
            _say(_("That did not work. The reason is above."))
            return False
    return True


def _hand_over(command: Command) -> int:
    if sys.platform == "win32":  # where `exec` would give the console back at once
        with subprocess.Popen(command) as child:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
        return child.returncode
    return os.execv(command[0], command)


def _shell_line(command: Command) -> str:
    if sys.platform == "win32":  # PowerShell would take a quoted program for mere text
        return " ".join([subprocess.list2cmdline(command[:1]), *map(_quoted, command[1:])])
    return " ".join(shlex.quote(w) if re.search(r'["$`\\!]', w) else _quoted(w) for w in command)


def _quoted(word: str) -> str:
    return f'"{word}"' if os.sep in word else word


def _say(text: str) -> None:
    if sys.stderr:
        print(text, file=sys.stderr, flush=True)
