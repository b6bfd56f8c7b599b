"""A seat's token is secret, so the relay stores its hash, and is asked about it by that."""

import hashlib


def token_hash(token: bytes) -> bytes:
    return hashlib.sha256(token).digest()
