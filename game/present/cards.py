"""The two players' cards."""

import zlib
from collections.abc import Container, Mapping

from game.present.scene import Face
from game.record.players import Player
from game.rules import Colour, Game, Position
from game.rules.series import Series
from game.storage.profiles import MUSHROOMS, Profile
from game.words.i18n import _, ngettext
from game.words.phrases import cells_text, number_text


def face_of(profile: Profile) -> Face:
    return Face(mushroom=profile.mushroom, hat=profile.hat)


def guest_face(name: str, taken: Container[int] = ()) -> Face:
    """A name always has the same mushroom, unless that one is taken."""
    first = zlib.crc32(name.encode())
    mushrooms = ((first + step) % MUSHROOMS for step in range(MUSHROOMS))
    return Face(mushroom=next(each for each in mushrooms if each not in taken))


def faces_of(players: Mapping[Colour, Player], own: Mapping[Colour, Profile]) -> dict[Colour, Face]:
    """`own` are the players of this machine."""
    faces = {colour: face_of(profile) for colour, profile in own.items()}
    faces |= {colour: Face(each.level) for colour, each in players.items() if each.level}
    for colour in sorted(players.keys() - faces.keys(), key=lambda c: (players[c].name, c.value)):
        taken = [face.mushroom for face in faces.values() if not face.level]
        faces[colour] = guest_face(players[colour].name, taken)
    return faces


def safe_text(position: Position, colour: Colour) -> str:
    count = position.safe_cells(colour).bit_count()
    text = ngettext("{count} safe", "{count} safe", count).format(count=count)
    head_start = position.head_start(colour)
    return f"{text} +{number_text(head_start)}" if head_start else text


def player_facts(game: Game, series: Series, colour: Colour) -> str:
    """For a player's card: any head start, and wins in a series."""
    position = game.position
    facts = []
    if head_start := position.head_start(colour):
        facts.append(_("head start {cells}").format(cells=number_text(head_start)))
    if series.games:
        total = series.including(game)
        wins = total.black_wins if colour is Colour.BLACK else total.white_wins
        facts.append(ngettext("{count} win", "{count} wins", wins).format(count=wins))
        if game.result:
            facts.append(
                cells_text(total.black_cells if colour is Colour.BLACK else total.white_cells)
            )
    return " · ".join(facts)
