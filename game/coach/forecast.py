"""What the network expects of a position: the outlook, and each cell's owner."""

from game.ai.brain import Brain
from game.ai.budget import Budget
from game.coach.calibration import calibration
from game.coach.outlook import (
    OpenGround,
    Outlook,
    final_outlook,
    outlook_from,
    settled_score,
)
from game.rules import Colour, Position
from game.rules.cells import Cell, board_cells, cells_in
from game.tactics.ground import cells_in_play


def outlook_of(brain: Brain, position: Position) -> Outlook:
    if position.is_over:
        return final_outlook(position)
    return outlook_from(position, open_ground_of(brain, position), calibration())


def open_ground_of(brain: Brain, position: Position) -> OpenGround:
    in_play = cells_in_play(position)
    settled_lead = settled_score(position, Colour.BLACK) - settled_score(position, Colour.WHITE)
    lead, owners = _first_thought(brain, position)
    lead_without_turn = lead
    if not position.is_setup:
        lead_without_turn, _owners = _first_thought(brain, position.with_turn_given_away())
    claimed = sum(abs(owners[cell]) for cell in cells_in(in_play))
    return OpenGround(
        lead=lead - settled_lead,
        lead_without_turn=lead_without_turn - settled_lead,
        claimed=claimed,
        cells=in_play.bit_count(),
        settled_lead=settled_lead,
    )


def likely_owners(brain: Brain, position: Position) -> dict[Cell, float]:
    """For each empty cell, from 1 (Black's) to -1 (White's): a fact where the area is settled."""
    in_play = cells_in_play(position)
    guesses = _first_thought(brain, position)[1] if in_play else {}
    facts = {Colour.BLACK: 1.0, Colour.WHITE: -1.0, None: 0.0}
    return {
        cell: guesses[cell] if area.cells & in_play else facts[area.owner]
        for area in position.areas()
        for cell in cells_in(area.cells)
    }


def likely_shares(brain: Brain, position: Position, colour: Colour) -> dict[Cell, float]:
    """As `likely_owners`, with 1 for this colour's."""
    sign = 1 if colour is Colour.BLACK else -1
    return {cell: sign * share for cell, share in likely_owners(brain, position).items()}


def searched_shares(
    brain: Brain, position: Position, colour: Colour, budget: Budget
) -> dict[Cell, float]:
    """As `likely_shares`, averaged over all the positions of a search. It needs a fresh brain."""
    shares, in_play = likely_shares(brain, position, colour), cells_in_play(position)
    if not in_play:
        return shares
    brain.options(position, budget)
    nodes = [node for node in brain.search.graph.nodes.values() if node.visits and node.actions]
    if not nodes:
        return shares
    states, starts = [node.state for node in nodes], [node.head_start for node in nodes]
    owners = brain.network.evaluate(position.side, states, starts).owner
    signs = [1 if mine & position.stones(colour) else -1 for mine, _theirs, _stage in states]
    means = zip(board_cells(position.side), (signs @ owners / len(nodes)).tolist(), strict=True)
    return shares | {cell: share for cell, share in means if in_play >> cell & 1}


def _first_thought(brain: Brain, position: Position) -> tuple[float, dict[Cell, float]]:
    """Black's lead in cells, without the head start, and Black's share of each cell."""
    sign = 1 if position.mover is Colour.BLACK else -1
    thought = brain.glance(position)
    owners = {cell: sign * share for cell, share in thought.owners.items()}
    return sign * thought.lead + position.komi, owners
