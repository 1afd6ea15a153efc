"""The resume directory: one locked file for each hand or match that can be resumed."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from cardtable import atomic_file
from cardtable.errors import CommandRejectedError
from cardtable.formats.diagnostics import sanitise_text
from cardtable.gui.recovery.directory import RecoveryFile
from cardtable.localization import _
from cardtable.tasks import run_to_completion
from cardtable.workspace.play.saved_games import SavedGame
lazy from cardtable.workspace import recovery
lazy from cardtable.workspace.play import resume_format

_SUFFIX = ".json"
_FILE_PATTERN = re.compile(r"([0-9a-f]{16})\.(?:json|lock)")


class GameDirectory(QObject):
    """Implements `GameStorage`."""

    status_message_emitted = Signal(str)

    def __init__(self, parent: QObject, directory: Path) -> None:
        super().__init__(parent)
        self._directory = directory
        self._claimed_files: dict[str, RecoveryFile] = {}
        self._pending_errors: list[str] = []
        self._has_reported_write_error = False
        self._is_closed = False

    def iter_unclaimed(self) -> Iterator[SavedGame]:
        for name in self._list_names():
            file, game = RecoveryFile(self._directory, name, _SUFFIX), None
            try:
                if name not in self._claimed_files and file.claim():
                    game = self._read(file.path)
                if game and game.is_obsolete:
                    with suppress(OSError):
                        file.path.unlink()
            except CommandRejectedError as error:
                self._report_error(str(error))
            finally:
                file.release()
            if game:
                yield game

    def _list_names(self) -> list[str]:
        """Return the names of the game files and the lock files, most recently written first."""
        try:
            names = {match[1] for path in self._directory.iterdir() if (match := _FILE_PATTERN.fullmatch(path.name))}
        except FileNotFoundError, NotADirectoryError:
            return []
        except OSError as error:
            self._report_error(_format_read_error(self._directory, error))
            return []

        def get_mtime(name: str) -> int:
            signature = atomic_file.read_file_signature(self._directory / f"{name}{_SUFFIX}")
            return signature.modified_ns if signature else 0

        return sorted(names, key=get_mtime, reverse=True)

    def claim(self, name: str) -> SavedGame | None:
        with suppress(OSError):  # `write` reports the error
            self._directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = self._claimed_files.pop(name, None) or RecoveryFile(self._directory, name, _SUFFIX)
        try:
            if not (file.lock() or file.claim()):
                raise CommandRejectedError(_("That game is open in another window"))
            game = self._read(file.path)
        except CommandRejectedError:
            file.release()
            raise
        self._claimed_files[name] = file
        return game

    def _read(self, path: Path) -> SavedGame | None:
        """Return the game at `path`, or None if it is missing or corrupt. Rename a corrupt file.

        Raise CommandRejectedError if the file cannot be read or renamed, so that nothing overwrites it.
        """
        try:
            data = path.read_bytes()
            with suppress(recovery.CorruptRecoveryFileError):
                return resume_format.parse_saved_game(path.stem, data)
            damaged_path = path.rename(f"{path}.{os.urandom(4).hex()}.damaged")
        except FileNotFoundError, NotADirectoryError:
            return None
        except OSError as error:
            raise CommandRejectedError(_format_read_error(path, error)) from None
        message = _("A saved hand or match is damaged, and cannot be resumed. It is kept as {path}")
        self._report_error(message.format(path=damaged_path))
        return None

    def write(self, game: SavedGame) -> None:
        if self._is_closed:
            return
        if game.name not in self._claimed_files:
            self._claimed_files[game.name] = RecoveryFile(self._directory, game.name, _SUFFIX)
        file = self._claimed_files[game.name]
        try:
            self._directory.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not file.lock():
                raise OSError(errno.EACCES, _("No file can be written there"))
            run_to_completion(atomic_file.save_file(file.path, [resume_format.serialise_saved_game(game)]))
        except OSError as error:
            if not self._has_reported_write_error:
                template = _("This game cannot be saved for next time: {directory}: {error}.")
                self._report_error(template.format(directory=self._directory, error=error.strerror))
            self._has_reported_write_error = True
        else:
            self._has_reported_write_error = False

    def delete(self, name: str) -> None:
        if file := self._claimed_files.pop(name, None):
            with suppress(OSError):
                if file.lock():
                    file.path.unlink()
            file.release()

    def close(self) -> None:
        """Release the locks and keep the files, which the next run resumes."""
        self._is_closed = True
        while self._claimed_files:
            self._claimed_files.popitem()[1].release()

    def _report_error(self, message: str) -> None:
        """Emit `message` from the event loop, so that the status of the running command does not replace it."""
        self._pending_errors.append(sanitise_text(message))
        QTimer.singleShot(0, self, self._emit_pending_errors)

    def pop_errors(self) -> list[str]:
        """Return the error messages that have not been emitted, and cancel their emission."""
        errors, self._pending_errors = self._pending_errors, []
        return list(dict.fromkeys(errors))

    def _emit_pending_errors(self) -> None:
        if errors := self.pop_errors():
            self.status_message_emitted.emit(" ".join(errors))


def _format_read_error(path: Path, error: OSError) -> str:
    return _("The saved game in {path} cannot be read: {error}.").format(path=path, error=error.strerror)
