"""From bytes, in the encodings that editors really save, to text."""

import re

from game.record.model import RecordError
from game.words.i18n import _


def decode(data: bytes | str, warnings: list[str]) -> str:
    text = data if isinstance(data, str) else _decode_bytes(data, warnings)
    text = re.sub("\r\n?", "\n", text).removeprefix("\ufeff")
    if "\0" in text:
        raise _not_text()
    return text


def _decode_bytes(data: bytes, warnings: list[str]) -> str:
    import ftfy

    try:
        text, encoding = ftfy.guess_bytes(data)
    except UnicodeDecodeError as error:
        raise _not_text() from error
    if encoding != "utf-16" and text.encode(errors="replace") != data:
        warnings.append(
            _("The file's encoding is not UTF-8, so names and comments may look wrong.")
        )
    return text


def _not_text() -> RecordError:
    return RecordError(
        _("This is not a text file, or it is damaged. If it is a record, save it as UTF-8.")
    )
