"""Starts the Qt application, or prints why it cannot start."""

import builtins
import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path

lazy from PySide6.QtCore import QtMsgType, qInstallMessageHandler
lazy from PySide6.QtWidgets import QApplication

from cardtable.resources import RESOURCES_DIRECTORY
lazy from cardtable.gui.app import App
lazy from cardtable.gui.main_window.system_events import FileOpenEventFilter, install_signal_handlers

_NO_DISPLAY_MESSAGE = """cardtable: there is no display to open the window on.
Run it from a desktop (or with ssh -X), or use the commands, which need none: cardtable --help"""


def _format_startup_error(reason: str) -> str:
    packages = " ".join((RESOURCES_DIRECTORY / "debian-packages.txt").read_text("utf-8").split())
    return (
        f"cardtable: the window cannot open: {reason}\n"
        f"Check that the display works, and that Qt's system libraries are there. On Debian or Ubuntu:\n"
        f"  sudo apt-get install {packages}"
    )


def launch_gui(*paths: Path) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        print(_NO_DISPLAY_MESSAGE, file=sys.stderr)
        return 1
    gc.disable()  # start-up allocates many objects and no cyclic garbage
    original_import = builtins.__import__
    try:
        application_class = QApplication  # resolves the lazy import, which loads Qt
    except ImportError as error:
        print(_format_startup_error(str(error)), file=sys.stderr)
        return 1
    # PySide hooks every later import and reads its source to support __feature__, which we do not use.
    builtins.__import__ = original_import
    qt_messages: list[str] = []

    def exit_on_fatal_message(message_type: QtMsgType, _context: object, message: str) -> None:
        qt_messages.append(message)
        if message_type is QtMsgType.QtFatalMsg:
            print(_format_startup_error(qt_messages[0]), file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(exit_on_fatal_message)
    application = application_class(["cardtable", "-style", "fusion"])  # the base style that theme.qss assumes
    qInstallMessageHandler(None)
    application.setApplicationName("Card Table")
    application.setDesktopFileName("cardtable")  # Wayland takes the icon from the desktop entry
    _app_reference = open_window(application, paths)
    gc.freeze()
    gc.enable()
    return application.exec()


def open_window(application: QApplication, paths: Sequence[Path]) -> object:
    app = App()
    sys.excepthook = app.report_unhandled_exception
    application.commitDataRequest.connect(app.autosave.flush)
    install_signal_handlers(application, app.lifecycle.prepare_for_termination)
    if sys.platform == "darwin":  # macOS only, since an application-wide filter is called for every event
        FileOpenEventFilter(application, app.open)
    app.start(*paths)
    return app
