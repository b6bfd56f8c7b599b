"""A puzzle, an exercise or an old mistake, being solved."""

from functools import partial

from game.ai.process.worker import Worker
from game.coach.attempt import Attempt
from game.learn.drills import Aid, Drill, ExerciseSource
from game.present.activity import BOARD, Activity, Cheer, Complaint, Focus, Signal
from game.present.board import Board
from game.present.marks import Marks
from game.present.scene import Choice, Face, Remark, Scene, Status, Tutor
from game.present.tone import Tone
from game.record import Record
from game.rules import PASS
from game.rules.cells import Action, mask_of
from game.words.ground import progress_text
from game.words.i18n import _
from game.words.phrases import colour_name, result_text, turn_text


class Drilling(Activity[Scene]):
    def __init__(self, source: ExerciseSource, worker: Worker) -> None:
        super().__init__()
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
        elif attempt.is_open:
            self.drill.play(action, self.now)
            self._greet_verdict()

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

    def _scene(self) -> Scene:
        drill, attempt = self.drill, self.attempt
        answer = Remark(drill.feedback, not attempt.is_right)
        face, tally = Face(drill.source.teacher), drill.source.tally_line()
        return Scene(
            Board(attempt.position, self._marks(), is_open=attempt.is_open),
            self._status(),
            self._rows(),
            tutor=Tutor(face, drill.task, *drill.exercise.titles, answer, tally),
            is_moving=attempt.playback.is_playing,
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
        return Status(colour, headline, Remark(progress_text(position)), attempt.is_working)

    def _rows(self) -> list[list[Choice]]:
        drill, attempt, offer = self.drill, self.attempt, self.offer
        playback, last = attempt.playback, [self.way("back", _("Back"))]
        offer("skip", "", playback.skip)
        if attempt.verdict:
            earlier = partial(playback.step, is_forward=False) if playback.shown else None
            later = None if playback.is_at_end else partial(playback.step, is_forward=True)
            first = [offer("earlier", "", earlier), offer("later", "", later)]
            last.append(offer("analyse", _("Analyse"), self._analyse))
        else:
            may_pass = attempt.is_open and attempt.position.may_pass and not drill.exercise.offered
            first = [offer("pass", _("Pass"), partial(self._place, PASS) if may_pass else None)]
        if not attempt.is_right:
            label = _("Show me") if drill.next_aid is Aid.ANSWER else _("Hint")
            first.append(offer("help", label, self._help))
        retry = self._retry if attempt.turn else None
        onward = self._next if drill.may_advance else None
        second = [
            offer("retry", _("Try again"), retry, _tone(is_due=attempt.is_right is False)),
            offer("next", _("Next"), onward, _tone(is_due=attempt.is_right is True)),
        ]
        return [first, second, last]


def _tone(*, is_due: bool) -> Tone:
    return Tone.PRIMARY if is_due else Tone.PLAIN
