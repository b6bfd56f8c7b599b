"""Standard streams that are closed, full, or pipes in another encoding."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO, cast


class OutputLost(BaseException):
    """Standard output takes no more. Like an interrupt, it is not an error in the program."""

    def __init__(self, error: OSError) -> None:
        super().__init__(error)
        self.error = error


class _Guarded:
    """An output stream that leads nowhere once it has failed, so that exit does not fail again."""

    def __init__(self, stream: TextIO, *, is_essential: bool) -> None:
        self._stream = stream
        self._is_essential = is_essential

    def write(self, text: str) -> int:
        self._attempt(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except OSError as error:
            with suppress(OSError), open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            if self._is_essential:
                raise OutputLost(error) from error


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Closed input is empty input, and failed output raises `OutputLost`."""
    if not _is_readable(sys.stdin):
        sys.stdin = _nowhere("r")
    sys.stdout = sys.stdout or _nowhere("w")
    sys.stderr = sys.stderr or _nowhere("w")
    _set_encoding(sys.stdin, "utf-8-sig")  # PowerShell starts a pipe with a byte order mark
    _set_encoding(sys.stdout, "utf-8")
    _set_encoding(sys.stderr, "utf-8")
    output = cast(TextIO, _Guarded(sys.stdout, is_essential=True))
    errors = cast(TextIO, _Guarded(sys.stderr, is_essential=False))
    with redirect_stdout(output), redirect_stderr(errors):
        try:
            yield
        finally:
            output.flush()


def _nowhere(mode: str) -> TextIO:
    return cast(TextIO, open(os.devnull, mode, encoding="utf-8"))


def _is_readable(stream: TextIO | None) -> bool:
    """`nohup`, for one, leaves an input that is open for writing only."""
    try:
        if stream and not stream.isatty():
            os.read(stream.fileno(), 0)
    except io.UnsupportedOperation:
        pass  # not a file at all
    except OSError:
        return False
    return stream is not None


def _set_encoding(stream: TextIO, of_pipes: str) -> None:
    """Windows would give a pipe its old code page and its own line ends, unlike the others."""
    if not isinstance(stream, io.TextIOWrapper):
        return
    stream.reconfigure(errors="replace")
    if sys.platform == "win32" and not stream.isatty():
        encoding = None if "PYTHONIOENCODING" in os.environ else of_pipes
        newline = "\n" if stream.writable() else None
        stream.reconfigure(encoding=encoding, errors="replace", newline=newline)
