"""The two players' cards."""

from collections.abc import Mapping

from game.learn.rewards import Rewards
from game.present.scene import Face
from game.record.players import Player
from game.rules import Colour, Game, Position
from game.rules.series import Series
from game.words.i18n import _, ngettext
from game.words.phrases import cells_text, number_text


def faces_of(players: Mapping[Colour, Player], rewards: Rewards) -> dict[Colour, Face]:
    """A guest has none."""
    faces = {colour: Face(mushroom=each.mushroom) for colour, each in rewards.players.items()}
    return faces | {colour: Face(each.level) for colour, each in players.items() if each.level}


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
