"""Who is playing, and a player's name and mushroom."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.learn.ladder import total_stars
from game.learn.unlocks import HATS, open_hats
from game.present.tone import Tone
from game.storage.profiles import MAX_PLAYERS, MUSHROOMS, Profile, ProfileError
from game.storage.progress import Progress
from game.storage.results import has_played
from game.ui.art.portraits import avatar
from game.ui.art.symbols import Symbol, symbol
from game.ui.kit.frame import CENTRE, Control, Frame, Style
from game.ui.kit.layout import Space, cells, centred, columns, inset, pad, take_bottom, take_top
from game.ui.screens.dialog import Dialog, nothing
from game.ui.screens.keyboard import text_field
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Button, button_row, card, focus_ring
from game.ui.widgets.character import Character
from game.ui.widgets.page import page
from game.ui.widgets.rating import rating_line
from game.ui.widgets.stars import draw_star
from game.words.cleaning import MAX_NAME
from game.words.i18n import _
from game.words.mood import Mood

_ACROSS = 4
_CARD = (228, 262)


def with_name(services: Services, nav: Navigator, then: Callable[[], object]) -> None:
    """Call `then` once the current player has a name for a friend to see, asking if need be."""
    profiles = services.profiles
    if profiles.current.name:
        then()
        return

    def accept(*, is_newcomer: bool) -> None:
        try:
            profiles.introduce(field.text, is_newcomer=is_newcomer)
        except ProfileError as error:
            services.notify(str(error))
            with_name(services, nav, then)
        else:
            then()

    field = text_field(services, nav, "answer", MAX_NAME, "", lambda: dialog.choose(ok))
    ok = Button("ok", _("OK"), partial(accept, is_newcomer=False), Tone.PRIMARY)
    text, choices = _("Your friend will see it."), [Button("cancel", _("Cancel"), nothing), ok]
    if has_played(profiles.current):
        text = _("Your friend will see it. What {name} has earned so far becomes yours.")
        text = text.format(name=profiles.current.shown_name)
        choices.append(
            Button("newcomer", _("I am somebody else"), partial(accept, is_newcomer=True))
        )
    dialog = Dialog(services, nav, _("What is your name?"), text, choices, field)
    nav.push(dialog)


class PlayersScreen(Screen):
    """Who is playing: a card for each player, and one to add another."""

    def __init__(self, services: Services, nav: Navigator) -> None:
        super().__init__(services, nav)
        services.profiles.reload()
        self.focus = f"player-{services.profiles.current.number}"

    def _choose(self, profile: Profile) -> None:
        self.services.profiles.switch(profile)
        self.nav.return_to_title()

    def draw(self, frame: Frame) -> None:
        rect = page(frame, _("Who is playing?"), self.close)
        profiles = self.services.profiles.all
        count = len(profiles) + (len(profiles) < MAX_PLAYERS)  # version 1.1 could add a ninth
        down = 1 if count <= _ACROSS else 2
        across = -(-count // down)
        size = (
            min(rect.w, across * (_CARD[0] + Space.LARGE) - Space.LARGE),
            down * (_CARD[1] + Space.LARGE) - Space.LARGE,
        )
        places = cells(centred(rect, *size).move(0, -24), across, down, Space.LARGE)
        for place, profile in zip(places, profiles, strict=False):
            self._draw_player(frame, place, profile)
        if len(profiles) < MAX_PLAYERS:
            self._draw_vacancy(frame, places[len(profiles)])

    def _draw_player(self, frame: Frame, rect: FRect, profile: Profile) -> None:
        key = f"player-{profile.number}"
        card(frame, rect.copy(), key, partial(self._choose, profile))
        if profile is self.services.profiles.current:
            frame.box(rect, None, frame.theme.accent, thickness=2.5)
        mood = Mood.GLOATING if frame.is_hovered(rect) or frame.shows_focus(key) else Mood.CALM
        rect = inset(rect, Space.MEDIUM, Space.LARGE)
        Character.own(profile).draw(frame, take_top(rect, 150).center, 150, mood)
        name = take_top(rect, 34, 0)
        frame.text(profile.shown_name, name, Style.HEADING, align=CENTRE, may_cut=True)
        frame.text(rating_line(profile), rect, Style.SMALL, frame.theme.soft, CENTRE)

    def _draw_vacancy(self, frame: Frame, rect: FRect) -> None:
        theme = frame.theme
        card(
            frame, rect.copy(), "add", lambda: self.nav.push(PlayerEditor(self.services, self.nav))
        )
        rect = inset(rect, Space.MEDIUM, Space.LARGE)
        disc = centred(take_top(rect, 150), 150, 150)
        frame.box(disc, theme.raised, theme.line, disc.h / 2)
        frame.image(symbol(Symbol.PLUS, frame.pixels(64), theme.accent), disc.center)
        frame.text(_("Add a player"), take_top(rect, 34), Style.HEADING, theme.soft, CENTRE)


class PlayerEditor(Screen):
    """With no profile it makes a new one."""

    def __init__(self, services: Services, nav: Navigator, profile: Profile | None = None) -> None:
        super().__init__(services, nav)
        self._profile = profile
        self._picked = profile.mushroom if profile else None
        self._name = text_field(
            services, nav, "name", MAX_NAME, profile.name if profile else "", self._save
        )
        self._faces = [Character.player(mushroom) for mushroom in range(MUSHROOMS)]
        self._hat = profile.hat if profile else 0
        self._refusals: dict[str, str] = {}  # why the name last tried cannot be had
        self.focus = self._name.key

    @property
    def _returning(self) -> Profile | None:
        """The removed player whom the name, as it stands, would bring back."""
        profiles, name = self.services.profiles, self._name.text
        return None if self._profile or profiles.called(name) else profiles.removed_named(name)

    @property
    def _mushroom(self) -> int:
        if self._picked is not None:
            return self._picked
        return (
            self._returning.mushroom if self._returning else self.services.profiles.spare_mushroom
        )

    def _save(self, *, afresh: bool = False) -> None:
        profiles, name, mushroom = self.services.profiles, self._name.text, self._mushroom
        profiles.reload()
        try:
            if self._profile:
                profiles.edit(self._profile, name, mushroom)
                self._profile.identity.update(hat=self._hat)
                self.close()
                return
            if (returning := self._returning) and not afresh:
                profiles.restore(returning)
                profiles.edit(returning, name, mushroom)
                self.services.notify(_("Welcome back, {name}!").format(name=returning.shown_name))
            else:
                profiles.add(name, mushroom)
        except ProfileError as error:
            self._refusals = {name: str(error)}
        else:
            self.nav.return_to_title()

    def _ask_to_remove(self, profile: Profile) -> None:
        def remove() -> None:
            try:
                self.services.profiles.remove(profile)
            except ProfileError as error:  # another window has removed the others
                self.services.notify(str(error))
            self.nav.return_to_title()

        text = _("Nothing is deleted. Add a player called {name} again, and it all comes back.")
        choices = [
            Button("cancel", _("Cancel"), nothing, Tone.PRIMARY),
            Button("confirm", _("Remove"), remove, Tone.DANGER),
        ]
        text = text.format(name=profile.shown_name)
        self.nav.push(Dialog(self.services, self.nav, _("Remove this player?"), text, choices))

    def _pick(self, mushroom: int) -> None:
        self._picked = mushroom

    def draw(self, frame: Frame) -> None:
        title = _("Name and mushroom") if self._profile else _("Add a player")
        if self._profile and not self._profile.name:
            title = _("What is your name?")
        rect = centred(page(frame, title, self.close), 760, 600)
        frame.panel(rect)
        pad(rect, Space.HUGE, Space.WIDE)
        self._name.draw(frame, centred(take_top(rect, 52, Space.TIGHT), 440, 52), _("Your name"))
        note = take_top(rect, 26, Space.TIGHT)
        row = take_bottom(rect, 54, Space.WIDE)
        if self._profile and total_stars(self._profile.progress.value):
            self._draw_hats(frame, take_bottom(rect, 104), self._profile.progress.value)
        for mushroom, place in enumerate(cells(rect, _ACROSS, MUSHROOMS // _ACROSS)):
            size = min(148, place.h)
            self._draw_mushroom(frame, centred(place, size, size), mushroom)
        choices = [Button("save", _("Done"), self._save, Tone.PRIMARY)]
        text, ink = self._refusals.get(self._name.text, ""), frame.theme.warning
        if returning := self._returning:
            if not text:
                text = _("{name} has played here before.").format(name=returning.shown_name)
                ink = frame.theme.gold
            choices = [
                Button("afresh", _("I am somebody else"), partial(self._save, afresh=True)),
                Button("save", _("That is me"), self._save, Tone.PRIMARY),
            ]
        elif self._profile and len(self.services.profiles.all) > 1:
            remove = partial(self._ask_to_remove, self._profile)
            choices.insert(0, Button("remove", _("Remove"), remove, Tone.DANGER))
        frame.text(text, note, Style.BODY, ink, CENTRE)
        button_row(frame, centred(row, 300 * len(choices), row.h), choices, Style.HEADING)

    def _draw_hats(self, frame: Frame, rect: FRect, progress: Progress) -> None:
        for hat, place in enumerate(columns(rect, 1 + len(HATS))):
            key, is_open = f"hat-{hat}", hat in (0, *open_hats(progress))
            card(frame, place, key, partial(setattr, self, "_hat", hat) if is_open else None)
            if hat == self._hat:
                frame.box(place, None, frame.theme.accent, thickness=4)
            picture = avatar(self._mushroom, frame.pixels(80), is_framed=False, hat=hat)
            frame.image(picture, place.center, 1 if is_open else 0.4)
            if not is_open:
                price = take_bottom(place, 30)
                draw_star(frame, (price.centerx - 14, price.centery), 22)
                frame.text(str(HATS[hat].stars), price.move(price.w / 2, 0), Style.BUTTON)

    def _draw_mushroom(self, frame: Frame, rect: FRect, mushroom: int) -> None:
        key, is_chosen = f"mushroom-{mushroom}", mushroom == self._mushroom
        if is_chosen or frame.is_hovered(rect):
            colour = frame.theme.accent if is_chosen else frame.theme.line
            frame.box(rect, None, colour, rect.h / 2, 5)
        mood = Mood.GLOATING if is_chosen else Mood.CALM
        self._faces[mushroom].draw(frame, rect.center, rect.w - 16, mood)
        focus_ring(frame, key, rect, rect.h / 2)
        frame.controls.append(Control(key, rect, partial(self._pick, mushroom)))
