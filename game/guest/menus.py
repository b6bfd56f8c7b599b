"""The playroom's own menus."""

from functools import partial

from game.guest.file import Stop
from game.guest.home import GuestHome, is_own, is_playable, key_of
from game.guest.setting import Setting
from game.learn import ladder
from game.learn.exercises import CourseExercises, RatedPuzzles
from game.learn.lessons import basics
from game.learn.teacher import TEACHER
from game.present.activity import Activity
from game.present.board import Board
from game.present.doors import DOOR_LABELS, Door
from game.present.ladder import Ladder, LadderScene
from game.present.menu import MenuScene, Section, Tile
from game.present.scene import Choice, Face, Voice
from game.present.tone import Tone
from game.record import Record
from game.record.players import Player, new_record, players_of, shown_names
from game.rules import Colour, Game, Position
from game.rules.cells import SIDES
from game.words.i18n import _
from game.words.mood import Mood
from game.words.phrases import result_text
from game.words.terms import size_text


def _going(activity: Activity[object], key: str, label: str, stop: Stop) -> Choice:
    return activity.offer(key, label, partial(activity.go, "stop", stop))


def _continuing(
    activity: Activity[object], home: GuestHome, level: int | None = None
) -> list[Tile]:
    """The latest unfinished game, or the latest for that level's stars."""
    for key, record in home.games.records().items():
        if is_playable(record) and level in (None, ladder.rung_of(record)):
            choice = _going(activity, "continue", _("Continue"), Stop("game", key))
            return [Tile(choice, Board(record.game.position), note=_names_text(record))]
    return []


def _names_text(record: Record) -> str:
    players, names = players_of(record), shown_names(players_of(record))
    for colour, player in players.items():
        if players[colour.other].level and is_own(record) and not (player.name or player.level):
            names[colour] = _("You")
    return " – ".join(names.values())


class HomeMenu(Activity[MenuScene]):
    def __init__(self, home: GuestHome, setting: Setting, *, has_just_learnt: bool = False) -> None:
        super().__init__()
        self._home = home
        self._setting = setting
        self._has_just_learnt = has_just_learnt

    def _scene(self) -> MenuScene:
        setting = self._setting
        title = "Mycelium" if setting.is_site else _(DOOR_LABELS[Door.HOME])
        scene = MenuScene(title, [Section(self._tiles())], TEACHER)
        if self._has_just_learnt:
            text = _("You know the rules! What shall we do now?")
            scene.voice = Voice(Face(TEACHER), text, Mood.GLOATING)
        scene.links = [self.way("keep", _("Save my progress")), *setting.doors.at_home()]
        if setting.is_site:
            scene.caption = _("Grow your fungus. Enclose the most ground.")
            loading = Choice("open", _("Load my progress")), Choice("paste", _("Review a record"))
            scene.links = [*scene.links, *loading]
            scene.footer = _(
                "To play a friend online, one of you runs the Mycelium program and sends a link."
            )
        return scene

    def _tiles(self) -> list[Tile]:
        home, setting, progress = self._home, self._setting, self._home.player.progress.value

        def tile(kind: str, label: str, face: Face, note: str) -> Tile:
            return Tile(_going(self, kind, label, Stop(kind)), face=face, note=note)

        has_engine = setting.doors.has_engine
        tiles = _continuing(self, home) if has_engine else []
        learn = tile("basics", _(basics().title), Face(TEACHER), _("The rules, in three minutes."))
        learn.is_done = basics().id in progress.lessons
        note = _("From your first stone to a master's tricks.")
        later = [tile("lessons", _("Lessons"), Face(CourseExercises.teacher), note)]
        if has_engine:
            opponent = Face(min(setting.top_level, ladder.furthest(progress)))
            note = _("Climb the ladder, and win stars.")
            later.insert(0, tile("ladder", _(DOOR_LABELS[Door.COMPUTER]), opponent, note))
            note = _("Find the turn that wins. There is a new one every day.")
            later.append(tile("puzzle", _("Puzzles"), Face(RatedPuzzles.teacher), note))
        if setting.is_site:
            later.append(tile("sizes", _("Two players"), Face(), _("Take turns on this device.")))
        if Door.GAMES in setting.doors.open and (home.games.records() or setting.played_here()):
            note = _("Go on with one, or see where it was won and lost.")
            later.append(tile("games", _(DOOR_LABELS[Door.GAMES]), Face(mushroom=3), note))
        tiles += [*later, learn] if learn.is_done else [learn, *later]
        tiles[0].choice.tone = Tone.PRIMARY
        return tiles


class GameList(Activity[MenuScene]):
    """Those played with others here come first."""

    def __init__(self, home: GuestHome, setting: Setting) -> None:
        super().__init__()
        self._home = home
        self._here = {key_of(record): record for record in reversed(setting.played_here())}

    def _scene(self) -> MenuScene:
        own = {k: record for k, record in self._home.games.records().items() if k not in self._here}
        tiles = [self._tile(*each) for each in (self._here | own).items()]
        footer = "" if tiles else _("No games yet.")
        return MenuScene(_(DOOR_LABELS[Door.GAMES]), [Section(tiles)], footer=footer)

    def _tile(self, key: str, record: Record) -> Tile:
        result, names = record.game.result, shown_names(players_of(record))
        note, act = _("Continue"), partial(self.go, "stop", Stop("game", key))
        if not is_playable(record):
            note = result_text(result, names) if result else _("Review")
            act = partial(self.go, "review", record, key if key not in self._here else "")
        choice = self.offer(f"game-{key}", _names_text(record), act)
        return Tile(choice, Board(record.game.position, shows_tallies=False), note=note)


class Sizes(Activity[MenuScene]):
    """For two players at one device."""

    def _scene(self) -> MenuScene:
        return MenuScene(_("Two players"), [Section([self._tile(side) for side in SIDES])])

    def _tile(self, side: int) -> Tile:
        choice = self.offer(f"side-{side}", size_text(side), partial(self._play, side))
        return Tile(choice, Board(Position(side)))

    def _play(self, side: int) -> None:
        self.go("play", new_record(Game.from_actions(side), dict.fromkeys(Colour, Player())))


class GuestLadder(Ladder):
    def __init__(self, home: GuestHome, top: int) -> None:
        super().__init__(home.player, top)
        self._home = home

    def _scene(self) -> LadderScene:
        scene = super()._scene()
        scene.caption = f"★ {scene.caption}"
        scene.links = [tile.choice for tile in _continuing(self, self._home, self.level)]
        if len(scene.rungs) == self.level < ladder.TOP:
            scene.notes = [*scene.notes, _("A stronger opponent waits in the Mycelium program.")]
        return scene
