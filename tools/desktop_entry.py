"""Installs Card Table's desktop entry, icon and MIME types for the current Linux user."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from cardtable.resources import RESOURCES_DIRECTORY

_LAUNCHER = "cardtable-window"
_ENTRY = "applications/cardtable.desktop"
_COPIES = {"icons/hicolor/scalable/apps/cardtable.svg": "icon.svg", "mime/packages/cardtable.xml": "file-types.xml"}
_INDEXERS = {"update-mime-database": "mime", "update-desktop-database": "applications"}


def quote_exec_path(program: str) -> str:
    """Quote `program` for an Exec line, which is unescaped twice: as a value, and then as a command."""
    argument = re.sub(r'["`$\\]', r"\\\g<0>", program)
    return '"' + argument.replace("\\", "\\\\").replace("%", "%%") + '"'


def install_entry(data_directory: Path) -> None:
    launcher = quote_exec_path(str(Path(sys.executable).with_name(_LAUNCHER)))
    files = {relative_path: (RESOURCES_DIRECTORY / name).read_text("utf-8") for relative_path, name in _COPIES.items()}
    files[_ENTRY] = (RESOURCES_DIRECTORY / "cardtable.desktop").read_text("utf-8").replace(_LAUNCHER, launcher)
    for relative_path, text in files.items():
        (data_directory / relative_path).parent.mkdir(parents=True, exist_ok=True)
        (data_directory / relative_path).write_text(text, "utf-8")


def remove_entry(data_directory: Path) -> None:
    for relative_path in (_ENTRY, *_COPIES):
        (data_directory / relative_path).unlink(missing_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--remove", action="store_true", help="remove them")
    data_directory = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    action = remove_entry if parser.parse_args().remove else install_entry
    try:
        action(data_directory)
    except OSError as error:
        sys.exit(f"{error.filename} cannot be changed: {error.strerror}")
    for indexer, directory in _INDEXERS.items():
        if not shutil.which(indexer):
            print(f"{indexer} is not installed, so the desktop may not know the file types.")
        elif (data_directory / directory).is_dir():
            subprocess.run([indexer, data_directory / directory], check=False)


if __name__ == "__main__":
    main()
