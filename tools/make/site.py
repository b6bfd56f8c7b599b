"""Builds the site, a folder of static files: `python -m tools.make.site`.

Pyodide comes from `npm ci` and the wheels from pip, and both check the hashes.
"""

import argparse
import gzip
import html
import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from string import Template

from game import ASSETS
from game.guest.site import first_scene
from game.words.i18n import LANGUAGES, speaking
from net.web.files import INDEX, version_of, web_files
from net.web.words import page_words
from tools.make.licences import LICENCE_FILE, python_licences

PLATFORM, PYTHON = "pyemscripten_2026_0_wasm32", "3.14"
ROOT = ASSETS.parent
PYODIDE = ROOT / "node_modules" / "pyodide"
_FOR_THE_ENGINE = re.compile(r"^numpy|\.npz$")
_UNUSED_IN_WHEELS = re.compile(r"/tests/|\.(pyi|pxd|a|h|c)$|^numpy/(f2py|random)/|\.dist-info/")
_UNUSED_IN_STDLIB = re.compile(
    r"^(xml|xmlrpc|unittest|multiprocessing|_pyrepl|wsgiref|dbm|sqlite3|pydoc_data)/"
    r"|^(pydoc|pdb|doctest|mailbox|imaplib|_pydecimal|_pyio|pickletools|optparse)\.py"
)
_IMPORT = re.compile(r'^(?:import [^;]*?|\} )from "(\.[^"]+)";', re.MULTILINE)

Files = dict[str, bytes]


def fetch_wheels() -> dict[str, Files]:
    """Each one's files, by its name and version."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [
            sys.executable,
            "-m",
            "pip",
            "download",
            "--quiet",
            "--disable-pip-version-check",
        ]
        command += ["--no-deps", "--only-binary=:all:", "--require-hashes", f"--dest={scratch}"]
        command += [f"--platform={PLATFORM}", f"--python-version={PYTHON}"]
        subprocess.run([*command, "-r", Path(__file__).with_name("site-wheels.txt")], check=True)
        wheels = sorted(Path(scratch).iterdir())
        return {" ".join(path.name.split("-")[:2]): _unzipped(path) for path in wheels}


def _unzipped(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates, so that the same files make the same release."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()


def _own_files() -> Iterator[Path]:
    for path in (ROOT / "game").rglob("*.py"):
        if path.relative_to(ROOT).parts[1] not in ("ui", "commands"):
            yield path
    yield from (path for path in ASSETS.iterdir() if path.suffix in (".json", ".jsonl", ".npz"))
    yield from ASSETS.rglob("*.mo")


def _compiled(folders: Mapping[str, Files]) -> dict[str, Files]:
    with tempfile.TemporaryDirectory() as scratch:
        for folder, files in folders.items():
            _write(Path(scratch, folder), files)
        subprocess.run(["node", Path(__file__).with_name("compile_site.js"), scratch], check=True)
        return {folder: _read(Path(scratch, folder)) for folder in folders}


def _write(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _read(folder: Path) -> Files:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _without(files: Files, names: re.Pattern[str]) -> Files:
    return {name: data for name, data in files.items() if not names.search(name)}


def python_files(wheels: Mapping[str, Files]) -> dict[str, Files]:
    """What the first lesson needs, and what only the engine does."""
    ours = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in _own_files()}
    for files in wheels.values():
        ours |= _without(files, _UNUSED_IN_WHEELS)
    stdlib = _without(_unzipped(PYODIDE / "python_stdlib.zip"), _UNUSED_IN_STDLIB)
    stdlib, ours = _compiled({"stdlib": stdlib, "game": ours}).values()
    game = _without(ours, _FOR_THE_ENGINE)
    engine = {name: data for name, data in ours.items() if name not in game}
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    first = {
        "wasm.bin": gzip.compress((PYODIDE / "pyodide.asm.wasm").read_bytes(), mtime=0),
        "glue.bin": gzip.compress((PYODIDE / "pyodide.asm.mjs").read_bytes(), mtime=0),
        "stdlib.zip": _zipped(stdlib),
        "lock.json": json.dumps(lock).encode(),
        "game.zip": _zipped(game),
    }
    return {"first": first, "engine": {"engine.zip": _zipped(engine)}}


def licences(wheels: Mapping[str, Files]) -> bytes:
    pyodide = json.loads((PYODIDE / "package.json").read_bytes())
    title = f"Pyodide {pyodide['version']}, whose source is at {pyodide['homepage']}"
    texts = {
        "Mycelium": (ROOT / "LICENSE").read_bytes(),
        title: (ASSETS / "site" / "mpl-licence.txt").read_bytes(),
        "Python": b"\n".join(path.read_bytes() for path in python_licences()),
    }
    for path in sorted((ASSETS / "web" / "art").glob("*-licence.txt")):
        texts[f"The font {path.stem.removesuffix('-licence')}.woff2"] = path.read_bytes()
    for name, files in wheels.items():
        own = (data for path, data in files.items() if LICENCE_FILE.match(Path(path).name))
        texts[name] = b"\n".join(own)
    if missing := [name for name, text in texts.items() if not text]:
        raise SystemExit(f"No licence text was found for {', '.join(missing)}.")
    parts = (f"==== {name} ====\n\n".encode() + text for name, text in texts.items())
    return "\ufeff".encode() + b"\n\n".join(parts)  # the mark stands in for a header


def page_files() -> Files:
    """Of the relay's page, the site has the modules that it imports, and all else."""
    files = {
        f"{folder}/{name}": data
        for folder in ("web", "site")
        for name, data in web_files(ASSETS / folder).items()
        if name not in (INDEX, "workers/service.js")
    }
    for language in LANGUAGES:
        with speaking(language):
            catalogue, first = ASSETS / "locale" / language / "page.json", first_scene()
        files[f"web/words/{language}.json"] = page_words(language, catalogue, first=first)
    needed = {*modules_of(files), "web/old.js", "site/workers/worker.js"}
    return {name: data for name, data in files.items() if name[-3:] != ".js" or name in needed}


