"""Gathers the licence texts of everything that the bundle carries."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from game import ASSETS

LICENCE_FILE = re.compile(r"(?i)(licen[cs]e|copying|notice|lgpl|ofl)(?!.*\.pyc?$)")
_PREFACE = """\
Mycelium's own code and assets are under the MIT licence, in Mycelium/LICENSE. It carries the work
below, each under the licence in the folder of its name. The libraries inside pygame-ce (SDL and its
decoders) have theirs in docs/licenses of pygame-ce's source. The source of each Python package is
published under the name and version given. To use another build of one that is under the LGPL,
install it and run `make bundle` in Mycelium's source.

"""


def gather_licences(folder: Path, libraries: Iterable[str]) -> Path:
    """Fill `folder`. `libraries` are the paths of the compiled files that are bundled."""
    texts = {"Mycelium": [ASSETS.parent / "LICENSE"], "Python": python_licences()}
    for package in _packages():
        listed = [file for file in package.files or () if LICENCE_FILE.match(file.name)]
        texts[f"{package.name}-{package.version}"] = [Path(file.locate()) for file in listed]
    texts |= _system_licences(libraries)
    if missing := [name for name, files in texts.items() if not files]:
        raise SystemExit(f"No licence text was found for {', '.join(missing)}.")
    shutil.rmtree(folder, ignore_errors=True)
    for name, files in texts.items():
        (folder / name).mkdir(parents=True)
        for file in files:
            is_shared_name = sum(other.name == file.name for other in files) > 1
            copy = f"{file.parent.name}-{file.name}" if is_shared_name else file.name
            shutil.copy(file, folder / name / copy)
    (folder / "README.txt").write_text(_PREFACE + "\n".join(sorted(texts)) + "\n")
    return folder


def _packages() -> Iterator[metadata.Distribution]:
    """What requirements.txt asks for, and what those ask for in turn."""
    wanted = (ASSETS.parent / "requirements.txt").read_text().splitlines()
    seen = set()
    while wanted:
        name = re.split(r"[^\w.-]", requirement := wanted.pop())[0]
        if name and "extra" not in requirement.partition(";")[2]:
            with suppress(metadata.PackageNotFoundError):  # it is for another system
                package = metadata.distribution(name)
                if package.name not in seen:
                    seen.add(package.name)
                    wanted += package.requires or ()
                    yield package


def python_licences() -> list[Path]:
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return [file for folder in folders for file in folder.glob("LICENSE*")]


def _system_licences(libraries: Iterable[str]) -> dict[str, list[Path]]:
    """On Linux the system's own libraries are copied too. Debian's database knows their terms."""
    if not shutil.which("dpkg-query"):
        return {}
    names = [f"*/{Path(path).name}" for path in libraries if path.startswith(("/lib", "/usr/lib"))]
    owners = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True)
    packages = {line.partition(":")[0] for line in owners.stdout.splitlines()}
    files = {package: Path("/usr/share/doc", package, "copyright") for package in packages}
    return {package: [file] for package, file in files.items() if file.exists()}
