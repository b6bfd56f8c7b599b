"""Why a relay refuses something."""

from enum import StrEnum


class ErrorCode(StrEnum):
    STALE = "stale"
    ILLEGAL = "illegal"
    NOT_ALLOWED = "not-allowed"
    CHAT_TOO_FAST = "chat-too-fast"
    STORAGE = "storage"
    VERSION = "version"
    BAD_MESSAGE = "bad-message"
    TOO_LARGE = "too-large"
    TOO_FAST = "too-fast"
    SILENT = "silent"
    STALLED = "stalled"
    RELAY_FULL = "relay-full"
    ADDRESS_FULL = "address-full"
    GALLERY_FULL = "gallery-full"
    WRONG_CODE = "wrong-code"
    GUESSING = "guessing"
    MATCH_FULL = "match-full"
    INTERNAL = "internal"
    REPLACED = "replaced"
    SEAT_IN_USE = "seat-in-use"
    WRONG_SEAT = "wrong-seat"
    CLOSED = "closed"

    @classmethod
    def _missing_(cls, value: object) -> "ErrorCode":
        """An unknown code, as a later relay may send, reads as an internal error."""
        return cls.INTERNAL


class WireError(Exception):
    """The other end broke the protocol, or one of its limits."""

    def __init__(self, code: ErrorCode, detail: str) -> None:
        super().__init__(detail)
        self.code = code
