# The PyInstaller spec: three executables in one directory, which share their libraries.
import sys
from importlib.util import find_spec
from pathlib import Path

import PyInstaller

ROOT = Path(SPECPATH).parents[1]
BUILD_DIRECTORY = Path(workpath).parent
sys.path.insert(0, str(ROOT))

from tools.windows import contents, licences

ICON = BUILD_DIRECTORY / "cardtable.ico"
contents.draw_icon(ROOT / "resources/icon.svg", ICON)
contents.write_notices(BUILD_DIRECTORY)

SCRIPTS = {
    "Card Table": ROOT / "tools/windows/window.py",
    "cardtable": ROOT / "main.py",
    "cardtable-solver": ROOT / "cardtable/analysis/solver/worker.py",
}
ENDPLAY = Path(find_spec("endplay").origin).parent

analysis = Analysis(
    [str(script) for script in SCRIPTS.values()],
    pathex=[str(ROOT)],
    hiddenimports=contents.list_modules(ROOT / "cardtable"),
    excludes=contents.UNUSED_MODULES,
    binaries=[(str(ENDPLAY / "_dds/dds.dll"), "endplay/_dds")],
    datas=[(str(ROOT / "resources"), "cardtable/data")],
)
modules = PYZ(analysis.pure)
files = [entry for entry in analysis.binaries + analysis.datas if contents.should_bundle(entry[0])]

sources = {Path(source) for _name, source, _kind in files + analysis.pure + analysis.scripts}
sources.add(Path(PyInstaller.__file__))  # its loader starts each program
licences.copy_package_licences(sources, licences.list_installed_packages(), BUILD_DIRECTORY / "licences")
(ENDPLAY / "LICENCE").copy(BUILD_DIRECTORY / "licences/endplay.txt")
licences.copy_python_licence(BUILD_DIRECTORY / "licences")


def build_executable(name, console):
    others = {script.stem for other, script in SCRIPTS.items() if other != name}
    scripts = [entry for entry in analysis.scripts if entry[0] not in others]
    return EXE(modules, scripts, exclude_binaries=True, name=name, console=console, icon=str(ICON), upx=False)


COLLECT(
    build_executable("Card Table", console=False),
    build_executable("cardtable", console=True),
    build_executable("cardtable-solver", console=True),
    files,
    name="cardtable",
    upx=False,
)
