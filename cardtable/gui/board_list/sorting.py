"""Sorts the board list's rows by a column in a background task. The set's own order never changes."""

from itertools import repeat

from PySide6.QtCore import QObject, Signal

from cardtable.gui.board_list.column_scanner import DEBOUNCE_WAIT_COUNT, LARGE_SET_THRESHOLD, ColumnScanner
from cardtable.gui.board_list.table_model import BoardsModel, Column
from cardtable.gui.main_window.jobs import TaskRunner
from cardtable.tasks import WAITING, Task
from cardtable.workspace.boards.order import FILE_ORDER, sort_by_keys

# The first click on any heading puts the biggest losses on top.
_DESCENDING_FIRST_COLUMNS = {Column.TRICKS_LOST, Column.PLAYER_TRICKS_LOST}
_SOLVER_COLUMNS = {Column.TRICKS_LOST, Column.AGAINST_PAR, Column.PLAYER_TRICKS_LOST}


class BoardSorter(QObject):
    changed = Signal()

    def __init__(self, model: BoardsModel, column_scanner: ColumnScanner, parent: QObject) -> None:
        super().__init__(parent)
        self._model = model
        self._column_scanner = column_scanner
        self._is_stale = False
        self.runner = TaskRunner(self)
        self.column: Column | None = None
        self.is_descending = False
        self.order = FILE_ORDER
        self.is_pending = False  # a column is selected, but its order is not computed yet

    def select_column(self, column: Column | None) -> None:
        """Sort by `column`. A second call reverses the order; a third, or None, restores the file's order."""
        if column is not self.column:
            self.column = column
            self.is_descending = column in _DESCENDING_FIRST_COLUMNS
        elif self.is_descending == (column in _DESCENDING_FIRST_COLUMNS):
            self.is_descending = not self.is_descending
        else:
            self.column = None
        self.order = FILE_ORDER
        self.is_pending = self.column is not None
        self.start()
        self.changed.emit()

    def start(self) -> None:
        self.runner.stop()
        if self.column is not None:
            self.runner.start(self._sort(self.column))

    def on_solver_results_changed(self) -> None:
        if self.column in _SOLVER_COLUMNS:
            self._is_stale = True
            if not self.runner.is_running:
                self.start()

    def _sort(self, column: Column) -> Task[None]:
        # Wait for the scanner to pair each board with its other table, whose hidden hands redact this result too.
        while column >= Column.CONTRACT and self._column_scanner.runner.is_running:
            yield WAITING
        self._is_stale = True
        while self._is_stale:
            if len(self._model.boards) > LARGE_SET_THRESHOLD and not self.is_pending:
                yield from repeat(WAITING, DEBOUNCE_WAIT_COUNT)
            self._is_stale = False
            keys = []
            for board_index in range(len(self._model.boards)):
                keys.append(self._model.compute_sort_key(board_index, column))
                yield None
            self.order = sort_by_keys(keys, self.is_descending)
            self.is_pending = False
            self.changed.emit()
