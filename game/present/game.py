"""What every game shows and offers, wherever the opponent is. Each kind of game adds to it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Generic, NamedTuple, Protocol, TypeVar

from msgspec import structs

from game.learn.rewards import credit_match
from game.learn.teacher import TEACHER
from game.learn.unlocks import chosen_place
from game.play.lookback import Lookback
from game.play.match import Acted, Ended, Event, Match, Notice, Rewound
from game.play.runner import MatchRunner
from game.present.activity import BOARD, Activity, Complaint, Focus, Home, Signal, Toast
from game.present.board import Board
from game.present.cards import faces_of, player_facts, safe_text
from game.present.marks import Marks
from game.present.outcome import outcome_of
from game.present.prompts import after_pass_text, offer_text, prompt_text, tip_text
from game.present.scene import (
    LOW_SECONDS,
    Banner,
    Card,
    Choice,
    Confirmation,
    Face,
    GameScene,
    Outcome,
    Panel,
    Remark,
    Status,
    Voice,
    countdown_of,
)
from game.present.scoreline import Measure, Scoreline, scoreline_in_count, scoreline_of
from game.present.tone import Tone
from game.record.players import Player
from game.rules import PASS, Area, Colour, Ending, Game, IllegalActionError, Refusal, Result, Why
from game.rules.cells import Action
from game.rules.clock import Clock
from game.rules.offer import Offer, OfferKind
from game.rules.series import Series
from game.tactics.ground import count_matters
from game.words.ground import named_count_text, pass_question
from game.words.i18n import _
from game.words.mood import Mood
from game.words.phrases import (
    actions_text,
    area_text,
    cells_text,
    colour_name,
    head_start_text,
    number_text,
    pass_text,
    result_text,
    turn_text,
)


class Table(Protocol):
    """A game as one side sees it. A `Match` is one, and so is a seat at a relay."""

    @property
    def game(self) -> Game: ...
    @property
    def seats(self) -> tuple[Colour, ...]: ...
    @property
    def players(self) -> Mapping[Colour, Player]: ...
    @property
    def names(self) -> Mapping[Colour, str]: ...
    @property
    def series(self) -> Series: ...
    @property
    def clock(self) -> Clock | None: ...
    @property
    def offer(self) -> Offer | None: ...
    @property
    def is_my_turn(self) -> bool: ...
    def play(self, action: Action, now: float) -> None: ...
    def resign(self, now: float) -> None: ...
    def propose(self, kind: OfferKind, now: float) -> None: ...
    def answer(self, now: float, *, accept: bool) -> None: ...


TableT = TypeVar("TableT", bound=Table)


class Habits(NamedTuple):
    guards_ground: bool = True  # asks before a pass leaves ground open
    always_counts: bool = False
    is_new: bool = False  # has never finished a game


class Sequel(NamedTuple):
    """What a kind of game adds to its result."""

    again: Choice | None = None
    news: str = ""
    panel: Panel | None = None


class KeptGame:
    """A match that this machine runs, saves and gives credit for."""

    def __init__(self, home: Home, runner: MatchRunner) -> None:
        self.home = home
        self.runner = runner
        self.match: Match = runner.match
        self.credit()  # it may have ended while this player was away

    def credit(self) -> None:
        self.rewards = credit_match(self.home.profiles, self.match)


class GameActivity(Activity[GameScene], Generic[TableT]):
    """A subclass changes a piece of the scene by overriding the method that makes it."""

    def __init__(self, table: TableT, kept: KeptGame | None, ways: Collection[str]) -> None:
        """A relay keeps nothing for its guests, so there `kept` is None."""
        super().__init__(ways)
        self.table = table
        self.kept = kept
        self.habits = Habits()
        self._count_asked_at: Game | None = None
        self._ticked_at = 0  # the whole seconds left at the last tick
        self._begun: object = None  # the record of the game that `_begin` was last called for

    @property
    def is_looking_back(self) -> bool:
        return bool(self.kept and self.kept.runner.lookback.is_active)

    def opens_result(self) -> bool:
        """Whether the result is shown unasked when the game ends."""
        return True

    def outcome(self, game: Game, result: Result) -> Outcome:
        return outcome_of(game, result, self.table.names, self.table.seats)

    def sequel(self) -> Sequel:
        rematch = partial(self._propose, OfferKind.REMATCH)
        return Sequel(self.offer("again", _("Play again"), rematch) if self.table.seats else None)

    def close(self, now: float) -> None:
        if self.kept:
            self.kept.runner.close(now)
            self.kept.credit()

    # What happens

    def _place(self, action: Action, *, is_typed: bool) -> None:
        if self.kept and self.is_looking_back:
            self.kept.runner.lookback.return_to_present()
        elif self.table.game.result:
            raise IllegalActionError(Refusal(Why.GAME_OVER, action))
        elif not self.table.is_my_turn:
            self.emit(Complaint(_("It is not your turn.")))
        else:
            self._play(action, is_typed=is_typed)

    def _play(self, action: Action, *, is_typed: bool) -> None:
        self.table.play(action, self.now)

    def _propose(self, kind: OfferKind) -> None:
        self.table.propose(kind, self.now)

    def _poll(self) -> None:
        if not (kept := self.kept):
            return
        settings = kept.home.settings
        self.habits = Habits(guards_ground=settings.asks_before_pass)
        events = kept.runner.poll(self.now, coach=settings.coach, outlook=settings.outlook)
        if kept.match.path != self._begun:
            if self._begun:
                kept.credit()  # a rematch swaps whose mushroom each colour has
            self._begun = kept.match.path
            self._begin()
        for event in events:
            self._note(event)
        self._tick()

    def _begin(self) -> None:
        """The first game is on the board, or a rematch."""
        game = self.table.game
        if game.start.komi and not game.actions:
            self.emit(Toast(f"{head_start_text(game.start.komi, self.table.names)}."))

    def _note(self, event: Event) -> None:
        match event:
            case Acted(colour, action, forced) if action == PASS:
                self.emit(Signal.PASS)
                if forced and not self.table.game.result:
                    text = pass_text(self.table.names[colour], forced=True)
                    is_own = self.table.seats == (colour,)
                    self.emit(
                        Toast(_("You have nowhere to grow, so you pass.") if is_own else text)
                    )
            case Rewound():
                self.emit(Focus(BOARD))
            case Notice(text):
                self.emit(Signal.NOTICE, Toast(text))
            case Ended() if self.kept:
                self.kept.credit()
        self.emit(event)

    def _tick(self) -> None:
        clock = self.table.clock
        if clock and clock.running and self.table.is_my_turn:
            left = int(clock.remaining(clock.running, self.now))
            if left < LOW_SECONDS and left != self._ticked_at:
                self._ticked_at = left
                self.emit(Signal.TICK)

    # The scene

    def _scene(self) -> GameScene:
        table = self.table
        result = table.game.result
        board, firm = self._board(), self._firm_sentence()
        score = self._score(wants_count=self._wants_count)
        if score.why and (firm or self.is_looking_back):
            score = replace(score, footnote="")  # there is no room to say why it disagrees
        elif score.why:
            firm = Remark(self._prompt(score.why), is_firm=True)
        is_counted = score.measure is Measure.COUNT
        scene = GameScene(
            board=board,
            status=self._status(board, firm),
            rows=self._rows(),
            links=self._links(),
            cards=self._cards(shows_safe=not is_counted),
            score=score,
            count=named_count_text(table.game.position) if is_counted and not result else "",
            count_switch=self._count_switch(score),
            banner=self._banner(),
            passing=self._passing(board) if table.seats and not result else None,
            onward=self._onward(self.sequel().again) if result else None,
            menu=self._menu(),
            menu_title=_("Menu"),
            outcome=self.outcome(table.game, result) if result else None,
            leave_warning=self._leave_warning(),
            place=self._where(),
            is_plain=self._is_plain,
        )
        if self.kept and self.is_looking_back:
            return self._in_the_past(scene, self.kept.runner.lookback)
        return scene

    @property
    def _is_plain(self) -> bool:
        return False

    def _where(self) -> int:
        """The place that the player has chosen, if it is theirs."""
        if not self.kept:
            return 0
        home = self.kept.home
        return chosen_place(home.settings, home.profiles.progress.value)

    def _board(self) -> Board:
        game = self.table.game
        last = game.actions[-1:] if game.position.is_mid_turn else game.last_turn().actions
        is_open, is_late = self.table.is_my_turn, count_matters(game.position)
        return Board(game.position, Marks(last=last), is_open=is_open, shows_badges=is_late)

    def _status(self, board: Board, firm: Remark | None) -> Status:
        table, sentence = self.table, firm or self._sentence()
        if result := table.game.result:
            return Status(result.winner, result_text(result, table.names), sentence)
        return Status(table.game.position.mover, self._headline(board), sentence, self._is_busy())

    def _headline(self, board: Board) -> str:
        position, table = board.position, self.table
        is_own = table.seats == (position.mover,)
        return turn_text(position, _("Your turn") if is_own else table.names[position.mover])

    def _is_busy(self) -> bool:
        return not self.table.is_my_turn

    def _firm_sentence(self) -> Remark | None:
        """One that nothing may replace."""
        return None

    def _sentence(self) -> Remark:
        return Remark(self._prompt())

    def _prompt(self, of_passing: str = "") -> str:
        table = self.table
        position = table.game.position
        if table.game.result:
            return _("Point at an area to see its count. Review shows where the game turned.")
        if position.is_after_pass:
            return after_pass_text(table.game, table.names, of_passing)
        if table.is_my_turn:
            return of_passing or prompt_text(position, is_new=self.habits.is_new)
        return of_passing or (tip_text(position) if self.habits.is_new else "")

    def _cards(self, *, shows_safe: bool) -> list[Card]:
        table = self.table
        game, result = table.game, table.game.result
        lit = result.winner if result else game.position.mover
        faces = self._faces()
        cards = []
        for colour in Colour:
            is_you = table.seats == (colour,)
            name = table.names[colour]
            if is_you and name == colour_name(colour):
                name, is_you = _("You"), False
            card = Card(colour, name, player_facts(game, table.series, colour), is_you=is_you)
            card.note = self._card_note(colour)
            card.is_lit = lit is colour
            card.clock = countdown_of(table.clock, colour)
            card.face = faces[colour]
            if result and lit:
                card.mood = Mood.GLOATING if lit is colour else Mood.WILTING
            if shows_safe:
                card.tally = safe_text(game.position, colour)
            if result and result.ending is Ending.COUNT:
                card.total = number_text(game.position.total(colour))
            cards.append(card)
        return cards

    def _faces(self) -> Mapping[Colour, Face]:
        return faces_of(self.table.players, self.kept.rewards.players if self.kept else {})

    def _card_note(self, colour: Colour) -> str:
        return ""

    @property
    def _wants_count(self) -> bool:
        return self.habits.always_counts or self.table.game is self._count_asked_at

    def _score(self, *, wants_count: bool) -> Scoreline:
        runner = self.kept and self.kept.runner
        game = runner.lookback.shown if runner else self.table.game
        outlook = runner.outlook if runner else None
        return scoreline_of(game, outlook, self.table.names, wants_count=wants_count)

    def _count_switch(self, score: Scoreline) -> Choice | None:
        def ask_at(game: Game | None) -> None:
            self._count_asked_at = game

        if not self.kept:
            return None
        if self._wants_count:
            return self.offer("count", _("Hide the count"), partial(ask_at, None))
        if score.measure is Measure.COUNT or self.kept.runner.lookback.shown.position.is_setup:
            return None
        return self.offer("count", _("Show the count"), partial(ask_at, self.table.game))

    def _banner(self) -> Banner | None:
        table = self.table
        if not (offer := table.offer):
            return None
        accept, decline = (partial(table.answer, self.now, accept=yes) for yes in (True, False))
        if offer.by.other in table.seats:
            choices = [  # by kind, so that a late press does not answer another offer
                self.offer(f"accept-{offer.kind.value}", _("Accept"), accept, Tone.PRIMARY),
                self.offer(f"decline-{offer.kind.value}", _("Decline"), decline),
            ]
        elif table.seats:
            withdraw = self.offer("withdraw", _("Withdraw"), decline)
            return Banner(_("Your offer waits for your friend's answer."), [withdraw])
        else:
            choices = []
        return Banner(offer_text(offer, table.names), choices)

    def _rows(self) -> list[list[Choice]]:
        return []

    def _links(self) -> list[Choice]:
        return []

    def _onward(self, again: Choice | None) -> Choice | None:
        if again is None:
            return None
        act = None if again.is_disabled else partial(self.choose, again.key, self.now)
        return self.offer("next", again.label, act, Tone.PRIMARY)

    def _menu(self) -> list[Choice]:
        game = self.table.game
        choices = self._ways_to_end() if self.table.seats and not game.result else []
        choices += self._more_in_menu()
        if self.kept:
            look = partial(self.kept.runner.lookback.step, -1) if game.actions else None
            choices.append(self.offer("look", _("Look back"), look))
        ways = {"rules": _("How to play"), "settings": _("Settings"), "share": _("Share")}
        return choices + self.known_ways(ways | {"lobby": _("Lobby")})

    def _ways_to_end(self) -> list[Choice]:
        return [self.offer("draw", _("Offer a draw"), self._offer_draw), self._resigning()]

    def _offer_draw(self) -> None:
        self._propose(OfferKind.DRAW)

    def _resigning(self, text: str = "") -> Choice:
        text = text or _("The game ends now, and the other player wins.")
        question = Confirmation(_("Resign?"), text, _("Resign"), _("Keep playing"))
        resign = partial(self.table.resign, self.now)
        return self.offer("resign", _("Resign"), resign, Tone.DANGER, question)

    def _more_in_menu(self) -> list[Choice]:
        return []

    def _leave_warning(self) -> str:
        return ""

    # Passing

    def _passing(self, board: Board) -> Choice:
        position = board.position
        if not (board.is_open and position.may_pass):
            return self.offer("pass", _("Pass"), None)
        lead = position.final_pass_lead or 0
        label = _("Pass and lose") if lead < 0 else _("Pass and win") if lead else _("Pass")
        tone = Tone.DANGER if lead < 0 else Tone.PRIMARY if lead else Tone.PLAIN
        return self.offer("pass", label, self._pass, tone, self._pass_question(board))

    def _pass_question(self, board: Board) -> Confirmation | None:
        """It comes with the board, so that the way in can be seen, and closed with a stone."""
        position = board.position
        if not (risk := pass_question(position, guards_ground=self.habits.guards_ground)):
            return None
        question = Confirmation(
            risk.title,
            (self._is_plain and risk.plain) or risk.text,
            _("Pass anyway"),
            _("Keep playing"),
        )
        if (position.final_pass_lead or 0) > 0:
            question.yes, question.is_grave = _("Pass and win"), False
        question.score, question.count = self._score(wants_count=True), named_count_text(position)
        if exposure := risk.exposure:
            marks = replace(board.marks, danger=exposure.cells, ways_in=exposure.ways_in)
            question.board = Board(position, marks, is_open=True)
            if self.kept and not self._is_plain:
                label = _("Pass, and do not ask again")
                question.also = self.offer("never-ask", label, partial(self._trust, self.kept.home))
        return question

    def _pass(self) -> None:
        self.emit(Focus(BOARD))  # or a second Enter would pass for the other player
        self._play(PASS, is_typed=False)

    def _trust(self, home: Home) -> None:
        home.change_settings(asks_before_pass=False)
        self.emit(Toast(_("Settings can turn this question on again.")))
        self._pass()

    # Looking back

    def _in_the_past(self, scene: GameScene, lookback: Lookback) -> GameScene:
        turns = lookback.shown.turns()
        headline, mover = _("Looking back at the start"), None
        actions = turns[-1].actions if turns else ()
        if turns:
            turn = turns[-1]
            headline = _("Looking back at turn {number}: {turn}")
            headline = headline.format(number=turn.before.turn, turn=actions_text(turn.actions))
            mover = turn.before.mover
        how = Remark(_("Nothing is undone. Left and right step; Esc returns to the game."))
        steps = [
            self.offer("earlier", "", partial(lookback.step, -1)),
            self.offer("later", "", partial(lookback.step, 1)),
        ]
        back = self.offer("back", _("Back to the game"), lookback.return_to_present, Tone.PRIMARY)
        return structs.replace(
            scene,
            board=Board(lookback.shown.position, Marks(last=actions)),
            status=Status(mover, headline, how),
            rows=[steps, [back]],
            voice=None,
            is_plain=False,
        )


def during_count(
    scene: GameScene, counted: Sequence[Area], unseen: Mapping[Colour, int]
) -> GameScene:
    """A finished game while its areas are counted one by one, when nothing may tell the result."""
    position, area = scene.board.position, counted[-1] if counted else None
    told = area_text(area) if area else ""
    counting = _("Counting the areas…")
    return structs.replace(
        scene,
        voice=Voice(Face(TEACHER), _plain_count(scene, area) or counting)
        if scene.is_plain
        else None,
        board=Board(position, replace(scene.board.marks, area=area), areas=list(counted)),
        status=Status(None, counting, Remark(told)),
        cards=[structs.replace(c, facts="", is_lit=False, mood=Mood.CALM) for c in scene.cards],
        score=scoreline_in_count(position, counted, unseen),
    )


def _plain_count(scene: GameScene, area: Area | None) -> str:
    if not area:
        return ""
    owner = next((card for card in scene.cards if card.colour is area.owner), None)
    if not owner:
        return _("A tie: nobody gets these.")
    text = _("{cells} for {name}.") if owner.colour is scene.figure else _("{cells} for you!")
    return text.format(cells=cells_text(area.size), name=owner.name)


def while_asking(scene: GameScene, question: Confirmation) -> GameScene:
    """With the question before a pass in place of all that was being said."""
    scene.board, scene.score = question.board or scene.board, question.score or scene.score
    scene.status = Status(scene.status.colour, question.title, Remark(is_firm=True))
    scene.voice = Voice(Face(TEACHER), question.text, Mood.THINKING)
    scene.links = [question.also] if question.also else []
    scene.count_switch = scene.banner = None
    return scene
