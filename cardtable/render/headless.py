"""Qt initialisation for rendering without a display."""

import sys

from PySide6.QtGui import QFontDatabase, QGuiApplication

from cardtable.formats.options import ExportError
from cardtable.localization import _

# On Windows the offscreen platform finds no fonts, and the usual one draws without a window.
_PLATFORM = "windows" if sys.platform == "win32" else "offscreen"


def ensure_application() -> None:
    """Create a Qt application if none exists, since Qt aborts on text without one. Raise `ExportError` if no font."""
    if QGuiApplication.instance() is None:
        QGuiApplication(["cardtable", "-platform", _PLATFORM])
    if not QFontDatabase.families():
        raise ExportError(_("no font is installed: install one, such as Debian's fonts-dejavu-core"))
