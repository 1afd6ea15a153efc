"""Builds the installer in dist/. Run it from the top of the checkout, on Windows or on Linux with Wine."""

import argparse
import shutil
import sys
from pathlib import Path

from cardtable.version import __version__
from tools.windows.running import run_command

# Relative, so that they mean the same inside Wine and outside it.
SCRIPT_DIRECTORY = Path("tools/windows")
BUILD_DIRECTORY = Path("build/windows")
INSTALLER_PATH = Path(f"dist/CardTable-{__version__}-setup.exe")
LICENCE_TEXTS = ("LGPL-3", "GPL-3", "Apache-2.0")  # the wheels of Qt and DDS come without theirs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", nargs="*", default=[sys.executable], help="the command that starts Windows Python")
    parser.add_argument(
        "--licences",
        type=Path,
        default=Path("/usr/share/common-licenses"),
        help=f"a directory with the licence texts {', '.join(LICENCE_TEXTS)}",
    )
    arguments = parser.parse_args()
    if not shutil.which("makensis"):
        parser.error("makensis is not on the PATH: install NSIS")
    for name in LICENCE_TEXTS:
        if not (arguments.licences / name).is_file():
            parser.error(f"{arguments.licences} has no {name}: name a directory that has it with --licences")

    licences = BUILD_DIRECTORY / "licences"
    shutil.rmtree(licences, ignore_errors=True)
    licences.mkdir(parents=True)
    for name in LICENCE_TEXTS:
        shutil.copyfile(arguments.licences / name, licences / f"{name}.txt")

    directory_options = [f"--workpath={BUILD_DIRECTORY}", f"--distpath={BUILD_DIRECTORY / 'frozen'}"]
    spec_path = str(SCRIPT_DIRECTORY / "bundle.spec")
    run_command([*arguments.python, "-m", "PyInstaller", "--noconfirm", *directory_options, spec_path])
    INSTALLER_PATH.parent.mkdir(exist_ok=True)
    settings = [
        f"-DVERSION={__version__}",
        f"-DBUILD_DIRECTORY={BUILD_DIRECTORY.resolve()}",
        f"-DINSTALLER={INSTALLER_PATH.resolve()}",
    ]
    run_command(["makensis", "-V2", *settings, str(SCRIPT_DIRECTORY / "installer.nsi")])
    print(f"Built {INSTALLER_PATH}")


if __name__ == "__main__":
    main()
