"""Runs Windows Python under Wine with the given arguments, installing it on first use."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from tools.solver_wheel import unpack_endplay
from tools.windows.running import run_command

_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
WINE_HOME = Path(os.environ.get("CARDTABLE_WINE") or _CACHE / "cardtable-wine").resolve()
PYTHON_DIRECTORY = WINE_HOME / "python"
WINDOWS_DIRECTORY = WINE_HOME / "prefix/drive_c/windows"
SITE_PACKAGES = PYTHON_DIRECTORY / "Lib/site-packages"

_PYTHON_VERSION = "3.15"
_CONDA_OPTIONS = ("--platform=win-64", "--channel=conda-forge")
_ICU_VERSION = "78"
_TEST_REQUIREMENTS = ("pytest", "pytest-qt", "hypothesis", "pypdf", "babel", "matplotlib", "more-itertools", "tqdm")
_WINDOWS_ONLY_REQUIREMENTS = ("colorama", "pefile", "pywin32-ctypes")  # pip on Linux does not see that these are needed
_FONTS = Path("/usr/share/fonts/truetype/dejavu")
_ENVIRONMENT = {
    "WINEPREFIX": str(WINE_HOME / "prefix"),
    "WINEARCH": "win64",
    "WINEDEBUG": "-all",
    "WINEPATH": f"Z:{PYTHON_DIRECTORY}/Library/bin",
    # The first group is switched off: Wine would offer downloads, write menu entries and wait in a debugger.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;mscms=n;ucrtbase=n,b",
    "LANG": "C.UTF-8",
    "MAMBA_ROOT_PREFIX": str(WINE_HOME / "conda"),  # the build takes licences from its cache
}


def list_requirements() -> list[str]:
    project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
    return [
        *project["dependencies"],
        *project["optional-dependencies"]["installer"],
        *_TEST_REQUIREMENTS,
        *_WINDOWS_ONLY_REQUIREMENTS,
    ]


def _make_prefix() -> None:
    # Not through pipes, which Wine's services would hold open.
    for command in (["wine", "wineboot", "--init"], ["wine", "winecfg", "-v", "win10"]):
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    for font in _FONTS.glob("DejaVuSans*.ttf"):
        shutil.copy(font, WINDOWS_DIRECTORY / "Fonts")


def _install_python() -> None:
    shutil.rmtree(PYTHON_DIRECTORY, ignore_errors=True)
    versions = [f"python={_PYTHON_VERSION}", f"icu={_ICU_VERSION}"]
    run_command(
        ["micromamba", "create", "--quiet", "--yes", f"--prefix={PYTHON_DIRECTORY}", *_CONDA_OPTIONS, *versions]
    )
    shutil.rmtree(PYTHON_DIRECTORY / "lib", ignore_errors=True)  # laid out for Linux, and to Wine the same name as Lib
    wheels = ["--platform=win_amd64", f"--python-version={_PYTHON_VERSION}", "--only-binary=:all:"]
    quiet_options = ["--quiet", "--no-compile", "--no-warn-conflicts"]
    pip_install = [sys.executable, "-m", "pip", "install", *quiet_options]
    run_command([*pip_install, f"--target={SITE_PACKAGES}", *wheels, *list_requirements()])
    if unpack_endplay(SITE_PACKAGES, "--platform=win_amd64") is None:
        sys.exit("pip's index has no endplay wheel for win_amd64.")


def _require_windows_python() -> None:
    """Exit with advice unless conda-forge has Python `_PYTHON_VERSION` for Windows."""
    command = ["micromamba", "create", "--dry-run", f"--prefix={PYTHON_DIRECTORY}", *_CONDA_OPTIONS]
    if subprocess.run([*command, f"python={_PYTHON_VERSION}"], capture_output=True).returncode:
        sys.exit(
            f"micromamba found no Python {_PYTHON_VERSION} for Windows on conda-forge. "
            'Install one under Wine, and add WINDOWS_PYTHON="wine DIRECTORY/python.exe". See docs/installing.md.'
        )


def parse_imported_functions(library: str, listing: str) -> list[str]:
    """Return the names of the functions imported from `library` in `listing`, the output of `objdump -p`."""
    table = listing.partition(f"DLL Name: {library}\n")[2].partition("\n\n")[0]
    return re.findall(r"^\s*[0-9a-f]+\s.*\s(\w+)$", table, re.MULTILINE)


def _build_forwarding_dll(library: str, importing_dll: str, target: str) -> None:
    """Build `library`, forwarding each function that `importing_dll` imports to `target`, where {} is its name."""
    listing = subprocess.check_output(["objdump", "-p", SITE_PACKAGES / "PySide6" / importing_dll], text=True)
    exports = [f"{name} = {target.format(name)}" for name in parse_imported_functions(library, listing)]
    dll_path = WINDOWS_DIRECTORY / "system32" / library
    dll_path.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as temp_directory:
        definition = Path(temp_directory, "exports.def")
        definition.write_text("\n".join([f"LIBRARY {library}", "EXPORTS", *exports, ""]))
        run_command(["ld", "-mi386pep", "--shared", "--entry=0", f"--output={dll_path}", str(definition)])


def _add_stub_libraries() -> None:
    """Build stubs for two Windows 10 libraries that Qt loads, and that Wine 8 lacks in whole or in part."""
    for part in ("icuuc", "icudt"):
        shutil.copy(PYTHON_DIRECTORY / f"Library/bin/{part}{_ICU_VERSION}.dll", WINDOWS_DIRECTORY / "system32")
    _build_forwarding_dll("icuuc.dll", "Qt6Core.dll", f"icuuc{_ICU_VERSION}.{{}}_{_ICU_VERSION}")
    # Colour profiles do not matter here, so any function that returns 0 will do.
    _build_forwarding_dll("mscms.dll", "plugins/platforms/qwindows.dll", "kernel32.IsDebuggerPresent")


def _set_up() -> None:
    missing = [program for program in ("wine", "micromamba", "ld", "objdump") if not shutil.which(program)]
    if not _FONTS.is_dir():
        missing.append("the DejaVu fonts")
    if missing:
        sys.exit(f"Not installed: {', '.join(missing)}. See docs/installing.md.")
    _require_windows_python()
    print(f"Setting up Windows Python in {WINE_HOME}", flush=True)
    WINE_HOME.mkdir(parents=True, exist_ok=True)
    _make_prefix()
    _install_python()
    _add_stub_libraries()


def main() -> None:
    if not os.environ.get("DISPLAY"):
        sys.exit("Wine needs a display. Where there is none, put `xvfb-run -a` before the command.")
    os.environ.update(_ENVIRONMENT)
    marker_path = WINE_HOME / "ready"
    expected_requirements = "\n".join([_PYTHON_VERSION, *list_requirements()])
    if not marker_path.exists() or marker_path.read_text() != expected_requirements:
        _set_up()
        marker_path.write_text(expected_requirements)
    run_command(["wine", str(PYTHON_DIRECTORY / "python.exe"), *sys.argv[1:]])


if __name__ == "__main__":
    main()
