"""Start-up with crash recovery, and shutdown without losing unsaved changes."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QTimer

from cardtable.gui.files.open_commands import OpenCommands
from cardtable.gui.files.save_commands import SaveCommands
from cardtable.gui.main_window.jobs import Flow, JobKind, JobManager
from cardtable.gui.main_window.window import MainWindow
from cardtable.gui.recovery.autosave import Autosave
from cardtable.gui.recovery.game_directory import GameDirectory
from cardtable.localization import _
from cardtable.workspace.state import UnsavedContent
from cardtable.workspace.workspace import Workspace

_CANCEL_ON_CLOSE_JOBS = (JobKind.OPENING, JobKind.DEALING, JobKind.BIDDING, JobKind.SEARCHING, JobKind.COUNTING)
_WAIT_ON_CLOSE_JOBS = (JobKind.APPENDING, JobKind.EDITING, JobKind.SAVING, JobKind.EXPORTING, JobKind.PRINTING)


class WindowLifecycle:
    def __init__(
        self,
        window: MainWindow,
        workspace: Workspace,
        jobs: JobManager,
        autosave: Autosave,
        game_directory: GameDirectory,
        open_commands: OpenCommands,
        save_commands: SaveCommands,
    ) -> None:
        self._window = window
        self._workspace = workspace
        self._jobs = jobs
        self._autosave = autosave
        self._game_directory = game_directory
        self._open_commands = open_commands
        self._save_commands = save_commands
        self._discardable_changes = UnsavedContent()
        self._is_closing = False
        self._has_confirmed_lines = False

    def start(self, paths: Sequence[Path]) -> Flow[None]:
        """Recover a crashed window's unsaved changes, unless they belong to another file; otherwise open `paths`."""
        is_recovered = len(paths) < 2 and (yield from self._recover(next(iter(paths), None)))
        if is_recovered:
            self._window.show_board_list()
        elif paths:
            yield from self._open_commands.open(paths)
        waiting_game = "" if paths or is_recovered else self._workspace.describe_waiting_game()
        # Show the recovery error again, since later status messages have replaced it.
        if errors := " ".join(filter(None, [self._autosave.read_error_message, *self._game_directory.pop_errors()])):
            self._workspace.show_status(errors)
        elif waiting_game:
            self._workspace.show_status(_("{game}: Play resumes it").format(game=waiting_game))

    def _recover(self, path: Path | None) -> Flow[bool]:
        recovery_task = self._autosave.find_recovery_task(path)
        if not recovery_task:
            return False
        yield JobKind.OPENING
        is_recovered = yield from self._workspace.loader.recover(recovery_task)
        yield JobKind.NONE
        return is_recovered

    def request_close(self) -> bool:
        """Return whether the window may close now. If not, wait for jobs or prompt to save, and close it later."""
        self._jobs.cancel(*_CANCEL_ON_CLOSE_JOBS)
        has_moves_to_save = not self._has_confirmed_lines and self._workspace.saver.has_outdated_lines
        is_safe = self._workspace.unsaved.is_subset_of(self._discardable_changes) and not has_moves_to_save
        if is_safe and not self._jobs.is_running(*_WAIT_ON_CLOSE_JOBS):
            return True
        if not self._is_closing:
            self._jobs.run(self._close_when_safe)
        return False

    def _close_when_safe(self) -> Flow[None]:
        self._is_closing = True
        try:
            yield from self._save_commands.wait_for_jobs(*_WAIT_ON_CLOSE_JOBS)
            self._discardable_changes = yield from self._save_commands.confirm_unsaved_changes()
            self._has_confirmed_lines = True
        finally:
            self._is_closing = False
        QTimer.singleShot(0, self._window, self._window.close)

    def prepare_for_termination(self) -> None:
        """Cancel all jobs and write the recovery file immediately, without prompting."""
        self._jobs.cancel(*_CANCEL_ON_CLOSE_JOBS, *_WAIT_ON_CLOSE_JOBS)
        self._autosave.flush()
