"""The page's files, read once, so that a relay serves one version for as long as it runs."""

import gzip
import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game import ASSETS
from game.words.i18n import LANGUAGES
from net.web.words import page_words

INDEX = "index.html"
_STATIC = "/static/"  # no code has a slash in it
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
    ".ogg": "audio/ogg",
    ".wav": "audio/wav",
}
_FOR_TOOLS = (".json",)  # beside the page's modules, these are the settings of its checks


class PageFile(NamedTuple):
    media_type: str
    plain: bytes
    zipped: bytes


class PageFiles(NamedTuple):
    """Every path but the index's has the version in it, so a browser may keep those for ever."""

    version: str
    start: PageFile | None
    by_path: Mapping[str, PageFile]


@cache
def page_files(assets: Path = ASSETS) -> PageFiles:
    contents = web_files(assets / "web")
    for language in LANGUAGES:
        catalogue = assets / "locale" / language / "page.json"
        contents[f"words/{language}.json"] = page_words(language, catalogue)
    version = version_of(contents)
    prefix = f"{_STATIC}{version}/"
    index = contents.pop(INDEX, b"").replace(_STATIC.encode(), prefix.encode())
    by_path = {prefix + name: _file(name, content) for name, content in contents.items()}
    return PageFiles(version, _file(INDEX, index) if index else None, by_path)


def web_files(folder: Path) -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.suffix in _TYPES and path.suffix not in _FOR_TOOLS
    }


def version_of(contents: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, content in contents.items():
        digest.update(name.encode() + content)
    return digest.hexdigest()[:12]


def _file(name: str, content: bytes) -> PageFile:
    return PageFile(_TYPES[Path(name).suffix], content, gzip.compress(content, mtime=0))
