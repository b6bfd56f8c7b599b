"""What a player earns: rungs of the ladder, and lessons done."""

from game.record import Record
from game.record.players import players_of
from game.storage.document import Document
from game.storage.progress import Progress


def ladder_level(record: Record) -> int:
    """The opponent's level if this is a ladder game, else 0."""
    if not record.tag("Ladder"):
        return 0
    levels = sorted(player.level for player in players_of(record).values())
    return levels[1] if levels[0] == 0 and record.tag("Ladder") == str(levels[1]) else 0


def record_result(progress: Document[Progress], record: Record) -> None:
    result, level, known = record.game.result, ladder_level(record), progress.latest()
    if result and result.winner and level and not players_of(record)[result.winner].level:
        best = max(1, result.margin, known.best_margin(level))
        progress.update(ladder={**known.ladder, str(level): best})
    if result and record.tag("Lesson"):
        record_lesson(progress, record.tag("Lesson"))


def record_lesson(progress: Document[Progress], lesson: str) -> None:
    progress.update(lessons=list(dict.fromkeys([*progress.latest().lessons, lesson])))
