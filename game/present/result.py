"""The end of a game: who won, what it earned, and the way into the next one."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from game.coach.explanations import effect_text, turn_name
from game.coach.findings import TurnReview
from game.coach.report import Report
from game.learn import ladder
from game.learn.banter import Banter
from game.learn.debrief import Debrief
from game.learn.fairness import fairer_rematch
from game.learn.ratings import even_record, is_provisional, shown_rating
from game.learn.rewards import Rewards, Stars
from game.learn.statistics import is_worth_showing
from game.learn.unlocks import hat_text, unlocked_text, won_hat
from game.levels import LEVELS, level_for, nearest_level
from game.present.activity import Activity
from game.present.board import Board
from game.present.cards import faces_of
from game.present.game import GameActivity, KeptGame
from game.present.marks import Marks
from game.present.outcome import own_colour
from game.present.scene import Choice, Data, Face, Outcome, Panel
from game.present.tone import Tone
from game.record import Record
from game.record.context import Site, context_of
from game.record.even import Even, even_of
from game.record.players import clock_of, players_of, shown_names
from game.rules import PASS, Colour, Ending, Result
from game.storage.progress import MAX_STARS
from game.words.i18n import _
from game.words.mood import Mood
from game.words.phrases import cells_text, colour_name, number_text


class Finisher(Data):
    colour: Colour
    name: str
    face: Face
    mood: Mood
    total: float | None  # None unless the game was counted
    colour_name: str
    note: str
    says: str


class Rating(Data):
    title: str
    value: float
    change: int | None
    note: str


class Highlight(Data):
    """A player's best turn. It has no board until the engine has found it."""

    choice: Choice  # its label is the card's title
    board: Board | None = None  # before the turn, which is marked as advice
    story: str = ""
    note: str = ""


class ResultScene(Data):
    outcome: Outcome
    board: Board
    finishers: Sequence[Finisher]  # the reader first
    choices: Sequence[Choice]
    news: str
    stars: Stars | None
    rating: Rating | None
    notes: Sequence[Panel]
    panel: Panel | None  # from the kind of game
    highlights: Sequence[Highlight]


