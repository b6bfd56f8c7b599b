from dataclasses import replace

import pytest

from game.play.lineup import Lineup, Visitor
from game.record.players import Player
from game.rules import Colour
from game.storage.profiles import Profiles
from game.storage.settings import Settings

BLACK, WHITE = Colour


@pytest.fixture
def profiles(tmp_path):
    return Profiles(tmp_path, pytest.fail)


def test_a_released_couch_game_becomes_the_player_and_a_guest(profiles):
    lineup = Lineup(Settings(white_level=0), profiles)
    assert lineup.seats == {BLACK: profiles.current, WHITE: Visitor.GUEST}
    assert [lineup.player(colour, " ") for colour in Colour] == [
        Player("Player 1"),
        Player("Guest"),
    ]


def test_it_is_remembered_with_the_current_player_put_in(profiles):
    lineup = Lineup(Settings(white_level=5), profiles)
    lineup.swap()
    settings = replace(Settings(), **lineup.as_settings())
    sam = profiles.add("Sam", 1)
    assert Lineup(settings, profiles).seats == {BLACK: 5, WHITE: sam}


def test_nobody_plays_themselves_and_the_computer_sends_no_messages(profiles):
    lineup = Lineup(Settings(), profiles)
    assert profiles.current not in lineup.options(WHITE)
    assert Visitor.BY_MESSAGE not in lineup.options(BLACK)
    lineup.seats[WHITE] = Visitor.BY_MESSAGE
    assert (lineup.sender, lineup.options(BLACK)) == (BLACK, [profiles.current, Visitor.GUEST])
