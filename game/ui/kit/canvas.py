"""A frame is a list of sprites. Only the places where it differs from the last are painted."""

from pygame import Rect, Surface

Sprite = tuple[Surface, int, int, int]  # the image, its left and top, and its opacity

_SPARE_PIXELS = 3000  # painting this many for nothing costs about as much as one more region


class _Layer:
    """Remembers which sprites are on a surface."""

    def __init__(self) -> None:
        self._places: dict[Sprite, Rect] = {}

    def changes(self, sprites: list[Sprite]) -> list[Rect]:
        """Where these sprites differ from the last ones, which they replace."""
        known, current = self._places, set(sprites)
        changed = [known.pop(sprite) for sprite in known.keys() - current]
        for sprite in current - known.keys():
            image, left, top, _opacity = sprite
            known[sprite] = Rect(left, top, image.width, image.height)
            changed.append(known[sprite])
        return changed

    def paint(
        self, target: Surface, sprites: list[Sprite], changed: list[Rect], under: Surface | None
    ) -> None:
        places = [self._places[sprite] for sprite in sprites]
        for region in _merged(changed, target.get_rect()):
            target.set_clip(region)
            if under:
                target.blit(under)
            for index in region.collidelistall(places):
                image, left, top, opacity = sprites[index]
                if opacity == 255:
                    target.blit(image, (left, top))
                else:
                    image.set_alpha(opacity)
                    target.blit(image, (left, top))
                    image.set_alpha(255)
        target.set_clip(None)


class Canvas:
    """An image must not be changed once it has been put on a canvas."""

    def __init__(self) -> None:
        self.sprites: list[Sprite] = []
        self.specks: list[tuple[Surface, tuple[int, int]]] = []  # many, small, and over all else
        self._scenery_count = 0
        self._scenery = Surface((0, 0))
        self._back = _Layer()
        self._front = _Layer()
        self._under_specks: list[tuple[Surface, Rect]] = []

    def begin(self) -> None:
        self.sprites, self.specks = [], []
        self._scenery_count = 0

    def end_scenery(self) -> None:
        """The sprites so far seldom change: they are kept as one image, which is quick to copy."""
        self._scenery_count = self._scenery_count or len(self.sprites)

    def put(self, image: Surface, left: float, top: float, opacity: float = 1.0) -> None:
        if opacity > 0.01:
            self.sprites.append((image, round(left), round(top), round(255 * min(opacity, 1.0))))

    def put_centred(
        self, image: Surface, centre: tuple[float, float], opacity: float = 1.0
    ) -> None:
        if opacity >= 1:  # nearly every sprite of a frame comes this way
            width, height = image.size
            self.sprites.append(
                (image, round(centre[0] - width / 2), round(centre[1] - height / 2), 255)
            )
        else:
            self.put(image, centre[0] - image.width / 2, centre[1] - image.height / 2, opacity)

    def speck(self, image: Surface, x: float, y: float) -> None:
        self.specks.append((image, (round(x - image.width / 2), round(y - image.height / 2))))

    def invalidate(self) -> None:
        self._back, self._front = _Layer(), _Layer()
        self._under_specks = []

    def paint(self, target: Surface) -> bool:
        """Bring `target` up to date; False if it already was. The first sprite must cover it."""
        had_specks = bool(self._under_specks)
        target.fblits(self._under_specks)
        has_changed = self._paint_sprites(target)
        whole = target.get_rect()
        rects = [whole.clip(at, image.size) for image, at in self.specks]
        self._under_specks = [(target.subsurface(rect).copy(), rect) for rect in rects if rect]
        target.fblits(self.specks)
        return has_changed or had_specks or bool(self.specks)

    def paint_once(self, target: Surface) -> None:
        """For a still picture, which may be partly transparent."""
        layer = _Layer()
        layer.changes(self.sprites)
        layer.paint(target, self.sprites, [target.get_rect()], None)

    def _paint_sprites(self, target: Surface) -> bool:
        if self._scenery.size != target.size:
            self._scenery = target.copy()
            self.invalidate()
        split = self._scenery_count or 1
        back, front = self.sprites[:split], self.sprites[split:]
        changed = self._back.changes(back)
        if changed:
            self._back.paint(self._scenery, back, changed, None)
        changed += self._front.changes(front)
        if changed:
            self._front.paint(target, front, changed, self._scenery)
        return bool(changed)


def _merged(rects: list[Rect], whole: Rect) -> list[Rect]:
    """Two are joined only if that wastes little. Regions may overlap: each is painted afresh."""
    merged: list[Rect] = []
    for rect in sorted(rects, key=_area, reverse=True):
        for index in rect.collidelistall(merged):
            both = rect.union(merged[index])
            if _area(both) <= _area(rect) + _area(merged[index]) + _SPARE_PIXELS:
                merged[index] = both
                break
        else:
            merged.append(rect)
    if sum(map(_area, merged)) > _area(whole):
        return [whole]
    return [rect.clip(whole) for rect in merged if rect.colliderect(whole)]


def _area(rect: Rect) -> int:
    return rect.w * rect.h
