"""What it takes to rejoin a match. It is kept apart from the record, since records get shared."""

import secrets
from dataclasses import dataclass

from game.storage.document import Contents
from net.wire import TOKEN_BYTES, Message


@dataclass(frozen=True)
class SavedSeat(Contents):
    invite: str = ""
    name: str = ""
    token: str = ""  # in hexadecimal
    epoch: int = -1
    round: int = 0
    is_guest: bool = False
    hosted: str = ""  # for the host: the name of its relay's folder
    bind: str = ""
    discovery: bool = False

    def is_valid(self) -> bool:
        is_plain_name = self.hosted == "" or self.hosted.isalnum()
        return len(bytes.fromhex(self.token)) == TOKEN_BYTES and is_plain_name

    def credentials(self) -> Message:
        return {"name": self.name, "token": bytes.fromhex(self.token)}


def new_token() -> str:
    return secrets.token_hex(TOKEN_BYTES)
