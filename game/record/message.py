"""A message: the whole game so far as a record on one line, for any chat or mail.

    [Game Mycelium] [Black "Ada"] f6, a1 a2, k6 k7 [Message 3f9a0c17-1-b-2-1-5d0e2b]

The last tag closes it, so a message that is cut short is never taken for a shorter game. It holds
the match, the game's number in it, the sender's colour, how many things the sender has done, which
offer they last declined, and a check of all but the names.
"""

import html
import re
import unicodedata
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from game.record.patterns import lazy
from game.rules import Colour, Ending, Game, action_name, parse_action
from game.rules.cells import DEFAULT_SIDE, action_names
from game.rules.history import Line
from game.rules.offer import OfferKind
from game.rules.start import Start, parse_komi
from game.words.cleaning import MAX_NAME, clean_text, printable
from game.words.i18n import N_, _

MAX_PASTE = 100_000  # characters: room for a long thread of mail
DAMAGED = N_("That message was changed on its way. Ask your friend to copy it again.")
_CUT_SHORT = N_("That message is cut short. Copy all of it, from the first [ to the last ].")
_NEWER = N_("That message needs a newer version of Mycelium.")

_QUOTING = lazy(r"(?m)^[ \t\xa0\u3000>＞|]+")
_MARKUP = lazy(r"[\\*_~`]")
_TAG = lazy(r"\[([^\[\]]{1,200})\]")
_TAG_NAME = lazy("game|format|size|komi|even|black|white|result|offer|message|")
_QUOTED = lazy("[\"“”„«»‘’'](.*)[\"“”„«»‘’']")
_CLOSING_TEXT = r"([0-9a-f]{8})-([0-9]{1,6})-([bw])-([0-9]{1,6})-([0-9]{1,6})-([0-9a-f]{6})"
_OFFER_TEXT = r"(draw|rematch)-([0-9]{1,6})"
_CLOSING, _OFFER = lazy(_CLOSING_TEXT), lazy(_OFFER_TEXT)
_ACTION = lazy(r"pass|[a-z][0-9]{1,2}")
_RESULTS = {"b+resign": "B+Resign", "w+resign": "W+Resign", "draw": "Draw", "": ""}
_CHARACTER_REFERENCE = lazy(r"&#?\w{1,32};?")
# A tag, known by its words alone. An SMS may put any other character in a square bracket's place.
_TAG_IN_ANYTHING = lazy(rf"""(?xi)
    .? ( game \s+ mycelium | even \s+ game | (?:format|size) \s+ [0-9]
       | komi \s+ [-−]?[0-9]+(?:\.5)? | result \s+ (?:draw|[bw]\+resign)
       | (?:black|white) \s+ ["“”„«»] [^"“”„«»]{{1,60}} ["“”„«»]
       | offer \s+ {_OFFER_TEXT} | message \s+ {_CLOSING_TEXT} ) .
""")
_CHECK_BITS = 0xFFFFFF


class MessageError(ValueError):
    """Its text says what is wrong, and what to do. Nothing has changed."""


class Proposal(NamedTuple):
    kind: OfferKind
    said: int  # its maker's count when it was made

    def __str__(self) -> str:
        return f"{self.kind.value}-{self.said}"

    @classmethod
    def parse(cls, text: str) -> "Proposal | None":
        found = _OFFER.fullmatch(text)
        return cls(OfferKind(found[1]), int(found[2])) if found else None


@dataclass(frozen=True)
class GameMessage:
    """As it was read: the actions have not been checked against the rules."""

    match: str
    number: int  # of the game in the match, from 1
    sender: Colour
    said: int
    declined: int  # the `said` of that offer, or 0
    start: Start
    actions: Line
    names: Mapping[Colour, str]
    is_even: bool = False  # at a rematch, the head start stays with its colour
    result: str = ""  # a resignation or an agreed draw
    offer: Proposal | None = None
    stated_check: str = ""

    @property
    def check(self) -> str:
        facts = (self.match, self.number, self.sender.value, self.said, self.declined)
        terms = (self.start.side, round(2 * self.start.komi), int(self.is_even))
        play = (*action_names(self.actions), self.result, self.offer or "")
        text = " ".join(map(str, (*facts, *terms, *play)))
        return f"{zlib.crc32(text.encode()) & _CHECK_BITS:06x}"

    @property
    def is_intact(self) -> bool:
        return self.stated_check == self.check


def stated_result(game: Game) -> str:
    """What a message says of the end. A count follows from the moves."""
    return str(game.result) if game.result and game.result.ending is not Ending.COUNT else ""


