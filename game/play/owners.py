"""Whose game a record is: by the ids that it carries, or else by its names."""

from collections.abc import Collection, Mapping

from game.record import Record
from game.record.context import context_of
from game.record.exchange import exchange_of
from game.record.players import GUEST_ID, Player, players_of, with_ids, with_tags
from game.rules import Colour
from game.storage.profiles import Household, Profile


def seats_of(record: Record) -> list[Colour]:
    """The colours that people play at this machine, unless a relay seats them."""
    if exchange := exchange_of(record):
        return [exchange.seat]
    return [colour for colour, player in players_of(record).items() if not player.level]


def players_here(
    profiles: Household, record: Record, seats: Collection[Colour], *, is_saved: bool = False
) -> dict[Colour, Profile]:
    """This machine's players in those seats. Guests are left out."""
    people = {colour: players_of(record)[colour] for colour in seats}
    found = {colour: profiles.with_id(person.id) for colour, person in people.items()}
    is_tied = any(found.values()) or {person.id for person in people.values()} == {GUEST_ID}
    if not is_tied and len(people) == 1:
        [(colour, person)] = people.items()
        found[colour] = owner_of(profiles, person, is_saved=is_saved)
        if context_of(record).site:  # one may go by another name among friends
            found[colour] = found[colour] or profiles.current
    elif not is_tied:
        found = {colour: profiles.named(person.name) for colour, person in people.items()}
    owners = {colour: profile for colour, profile in found.items() if profile}
    return owners if len(set(owners.values())) == len(owners) else {}  # nobody plays themselves


def owner_of(profiles: Household, person: Player, *, is_saved: bool) -> Profile | None:
    """Who the one person at this screen is.

    Only the first player can have left a saved game with no name. Any other is for whoever is here.
    """
    if person.name:
        return profiles.with_id(person.id) or profiles.named(person.name)
    first = profiles.numbered(profiles.everyone[0].number) if is_saved else None
    return profiles.with_id(person.id) or first or profiles.current


def with_present_names(record: Record, owners: Mapping[Colour, Profile]) -> Record:
    """Renames the players to their current names, except one named for this game alone."""
    names = {
        colour.value.title(): owner.shown_name
        for colour, owner in owners.items()
        if not (name := record.tag(colour.value)) or owner.was_called(name)
    }
    return with_tags(record, names)


def tied(profiles: Household, record: Record, *, is_saved: bool) -> Record:
    """The record with its players' ids and present names, as it is to be played on."""
    seats = seats_of(record)
    owners = players_here(profiles, record, seats, is_saved=is_saved)
    ids = {colour: owners[colour].ensure_id() if colour in owners else GUEST_ID for colour in seats}
    return with_ids(with_present_names(record, owners), ids)


def seat_holder(record: Record, name: str) -> Player:
    """Who holds the seat of this name in an online game. Only that side has an id."""
    return Player(name, id=max(player.id for player in players_of(record).values()))


def other_owner(profiles: Household, owners: Collection[Profile | None]) -> Profile | None:
    """The player whose game it is, unless the current player is in it too."""
    return None if profiles.current in owners else next(filter(None, owners), None)
