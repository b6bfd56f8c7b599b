"""A club's games as records."""

from game.club.state import Club, ScoredGame
from game.record import Record
from game.record.context import GameContext, Site, with_context
from game.record.even import Even, with_even
from game.record.players import Player, new_record, with_tags
from game.rules import Colour

AWARDED_TAG = "Awarded"  # the organiser's correction, which the standings follow


def club_record(club: Club, game: ScoredGame) -> Record:
    entrants = {colour: club.entrants[game.pairing.player(colour)] for colour in Colour}
    players = {colour: Player(each.name, each.level) for colour, each in entrants.items()}
    record = new_record(game.replayed(club.terms.start), players, club.terms.control)
    names = {colour.value.title(): each.name for colour, each in entrants.items()}
    awarded = game.awarded_to.value.title() if game.awarded_to else "Draw"
    more = {"Event": club.terms.name, AWARDED_TAG: awarded if game.is_corrected else ""}
    record = with_tags(record, names | more)
    return with_context(with_even(record, Even.GAME), GameContext(site=Site.ONLINE))
