"""The `.myc` game record."""

from game.record.model import Record, RecordError
from game.record.reader import parse_record, read_record
from game.record.writer import format_record

__all__ = ["Record", "RecordError", "format_record", "parse_record", "read_record"]
