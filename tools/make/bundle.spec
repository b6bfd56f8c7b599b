# PyInstaller's recipe, which `bundle.py` runs. It is Python, with PyInstaller's classes in scope.

import sys

from PyInstaller.utils.hooks import collect_submodules

from game import ASSETS, __version__
from game.ui.kit.typefaces import Face
from tools.make.bundle import BUILD, ICON
from tools.make.licences import gather_licences

fonts = {"font_source_sans_pro": Face.BODY, "font_fredoka_one": Face.DISPLAY}
found = Analysis(
    [str(ASSETS.parent / "main.py")],
    datas=[(str(ASSETS), "assets"), *((face.value, f"{name}/files") for name, face in fonts.items())],
    hiddenimports=[*fonts, *collect_submodules("zeroconf"), *collect_submodules("msgspec")],
    excludes=["readline", "tkinter", "setuptools", "pkg_resources"],  # readline is under the GPL
)
licences = gather_licences(BUILD / "licences", [source for _name, source, _kind in found.binaries])
modules = PYZ(found.pure)


def program(name, console):
    icon = None if sys.platform == "linux" else str(ICON)  # an ELF file holds none
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


programs = [program("Mycelium", console=sys.platform == "linux")]
if sys.platform == "win32":  # where a program has either no console or always one
    programs.append(program("Mycelium-console", console=True))
folder = COLLECT(
    *programs, found.binaries, found.datas, Tree(str(licences), "licences"), name="Mycelium"
)
if sys.platform == "darwin":
    reason = "Mycelium finds and hosts matches on your network."
    BUNDLE(
        folder,
        name="Mycelium.app",
        icon=str(ICON),
        version=__version__,
        info_plist={"NSLocalNetworkUsageDescription": reason, "NSHighResolutionCapable": True},
    )
