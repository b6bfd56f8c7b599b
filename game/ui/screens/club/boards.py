"""The club's games for the organiser: the live ones as a wall, one of them large, and the past."""

import math
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.club import orders
from game.club.orders import LiveBoard, Overview
from game.club.state import Club, Pairing, ScoredGame, is_too_early
from game.club.wording import points_text, too_early_text
from game.levels import nearest_level
from game.play.club import club_record
from game.play.remote import RunningClub
from game.present.club import club_face
from game.present.marks import Marks
from game.present.scene import Card, Face, Remark, countdown_of
from game.present.sheet import standing_of
from game.present.tone import Tone
from game.rules import Colour
from game.ui.art.pieces import cap
from game.ui.art.portraits import avatar, portrait
from game.ui.board.miniature import draw_miniature
from game.ui.board.pane import BoardPane
from game.ui.kit.frame import CENTRE, Frame, Memo, Style
from game.ui.kit.inputs import Input
from game.ui.kit.layout import (
    Space,
    cells,
    centred,
    inset,
    stage,
    take_bottom,
    take_left,
    take_right,
    take_top,
)
from game.ui.screens.club.scores import draw_standings_row
from game.ui.screens.dialog import Dialog, nothing
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets import cards
from game.ui.widgets.buttons import HEIGHT, Button, button, card
from game.ui.widgets.page import Scroller, page
from game.ui.widgets.status import draw_status
from game.words.i18n import _
from game.words.phrases import result_text, turn_text, winner_text

_LEAST_TILE = (176, 208)
_NAME_HEIGHT = 26
_SETTLING_SECONDS = 20  # longer than the rest between games


def _names(club: Club, pairing: Pairing) -> dict[Colour, str]:
    return {colour: club.name_of(pairing.player(colour)) for colour in Colour}


def _results(names: dict[Colour, str], choose: Callable[[Colour | None], object]) -> list[Button]:
    wins = [Button(c.value, winner_text(names[c]), partial(choose, c)) for c in Colour]
    return [*wins, Button("draw", winner_text(None), partial(choose, None))]


def wall_capacity(rect: FRect) -> int:
    across, down = _largest_grid(rect)
    return across * down


