"""A frame is a list of sprites. Only the places where it differs from the last are painted."""

from pygame import Rect, Surface

Sprite = tuple[Surface, int, int, int]  # the image, its left and top, and its opacity


class Canvas:
    """An image must not be changed once it has been put on a canvas."""

    def __init__(self) -> None:
        self.sprites: list[Sprite] = []
        self.specks: list[tuple[Surface, tuple[int, int]]] = []  # many, small, and over all else
        self._painted: set[Sprite] = set()
        self._under_specks: list[tuple[Surface, Rect]] = []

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
        self._painted, self._under_specks = set(), []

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

    def _paint_sprites(self, target: Surface) -> bool:
        current = set(self.sprites)
        changed, self._painted = current ^ self._painted, current
        if not changed:
            return False
        dirty = _merged(
            [Rect(x, y, image.width, image.height) for image, x, y, _opacity in changed],
            target.get_rect(),
        )
        bounds = [Rect(x, y, image.width, image.height) for image, x, y, _opacity in self.sprites]
        for region in dirty:
            target.set_clip(region)
            for index in region.collidelistall(bounds):
                image, x, y, opacity = self.sprites[index]
                if opacity == 255:
                    target.blit(image, (x, y))
                else:
                    image.set_alpha(opacity)
                    target.blit(image, (x, y))
                    image.set_alpha(255)
        target.set_clip(None)
        return True


def _merged(rects: list[Rect], whole: Rect) -> list[Rect]:
    merged: list[Rect] = []
    for rect in rects:
        while (index := rect.collidelist(merged)) >= 0:
            rect.union_ip(merged.pop(index))
        merged.append(rect)
    return [rect.clip(whole) for rect in merged if rect.colliderect(whole)]
