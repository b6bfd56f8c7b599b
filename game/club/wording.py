"""A club's facts as sentences."""

from game.club.state import first_counted_turn
from game.club.view import ClubPhase, ClubView, LastGame, Membership, StandingsRow
from game.words.i18n import _, ngettext


def players_text(count: int) -> str:
    return ngettext("{count} player", "{count} players", count).format(count=count)


def points_text(points: int) -> str:
    return ngettext("{count} point", "{count} points", points).format(count=points)


def minutes_text(minutes: int) -> str:
    return ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes)


def scoring_text() -> str:
    return _(
        "A win is 2 points and a draw 1. Ties go to whoever beat opponents with more points, "
        "then played more games."
    )


def place_text(row: StandingsRow, players: int) -> str:
    return _("You are number {rank} of {players}, with {points}").format(
        rank=row.rank, players=players, points=points_text(row.points)
    )


def too_early_text(side: int) -> str:
    text = _("A game that ends before turn {turn} counts for nobody.")
    return text.format(turn=first_counted_turn(side))


def notices(club: ClubView) -> list[str]:
    """What has happened to this player or device, and was not its own doing."""
    you = club.you
    renamed = _("Here you are called {name}.").format(name=you.row.name) if you else ""
    texts = {
        _("The organiser did not give you that seat."): club.was_declined,
        _("That seat has moved to another device, or its link is wrong."): club.is_seat_gone,
        renamed: you and you.renamed,
        _("The organiser has corrected one of your results."): you and you.corrected,
        _("You were not paired while this device was asleep or away."): you and you.slept,
    }
    return [text for text, holds in texts.items() if holds]


def last_game_text(you: Membership, side: int) -> str:
    if you.too_early or not you.last:
        return too_early_text(side) if you.too_early else ""
    return {
        LastGame.WON: _("You won your last game."),
        LastGame.DRAWN: _("Your last game was a draw."),
        LastGame.LOST: _("You lost your last game."),
        LastGame.CALLED_OFF: _("Your last game was called off."),
    }[you.last]


def next_text(club: ClubView) -> str:
    """What a player who is not in a game can expect."""
    you = club.you
    if club.asking:
        return _("Tell the organiser that yours is request {number}.").format(number=club.asking)
    if club.phase is ClubPhase.OVER:
        return _("The games are over. Thank you for playing!")
    if you is None:
        return _("You are watching.") if club.is_open else _("The door is closed to newcomers.")
    if club.phase is ClubPhase.FINISHING:
        return _("Time is up. The last games are being finished.")
    if you.missed:
        return _("You did not begin your game in time, so you are on a break.")
    if you.gave_up:
        return _("You gave up early twice, so you are on a break.")
    if you.on_break:
        return _("You are on a break.")
    if club.phase is ClubPhase.GATHERING:
        return _("Your first game comes when the organiser starts.")
    if club.phase is ClubPhase.PAUSED:
        return _("The organiser has paused the pairing.")
    if you.may_practise:
        return _("Nobody is free yet. You can play the computer meanwhile, for no points.")
    return _("Your next game comes by itself.")


def full_disk_text(waiting_orders: int) -> str:
    text = _("The disk is full or failing, so the games and their clocks wait. Free some space.")
    if not waiting_orders:
        return text
    waiting = ngettext(
        "{count} change will be made then.", "{count} changes will be made then.", waiting_orders
    )
    return f"{text} {waiting.format(count=waiting_orders)}"


def leaving_text(waiting_orders: int) -> str:
    text = _("Everyone's game stops until you come back with Continue.")
    if waiting_orders:
        return f"{text} {_('Your latest changes have not been made, and will be lost.')}"
    return f"{text} {_('Nothing is lost.')}"
