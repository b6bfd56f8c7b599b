"""A class opens the link at once, at a relay with Windows's limit on sockets. It uses loopback.

Each browser opens six connections, as Chromium does. It asks again only if a connection that had
served it, or had been lying spare, turns out to be closed.
"""

import argparse
import asyncio
import re
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import patch

from net.relay import acceptor
from net.relay.limits import Limits
from net.web.files import page_files
from tools.bench.relay import Socketed, connect
from tools.harness.local_relay import LocalRelay

_CONNECTIONS = 6
_ROUND_TRIP_SECONDS = 0.02


async def _fetch(port: int, paths: list[str], kept: list[asyncio.StreamWriter]) -> None:
    """Raises `OSError` if a file is refused."""
    while paths:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        kept.append(writer)
        is_used = False
        while paths:
            path = paths.pop()
            try:
                writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
                head = await reader.readuntil(b"\r\n\r\n")
                await reader.readexactly(int(re.findall(rb"Length: (\d+)", head)[0]))
            except (OSError, asyncio.IncompleteReadError) as error:
                if not is_used:
                    raise OSError(path) from error
                paths.append(path)
                break
            if not head.startswith(b"HTTP/1.1 200"):
                raise OSError(path)
            is_used = True
            await asyncio.sleep(_ROUND_TRIP_SECONDS)


async def arrive(port: int, browsers: int, seconds: float) -> int:
    """Returns how many got every file and their socket."""
    kept: list[asyncio.StreamWriter] = []
    sockets: list[Socketed] = []

    async def visit(delay: float) -> bool:
        await asyncio.sleep(delay)
        paths = [path for path in page_files().by_path if "fine" not in path]
        is_welcome = asyncio.Event()
        link = Socketed(lambda _link, _message: is_welcome.set())
        with suppress(OSError, TimeoutError):
            async with asyncio.timeout(25):
                await _fetch(port, ["/"], kept)
                await asyncio.gather(*(_fetch(port, paths, kept) for _ in range(_CONNECTIONS)))
                await connect(link, port)
                sockets.append(link)
                return await is_welcome.wait()
        return False

    loaded = await asyncio.gather(*(visit(seconds * n / browsers) for n in range(browsers)))
    for end in (*(writer.transport for writer in kept), *(link.transport for link in sockets)):
        end.close()
    return sum(loaded)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--browsers", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=5)
    args = parser.parse_args()
    acceptor.allow_many_sockets()
    with (
        patch.object(acceptor, "socket_capacity", lambda: acceptor.WINDOWS_SOCKETS),
        tempfile.TemporaryDirectory() as folder,
        closing(LocalRelay(Path(folder), Limits(connections_per_address=2000))) as relay,
    ):
        began = time.monotonic()
        loaded = asyncio.run(arrive(relay.address.port, args.browsers, args.seconds))
    print(f"{loaded} of {args.browsers} loaded the page, in {time.monotonic() - began:.1f} s")


if __name__ == "__main__":
    main()
