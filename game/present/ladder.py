"""The ladder: its opponents, the one who is chosen, and the ways into a game."""

from collections.abc import Sequence
from functools import partial

from game.learn import ladder
from game.levels import LEVELS
from game.present.activity import Activity
from game.present.scene import Choice, Data
from game.present.tone import Tone
from game.rules import Colour
from game.storage.profiles import Profile
from game.storage.progress import MAX_STARS
from game.words.i18n import _
from game.words.phrases import cells_text
from game.words.terms import size_text


class Rung(Data):
    choice: Choice
    level: int
    stars: int
    is_open: bool


class LadderScene(Data, tag="ladder"):
    title: str
    caption: str  # the total of stars
    rungs: Sequence[Rung]
    # About the one who is chosen:
    place: int
    name: str
    place_name: str
    motto: str
    goals: Sequence[tuple[str, bool]]
    choices: Sequence[Choice] = ()
    notes: Sequence[str] = ()
    lock: str = ""  # why there is no choice
    links: Sequence[Choice] = ()


class Ladder(Activity[LadderScene]):
    def __init__(self, player: Profile, top: int = ladder.TOP) -> None:
        super().__init__()
        self._player = player
        self._levels = range(1, top + 1)
        self.level = min(top, ladder.furthest(player.progress.value))

    def _scene(self) -> LadderScene:
        level, progress = self.level, self._player.progress.value
        rungs = [self._rung(each) for each in self._levels]
        scene = LadderScene(
            _("The ladder"),
            f"{sum(rung.stars for rung in rungs)} / {MAX_STARS * len(rungs)}",
            rungs,
            level,
            _(LEVELS[level].name),
            _(ladder.PLACES[level]),
            f"“{_(LEVELS[level].motto)}”",
            ladder.goals_with(progress.stars_at(level)),
        )
        if not progress.is_unlocked(level):
            scene.lock = _("Beat {name} first.").format(name=_(LEVELS[level - 1].name))
            return scene
        scene.choices, scene.notes = self._choices(), [size_text(LEVELS[level].side)]
        if komi := ladder.rung_start(level, Colour.WHITE).komi:
            note = _("As White you get a head start of {cells}.").format(cells=cells_text(komi))
            scene.notes = [*scene.notes, note]
        return scene

    def _rung(self, level: int) -> Rung:
        progress, choose = self._player.progress.value, partial(setattr, self, "level", level)
        choice = self.offer(f"level-{level}", _(LEVELS[level].name), choose)
        return Rung(choice, level, progress.stars_at(level), progress.is_unlocked(level))

    def _choices(self) -> list[Choice]:
        """Start is with the colour that the next star needs."""
        wanted = ladder.colour_for_next_star(self._player.progress.value, self.level)
        other = _("Play White") if wanted is Colour.BLACK else _("Play Black")
        return [
            self.offer(wanted.value, _("Start"), partial(self._play, wanted), Tone.PRIMARY),
            self.offer(wanted.other.value, other, partial(self._play, wanted.other)),
        ]

    def _play(self, colour: Colour) -> None:
        self.go("play", ladder.rung_record(self._player, self.level, colour))
