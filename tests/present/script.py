"""Plays an activity as a script of presses, and reads its scenes."""

from game.ai.process.tickets import Ticket
from game.present.activity import Complaint, Go, Toast
from game.present.board import scene_as_data
from game.rules import parse_action
from game.storage.games import GameStore
from game.storage.profiles import Profiles
from game.storage.settings import Settings


class ScriptedEngine:
    """It never searches. A test gives the answers that it wants."""

    def __init__(self):
        self.tickets = []

    def start(self):
        pass

    def submit(self, job):
        self.tickets.append(ticket := Ticket(job, lambda: None))
        return ticket

    def answer(self, kind, answer):
        ticket = next(each for each in reversed(self.tickets) if isinstance(each.job, kind))
        ticket.answers.append(answer)
        ticket.is_done = True


class Machine:
    """The `Home` of an activity."""

    def __init__(self, folder):
        self.worker, self.settings, self.seat_news = ScriptedEngine(), Settings(), {}
        self.profiles, self.games = Profiles(folder, print), GameStore(folder, print)

    def change_settings(self, **changes):
        self.settings = type(self.settings)(**vars(self.settings) | changes)


def choices_in(data):
    """The label of each choice that can be pressed, by key, in a scene as JSON has it."""
    if isinstance(data, dict):
        if "key" in data:
            return {} if data.get("is_disabled") else {data["key"]: data["label"]}
        data = list(data.values())
    parts = data if isinstance(data, list | tuple) else ()
    return {key: label for part in parts for key, label in choices_in(part).items()}


class Script:
    def __init__(self, activity):
        self.activity, self.now, self.effects = activity, 0.0, []
        self.wait(0)

    def wait(self, seconds=0):
        self.now += seconds
        self.activity.poll(self.now)
        self.effects += self.activity.take_effects()

    def press(self, *keys):
        for key in keys:
            assert self.activity.offered(key, self.now), f"{key} is not among {self.choices}"
            self.activity.choose(key, self.now)
            self.wait()

    def place(self, names):
        for name in names.split():
            self.activity.place(parse_action(name, self.scene.board.position.side), self.now)
            self.wait()

    @property
    def scene(self):
        return self.activity.scene(self.now)

    @property
    def choices(self):
        return choices_in(scene_as_data(self.scene))

    @property
    def said(self):
        return [each.text for each in self.effects if isinstance(each, Toast | Complaint)]

    @property
    def went(self):
        return [each.way for each in self.effects if isinstance(each, Go)]
