"""From bytes, as people really save and paste them, to tags, moves and comments."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from game.record.model import MAX_BYTES, MAX_TYPED_BYTES, RecordError
from game.words.cleaning import printable
from game.words.i18n import _

_LONGEST_TITLE = 300
_GAP = r"[\s,;.\-‐-―−`\u200b\u200e\u200f\u2060\ufeff]"
_QUOTE = "[\"“”„«»‘’']"
_TAG_START = r"\[\s*+(?P<name>[^\W\d][\w-]*+)\s*+"
_TOKEN = re.compile(
    rf"(?P<gap>{_GAP}++)"
    rf"""|(?P<tag>{_TAG_START}(?:"(?P<exact>(?:\\.|[^"\\\n])*+)"\s*+\]"""
    rf"|{_QUOTE}(?P<loose>[^\n]{{0,1000}}?){_QUOTE}[ \xa0]{{0,9}}\]|(?P<bare>[\w+.-]++)\s*+\]))"
    r"|(?P<comment>\{(?:\\.|[^}\\])*+\})"
    r"|(?P<number>[0-9]{1,6}(?:[^\S\n]*+[.):]|\b))"
    r"|(?P<open>\()|(?P<close>\))"
    r"|(?P<word>\w++|.)",
    re.DOTALL,
)
_MOVE = r"(?:[a-z][0-9]+|pass)"
_MOVE_LIKE = re.compile(r"(?i)\b(?:[a-z]{1,2}[0-9]\w*|pass\b)|^\s*[0-9]+\s*[.)]|[{}]")
_MOVE_LINE = re.compile(
    rf"(?i)[0-9]\s*+[.):]\s*+{_MOVE}\b|\b{_MOVE}\b.*?\b{_MOVE}\b|^\W*+[0-9]*+\W*+{_MOVE}\W*+(?:$|(?<=[{{(]))"
)
_ANY_TAG = re.compile(rf"{_TAG_START}(?:{_QUOTE}|[\w+.-]++\s*+\])")


class Token(NamedTuple):
    kind: str  # tag, comment, number, open, close or word
    text: str
    line: int
    name: str = ""  # of a tag


def decode(data: bytes | str) -> str:
    size = len(data.encode(errors="replace") if isinstance(data, str) else data)
    text = data if isinstance(data, str) else _decode_bytes(data)
    limit = MAX_BYTES if text.startswith('[Game "Mycelium"]\n[Format') else MAX_TYPED_BYTES
    if size > limit:
        raise RecordError(_("The record is larger than the limit of 1 MB."))
    if "\0" in text:
        raise RecordError(_("This is not a text file, or it is damaged."))
    return re.sub("\r\n?", "\n", text).removeprefix("\ufeff")


def _decode_bytes(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if data.count(0) * 4 > len(data):  # UTF-16 with no mark: Latin text is half NULs
        is_big_endian = data[::2].count(0) > data[1::2].count(0)
        return data.decode("utf-16-be" if is_big_endian else "utf-16-le", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _title_end(text: str) -> int:
    """Where the free text at the top stops. Above tags it may mention one cell; elsewhere none."""
    first_tag = _ANY_TAG.search(text)
    end = 0
    for line in text[: first_tag.start() if first_tag else None].split("\n"):
        is_moves = (_MOVE_LINE if first_tag else _MOVE_LIKE).search(line.strip()[:_LONGEST_TITLE])
        is_unclosed = line.lstrip().startswith("{") or line.count("[") > line.count("]")
        if is_moves or is_unclosed or len(line.strip()) > _LONGEST_TITLE:
            return end
        end += len(line) + 1
    return first_tag.start() if first_tag else 0  # text with no game after it is no title


def tokenise(text: str) -> Iterator[Token]:
    """A title comes out as a comment, so that it is kept."""
    start = _title_end(text)
    if title := text[:start].strip("` \n\t\xa0"):
        yield Token("comment", title, 1)
    line = 1 + text.count("\n", 0, start)
    for found in _TOKEN.finditer(text, start):
        kind, piece = str(found.lastgroup), found[0]
        if kind == "tag":
            value = found["exact"] or found["loose"] or found["bare"] or ""
            yield Token(kind, re.sub(r'\\(["\\])', r"\1", value), line, found["name"])
        elif kind == "comment":
            yield Token(kind, re.sub(r"\\([}\\])", r"\1", piece[1:-1]).strip(), line)
        elif piece == "{":
            raise RecordError(_("A comment starts with { but has no closing }."), line)
        elif piece == "[":
            raise RecordError(_('A tag cannot be read. Write it like [Black "Ada"].'), line)
        elif kind != "gap":
            yield Token(kind, printable(piece) or repr(piece), line)
        line += piece.count("\n")
