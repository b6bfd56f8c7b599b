"""A seat's token is secret, so the relay stores its hash, and is asked about it by that."""

import hashlib
import secrets


def token_hash(token: bytes) -> bytes:
    return hashlib.sha256(token).digest()


def random_id() -> int:
    """For a device or a line of chat. It is never 0, which stands for none."""
    return 1 + secrets.randbelow(2**39)
