"""Runs Windows CPython under Wine, on Linux. It needs `wine`, and `micromamba` to set up.

    python -m tools.harness.wine setup          once, and when the requirements change
    python -m tools.harness.wine -m pytest -q   any other arguments go to python.exe
    python -m tools.harness.wine main.py        a window needs DISPLAY
    python -m tools.harness.wine stop           ends what is still running there

Everything is kept in `build/wine`, or in the folder that MYCELIUM_WINE names.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path, PureWindowsPath

ROOT = Path(__file__).resolve().parents[2]
FOLDER = Path(os.environ.get("MYCELIUM_WINE", ROOT / "build" / "wine")).absolute()
PYTHON = FOLDER / "python"
PACKAGES = PYTHON / "Lib" / "site-packages"
VERSION = "3.14"
_LINUX_CHECKS = {"mypy", "ruff", "import-linter"}
_WINDOWS_ONLY = ("colorama", "tzdata")  # pip judges a requirement's marker by the system it runs on
_SERVER_SECONDS = 120  # how long Wine stays ready for the next command


def _windows_path(path: Path) -> str:
    return str(PureWindowsPath("Z:", path.absolute()))


def _environment() -> dict[str, str]:
    overrides = (
        "ucrtbase=native,builtin",  # NumPy needs Microsoft's own, which comes with Python
        "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",  # no installers, menus or debugger
    )
    unwanted = ("LANG", "LANGUAGE", "LC_ALL", "TMPDIR", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
    inherited = {name: value for name, value in os.environ.items() if name not in unwanted}
    return inherited | {
        "WINEPREFIX": str(FOLDER / "prefix"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": ";".join(overrides),
        "WINEPATH": _windows_path(PYTHON / "Library" / "bin"),
        "MYCELIUM_HOME": _windows_path(Path(os.environ.get("MYCELIUM_HOME", FOLDER / "home"))),
        "PYTHONPYCACHEPREFIX": _windows_path(FOLDER / "cache"),
        "SDL_AUDIODRIVER": "dummy",
        "LC_CTYPE": "C.UTF-8",  # or Wine cannot name a file outside ASCII
    }


def _quietly(*command: str) -> None:
    nothing = subprocess.DEVNULL
    subprocess.run(command, env=_environment(), stdin=nothing, stdout=nothing, stderr=nothing)


def set_up(extra_packages: list[str]) -> None:
    if not (PYTHON / "python.exe").exists():
        create = ["micromamba", "create", "--yes", "--root-prefix", str(FOLDER / "downloads")]
        wanted = ["--channel", "conda-forge", "--platform", "win-64", f"python={VERSION}"]
        subprocess.run([*create, "--prefix", str(PYTHON), *wanted], check=True)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for_tests = sorted(set(project["optional-dependencies"]["dev"]) - _LINUX_CHECKS)
    install = [sys.executable, "-m", "pip", "install", "--upgrade", "--target", str(PACKAGES)]
    wheels = ["--only-binary=:all:", "--platform=win_amd64", f"--python-version={VERSION}"]
    packages = ["-r", str(ROOT / "requirements.txt"), *for_tests, *_WINDOWS_ONLY, *extra_packages]
    subprocess.run([*install, "--no-compile", *wheels, *packages], check=True)
    _hide_what_wine_lacks()
    _quietly("wine", "wineboot", "--init")
    _quietly("wine", "winecfg", "-v", "win10")


def _hide_what_wine_lacks() -> None:
    """Wine 8 aborts in these two, and the standard library falls back when they are absent."""
    (PYTHON / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)
    (PACKAGES / "sitecustomize.py").write_text("import _winapi\n\ndel _winapi.CopyFile2\n")


def run_python(arguments: list[str]) -> int:
    """Its output comes through a pipe, since Python cannot start there with a file for one."""
    _quietly("wineserver", f"--persistent={_SERVER_SECONDS}")
    _quietly("wine", "wineboot")  # started by Python, Wine's services would hold its pipe open
    command = ["wine", str(PYTHON / "python.exe"), *arguments]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, env=_environment(), stdout=pipe, stderr=subprocess.STDOUT
    ) as run:
        for line in run.stdout or ():
            sys.stdout.buffer.write(line)
            sys.stdout.flush()
    return run.returncode


def main(arguments: list[str]) -> int | str:
    if not arguments:
        return __doc__
    needed = ("wine", "micromamba") if arguments[0] == "setup" else ("wine",)
    if missing := [program for program in needed if not shutil.which(program)]:
        return f"Install {' and '.join(missing)} first."
    if arguments[0] == "setup":
        set_up(arguments[1:])
    elif arguments[0] == "stop":
        _quietly("wineserver", "--kill")
    elif (PYTHON / "python.exe").exists():
        return run_python(arguments)
    else:
        return "Run `python -m tools.harness.wine setup` first."
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
