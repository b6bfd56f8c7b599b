"""Lengths of time in words."""

from game.words.i18n import _

_HOUR = 3600


def duration_text(seconds: float) -> str:
    """Rounded down, so that it never promises time that is not there."""
    minutes, seconds = divmod(max(0, int(seconds)), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if days:
        text = _("{days} d {hours} h") if hours else _("{days} d")
    elif hours:
        text = _("{hours} h {minutes} min") if minutes else _("{hours} h")
    else:
        text = _("{minutes} min") if minutes else _("{seconds} s")
    return text.format(days=days, hours=hours, minutes=minutes, seconds=seconds)


def time_text(seconds: float) -> str:
    """The time as a clock shows it, rounded down."""
    if seconds >= _HOUR:
        return duration_text(seconds)
    minutes, rest = divmod(max(0, int(seconds)), 60)
    return f"{minutes}:{rest:02}"
