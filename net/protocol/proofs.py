"""What is made from a secret, so that the secret itself need not be sent or stored."""

import hashlib
import hmac


def token_hash(token: bytes) -> bytes:
    return hashlib.sha256(token).digest()


def relay_proof(key: str, challenge: bytes) -> bytes:
    """Shows that a relay is the one whose invite carries `key`."""
    return hmac.digest(key.encode(), challenge, "sha256")
