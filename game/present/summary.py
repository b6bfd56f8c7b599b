"""The page that a review opens on: how well each side played, and the turns that decided it."""

from collections.abc import Sequence
from functools import partial

from game.coach.explanations import cost_text, grade_name, praise_text, turn_name
from game.coach.findings import Grade, TurnReview
from game.coach.reasons import harm_text
from game.coach.report import is_turning_point
from game.learn.statistics import is_worth_showing
from game.present.activity import Activity
from game.present.board import Board
from game.present.marks import Marks
from game.present.scene import Choice, Data
from game.present.tone import Tone
from game.record.players import shown_names
from game.rules import Colour
from game.rules.cells import mask_of
from game.rules.history import after_line
from game.study.study import Point, Study
from game.words.i18n import _
from game.words.phrases import result_text


class TurnCard(Data):
    choice: Choice  # its label is the card's heading
    board: Board
    grade: Grade
    turn: str
    text: str
    ribbon: str = ""


class Side(Data):
    colour: Colour
    name: str
    is_busy: bool = False
    accuracy: tuple[str, str] | None = None  # its name, and its figure
    turns: Sequence[TurnCard] = ()
    praise: str = ""  # in place of any slip


class SummaryScene(Data, tag="summary"):
    title: str
    onward: Choice | None
    graph: tuple[Point, ...]
    turns: int
    graph_caption: str
    sides: Sequence[Side]
    legend: Sequence[tuple[Grade, str]] = ()
    lead: str = ""
    problem: str = ""
    progress: float | None = None
    progress_text: str = ""


class Summary(Activity[SummaryScene]):
    """Whoever owns the study polls it."""

    def __init__(self, study: Study) -> None:
        super().__init__()
        self._study = study

    def _scene(self) -> SummaryScene:
        study, analyst = self._study, self._study.analyst
        result, names = study.lines.record.game.result, shown_names(study.players)
        scene = SummaryScene(
            result_text(result, names) if result else _("Review"),
            self.way("explore", _("All turns"), 0, tone=Tone.PRIMARY),
            study.graph,
            len(study.lines.turns),
            _("Who was likelier to win, turn by turn"),
            [self._side(colour, names[colour]) for colour in Colour],
            progress=analyst.progress,
            progress_text=_("Going over the game…"),
        )
        if analyst.has_failed:
            scene.problem = _("The review could not be finished.")
        elif analyst.is_graded:
            grades = Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER
            scene.legend = [(grade, grade_name(grade)) for grade in grades]
        return scene

    def _side(self, colour: Colour, name: str) -> Side:
        study, report = self._study, self._study.analyst.report
        if not study.analyst.is_graded:
            return Side(colour, name, is_busy=not study.analyst.has_failed)
        best, slips = report.best_turn(colour), report.moments(colour)
        result = study.lines.record.game.result
        deciding = report.deciding_moment(result.winner) if result and result.winner else None
        cards = [self._card(f"best-{colour.value}", best)] if best else []
        for index, review in enumerate(slips):
            cards.append(self._card(f"moment-{colour.value}-{index}", review))
            if review is deciding and is_turning_point(review):
                cards[-1].ribbon = _("Turning point")
        side = Side(colour, name, turns=cards)
        if report.turns_of(colour):
            side.praise = "" if slips else _("Not a single slip!")
            if all(is_worth_showing(report.accuracy(each)) for each in study.people):
                side.accuracy = _("Accuracy"), f"{report.accuracy(colour):.0f}%"
        return side

    def _card(self, key: str, review: TurnReview) -> TurnCard:
        cost, is_best = review.cost, not review.is_slip
        heading = _("Best turn") if is_best else cost_text(review)
        marks = Marks(last=review.played)
        if cost:
            marks = Marks(danger=cost.ground, fault=mask_of(cost.at_fault))
        return TurnCard(
            self.offer(key, heading, partial(self.go, "moment", review)),
            Board(after_line(review.position, review.played), marks),
            review.grade,
            _("Turn {number}: {turn}").format(number=review.turn, turn=turn_name(review.played)),
            praise_text(review) if is_best else harm_text(cost) if cost else _("Let us see…"),
        )
