"""A guest and their browser, with no page and no relay."""

from game.guest.playroom import Playroom
from game.guest.setting import Setting
from game.present.doors import doors_with
from game.rules.cells import action_names
from tests.present.script import ScriptedEngine, choices_in

EVERYTHING = Setting(doors_with(has_engine=True, site=""))


class Guest:
    def __init__(self, file="", engine=None, setting=EVERYTHING):
        self.file, self.engine, self.setting = file, engine or ScriptedEngine(), setting
        self.now, self.state, self.heard = 0.0, {}, []
        self.connect()

    def connect(self):
        """To an end that remembers nothing."""
        self.playroom = Playroom(self.engine, self.setting)
        self.playroom.take_piece(0, self.file)
        if self.state.get("door"):
            self.open(self.state["door"], resumes=True)

    def open(self, door, resumes=False):
        self.playroom.enter(door, self.now, resumes=resumes)
        self.wait()
        return self

    def wait(self, seconds=0):
        self.now += seconds
        if hasattr(self.engine, "poll"):
            self.engine.poll(self.now)
        if news := self.playroom.news(self.now):
            self.state = news
            self.heard.append(news)
            self.file = news.get("document", self.file)

    def press(self, *keys):
        for key in keys:
            assert key in self.choices or (key == "back" and self.state["back"]), self.choices
            self.playroom.tap(key, "", self.now)
            self.wait()

    def place(self, *cells):
        for cell in cells:
            self.playroom.tap("", cell, self.now)
            self.wait()

    def solve(self, turns):
        for turn in turns:
            self.place(*action_names(turn))
            self.press("next")

    def play(self, stones=200):
        """The first legal cell each time."""
        while stones and self.scene["type"] == "game":
            board = self.scene["board"]
            if not board.get("is_open"):
                self.wait(0.5)
                continue
            taken = board.get("black", []) + board.get("white", [])
            free = (
                cell for cell in ("b2", "b4", "d2", "d6", "f4", "f6", "d4") if cell not in taken
            )
            self.place(board["legal"][0] if "legal" in board else next(free))
            stones -= 1

    scene = property(lambda self: self.state["scene"])
    choices = property(lambda self: choices_in(self.scene))
