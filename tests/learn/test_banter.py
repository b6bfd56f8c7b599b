from random import Random

from game.learn.banter import Banter
from game.learn.banter_lines import LINES, Cue
from game.levels import LEVELS
from game.rules import Colour, Ending
from game.words.mood import Mood
from tests.helpers import random_game

MOMENT_OF = {line: moment for lines in LINES.values() for moment, line in lines}


def test_every_opponent_has_a_dozen_lines_of_its_own_and_one_for_each_moment():
    assert len(MOMENT_OF) == sum(map(len, LINES.values()))
    for level in LEVELS:
        assert len(LINES[level]) >= 12
        assert {moment for moment, _line in LINES[level]} == set(Cue)


def test_it_speaks_at_real_moments_and_never_repeats_itself():
    heard = set()
    for seed in range(12):
        game, said = random_game(seed, 5), []
        banter = Banter(1 + seed % 8, Colour.WHITE, Random(seed))
        for length in (*range(len(game.actions) + 1), len(game.actions)):
            now = game.up_to(length)
            if remark := banter.hear(now, 0.5):
                said.append(remark.text)
                if MOMENT_OF[remark.text] is Cue.YOUR_SEAL:
                    before = now.turns()[-1].before
                    assert now.position.safe_cells(Colour.BLACK) & ~before.safe_cells(Colour.BLACK)
        ending = {Colour.WHITE: Cue.WON, Colour.BLACK: Cue.LOST, None: Cue.DRAW}
        assert MOMENT_OF[said[0]] is Cue.START
        assert MOMENT_OF[said[-1]] is ending[game.result.winner]
        assert len(set(said)) == len(said)
        heard |= {MOMENT_OF[line] for line in said}
    assert {Cue.MY_SEAL, Cue.YOUR_SEAL, Cue.MY_RAID, Cue.YOUR_RAID} <= heard


def test_it_notices_the_lead_change_hands():
    game = random_game(3, 4, 14)
    banter = Banter(3.4, Colour.BLACK)
    assert banter.hear(game, 0.9) is None
    assert banter.mood is Mood.GLOATING
    assert banter.hear(game, 0.5) is None
    assert banter.hear(game, 0.1).text == "I'm running out of puff."
    assert banter.mood is Mood.WILTING
    assert banter.hear(game.ended(Colour.BLACK, Ending.TIME), 0.1).mood is Mood.GLOATING
