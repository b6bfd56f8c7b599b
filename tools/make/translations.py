"""Bring each language's catalogue up to date with the source, and compile it."""

import ast
import json
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from game import ASSETS
from game.learn.course import course_texts
from game.learn.lessons import LESSONS_FILE, TEXT_FIELDS
from game.words.i18n import LANGUAGES

TRANSLATED = [language for language in LANGUAGES if language != "en"]
_PAGE_CALL = re.compile(r'\b_\(\s*("(?:[^"\\]|\\.)*")')


def source_messages() -> Iterator[str | tuple[str, ...]]:
    yield from python_messages()
    yield from page_messages()


def python_messages() -> Iterator[str | tuple[str, ...]]:
    for package in ("game", "net"):
        for path in sorted((ASSETS.parent / package).rglob("*.py")):
            # Babel's own extractor misses calls inside f-strings on Python 3.11.
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                match node:
                    case ast.Call(ast.Name("_" | "N_"), [ast.Constant(str(text))]):
                        yield text
                    case ast.Call(
                        ast.Name("ngettext"), [ast.Constant(str(one)), ast.Constant(str(many)), _]
                    ):
                        yield one, many
    for lesson in json.loads(LESSONS_FILE.read_text(encoding="utf-8")):
        for part in (lesson, *lesson["steps"]):
            yield from filter(None, map(part.get, TEXT_FIELDS))
    yield from course_texts()


def page_messages() -> Iterator[str]:
    for path in sorted(ASSETS.rglob("*.js")):
        yield from map(json.loads, _PAGE_CALL.findall(path.read_text(encoding="utf-8")))


def catalogue_path(language: str) -> Path:
    return ASSETS / "locale" / language / "LC_MESSAGES" / "mycelium.po"


def read_catalogue(language: str) -> Catalog:
    with catalogue_path(language).open("rb") as file:
        return read_po(file, language)


def compiled(catalogue: Catalog) -> bytes:
    write_mo(buffer := BytesIO(), catalogue)
    return buffer.getvalue()


def page_words_path(language: str) -> Path:
    return ASSETS / "locale" / language / "page.json"


def page_words(catalogue: Catalog) -> str:
    """The part of a catalogue that a browser needs, as JSON."""
    words = {key: catalogue[key].string for key in sorted(set(page_messages()))}
    return json.dumps(words, ensure_ascii=False, indent=0) + "\n"


def main() -> None:
    for language in TRANSLATED:
        catalogue, path = read_catalogue(language), catalogue_path(language)
        template = Catalog(creation_date=catalogue.creation_date)
        for message in source_messages():
            template.add(message)
        catalogue.update(template, no_fuzzy_matching=True)
        with path.open("wb") as file:
            write_po(file, catalogue, width=100, ignore_obsolete=True, sort_output=True)
        path.with_suffix(".mo").write_bytes(compiled(catalogue))
        page_words_path(language).write_text(page_words(catalogue), encoding="utf-8")
        for entry in catalogue:
            if not entry.string or "" in tuple(entry.string):
                print(f"{language}: untranslated: {entry.id!r}")


if __name__ == "__main__":
    main()
