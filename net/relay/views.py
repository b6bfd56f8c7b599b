"""A room as told to a client that knows no rules: what to draw, what it may do, and the record."""

from msgspec.structs import replace

from game.present.board import cell_names, shown_areas, triangles_in
from game.record import Record
from game.record.context import GameContext, Site, with_context
from game.record.players import Player, new_record
from game.record.writer import as_file
from game.rules import Colour, Position, bitboard
from game.rules.cells import action_name, action_names, cells_in
from game.tactics import ground
from net.protocol.messages import (
    FinishedTurn,
    LegalChange,
    PassWarning,
    RecordFile,
    View,
)
from net.relay.room import Room


def view_of(room: Room) -> View:
    """What everyone in the room may know."""
    game = room.game
    position = game.position
    placed = game.actions[-1:] if position.is_mid_turn else ()
    black, white = (position.score(colour) for colour in Colour)
    colour, last, was_forced = game.last_turn()
    return View(
        epoch=room.epoch,
        ply=len(game.actions),
        black=cell_names(position.stones(Colour.BLACK)),
        white=cell_names(position.stones(Colour.WHITE)),
        mover=position.mover if room.is_live else None,
        setup=position.is_setup,
        turn=position.turn,
        stones=position.stones_in_turn,
        left=position.stones_in_turn - len(placed),
        placed=action_names(placed),
        last=FinishedTurn(colour, action_names(last), was_forced) if last else None,
        areas=shown_areas(position, tuple(ground.areas_of(position))),
        score=(black, white),
        totals=(
            black + position.head_start(Colour.BLACK),
            white + position.head_start(Colour.WHITE),
        ),
        count=ground.count_matters(position),
    )


def with_choices(view: View, position: Position) -> View:
    """The mover's view."""
    exposure = ground.left_open(position)
    return replace(
        view,
        legal=cell_names(position.legal_cells),
        triangles=triangles_in(position),
        then=_second_stones(position) if view.left == 2 else {},
        may_pass=position.may_pass,
        pass_ends=ground.pass_could_end(position),
        warning=exposure and PassWarning(cell_names(exposure.cells), cell_names(exposure.ways_in)),
    )


def record_of(room: Room) -> Record:
    players = {colour: Player(room.name_of(colour) or "") for colour in Colour}
    record = new_record(room.game, players, room.control, room.series)
    return with_context(record, GameContext(site=Site.ONLINE))


def record_file(room: Room) -> RecordFile:
    return RecordFile(*as_file(record_of(room)))


def _second_stones(position: Position) -> dict[str, LegalChange]:
    """So that a turn's second stone need not wait for the relay to confirm the first."""
    board = position.board
    legal = position.legal_cells
    changes = {}
    for cell in cells_in(legal):
        state, is_turn_over = bitboard.advance(board, position.state, cell)
        after = 0 if is_turn_over else bitboard.legal_cells(board, state)
        before = legal ^ 1 << cell
        if after != before:
            changes[action_name(cell)] = LegalChange(
                cell_names(after & ~before), cell_names(before & ~after)
            )
    return changes
