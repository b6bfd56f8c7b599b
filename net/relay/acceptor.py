"""Takes connections, and turns them away in good order when the system has no more to give."""

import asyncio
import errno
import logging
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

from net.protocol.errors import ErrorCode
from net.protocol.messages import Error
from net.protocol.wire import encode
from net.relay.admission import FULL

if sys.platform != "win32":
    import resource

log = logging.getLogger(__name__)
WINDOWS_SOCKETS = 500  # its `select` takes 512, and the relay has a few of its own
_SPARE_SOCKETS = 32  # for the database, the log, and peers who are being told that it is full
_MOST_SOCKETS = 1 << 20
_BACKLOG = 1024
_AT_ONCE = 100
_PAUSE_SECONDS = 0.1
_QUEUE_SECONDS = 0.01
_BUSY = b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
_EXHAUSTED = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65536 if hard == resource.RLIM_INFINITY else min(hard, _MOST_SOCKETS)
        for allowed in (wanted, 10240):  # macOS may grant less than its hard limit says
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
                break


def socket_capacity() -> int:
    if sys.platform != "win32":
        soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        return _MOST_SOCKETS if soft == resource.RLIM_INFINITY else soft
    return WINDOWS_SOCKETS


def connection_capacity() -> int:
    sockets = socket_capacity()
    return sockets - min(_SPARE_SOCKETS, sockets // 2)


class Acceptor:
    """Accepts from one listener.

    It needs a selector loop: Windows' other loop stops accepting after one reset.
    """

    def __init__(
        self,
        listener: socket.socket,
        new_connection: Callable[[], asyncio.BaseProtocol],
        count: Callable[[], int],
        make_room: Callable[[int], bool],
    ) -> None:
        self._make_room = make_room
        self._listener = listener
        self._new_connection = new_connection
        self._count = count
        self._capacity = socket_capacity()
        self._loop = asyncio.get_running_loop()
        self._opening: set[asyncio.Task[None]] = set()
        self._has_warned = False
        self._reserve: int | None = None  # a descriptor to give up, so as to answer with it
        self._resuming: asyncio.TimerHandle | None = None
        listener.setblocking(False)
        listener.listen(_BACKLOG)
        self._resume()

    def close(self) -> None:
        if self._resuming:
            self._resuming.cancel()
        self._loop.remove_reader(self._listener)
        self._listener.close()
        self._free_reserve()

    def _pause(self, seconds: float) -> None:
        self._loop.remove_reader(self._listener)
        self._resuming = self._loop.call_later(seconds, self._resume)

    def _resume(self) -> None:
        self._take_reserve()
        self._loop.add_reader(self._listener, self._accept)

    def _accept(self) -> None:
        for _connection in range(_AT_ONCE):
            arriving = len(self._opening)
            is_full = self._count() + arriving >= self._capacity
            if (is_full and arriving) or self._make_room(arriving):
                self._pause(_QUEUE_SECONDS)
                return
            try:
                accepted, _address = self._listener.accept()
            except BlockingIOError:
                return
            except OSError as error:
                if error.errno in _EXHAUSTED:
                    self._answer_from_reserve()
                    return
                continue  # that peer has given up
            if is_full:
                _turn_away(accepted)
            else:
                task = self._loop.create_task(self._open(accepted))
                self._opening.add(task)
                task.add_done_callback(self._opening.discard)

    async def _open(self, accepted: socket.socket) -> None:
        try:
            accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await self._loop.connect_accepted_socket(self._new_connection, accepted)
        except OSError:
            accepted.close()

    def _answer_from_reserve(self) -> None:
        if not self._has_warned:
            log.warning("the system allows no more open files, so newcomers are turned away")
        self._has_warned = True
        self._free_reserve()
        try:
            _turn_away(self._listener.accept()[0])
        except BlockingIOError:
            pass
        except OSError:
            self._pause(_PAUSE_SECONDS)
        self._take_reserve()

    def _take_reserve(self) -> None:
        if self._reserve is None:
            with suppress(OSError):
                self._reserve = os.open(os.devnull, os.O_RDONLY)

    def _free_reserve(self) -> None:
        if self._reserve is not None:
            os.close(self._reserve)
        self._reserve = None


def _turn_away(accepted: socket.socket) -> None:
    with accepted, suppress(OSError):
        accepted.setblocking(False)
        request = b""
        with suppress(BlockingIOError):
            request = accepted.recv(65536)  # unread input would turn the close into a reset
        error = Error(ErrorCode.RELAY_FULL, FULL, fatal=True)
        accepted.send(_BUSY if request[:1].isupper() else encode(error))