class GameResult(Activity[ResultScene]):
    """It stays about this game, even once a rematch has begun."""

    def __init__(
        self,
        game: GameActivity[Any],
        kept: KeptGame,
        result: Result,
        home: str = "",
        *,
        reviews: bool = True,
    ) -> None:
        """`home` is the label of the way out. If it `reviews`, the engine looks for highlights."""
        super().__init__()
        match = kept.match
        self._game = game
        self._is_plain = game.scene(game.now).is_plain
        self._home_label = home
        self._record, self._seats, self._rewards = match.record, match.seats, kept.rewards
        self._result = result
        self._outcome = game.outcome(match.game, result)
        self._names = dict(match.names)
        self._banter = Banter.of(match.record) if kept.home.settings.banter else None
        self._next_game = _next_game(match.record, kept.rewards)
        self._fairer = fairer_rematch(match.record) if len(match.seats) == len(Colour) else None
        self._debrief = Debrief(kept.home.worker, match.game, match.path.stem, kept.rewards.players)
        if reviews:
            self._debrief.begin()

    def close(self, now: float) -> None:
        self._debrief.close()

    def _poll(self) -> None:
        self._debrief.poll()

    def _scene(self) -> ResultScene:
        game, report = self._record.game, self._debrief.report
        self._game.now = self.now
        again, news, panel = self._game.sequel()
        hat = self._hat()  # it takes the panel's place until it is worn
        for choice in panel.choices if panel else ():
            self.offer(choice.key, choice.label, partial(self._game.choose, choice.key, self.now))
        if context_of(self._record).site is Site.MESSAGE:
            self.way("paste", "")  # the friend's offer of a rematch
        choices = [self._onward(again), self._review(report), self.way("menu", self._home_label)]
        offered = [choice for choice in choices if choice]
        offered[0].tone = Tone.PRIMARY
        first = own_colour(self._seats) or Colour.BLACK
        highlights = (self._highlight(colour, report) for colour in self._seats or Colour)
        return ResultScene(
            self._outcome,
            Board(game.position),
            [self._finisher(colour) for colour in (first, first.other)],
            offered,
            self._prizes() or news,
            self._rewards.stars,
            self._rating(),
            self._notes(),
            hat if hat and not (panel and hat.choices[0].is_disabled) else panel,
            [each for each in highlights if each],
        )

    def _prizes(self) -> str:
        stars, players = self._rewards.stars, self._rewards.players.values()
        return " ".join(unlocked_text(each.progress.value, stars) for each in players if stars)

    def _hat(self) -> Panel | None:
        stars = self._rewards.stars
        for player in self._rewards.players.values():
            if hat := stars and won_hat(player.progress.value, stars):
                wear = None if player.hat == hat else partial(player.identity.update, hat=hat)
                choice = self.offer("wear", _("Wear it"), wear, Tone.PRIMARY)
                return Panel("", hat_text(hat), [choice], Face(0, player.mushroom, hat))
        return None

    def _onward(self, again: Choice | None) -> Choice | None:
        stars = self._rewards.stars
        if stars and stars.after and not stars.before:
            if stars.level == ladder.TOP:
                return self.offer("onward", _("Claim the forest"), partial(self.go, "forest"))
            label = _("On to {name}").format(name=_(LEVELS[stars.level + 1].name))
            return self.offer("onward", label, partial(self.go, "ladder"))
        if not again:
            return None
        label = _("Play again as White") if stars and stars.after == MAX_STARS - 1 else again.label
        return self.offer("again", label, None if again.is_disabled else self._play_again)

    def _play_again(self) -> None:
        if self._next_game:
            self.go("play", self._next_game)
        else:
            self._game.choose("again", self.now)
            self.go("back")

    def _review(self, report: Report | None) -> Choice:
        moment = report and report.deciding_moment(self._result.winner)
        label = _("Review") if report and not moment else _("The deciding moment")
        return self.offer("moment", label, partial(self.go, "review", moment and moment.turn))

    def _finisher(self, colour: Colour) -> Finisher:
        record, winner, banter = self._record, self._outcome.winner, self._banter
        player, position = players_of(record)[colour], record.game.position
        mood = Mood.CALM
        if colour is winner:
            mood = Mood.GLOATING
        elif winner and player.level:  # a person's own face never wilts
            mood = Mood.WILTING
        head_start = position.head_start(colour)
        note = _("with a head start of {cells}").format(cells=number_text(head_start))
        is_you = colour is own_colour(self._seats) and not player.name
        return Finisher(
            colour,
            _("You") if is_you else self._names[colour],
            faces_of(players_of(record), self._rewards.players)[colour],
            mood,
            position.total(colour) if self._result.ending is Ending.COUNT else None,
            colour_name(colour),
            note if head_start else "",
            banter.parting(record.game).text if banter and banter.colour is colour else "",
        )

    def _rating(self) -> Rating | None:
        change = self._rewards.rating
        if not (change and shown_rating(change.after)):
            return None
        after = change.after
        note = (
            _("Still finding your level") if is_provisional(after) else strength_text(after.value)
        )
        return Rating(_("Your rating"), after.value, change.points, note)

    def _notes(self) -> list[Panel]:
        notes, why_unrated = [], self._rewards.why_unrated
        if why_unrated and not (self._rating() or context_of(self._record).site):
            notes.append(Panel(_("Your rating"), why_unrated))
        if fairer := self._fairer:
            komi = fairer.game.start.komi
            helped = Colour.WHITE if komi > 0 else Colour.BLACK
            text = _("Give {name} a head start of {cells}.")
            if not players_of(fairer)[helped].name:  # a colour would now mean the other player
                text = _("Give whoever lost a head start of {cells}.")
            name = shown_names(players_of(fairer))[helped]
            text = text.format(name=name, cells=cells_text(abs(komi)))
            choice = self.offer("fairer", _("Try it"), partial(self.go, "play", fairer))
            notes.append(Panel(_("A closer game?"), text, [choice]))
        return notes

    def _highlight(self, colour: Colour, report: Report | None) -> Highlight | None:
        is_own, key = colour is own_colour(self._seats), f"best-{colour.value}"
        title = _("Your best turn") if is_own else self._names[colour]
        if not report:
            return Highlight(self.offer(key, title, None))
        if not (best := _proudest_turn(report, colour, has_won=self._result.winner is colour)):
            return None
        story = effect_text(best.praise) if best.praise else turn_name(best.played)
        story = _("Press to see why it was good.") if self._is_plain else story
        accuracy = report.accuracy(colour)
        note = _("Accuracy: {percent}%").format(percent=round(accuracy))
        return Highlight(
            self.offer(key, title, partial(self.go, "review", best.turn)),
            Board(best.position, Marks(advice=best.played)),
            story if is_own else _("Best turn: {effect}").format(effect=story),
            note if is_worth_showing(accuracy) else "",
        )


def strength_text(rating: float) -> str:
    level = LEVELS[nearest_level(level_for(rating))]
    return _("Closest to {name}").format(name=_(level.name))


def _proudest_turn(report: Report, colour: Colour, *, has_won: bool) -> TurnReview | None:
    """A winner who had no good turn gets the one that lost least."""
    best = report.best_turn(colour)
    if best and not best.position.is_setup:
        return best
    placed = [each for each in report.turns_of(colour) if has_won and PASS not in each.played]
    return min(placed, key=lambda each: (each.position.is_setup, each.cells_lost), default=None)


def _next_game(record: Record, rewards: Rewards) -> Record | None:
    """What Play again means on the ladder or after an even match. None for a plain rematch."""
    if len(rewards.players) != 1:
        return None
    [profile] = rewards.players.values()
    if level := ladder.rung_of(record):
        colour = ladder.colour_for_next_star(profile.progress.value, level)
        return ladder.rung_record(profile, level, colour)
    if even_of(record) is Even.MATCH:
        clock = clock_of(record)
        return even_record(profile, record.game.side, clock.control if clock else None)
    return None
