"""What a player earns: rungs of the ladder, and lessons done."""

from game.record import Record
from game.record.occasion import occasion_of
from game.record.players import players_of
from game.storage.document import Document
from game.storage.progress import Progress


def record_result(progress: Document[Progress], record: Record) -> None:
    result = record.game.result
    occasion = occasion_of(record)
    level = occasion.ladder
    known = progress.latest()
    if result and result.winner and level and not players_of(record)[result.winner].level:
        best = max(1, int(result.margin), known.best_margin(level))
        progress.update(ladder={**known.ladder, str(level): best})
    if result and occasion.lesson:
        record_lesson(progress, occasion.lesson)


def record_lesson(progress: Document[Progress], lesson: str) -> None:
    progress.update(lessons=list(dict.fromkeys([*progress.latest().lessons, lesson])))
