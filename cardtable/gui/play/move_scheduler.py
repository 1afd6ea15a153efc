"""Schedules the computer's moves with a delay, and plays the other table while the user's table is idle."""

from contextlib import closing

from PySide6.QtCore import QElapsedTimer, QObject, QTimer

from cardtable.analysis.solver import Solver, SolverCrashedError, SolverError, is_installed
from cardtable.gui.main_window.jobs import JobManager, TaskRunner
from cardtable.gui.table.animator import Animator
from cardtable.tasks import WAITING, Task
from cardtable.workspace.play.line import Line
from cardtable.workspace.play.match import ScoreSheetEntry
from cardtable.workspace.play.replay import Replay
from cardtable.workspace.preferences import SPEEDS
from cardtable.workspace.workspace import Workspace

_CALL_DELAY_MS, _CARD_DELAY_MS, _TRICK_DELAY_MS = 700, 550, 1200
_RETRY_MS = 1500  # after repeated solver crashes


def _get_move_delay_ms(replay: Replay) -> int:
    if replay.position is None:
        return _CALL_DELAY_MS
    return _CARD_DELAY_MS if replay.played_card_count % 4 else _TRICK_DELAY_MS


class ComputerMoveScheduler(QObject):
    def __init__(
        self, parent: QObject, workspace: Workspace, solver: Solver, animator: Animator, jobs: JobManager
    ) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._solver = solver
        self._animator = animator
        self._jobs = jobs
        # A separate solver, so that the requests of the user's table never queue behind the other table's.
        self._other_table_solver = Solver(core_count=1)
        self._move_runner = TaskRunner(self)
        self._other_table_runner = TaskRunner(self)
        self._line: Line | None = None  # the line in which the computer is on turn
        self._other_table_deal: ScoreSheetEntry | None = None
        self._is_choosing_move = False
        self._sync_timer = QTimer(self, singleShot=True)
        self._sync_timer.timeout.connect(self._sync_with_workspace)
        self._other_table_runner.ended.connect(self.schedule_sync)
        self._retry_timer = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry_timer.timeout.connect(self._retry_failed_tasks)

    def stop(self) -> None:
        for component in (self._move_runner, self._other_table_runner, self._sync_timer, self._retry_timer):
            component.stop()
        self._other_table_solver.close()

    def schedule_sync(self) -> None:
        """Defer `_sync_with_workspace` to the event loop, since a move changes the workspace from inside a task."""
        self._sync_timer.start(0)

    def _retry_failed_tasks(self) -> None:
        self._line = self._line if self._move_runner.is_running else None
        self._other_table_deal = self._other_table_deal if self._other_table_runner.is_running else None
        self._sync_with_workspace()

    def _sync_with_workspace(self) -> None:
        replay = self._workspace.replay
        line = replay.line if replay and replay.is_awaiting_computer else None
        if line is not self._line:
            self._line = line
            self._move_runner.stop()
            if replay and line:
                self._move_runner.start(self._make_move(_get_move_delay_ms(replay)))
        deal = self._workspace.computer_game.pending_other_table if is_installed() else None
        if deal is not self._other_table_deal:
            self._other_table_deal = deal
            self._other_table_runner.stop()
            if deal:
                self._other_table_runner.start(self._play_other_table(deal))

    def _make_move(self, delay_ms: int) -> Task[None]:
        workspace = self._workspace
        clock = QElapsedTimer()
        clock.start()
        self._is_choosing_move = True
        try:
            move = yield from workspace.computer_game.choose_move(self._solver)
        except SolverError as error:
            workspace.show_status(str(error))
            if isinstance(error, SolverCrashedError):
                self._retry_timer.start()
            return
        finally:
            self._is_choosing_move = False
        while self._should_delay_move(clock.elapsed(), delay_ms):
            yield WAITING
        if move:
            workspace.computer_game.apply_move(move)
        else:
            self._line = None
            self.schedule_sync()

    def _should_delay_move(self, elapsed_ms: int, delay_ms: int) -> bool:
        """Return whether `delay_ms` (scaled by the speed) has not elapsed, or an animation or the last trick shows."""
        speed, play = SPEEDS[self._workspace.preferences.speed], self._workspace.scene.play
        is_early = speed > 0 and elapsed_ms * speed < delay_ms
        return is_early or self._animator.is_playing or bool(play and play.is_last_trick_visible)

    def _play_other_table(self, deal: ScoreSheetEntry) -> Task[None]:
        try:
            with closing(self._workspace.computer_game.play_other_table(deal, self._other_table_solver)) as task:
                for progress in task:
                    yield progress
                    while self._is_choosing_move or self._animator.is_playing or self._jobs.is_busy:
                        yield WAITING
        except SolverError:
            self._retry_timer.start()
