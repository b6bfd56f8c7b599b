"""The stops of the title and the pages behind it, the ladder, and the ends of games."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from random import Random

import pygame

from game.learn import ratings
from game.learn.ladder import rung_record
from game.levels import LEVELS, nearest_level
from game.play.local import LocalMatch
from game.record import Record
from game.record.players import Player, new_record, players_of
from game.rules import PASS, Colour, Ending, Game
from game.rules.start import Start
from game.storage.progress import Progress
from game.storage.results import FinishedGame, Results, results_of
from game.ui.screens.dialog import nothing
from game.ui.screens.game.local import LocalGameScreen
from game.ui.screens.players import with_name
from tools.harness.driver import Driver


def played_out(record: Record, winner: Colour, margins: tuple[int, int] = (1, 99)) -> Record:
    """The first seeded game of random stones that `winner` wins by such a margin."""
    random = Random(1)
    while True:
        game = record.game
        while not game.result:
            position = game.position
            safe = position.safe_cells(position.mover) if position.may_pass else 0
            cells = [c for c in position.legal_actions if c != PASS and not safe >> c & 1]
            game = game.play(random.choice(cells) if cells else PASS)
        if game.result.winner is winner and margins[0] <= game.result.margin <= margins[1]:
            return replace(record, game=game)


def show_result(window: Driver, record: Record) -> None:
    services, routes = window.app.services, window.app.routes
    match = LocalMatch(record, services.games, services.games.new_path(), services.worker)
    match.has_just_ended = True
    routes.show(LocalGameScreen(services, routes, match))
    window.send()
    window.press("result")
    window.send()


def stops(window: Driver, folder: Path) -> Iterator[str]:
    yield from _pages(window)
    yield from _results(window)
    yield from _players(window)
    yield from _last_pages(window)


def _pages(window: Driver) -> Iterator[str]:
    routes = window.app.routes
    routes.welcome()
    yield "welcome"
    routes.return_to_title()
    yield "title"
    for name, route in (
        ("new", routes.new_game),
        ("ladder", routes.ladder),
        ("settings", routes.settings),
        ("controls", routes.toggle_controls),
        ("credits", routes.credits),
        ("rules", routes.rules),
    ):
        routes.return_to_title()
        route()
        yield name
    window.press("page")
    yield "rulings"
    for name, key in (("learning-menu", "learning"), ("statistics-empty", "player")):
        routes.return_to_title()
        window.send()
        window.press(key)
        yield name


def _results(window: Driver) -> Iterator[str]:
    profile = window.app.services.profiles.current
    black, white = Colour
    couch = {black: Player(profile.shown_name), white: Player("Grandma Jo")}
    lopsided = played_out(new_record(Game.from_start(Start(4)), couch), white, (6, 12))
    even = ratings.even_record(profile, 4)
    loser = white if players_of(even)[black].level else black
    resigned = replace(lopsided, game=lopsided.game.up_to(9).ended(black, Ending.RESIGN))
    for name, record in (
        ("result-ladder", played_out(rung_record(profile, 1, black), black)),
        ("result-loss", played_out(even, loser.other, (1, 2))),
        ("result-couch", lopsided),
        ("result-resigned", resigned),
    ):
        show_result(window, record)
        window.skip(4)
        yield name
    for level in range(2, 6):
        profile.progress.change(partial(_with_win, level))
    window.app.routes.ladder()
    yield "ladder-midway"
    window.press("level-8")
    yield "ladder-locked"
    for level in range(6, 9):
        profile.progress.change(partial(_with_win, level))
    window.send()
    window.press("ending")
    window.skip(4)
    yield "ending"
    for level in LEVELS:
        record = played_out(rung_record(profile, level, black), black)
        turns = record.game.turns()
        start = turns[2 * (len(turns) // 3)].start
        window.app.routes.start_local(replace(record, game=record.game.up_to(start)))
        yield f"rung-{level}"
    window.app.routes.return_to_title()
    window.send()
    window.press("player", "edit", "hat-4")
    yield "hats"
    window.press("save")


def _with_win(level: int, progress: Progress) -> Progress:
    return progress.with_ladder_win(level, 2, 1 + level % 3)


def _players(window: Driver) -> Iterator[str]:
    services, routes = window.app.services, window.app.routes
    first = services.profiles.current
    services.profiles.add("Grandpa Maximilian", 7)
    profile = services.profiles.add("Zoé", 1)
    results_of(profile).change(lambda _results: _a_season())
    profile.progress.update(lessons=["setup"], streak=4, daily_day=date.today().toordinal() - 1)
    profile.progress.change(partial(_with_win, 1))
    unfinished = played_out(rung_record(profile, 2, Colour.BLACK), Colour.BLACK)
    services.games.save(
        services.games.new_path(), replace(unfinished, game=unfinished.game.up_to(12))
    )
    routes.return_to_title()
    yield "title-returning"
    for key, name in (("player", "statistics"), ("edit", "player-editor")):
        window.press(key)
        yield name
    window.press("back", "players")
    yield "players"
    routes.return_to_title()
    services.change_settings(white_level=0, white_seat="2", head_start="-3.5")
    routes.new_game(for_two=True)
    yield "new-couch"
    services.profiles.remove(services.profiles.add("Ben", 2))
    routes.return_to_title()
    window.send()
    window.press("player", "players", "add")
    window.send(pygame.Event(pygame.TEXTINPUT, text="Ben"))
    yield "player-returning"
    routes.library()
    window.send()
    yield "games-of-another"
    window.press("delete-0")
    yield "delete-question"
    routes.return_to_title()
    with_name(services, routes, nothing)
    yield "name-question"
    routes.return_to_title()
    services.change_settings(white_level=1, white_seat="", head_start="")
    services.profiles.switch(first)


def _a_season() -> Results:
    """Even matches of a player who improves."""
    random, results = Random(4), Results()
    for number in range(48):
        colour = list(Colour)[number % 2]
        rating = ratings.rating_to_match(results.rating)
        level, start = ratings.even_terms(rating, 6, colour)
        score = float(random.gauss(600 + 14 * number, 250) > rating)
        state = ratings.after_game(
            results.rating, ratings.opposition(level, start, colour), score, 0
        )
        accuracy = min(100, random.gauss(58 + number / 2, 5))
        played = FinishedGame(
            str(number),
            0,
            colour,
            str(nearest_level(level)),
            score,
            rating,
            state.value,
            accuracy,
        )
        results = replace(results.including(played), rating=state)
    return results


def _unsaved(window: Driver) -> Iterator[str]:
    """A folder in the place of a game's file refuses it, as a full disk would."""
    games = window.app.services.games
    (path := games.new_path()).mkdir(parents=True)
    games.save(path, Record(Game.from_actions(6, [60])))
    window.app.routes.quit()
    yield "not-saved"
    path.rmdir()
    games.flush()


def _last_pages(window: Driver) -> Iterator[str]:
    window.app.routes.return_to_title()
    window.skip(60)
    yield "demo"
    window.app.routes.return_to_title()
    yield from _unsaved(window)
    window.app.routes.crash("The details are in a file.")
    yield "crash"