def modules_of(files: Files) -> list[str]:
    modules = ["site/main.js"]
    for name in modules:
        for target in _IMPORT.findall(files[name].decode()):
            path = (ASSETS / name).parent.joinpath(target).resolve().relative_to(ASSETS).as_posix()
            if path not in modules:
                modules.append(path)
    return modules


def manifest() -> bytes:
    icons = [
        {"src": f"site/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    looks = {"display": "standalone", "background_color": "#070f11", "theme_color": "#070f11"}
    fields = {"name": "Mycelium", "start_url": "../", "scope": "../", "icons": icons}
    return json.dumps(fields | looks).encode()


def build(folder: Path) -> int:
    """Returns its size in bytes. All but two files are in a folder that is named after them."""
    wheels, files = fetch_wheels(), page_files()
    python = python_files(wheels)
    files |= {f"python/{name}": data for part in python.values() for name, data in part.items()}
    files["python/pyodide.js"] = (PYODIDE / "pyodide.mjs").read_bytes()
    files |= {"licences.txt": licences(wheels), "manifest.json": manifest()}
    template = (ASSETS / "site" / INDEX).read_text(encoding="utf-8")
    service = (ASSETS / "site" / "workers" / "service.js").read_bytes()
    release = version_of(files | {INDEX: template.encode(), "service.js": service})
    sizes = {
        part: {name: len(data) for name, data in each.items()} for part, each in python.items()
    }
    links = (f'<link rel="modulepreload" href="{release}/{name}" />' for name in modules_of(files))
    index = Template(template).substitute(
        release=release, sizes=html.escape(json.dumps(sizes)), preloads="\n    ".join(links)
    )
    files["start.txt"] = index.encode()  # some hosts redirect any index.html
    facts = json.dumps({"RELEASE": release, "FILES": list(files)})
    whole = {f"{release}/{name}": data for name, data in files.items()}
    whole |= {
        INDEX: index.encode(),
        "service.js": f"Object.assign(self, {facts});\n".encode() + service,
    }
    shutil.rmtree(folder, ignore_errors=True)
    _write(folder, whole)
    return sum(map(len, whole.values()))


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    size = build(ROOT / "dist" / "site")
    print(f"The site is in dist/site ({size / 1e6:.1f} MB). To look at it, run")
    print("    python3 -m http.server --bind 127.0.0.1 --directory dist/site 8000")
    print("and open http://localhost:8000/. docs/site.md says how to publish it.")


if __name__ == "__main__":
    main()
