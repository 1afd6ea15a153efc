"""What ships with the program: the resource directory (cardtable/data once installed), and Qt's licence notice."""

from pathlib import Path

from cardtable.localization import _

_INSTALLED_DATA_DIRECTORY = Path(__file__).resolve().with_name("data")
RESOURCES_DIRECTORY = (
    _INSTALLED_DATA_DIRECTORY
    if _INSTALLED_DATA_DIRECTORY.is_dir()
    else _INSTALLED_DATA_DIRECTORY.parents[1] / "resources"
)


def format_qt_notice(version: str) -> str:
    """Return the notice for Qt `version` that the About dialog and the Windows installer show."""
    return _(
        "Card Table uses Qt {version} and PySide6 under the GNU Lesser General Public License (LGPL), version 3. "
        "Their source code is at {url}."
    ).format(version=version, url="https://code.qt.io")
