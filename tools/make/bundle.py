"""Build `dist/Mycelium`, a folder that runs with no Python installed."""

import os
import shutil
import sys

import pygame
import PyInstaller.__main__

from game import ASSETS
from game.ui.art.portraits import app_icon


def main() -> None:
    root = ASSETS.parent
    build, icon = root / "build", root / "build" / "mycelium.png"
    build.mkdir(exist_ok=True)
    pygame.image.save(app_icon(256), icon)
    PyInstaller.__main__.run(
        [
            str(root / "main.py"),
            *("--name", "Mycelium", "--noconfirm", "--log-level", "WARN"),
            *("--specpath", str(build), "--workpath", str(build), "--distpath", str(root / "dist")),
            *("--add-data", f"{ASSETS}{os.pathsep}assets"),
            *("--collect-all", "font_fredoka_one", "--collect-all", "font_source_sans_pro"),
            *("--collect-submodules", "zeroconf"),
            *("--exclude-module", "PIL", "--exclude-module", "tkinter"),
            *(() if sys.platform == "linux" else ("--icon", str(icon))),  # an ELF file holds none
        ]
    )
    for file in (icon, root / "LICENSE"):
        shutil.copy(file, root / "dist" / "Mycelium")


if __name__ == "__main__":
    main()
