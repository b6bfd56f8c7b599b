"""A puzzle, an exercise or an old mistake, being solved."""

from collections.abc import Collection
from functools import partial

from game.ai.process.tickets import Engine
from game.coach.attempt import Attempt
from game.learn.drills import Aid, Drill, ExerciseSource
from game.present.activity import BOARD, Activity, Cheer, Complaint, Focus, Signal
from game.present.board import Board
from game.present.marks import Marks
from game.present.scene import Choice, Face, Remark, Status, TaskScene, Voice
from game.present.scoreline import count_line
from game.present.tone import Tone
from game.record import Record
from game.rules import PASS, Why
from game.rules.cells import Action, mask_of
from game.tactics.ground import count_matters
from game.words.i18n import _
from game.words.mood import Mood
from game.words.phrases import colour_name, result_text, turn_text


class Drilling(Activity[TaskScene]):
    def __init__(
        self, source: ExerciseSource, worker: Engine, pupil: Face, ways: Collection[str] = ()
    ) -> None:
        super().__init__(ways)
        self._pupil = pupil
        self.drill = Drill(source, worker)
        self._greeted: Attempt | None = None  # the last one whose verdict has been sounded

    @property
    def attempt(self) -> Attempt:
        return self.drill.attempt

    def close(self, now: float) -> None:
        self.drill.close()

    def _poll(self) -> None:
        self.drill.poll(self.now)
        self._greet_verdict()

    def _place(self, action: Action, *, is_typed: bool = False) -> None:
        attempt, offered = self.attempt, self.drill.exercise.offered
        if attempt.playback.is_playing:
            attempt.playback.skip()
        elif attempt.is_right:
            self.emit(Complaint(_("Press Next to go on.")))
        elif attempt.is_right is False:
            self.emit(Complaint(_("Press Try again.")))
        elif offered and not offered >> action & 1:
            self.emit(Complaint(_("Choose one of the stars.")))
        elif offered and self._waits_for_another(action):
            self.emit(
                Complaint(_("That star touches none of your stones yet. Begin with another."))
            )
        elif attempt.is_open:
            self.drill.play(action, self.now)
            self._greet_verdict()

    def _waits_for_another(self, star: Action) -> bool:
        refusal = self.attempt.position.refusal(star)
        return bool(refusal and refusal.why is Why.NOT_ADJACENT and not self.attempt.turn)

    def _greet_verdict(self) -> None:
        attempt = self.attempt
        if attempt.is_right is None or attempt is self._greeted:
            return
        self._greeted = attempt
        if attempt.is_right:
            cells = self.drill.idea_cells | mask_of(attempt.turn) & attempt.position.board
            self.emit(Focus("next"), Signal.CORRECT, Cheer(cells))
        else:
            self.emit(Focus("retry"), Signal.REFUSE)

    def _retry(self) -> None:
        self.drill.retry()
        self.emit(Focus(BOARD))

    def _help(self) -> None:
        self.drill.help()
        self.emit(Focus(BOARD))

    def _analyse(self) -> None:
        turns = len(self.drill.exercise.game.turns())
        self.go("analyse", Record(self.drill.game_to_analyse()), turns)

    def _next(self) -> None:
        self.go("jump" if self.drill.advance() else "back")
        self.emit(Focus(BOARD))

    def _scene(self) -> TaskScene:
        drill, attempt, teacher = self.drill, self.attempt, self.drill.source.teacher
        mood = {True: Mood.GLOATING, False: Mood.THINKING, None: Mood.CALM}[attempt.is_right]
        position, (caption, title) = attempt.position, drill.exercise.titles
        return TaskScene(
            Board(position, self._marks(), is_open=attempt.is_open),
            self._status(),
            self._rows(),
            voice=Voice(Face(teacher), drill.feedback or drill.task, mood),
            place=teacher,
            is_plain=drill.exercise.is_taught,
            is_moving=attempt.playback.is_playing,
            title=title,
            caption="  ·  ".join(filter(None, (caption, drill.source.tally_line()))),
            pupil=self._pupil,
            score=count_line(position) if position.is_over or count_matters(position) else None,
        )

    def _marks(self) -> Marks:
        drill, attempt = self.drill, self.attempt
        exercise = drill.exercise
        last = attempt.playback.last_turn or attempt.problem.last
        if not attempt.is_open:
            is_punished = not attempt.is_right and attempt.playback.is_at_end
            return Marks(
                last=last,
                imagined=drill.imagined,
                reason=drill.idea_cells if self._shows_answer else 0,
                fault=mask_of(drill.cost.at_fault) if drill.cost and not attempt.is_right else 0,
                danger=drill.cost.ground if drill.cost and is_punished else 0,
            )
        if drill.aid is Aid.ANSWER:
            return Marks(last=last, advice=drill.advice)
        is_hinted = drill.aid and not (exercise.target or exercise.offered)
        return Marks(
            last=last,
            advice=drill.advice,
            reason=drill.idea_cells if is_hinted else 0,
            target=exercise.target,
            goal=exercise.offered & attempt.position.empty,
            legal=exercise.offered,
        )

    @property
    def _shows_answer(self) -> bool:
        return bool(self.attempt.is_right) and self.attempt.playback.shown == self.attempt.turn

    def _status(self) -> Status:
        attempt, playback = self.attempt, self.attempt.playback
        position = attempt.position
        colour = attempt.problem.position.mover
        result = self.drill.game_on_show.result
        if attempt.is_open:
            headline = turn_text(position, colour_name(colour))
        elif result:
            headline = result_text(result)
            if attempt.playback.shown != attempt.turn:
                headline = _("With best play: {result}.").format(result=headline)
            colour = result.winner or colour
        elif attempt.is_right is None:
            headline = _("The coach is looking at your turn…")
        elif self._shows_answer:
            headline = _("Well done!")
        elif playback.is_playing or attempt.is_working:
            headline = _("Watch how it goes on…")
        elif playback.is_at_end:
            headline = _("Have another go.")
        else:
            colour = position.mover
            headline = _("{colour} to play").format(colour=colour_name(colour))
        return Status(colour, headline, Remark(), attempt.is_working)

    def _rows(self) -> list[list[Choice]]:
        """Only what is of use now."""
        drill, attempt, offer = self.drill, self.attempt, self.offer
        offer("skip", "", attempt.playback.skip)
        tone = Tone.PRIMARY if attempt.is_right is False else Tone.PLAIN
        retry = offer("retry", _("Try again"), self._retry if attempt.turn else None, tone)
        first = [retry] if attempt.turn else []
        if not attempt.turn and attempt.position.may_pass and not drill.exercise.offered:
            first = [offer("pass", _("Pass"), partial(self._place, PASS))]
        label = _("Show me") if drill.next_aid is Aid.ANSWER else _("Hint")
        first = [] if attempt.is_right else [*first, offer("help", label, self._help)]
        tone = Tone.PRIMARY if attempt.is_right else Tone.PLAIN
        onward = offer("next", _("Next"), self._next if drill.may_advance else None, tone)
        return [row for row in (self._steps(), first, [self.way("back", _("Back")), onward]) if row]

    def _steps(self) -> list[Choice]:
        playback, offer = self.attempt.playback, self.offer
        if not self.attempt.verdict or self.drill.exercise.is_taught:
            return []
        earlier = partial(playback.step, is_forward=False) if playback.shown else None
        later = None if playback.is_at_end else partial(playback.step, is_forward=True)
        analyse = [offer("analyse", _("Analyse"), self._analyse)] * ("analyse" in self._ways)
        return [
            offer("earlier", _("Back a turn"), earlier),
            offer("later", _("On a turn"), later),
            *analyse,
        ]
