"""The stops of a club on loopback: as its organiser, and as one of its players."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from game.club import orders
from game.club.terms import ClubTerms
from game.club.view import ClubPhase
from game.play.remote import RemoteMatch, RunningClub
from game.rules import Colour
from game.rules.cells import action_names
from net.protocol import messages as wire
from net.protocol.invite import parse_invite
from tools.harness.browser import Friend
from tools.harness.crowd import Crowd
from tools.harness.driver import Driver

_NAMES = (
    "Ada", "Ben", "Chloé", "Dmitri", "Ada", "Wilhelmina Featherstone", "Noor", "Omar", "Priya",
    "Quentin", "Rosa", "Sam", "Zoë", "Kofi",
)  # fmt: skip


def stops(window: Driver, folder: Path) -> Iterator[str]:
    with closing(Crowd(folder / "tour-crowd")) as crowd:
        yield from _organising(window, crowd)
    with closing(Crowd(folder / "tour-organiser")) as crowd:
        yield from _playing(window, crowd)


def _until(window: Driver, crowd: Crowd, holds: Callable[[], object]) -> None:
    window.until(lambda: (crowd.play(), holds())[1])
    window.send()


def _has(window: Driver, key: str) -> Callable[[], bool]:
    return lambda: any(each.key == key and each.press for each in window.app.frame.controls)


def _play_for_the_window(window: Driver, crowd: Crowd, match: RemoteMatch) -> bool:
    if match.is_my_turn and match.is_settled and len(match.game.actions) < 14:
        match.play(match.game.position.legal_actions[0], window.now)
    return crowd.play(14)


def _teaching(window: Driver, crowd: Crowd, running: RunningClub) -> Iterator[str]:
    invite = parse_invite(running.invite)
    with closing(Friend(invite.relay, "Lina")) as lina, closing(Friend(invite.relay)) as late:
        lina.join(invite.code)
        late.send(wire.LookUp(invite.code))
        for pupil in (lina, late):
            pupil.send(wire.Reader("en"))
            pupil.send(wire.OpenDoor("learn"))
        lina.send(wire.Tap(cell="d4"))
        lina.send(wire.Tap("next"))
        for _try in range(3):
            lina.send(wire.Tap(cell="d4"))
        _until(window, crowd, partial(_is_anyone_stuck, running))
        yield "club-learners"
        window.press("teach")
        yield "teach-list"
        window.press("areas")
        yield "teach"
        window.press("back", "back", "ask")
        yield "ask-which"
        window.press("puzzle")
        yield "ask-choosing"
        window.press("next")
        question = window.screen.activity
        _until(window, crowd, lambda: not running.waiting_orders)
        for name in action_names(question.riddle.answer):
            lina.send(wire.Tap(cell=name))
        _until(window, crowd, lambda: question.votes)
        yield "ask-asking"
        window.press("next")
        yield "ask-votes"
        window.press("next")
        window.skip(3)
        yield "ask-answer"
        window.press("back")
        running.send(orders.RemovePlayer(len(_NAMES)))
        _until(
            window,
            crowd,
            lambda: running.overview and len(running.overview.club.players) == len(_NAMES),
        )


def _is_anyone_stuck(running: RunningClub) -> bool:
    learners = running.overview.class_news.learners if running.overview else ()
    return any(learner.is_stuck for _entrant, learner in learners)


def _organising(window: Driver, crowd: Crowd) -> Iterator[str]:
    window.app.routes.return_to_title()
    window.send()
    window.press("group")
    yield "club-set-up"
    window.press("open")
    running = window.screen.running
    _until(window, crowd, lambda: running.overview)
    yield "club-empty"
    crowd.join(running.invite, _NAMES)
    _until(
        window,
        crowd,
        lambda: len(running.overview.club.players if running.overview else ()) == len(_NAMES),
    )
    yield "club-arrivals"
    window.press("player-4")
    yield "club-player"
    window.press("cancel")
    yield from _teaching(window, crowd, running)
    window.press("start")
    window.until(lambda: crowd.play(16))
    running.send(orders.PausePairing(on=True))
    for game, winner in ((1, Colour.WHITE), (2, None), (3, Colour.WHITE)):
        running.send(orders.DecideGame(game, winner))
    crowd.players.pop().close(window.now)
    crowd.join(running.invite, ["Kofi"])
    assert crowd.players[-1].club
    crowd.players[-1].club.ask_for_seat("Kofi")
    _until(window, crowd, _has(window, "request"))
    yield "club-playing"
    window.press("request")
    yield "club-request"
    window.press("approve", "board-0")
    yield "club-board"
    window.press("end")
    yield "club-decide"
    window.press("black", "back", "controls")
    yield "club-controls"
    window.press("games")
    yield "club-games"
    window.press("correct-1")
    yield "club-correct"
    window.press("draw", "back", "back")
    running.send(orders.EndEarly(calls_off_games=True))
    _until(window, crowd, lambda: running.overview.club.is_over)
    window.skip(4)
    window.app.services.change_settings(site="https://example.org/mycelium")
    yield "club-podium"
    window.press("ask", "game")
    window.until(lambda: window.screen.activity.riddle)
    yield "ask-from-game"
    window.press("back")
    window.press("leave")
    window.app.routes.set_up_club()
    window.send()
    window.press("past")
    yield "past-clubs"
    window.app.routes.return_to_title()


def _playing(window: Driver, crowd: Crowd) -> Iterator[str]:
    with closing(crowd.network.open_club(ClubTerms("Friday club"))) as running:
        crowd.join(running.invite, _NAMES[:2])
        crowd.players.pop().close(window.now)
        window.app.routes.join(running.invite, "Mia", watch=False)
        _until(window, crowd, _has(window, "lost"))
        seat = window.screen.seat
        yield "club-waiting"
        window.press("lost")
        yield "club-lost-seat"
        window.press("back")
        running.send(orders.StartClub())
        _until(window, crowd, lambda: seat.match)
        match = seat.match
        window.until(lambda: crowd.play(1) and match.is_my_turn)
        yield "club-game"
        window.press("chat", "Good luck!", "😄")
        _until(window, crowd, lambda: len(match.chat) == 2)
        yield "club-chat"
        window.press("chat")
        running.send(orders.PausePairing(on=True))
        window.until(lambda: _play_for_the_window(window, crowd, match))
        crowd.matches[0].resign(window.now)
        _until(window, crowd, lambda: seat.view.you.may_practise)
        window.skip(5)
        yield "club-result"
        window.press("practise")
        _until(
            window, crowd, lambda: seat.view.you.practice and seat.match and seat.match.is_my_turn
        )
        yield "club-practice"
        running.send(orders.EndEarly())
        _until(window, crowd, lambda: seat.view.phase is ClubPhase.OVER)
        window.skip(4)
        yield "club-own-podium"
        window.press("back")
