"""Requests from the operating system: termination signals, and macOS's file-open events."""

import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QSocketNotifier, QTimer
from PySide6.QtGui import QFileOpenEvent


def install_signal_handlers(application: QCoreApplication, before_exit: Callable[[], None]) -> None:
    """Call `before_exit` and quit `application` on SIGTERM, SIGHUP or SIGINT. On Windows, SIGINT just terminates."""
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        return
    # Python runs a signal handler only between bytecodes, so a pipe wakes Qt's event loop instead.
    read_fd, write_fd = os.pipe()
    os.set_blocking(write_fd, False)
    signal.set_wakeup_fd(write_fd)
    for signal_number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        if signal.getsignal(signal_number) != signal.SIG_IGN:
            signal.signal(signal_number, lambda *_: None)

    def exit_application() -> None:
        signal_number = os.read(read_fd, 1)[0]
        before_exit()
        application.exit(128 + signal_number)

    notifier = QSocketNotifier(read_fd, QSocketNotifier.Type.Read, application)
    notifier.activated.connect(exit_application)


class FileOpenEventFilter(QObject):
    """A filter that batches the Finder's `QFileOpenEvent`s, one per file, into one call of `open_files`."""

    def __init__(self, application: QObject, open_files: Callable[[list[Path]], None]) -> None:
        super().__init__(application)
        self._open_files = open_files
        self._pending_paths: list[Path] = []
        application.installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent) or not event.file():
            return False
        if not self._pending_paths:
            QTimer.singleShot(0, self, self._open_pending_paths)
        self._pending_paths.append(Path(event.file()))
        return True

    def _open_pending_paths(self) -> None:
        paths, self._pending_paths = self._pending_paths, []
        self._open_files(paths)
