"""Build `dist/Mycelium`, a folder that runs with no Python installed; on macOS, an app too."""

import shutil
from pathlib import Path

import pygame
import PyInstaller.__main__

from game import ASSETS
from game.ui.art.portraits import app_icon

BUILD = ASSETS.parent / "build"
ICON = BUILD / "mycelium.png"


def main() -> None:
    dist = ASSETS.parent / "dist"
    BUILD.mkdir(exist_ok=True)
    pygame.image.save(app_icon(256), ICON)
    folders = ["--workpath", str(BUILD), "--distpath", str(dist)]
    recipe = str(Path(__file__).with_name("bundle.spec"))
    PyInstaller.__main__.run([recipe, "--noconfirm", "--log-level", "WARN", *folders])
    for file in (ICON, ASSETS.parent / "LICENSE"):
        shutil.copy(file, dist / "Mycelium")


if __name__ == "__main__":
    main()
