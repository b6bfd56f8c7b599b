"""Who plays a game and on what terms, and how a record's tags hold that."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from game.levels import level_at, parse_level
from game.record.model import Record
from game.rules import Colour, Game
from game.rules.clock import Clock, TimeControl
from game.rules.series import Series
from game.words.cleaning import MAX_NAME, clean_text, looks_alike
from game.words.i18n import _
from game.words.phrases import colour_name

GUEST_ID = "guest"


@dataclass(frozen=True)
class Player:
    """One side of a game, as its record has it."""

    name: str = ""
    level: float = 0  # 0 is a person
    id: str = ""  # of a player of the machine that it was played on, or `GUEST_ID`

    def shown_name(self, colour: Colour) -> str:
        if self.level:
            return _(level_at(self.level).name)
        return clean_text(self.name, 2 * MAX_NAME) or colour_name(colour)


Players = Mapping[Colour, Player]


def shown_names(players: Players) -> dict[Colour, str]:
    """Each player's name, with the colour added if they would be the same."""
    names = {colour: player.shown_name(colour) for colour, player in players.items()}
    if looks_alike(*names.values()):
        return {colour: f"{name} ({colour_name(colour)})" for colour, name in names.items()}
    return names


def with_tags(record: Record, tags: Mapping[str, str]) -> Record:
    """The record with these tags set, in whatever case it had them. An empty one is removed."""
    spelling = {name.lower(): name for name in record.tags}
    merged = {**record.tags, **{spelling.get(k.lower(), k): value for k, value in tags.items()}}
    removed = {name.lower() for name, value in tags.items() if not value}
    return replace(record, tags={k: v for k, v in merged.items() if k.lower() not in removed})


def with_ids(record: Record, ids: Mapping[Colour, str]) -> Record:
    return with_tags(record, {f"{colour.value.title()}Id": each for colour, each in ids.items()})


def _opening_tags(players: Players, control: TimeControl | None, series: Series) -> dict[str, str]:
    tags = {}
    for colour, player in players.items():
        title = colour.value.title()
        tags[title] = f"Level {player.level:g}" if player.level else player.name
        tags[f"{title}Level"] = f"{player.level:g}" if player.level else "human"
        tags[f"{title}Id"] = player.id
    return tags | {
        "Date": date.today().isoformat(),
        "Clock": str(control or ""),
        "Series": " ".join(map(str, series)) if series.games else "",
    }


def new_record(
    game: Game, players: Players, control: TimeControl | None = None, series: Series | None = None
) -> Record:
    return with_tags(Record(game), _opening_tags(players, control, series or Series()))


def clock_tags(clock: Clock | None, now: float) -> dict[str, str]:
    if not clock:
        return {}
    return {f"{c.value.title()}Clock": f"{clock.remaining(c, now):.1f}" for c in Colour}


def players_of(record: Record) -> dict[Colour, Player]:
    return {
        c: Player(record.tag(c.value), _level_of(record, c), record.tag(f"{c.value}Id"))
        for c in Colour
    }


def _level_of(record: Record, colour: Colour) -> float:
    """With no level tag, a name such as "Level 3" is that level."""
    text = record.tag(f"{colour.value}Level")
    if not text and (named := re.fullmatch(r"(?i)level\s*(.+)", record.tag(colour.value).strip())):
        text = named[1]
    with suppress(ValueError):
        return parse_level(text)
    return 0


def clock_of(record: Record) -> Clock | None:
    """A Clock tag that makes no sense means no clock; a time that makes none is a full one."""
    with suppress(ValueError):
        control = TimeControl.parse(record.tag("Clock"))
        texts = (record.tag(f"{colour.value}Clock").strip() for colour in Colour)
        black, white = (
            float(text) if re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", text) else control.seconds
            for text in texts
        )
        return Clock(control, black, white)
    return None


def series_of(record: Record) -> Series:
    text = record.tag("Series").strip()
    is_sound = re.fullmatch(r"[0-9]{1,6}( [0-9]{1,6}){4}", text)
    return Series(*map(int, text.split())) if is_sound else Series()
