"""Copies the licence of each package that has a file in the bundle. It runs in Windows Python."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

_LICENCE_NAME = re.compile(r"LICEN[CS]E|COPYING|NOTICE", re.IGNORECASE)
# Their wheels hold only the commercial terms. build.py supplies the LGPL.
_QT_WHEELS = ("pyside6", "shiboken6")


class Package(NamedTuple):
    name: str
    files: set[Path]
    licence_paths: list[Path]


def list_installed_packages() -> list[Package]:
    return [*iter_wheels(sys.path), *iter_conda_packages(Path(sys.base_prefix))]


def iter_wheels(directories: list[str]) -> Iterator[Package]:
    for wheel in metadata.distributions(path=directories):
        if wheel.name.lower().startswith(("cardtable", *_QT_WHEELS)):
            continue
        files = {Path(file.locate()): file for file in wheel.files or ()}
        metadata_paths = [path for path, file in files.items() if file.parts[0].endswith(".dist-info")]
        yield Package(wheel.name, set(files), [path for path in metadata_paths if _LICENCE_NAME.match(path.name)])


def iter_conda_packages(prefix: Path) -> Iterator[Package]:
    """Yield the conda packages in `prefix`. Conda packages Python's libraries separately, with their own licences."""
    for record in sorted(prefix.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        if package["name"] == "python":
            continue
        # Under Wine the cache is named with no drive, so it takes the prefix's.
        cache = prefix / package["extracted_package_dir"]
        licence_paths = [path for path in cache.glob("info/licenses/**/*") if path.is_file()]
        plain_text_paths = [path for path in licence_paths if path.suffix.lower() not in (".docx", ".rtf")]
        yield Package(package["name"], {prefix / file for file in package["files"]}, sorted(plain_text_paths))


def copy_package_licences(bundled_files: set[Path], packages: Iterable[Package], output_directory: Path) -> None:
    for package in packages:
        if package.files & bundled_files:
            _merge_licence_files(package.licence_paths, output_directory / f"{package.name}.txt")


def copy_python_licence(output_directory: Path) -> None:
    _merge_licence_files(sorted(Path(sys.base_prefix).glob("LICENSE*.txt")), output_directory / "Python.txt")


def _merge_licence_files(licence_paths: list[Path], target: Path) -> None:
    if not licence_paths:
        sys.exit(f"The licence of {target.stem} was not found, and the installer must carry it.")
    target.write_bytes(b"\n\n".join(text.read_bytes() for text in licence_paths))
