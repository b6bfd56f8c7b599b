"""A frame is a list of sprites. Only the places where it differs from the last are painted."""

from pygame import Rect, Surface

Sprite = tuple[Surface, int, int, int]  # the image, its left and top, and its opacity


class Canvas:
    """An image must not be changed once it has been put on a canvas."""

    def __init__(self) -> None:
        self.sprites: list[Sprite] = []
        self._painted: set[Sprite] = set()

    def put(self, image: Surface, left: float, top: float, opacity: float = 1.0) -> None:
        if opacity > 0.01:
            self.sprites.append((image, round(left), round(top), round(255 * min(opacity, 1.0))))

    def put_centred(
        self, image: Surface, centre: tuple[float, float], opacity: float = 1.0
    ) -> None:
        self.put(image, centre[0] - image.width / 2, centre[1] - image.height / 2, opacity)

    def invalidate(self) -> None:
        self._painted = set()

    def paint(self, target: Surface) -> list[Rect]:
        """Bring `target` up to date, and return what changed. The first sprite must cover it."""
        current = set(self.sprites)
        changed, self._painted = current ^ self._painted, current
        if not changed:
            return []
        dirty = _merged(
            [Rect((x, y), image.size) for image, x, y, _opacity in changed], target.get_rect()
        )
        bounds = [Rect((x, y), image.size) for image, x, y, _opacity in self.sprites]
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
        return dirty


def _merged(rects: list[Rect], whole: Rect) -> list[Rect]:
    merged: list[Rect] = []
    for rect in rects:
        while (index := rect.collidelist(merged)) >= 0:
            rect.union_ip(merged.pop(index))
        merged.append(rect)
    return [rect.clip(whole) for rect in merged if rect.colliderect(whole)]