def format_message(message: GameMessage) -> str:
    start = message.start
    words = ["[Game Mycelium]"]
    if start.komi:
        words += ["[Format 2]", f"[Komi {start.komi:g}]"]
    if message.is_even:
        words.append("[Even game]")
    if start.side != DEFAULT_SIDE:
        words.append(f"[Size {start.side}]")
    for colour in Colour:
        if name := _plain_name(message.names.get(colour, "")):
            words.append(f'[{colour.value.title()} "{name}"]')
    if turns := Game.from_start(start, message.actions).turns():
        words.append(", ".join(" ".join(map(action_name, turn.actions)) for turn in turns))
    if message.result:
        words.append(f"[Result {message.result}]")
    if message.offer:
        words.append(f"[Offer {message.offer}]")
    counts = f"{message.number}-{message.sender.value[0]}-{message.said}-{message.declined}"
    words.append(f"[Message {message.match}-{counts}-{message.check}]")
    return " ".join(words)


def _plain_name(name: str) -> str:
    """With nothing that could end its tag, now or after a chat has been at it."""
    name = unicodedata.normalize("NFKC", name).translate(str.maketrans('[]"\\', "()'/"))
    return clean_text(re.sub(r"&(?=\S)", "& ", name), MAX_NAME)


def looks_like_message(text: str) -> bool:
    """Whether the text is a message, even a damaged one, and not a record or an invite."""
    packed = _packed(_plain(_unwrapped(text[:MAX_PASTE])))
    return "[gamemycelium]" in packed or bool(_CLOSING.search(packed))


def find_messages(text: str) -> list[GameMessage | MessageError]:
    """Each message in pasted text, or what is wrong with it. A reply may quote earlier ones."""
    if len(text) > MAX_PASTE:
        return [MessageError(_("That is too long to be a message. Copy only the game's line."))]
    line = _unwrapped(text)
    readings = _messages_in(line), _messages_in(_TAG_IN_ANYTHING.sub(r"[\1]", line))
    found = max(readings, key=_soundness)
    return found or ([MessageError(_(_CUT_SHORT))] if looks_like_message(text) else [])


def _soundness(found: list[GameMessage | MessageError]) -> tuple[int, int]:
    whole = [each for each in found if isinstance(each, GameMessage)]
    return sum(message.is_intact for message in whole), len(whole)


def _messages_in(line: str) -> list[GameMessage | MessageError]:
    found: list[GameMessage | MessageError] = []
    tags: dict[str, str] | None = None  # while inside a message
    moves = ""
    pieces = _TAG.split(_plain(line))
    for before, tag in zip(pieces[::2], pieces[1::2], strict=False):
        name, value = _name_and_value(tag)
        if (name, value) == ("game", "mycelium"):
            if tags is not None:
                found.append(MessageError(_(_CUT_SHORT)))
            tags, moves = {}, ""
        elif tags is not None:
            tags[name] = value
            moves += _packed(before)
            if name == "message":
                found.append(_message_or_error(tags, moves))
                tags = None
    if tags is not None:
        found.append(MessageError(_(_CUT_SHORT)))
    return found


def _unwrapped(text: str) -> str:
    text = _CHARACTER_REFERENCE.sub(lambda found: html.unescape(found[0]), text)
    return printable(_QUOTING.sub("", text.replace("\r", "\n")))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _packed(text: str) -> str:
    """Lines may have been broken anywhere, so spaces count for nothing."""
    text = re.sub("[‐-―−]", "-", _MARKUP.sub("", text))
    return re.sub(r"[\s\u200c\u200d]", "", text).lower()


def _name_and_value(tag: str) -> tuple[str, str]:
    packed = _packed(tag)
    name = _TAG_NAME.findall(packed)[0]
    if name in ("black", "white"):
        quoted = _QUOTED.search(tag)
        return name, clean_text(quoted[1].replace("\\", ""), MAX_NAME) if quoted else ""
    return name, packed.removeprefix(name)


def _message_or_error(tags: Mapping[str, str], moves: str) -> GameMessage | MessageError:
    if tags.get("format", "1") not in ("1", "2"):
        return MessageError(_(_NEWER))
    try:
        return _message(tags, moves)
    except (ValueError, KeyError):
        return MessageError(_(DAMAGED))


def _message(tags: Mapping[str, str], moves: str) -> GameMessage:
    closing = _CLOSING.fullmatch(tags["message"])
    if not closing:
        raise ValueError("not a closing tag")
    match, number, sender, said, declined, check = closing.groups()
    start = Start(int(tags.get("size", DEFAULT_SIDE)), parse_komi(tags.get("komi", "0")))
    actions = [parse_action(word, start.side) for word in _ACTION.findall(moves)]
    if None in actions:
        raise ValueError("not a cell")
    return GameMessage(
        match=match,
        number=int(number),
        sender=Colour.BLACK if sender == "b" else Colour.WHITE,
        said=int(said),
        declined=int(declined),
        start=start,
        actions=tuple(action for action in actions if action is not None),
        names={colour: tags.get(colour.value, "") for colour in Colour},
        is_even="even" in tags,
        result=_RESULTS[tags.get("result", "")],
        offer=Proposal.parse(tags.get("offer", "")),
        stated_check=check,
    )
