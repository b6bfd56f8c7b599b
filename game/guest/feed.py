"""What a page is sent of a playroom, and only when there is something new."""

from typing import Any

from game.present.activity import Complaint, Effect, Signal, Toast
from game.present.board import cell_names, scene_as_data
from game.rules import PASS, Refusal
from game.words.phrases import refusal_text


class Feed:
    def __init__(self) -> None:
        self._sent: dict[str, Any] = {}
        self._once: dict[str, Any] = {}

    def add(self, **fields: Any) -> None:
        """These go once."""
        self._once |= fields

    def take(self, effect: Effect) -> None:
        match effect:
            case Signal():
                self.add(sounds=[*self._once.get("sounds", ()), effect.value])
            case Toast(text) | Complaint(text):
                self.add(remark=text)

    def refuse(self, refusal: Refusal) -> None:
        cells = [] if refusal.action == PASS else [refusal.action, *refusal.stones]
        names = [name for cell in cells for name in cell_names(1 << cell)]
        self.add(remark=refusal_text(refusal, is_plain=True), refused=names)
        self.take(Signal.REFUSE)

    def news(self, **lasting: Any) -> dict[str, Any] | None:
        if lasting == self._sent and not self._once:
            return None
        once, self._once, self._sent = self._once, {}, lasting
        return lasting | once


def scene_data(scene: object) -> dict[str, Any]:
    """Without Back, which the page keeps in one place."""
    data = scene_as_data(scene)
    if "rows" in data:
        rows = ([choice for choice in row if choice["key"] != "back"] for row in data["rows"])
        data["rows"] = [row for row in rows if row]
    return data
