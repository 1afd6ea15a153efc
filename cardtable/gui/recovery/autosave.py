"""Writes a window's unsaved changes to a recovery file, and restores those of a crashed window."""

import errno
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from io import BytesIO
from itertools import chain
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from cardtable import atomic_file
from cardtable.formats.diagnostics import MEGABYTE, sanitise_text
from cardtable.gui.main_window.jobs import TaskRunner
from cardtable.gui.recovery.directory import RecoveryFile, iter_orphaned_files
from cardtable.localization import _
from cardtable.tasks import run_to_completion
from cardtable.workspace.files.file_registry import UnsavedChanges
lazy from cardtable.workspace import recovery

type RecoveryTask = Generator[float, None, UnsavedChanges | None]

_WRITE_DELAY_MS = 500


class Autosave(QObject):
    status_message_emitted = Signal(str)

    def __init__(
        self, parent: QObject, get_unsaved_changes: Callable[[], UnsavedChanges | None], directory: Path
    ) -> None:
        super().__init__(parent)
        self.read_error_message = ""
        self._get_unsaved_changes = get_unsaved_changes
        self._directory = directory
        self._file: RecoveryFile | None = None
        self._last_written_changes: UnsavedChanges | None = None
        self._is_write_pending = False  # the timer fired while a write was running
        self._has_reported_write_error = False
        self._is_closed = False
        self._runner = TaskRunner(self)
        self._runner.ended.connect(self._start_pending_write)
        self._timer = QTimer(self, singleShot=True, interval=_WRITE_DELAY_MS)
        self._timer.timeout.connect(self._start_writing)

    def schedule_write(self) -> None:
        if self._is_closed:
            return
        if self._get_unsaved_changes() is None:
            self._discard()
        elif not self._timer.isActive():
            self._timer.start()

    def flush(self) -> None:
        """Write the changes synchronously. Call this from the event loop: a signal handler can interrupt a write."""
        self.schedule_write()  # removes the file if all is saved
        if not self._is_closed:
            self._stop_writing()
            run_to_completion(self._write())

    def close(self) -> None:
        self._is_closed = True
        self._discard()

    def find_recovery_task(self, path: Path | None) -> RecoveryTask | None:
        """Return a task that reads the newest orphaned recovery file (for `path`, if given), or None if none exists."""
        files = iter_orphaned_files(self._directory, path, self._report_read_error)
        newest_file = next(files, None)
        return None if newest_file is None else self._recover(chain([newest_file], files))

    def _report_read_error(self, message: str) -> None:
        self.read_error_message = f"{self.read_error_message} {sanitise_text(message)}".lstrip()
        self.status_message_emitted.emit(self.read_error_message)

    def _start_writing(self) -> None:
        self._is_write_pending = self._runner.is_running
        if not self._is_write_pending:
            self._runner.start(self._write())

    def _start_pending_write(self) -> None:
        if self._is_write_pending:
            self._start_writing()

    def _stop_writing(self) -> None:
        self._is_write_pending = False
        self._timer.stop()
        self._runner.stop()

    def _write(self) -> Generator[None]:
        changes = self._get_unsaved_changes()
        if changes is None or (self._last_written_changes and _is_same_snapshot(changes, self._last_written_changes)):
            return
        try:
            yield from atomic_file.save_file(self._acquire_file().path, recovery.write_recovery_file(changes))
        except OSError as error:
            if not self._has_reported_write_error:
                self._has_reported_write_error = True
                template = _("Unsaved work would not survive a crash: {directory}: {error}.")
                self.status_message_emitted.emit(template.format(directory=self._directory, error=error.strerror))
        else:
            self._last_written_changes = changes
            self._has_reported_write_error = False

    def _acquire_file(self) -> RecoveryFile:
        self._directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self._file is None or not self._file.lock():
            file = RecoveryFile(self._directory)
            if not file.lock():
                raise OSError(errno.EACCES, _("No file can be written there"))
            if self._file:
                self._file.release()  # not deleted, since another window holds its lock
            self._file = file
        return self._file

    def _discard(self) -> None:
        self._stop_writing()
        if self._file:
            with suppress(OSError):
                self._file.path.unlink()
            self._file.release()
        self._file = None
        self._last_written_changes = None

    def _recover(self, files: Iterable[RecoveryFile]) -> RecoveryTask:
        for file in files:
            try:
                changes = yield from self._read(file.path)
                if self._is_closed:
                    return None
                if changes:
                    self._discard()
                    self._file = file
                    self._last_written_changes = changes
                    if not file.lock():
                        template = _(
                            "Recovered unsaved work. Save it now: {directory} is full or read-only, "
                            "so new changes would not survive a crash, and this work may come back again."
                        )
                        self._report_read_error(template.format(directory=self._directory))
                    return changes
            finally:
                if file is not self._file:
                    file.release()
        return None

    def _read(self, path: Path) -> RecoveryTask:
        try:
            data = yield from _read_file_bytes(path)
            return (yield from recovery.read_recovery_file(data))
        except OSError as error:
            template = _("The unsaved work in {path} cannot be read: {error}.")
            self._report_read_error(template.format(path=path, error=error.strerror))
        except recovery.CorruptRecoveryFileError:
            with suppress(OSError):
                path = path.replace(f"{path}.damaged")
            template = _("A file of unsaved work is damaged, and was not restored. It is kept as {path}")
            self._report_read_error(template.format(path=path))
        return None


def _is_same_snapshot(first: UnsavedChanges, second: UnsavedChanges) -> bool:
    has_same_boards = first.boards is second.boards and first.edited_deal is second.edited_deal
    return has_same_boards and first.file is second.file and first.rules == second.rules


def _read_file_bytes(path: Path) -> Generator[float, None, bytes]:
    # Joining the chunks of a large file would block the event loop. BytesIO.getvalue returns its buffer with no copy.
    contents = BytesIO()
    with path.open("rb") as file:
        while chunk := file.read(MEGABYTE):
            contents.write(chunk)
            yield 0.0
    return contents.getvalue()
