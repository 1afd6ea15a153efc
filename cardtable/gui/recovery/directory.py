"""The recovery directory: locking recovery files, and finding those whose window has crashed."""

import os
import re
import sys
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QStandardPaths

from cardtable import atomic_file
from cardtable.localization import _
lazy from cardtable.workspace import recovery

_RECOVERY_FILE_PATTERN = re.compile(r"\.?([0-9a-f]{16})\.(?:pbn|lock|pbn\..+\.part)")
_SHARING_VIOLATION = 32  # the Windows error code for a file that a process has open


class RecoveryFile:
    """One window's recovery file, and the lock file that excludes other windows."""

    def __init__(self, directory: Path, name: str = "", suffix: str = ".pbn") -> None:
        self.path = directory / f"{name or os.urandom(8).hex()}{suffix}"
        self._lock_path = self.path.with_suffix(".lock")
        self._lock = QLockFile(str(self._lock_path))
        self._lock.setStaleLockTime(0)  # never stale by age: a window may stay open for weeks
        self._system_locks = ExitStack()
        weakref.finalize(self, self._system_locks.close)

    def lock(self) -> bool:
        """Try to acquire the lock file, which writing requires, and return whether this window holds it."""
        if self._lock.isLocked() and self._lock_path.exists():
            return True
        self._lock.unlock()
        # tryLock detects a stale lock by its PID and process name, which a power cut can erase or a new process reuse.
        # removeStaleLockFile tests the OS lock, which ends with its process but may be invisible to another host.
        return self._lock.tryLock(0) or (
            not self.get_remote_lock_host() and self._lock.removeStaleLockFile() and self._lock.tryLock(0)
        )

    def claim(self) -> bool:
        """Claim the file, even in a full or read-only directory. Return False if an open window owns it."""
        try:
            atomic_file.acquire_lock(self.path, self._system_locks)  # suffices if no lock file can be created
        except BlockingIOError:
            return False
        except OSError:
            pass  # reading the file reports the error
        if self.lock():
            return True
        is_writable = RecoveryFile(self.path.parent).lock()
        return not is_writable and not self.get_remote_lock_host() and not self._is_lock_in_use()

    def release(self) -> None:
        self._lock.unlock()
        self._system_locks.close()

    def get_remote_lock_host(self) -> str:
        """Return the host name in the lock file, or "" if it is this host's or unknown."""
        try:
            host_name = self._lock_path.read_text("utf-8", "replace").split("\n")[2]
        except OSError, IndexError:
            return ""
        return "" if host_name == atomic_file.HOSTNAME else host_name

    def _is_lock_in_use(self) -> bool:
        try:
            if sys.platform == "win32":
                self._lock_path.unlink()
            with ExitStack() as stack:
                atomic_file.acquire_lock(self._lock_path, stack)
        except OSError as error:
            return isinstance(error, BlockingIOError) or getattr(error, "winerror", 0) == _SHARING_VIOLATION
        return False


def get_default_recovery_directory() -> Path:
    data_directory = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(data_directory, "cardtable", "recovery")


def iter_orphaned_files(
    directory: Path, path: Path | None, report_error: Callable[[str], None]
) -> Iterator[RecoveryFile]:
    """Claim and yield the recovery files of crashed windows, newest first; with a `path`, only those for that file."""
    try:
        names = {match[1] for file in directory.iterdir() if (match := _RECOVERY_FILE_PATTERN.fullmatch(file.name))}
        files = [RecoveryFile(directory, name) for name in names]
        mtimes = {file: mtime for file in files if (mtime := _clean_up_and_get_mtime(file)) is not None}
    except FileNotFoundError, NotADirectoryError:
        return
    except OSError as error:
        template = _("Any unsaved work in {directory} was not restored, since the folder cannot be read: {error}.")
        report_error(template.format(directory=directory, error=error.strerror))
        return
    for file in sorted(mtimes, key=mtimes.__getitem__, reverse=True):
        # Check again after claiming, since the owner may have rewritten the file before it released the lock.
        if _can_contain_changes_for(file, path) and file.claim() and _can_contain_changes_for(file, path):
            yield file
            continue
        file.release()
        if (host_name := file.get_remote_lock_host()) and _can_contain_changes_for(file, path):
            template = _("The unsaved work in {path} was not restored, since it may be open on {host}.")
            report_error(template.format(path=file.path, host=host_name))


def _clean_up_and_get_mtime(file: RecoveryFile) -> int | None:
    """Delete the orphaned temporary files and lock of `file`. Return its mtime in ns, or None if it does not exist."""
    temp_files = list(file.path.parent.glob(f".{file.path.name}.*.part"))
    if (temp_files or not atomic_file.read_file_signature(file.path)) and file.claim():
        for temp_file in temp_files:
            with suppress(OSError):
                temp_file.unlink()
    file.release()
    with suppress(FileNotFoundError):
        return file.path.stat().st_mtime_ns
    return None


def _can_contain_changes_for(file: RecoveryFile, path: Path | None) -> bool:
    try:
        with file.path.open("rb") as stream:
            if path is None:
                return True
            source_path = recovery.read_source_path(stream)
        return source_path is not None and atomic_file.is_same_file(source_path, path)
    except (OSError, ValueError) as error:
        return not isinstance(error, FileNotFoundError)  # reading the file reports the error
