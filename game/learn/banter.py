"""When the computer's opponent speaks, and how it feels about the game."""

from random import Random
from typing import NamedTuple

from game.coach.outlook import Outlook
from game.learn.banter_lines import LINES, Cue
from game.levels import nearest_level
from game.record import Record
from game.record.players import players_of
from game.rules import PASS, Colour, Game, Position
from game.rules.history import Turn
from game.words.i18n import _
from game.words.mood import Mood

_QUIET_TURNS = 3  # from one remark to the next, so that it does not chatter
_SURE = 0.75  # the win chance at which it believes that it leads
_OPENING_SHARE = 0.25  # until this much of the board is filled, it has no opinion
_SMALLEST_SEAL = 2  # cells
_SMALLEST_RAID = 4  # cells in the area entered
_FIRM_BORDER = 2  # the lead in border stones that makes an area somebody's own


class Quip(NamedTuple):
    text: str
    mood: Mood


_MOODS = {
    Cue.START: Mood.CALM,
    Cue.MY_SEAL: Mood.GLOATING,
    Cue.YOUR_SEAL: Mood.STARTLED,
    Cue.MY_RAID: Mood.GLOATING,
    Cue.YOUR_RAID: Mood.STARTLED,
    Cue.AHEAD: Mood.GLOATING,
    Cue.BEHIND: Mood.WILTING,
    Cue.WON: Mood.GLOATING,
    Cue.LOST: Mood.WILTING,
    Cue.DRAW: Mood.CALM,
}


class Banter:
    """One opponent's talk through one game, in which it never says a line twice."""

    def __init__(self, level: float, colour: Colour, random: Random | None = None) -> None:
        self.colour = colour
        self.mood = Mood.CALM  # between remarks
        self._level = nearest_level(level)
        self._random = random or Random()
        self._said: set[str] = set()
        self._heard: int | None = None  # how many actions
        self._spoke_at = 0  # a turn's number
        self._leader: Colour | None = None

    @classmethod
    def of(cls, record: Record) -> "Banter | None":
        """None unless a person plays the computer."""
        levels = {colour: each.level for colour, each in players_of(record).items() if each.level}
        if len(levels) != 1:
            return None
        [(colour, level)] = levels.items()
        return cls(level, colour)

    def hear(self, game: Game, win_chance: float, outlook: Outlook | None = None) -> Quip | None:
        """Call at the start and after each change. `win_chance` is the computer's own.

        It claims no lead, and admits none, that the `outlook` on show does not give too.
        """
        if outlook and outlook.favourite is not (
            self.colour if win_chance > 0.5 else self.colour.other
        ):
            win_chance = 0.5
        heard, self._heard = self._heard, len(game.actions)
        if game.result:
            remark = self.parting(game)
            self.mood = remark.mood
            return self._if_new(remark)
        change_of_lead = self._weigh(game.position, win_chance)
        if heard is None:
            return self._speak([Cue.START], game) if game.position.is_setup else None
        self._spoke_at = min(self._spoke_at, game.position.turn)  # the game may have gone back
        moments = [change_of_lead] if change_of_lead else []
        if game.position.turn - self._spoke_at >= _QUIET_TURNS:
            moments += self._moments_since(heard, game)
        return self._speak(moments, game)

    def parting(self, game: Game) -> Quip:
        """Its last word on a finished game, which is the same whenever it is asked."""
        winner = game.result.winner if game.result else None
        moment = {self.colour: Cue.WON, self.colour.other: Cue.LOST, None: Cue.DRAW}[winner]
        lines = self._lines(moment)
        return Quip(_(lines[sum(game.actions) % len(lines)]), _MOODS[moment])

    def _weigh(self, position: Position, win_chance: float) -> Cue | None:
        """Sets the mood, and gives the moment if the lead has changed hands."""
        is_opening = position.occupied.bit_count() < _OPENING_SHARE * position.board.bit_count()
        if is_opening or 1 - _SURE < win_chance < _SURE:
            self.mood = Mood.CALM
            return None
        is_ahead = win_chance >= _SURE
        self.mood = Mood.GLOATING if is_ahead else Mood.WILTING
        before, self._leader = self._leader, self.colour if is_ahead else self.colour.other
        if before is not self._leader.other:
            return None
        return Cue.AHEAD if is_ahead else Cue.BEHIND

    def _moments_since(self, heard: int, game: Game) -> list[Cue]:
        position = game.position
        if heard >= len(game.actions) or position.is_mid_turn:
            return []
        turn = game.turns()[-1]
        if turn.before.is_setup:
            return []
        is_mine = turn.before.mover is self.colour
        moments = []
        if _cells_sealed(turn, position) >= _SMALLEST_SEAL:
            moments.append(Cue.MY_SEAL if is_mine else Cue.YOUR_SEAL)
        if _is_raid(turn):
            moments.append(Cue.MY_RAID if is_mine else Cue.YOUR_RAID)
        return moments

    def _speak(self, moments: list[Cue], game: Game) -> Quip | None:
        for moment in moments:
            if fresh := [line for line in self._lines(moment) if _(line) not in self._said]:
                self._spoke_at = game.position.turn
                return self._if_new(Quip(_(self._random.choice(fresh)), _MOODS[moment]))
        return None

    def _if_new(self, remark: Quip) -> Quip | None:
        if remark.text in self._said:
            return None
        self._said.add(remark.text)
        return remark

    def _lines(self, moment: Cue) -> list[str]:
        return [line for when, line in LINES[self._level] if when is moment]


def _cells_sealed(turn: Turn, after: Position) -> int:
    mover = turn.before.mover
    return (after.safe_cells(mover) & ~turn.before.safe_cells(mover)).bit_count()


def _is_raid(turn: Turn) -> bool:
    position, raider = turn.before, turn.before.mover
    stones = sum(1 << action for action in turn.actions if action != PASS)
    return any(
        area.cells & stones
        and area.size >= _SMALLEST_RAID
        and not position.is_open(area)
        and area.border_count(raider.other) - area.border_count(raider) >= _FIRM_BORDER
        for area in position.areas()
    )