def _largest_grid(rect: FRect) -> tuple[int, int]:
    return max(1, int(rect.w // _LEAST_TILE[0])), max(1, int(rect.h // _LEAST_TILE[1]))


class BoardWall:
    """Live boards as large as their number allows. Each is drawn again only when it changes."""

    def __init__(self, open_board: Callable[[int], None]) -> None:
        self._open = open_board
        self._memos: dict[int, Memo] = {}
        self._order: list[int] = []
        self._places = 0
        self._filled_at = 0.0

    def in_order(self, overview: Overview) -> list[LiveBoard]:
        """A board keeps its place. The last moves up into that of a game that ends."""
        order, boards = self._order, overview.boards
        known = set(order)
        order += [number for number in boards if number not in known]
        for index in reversed(range(len(order))):
            if order[index] not in boards:
                order[index] = order[-1]
                order.pop()
        return [boards[number] for number in order]

    def draw(
        self, frame: Frame, rect: FRect, overview: Overview, boards: list[LiveBoard], places: int
    ) -> None:
        most_across, most_down = _largest_grid(rect)
        places = min(self._steady(places, frame.now), most_across * most_down)
        grids = [(math.ceil(places / down), down) for down in range(1, most_down + 1)]
        across, down = max(
            (grid for grid in grids if grid[0] <= most_across),
            key=lambda grid: min(rect.w / grid[0], rect.h / grid[1] - 2 * _NAME_HEIGHT),
        )
        for index, (place, board) in enumerate(
            zip(cells(rect, across, down), boards, strict=False)
        ):
            number = board.pairing.number
            card(frame, place, f"board-{index}", partial(self._open, number))
            names = _names(overview.club, board.pairing)
            faces = {c: club_face(overview.club, board.pairing.player(c)) for c in Colour}
            away = [c for c in Colour if not overview.is_present(board.pairing.player(c))]
            draw = partial(
                self._draw_tile, frame, inset(place, Space.SMALL), board, names, away, faces
            )
            self._memos.setdefault(index, Memo()).draw(
                frame, (board.game, names, away, tuple(place)), draw
            )

    def _steady(self, places: int, now: float) -> int:
        """The boards do not all jump to another size for the pause between two games."""
        if places >= self._places or now - self._filled_at > _SETTLING_SECONDS:
            self._places, self._filled_at = places, now
        return self._places

    def _draw_tile(
        self,
        frame: Frame,
        rect: FRect,
        board: LiveBoard,
        names: dict[Colour, str],
        away: list[Colour],
        faces: dict[Colour, Face],
    ) -> None:
        for colour, take in ((Colour.BLACK, take_top), (Colour.WHITE, take_bottom)):
            line = take(rect, _NAME_HEIGHT, Space.HAIR)
            face = faces[colour]
            picture = (
                portrait(nearest_level(face.level), frame.pixels(30))
                if face.level
                else avatar(face.mushroom, frame.pixels(30))
            )
            frame.image(picture, take_left(line, 30, Space.TIGHT).center)
            safe = str(board.game.position.safe_cells(colour).bit_count())
            ink = frame.theme.palette(colour).ink
            frame.text(safe, take_right(line, 30, Space.HAIR), Style.HEADING, ink, CENTRE)
            stone = cap(frame.pixels(9), frame.theme, colour)
            frame.image(stone, take_right(line, 18, Space.HAIR).center)
            name = (
                _("{name} (away)").format(name=names[colour]) if colour in away else names[colour]
            )
            ink = frame.theme.warning if colour in away else frame.theme.ink
            frame.text(name, line, Style.HEADING, ink, may_cut=True)
        draw_miniature(frame, rect, board.game.position)


class ClubBoardScreen(Screen):
    """One game, large. It stays when the game ends, and can then be reviewed."""

    def __init__(
        self, services: Services, nav: Navigator, running: RunningClub, board: LiveBoard
    ) -> None:
        super().__init__(services, nav)
        self.focus = "back"
        self._running = running
        self._board = board
        self._scored: ScoredGame | None = None
        position = board.game.position
        self.pane = BoardPane(position, lambda _action: None, services.clock, services.audio.play)

    def update(self, now: float) -> None:
        overview, pairing = self._running.overview, self._board.pairing
        if self._scored or not overview:
            return
        if board := overview.boards.get(pairing.number):
            self._board = board
        elif scored := next((g for g in overview.club.finished if g.pairing == pairing), None):
            self._scored = scored
            self._board = LiveBoard(pairing, scored.replayed(overview.club.terms.start), None)
        else:
            self.close()
        self.pane.show(self._board.game.position)

    def _ask_to_end(self, names: dict[Colour, str]) -> None:
        number, send = self._board.pairing.number, self._running.send

        call_off = partial(send, orders.CallOffGame(number))
        is_early = is_too_early(self._board.game)
        choices = [
            Button("cancel", _("Let them play on"), nothing, Tone.PRIMARY),
            *(
                ()
                if is_early
                else _results(names, lambda won: send(orders.DecideGame(number, won)))
            ),
            Button("call-off", _("Call it off, for no points"), call_off, Tone.DANGER),
        ]
        text = too_early_text(self._board.game.side) if is_early else ""
        self.nav.push(Dialog(self.services, self.nav, _("End this game?"), text, choices))

    def draw(self, frame: Frame) -> None:
        overview, (pairing, game, clock) = self._running.overview, self._board
        if not overview:
            return
        board, status, sidebar = stage(frame.bounds)
        names, turns, mover = _names(overview.club, pairing), game.turns(), game.position.mover
        self.pane.draw(
            frame, board, Marks(last=turns[-1].actions if turns else ()), is_active=False
        )
        remark = self.pane.remark or Remark(_("For no points.") if pairing.is_practice else "")
        if game.result:
            draw_status(frame, status, game.result.winner, result_text(game.result, names), remark)
        else:
            draw_status(frame, status, mover, turn_text(game.position, names[mover]), remark)
        for colour in Colour:
            number = pairing.player(colour)
            row = overview.club.standings.get(number)
            facts = points_text(row.points) if row else ""
            note = "" if overview.is_present(number) else _("not connected")
            is_lit = colour is mover and not game.result
            shown = clock and self._running.local_clock(clock)
            player = Card(colour, names[colour], facts, note, is_lit, countdown_of(shown, colour))
            cards.draw_card(
                frame,
                take_top(sidebar, cards.HEIGHT),
                player,
                cards.character(club_face(overview.club, number)),
            )
        back = Button("back", _("Back"), self.close, Tone.PRIMARY)
        button(frame, take_bottom(sidebar, HEIGHT), back)
        other = Button("end", _("End this game"), partial(self._ask_to_end, names))
        if self._scored:
            other = Button(
                "review", _("Review"), partial(_review, self, self._running, self._scored)
            )
        button(frame, take_bottom(sidebar, HEIGHT), other)
        for number, row in list(overview.club.standings.items())[
            : int(sidebar.h // (HEIGHT + Space.TIGHT))
        ]:
            place = take_top(sidebar, HEIGHT, Space.TIGHT)
            standing = standing_of(row, is_own=number in pairing.players)
            draw_standings_row(frame, place, standing, Style.HEADING)


def _review(screen: Screen, running: RunningClub, game: ScoredGame) -> None:
    """Notes go to a copy among the organiser's own games."""
    if running.overview:
        record = club_record(running.overview.club, game)
        screen.nav.review(record, screen.services.games.new_path())


class ClubGamesScreen(Screen):
    """The finished games, the latest first. Each opens in the review."""

    def __init__(self, services: Services, nav: Navigator, running: RunningClub) -> None:
        super().__init__(services, nav)
        self._running = running
        self._scroller = Scroller("games")

    def shortcut(self, given: Input) -> None:
        if not self._scroller.handle(given):
            super().shortcut(given)

    def draw(self, frame: Frame) -> None:
        theme, overview = frame.theme, self._running.overview
        rect = page(frame, _("Finished games"), self.close)
        saved = _("They are saved, with the standings, in {folder}")
        saved = saved.format(folder=self._running.results)
        frame.text(saved, take_bottom(rect, 44), Style.SMALL, theme.soft, CENTRE, may_cut=True)
        games = overview.club.finished[::-1] if overview else ()
        if not (overview and games):
            frame.text(_("No game has finished yet."), rect, Style.HEADING, theme.soft, CENTRE)
            return
        for index, row in self._scroller.rows(frame, centred(rect, 900, rect.h), len(games), 84):
            scored, names = games[index], _names(overview.club, games[index].pairing)
            game = scored.replayed(overview.club.terms.start)
            press = partial(_review, self, self._running, scored)
            correct = Button(
                f"correct-{scored.pairing.number}",
                _("Correct"),
                partial(self._ask_result, scored, names),
            )
            button(frame, centred(take_right(row, 150), 150, HEIGHT), correct)
            card(frame, row.copy(), f"game-{scored.pairing.number}", press)
            row = inset(row, Space.MEDIUM, Space.TIGHT)
            draw_miniature(frame, take_left(row, 88, Space.LARGE), game.position)
            frame.text(_("Review"), take_right(row, 130), Style.BUTTON, theme.accent, CENTRE)
            title = " – ".join(names.values())
            frame.text(title, take_top(row, 42, 0), Style.HEADING, may_cut=True)
            text = result_text(game.result, names) if game.result else ""
            if scored.is_corrected:
                winner = scored.awarded_to
                awarded = winner_text(names[winner] if winner else None)
                text = _("Corrected: {result}").format(result=awarded)
            frame.text(text, row, Style.BODY, theme.soft, may_cut=True)

    def _ask_result(self, game: ScoredGame, names: dict[Colour, str]) -> None:
        def correct(winner: Colour | None) -> None:
            self._running.send(orders.CorrectResult(game.pairing.number, winner))

        choices = [Button("cancel", _("Cancel"), nothing, Tone.PRIMARY), *_results(names, correct)]
        self.nav.push(Dialog(self.services, self.nav, _("Correct the result"), "", choices))
