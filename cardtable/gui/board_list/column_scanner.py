"""Scans the open set in the background for the list's columns, the player names and the match result."""

from collections.abc import Iterable
from itertools import islice, repeat

from PySide6.QtCore import QObject, Signal

from cardtable.gui.board_list.table_model import BoardsModel, Column, format_game_cells
from cardtable.gui.main_window.jobs import TaskRunner
from cardtable.model.game import EMPTY_GAME
from cardtable.tasks import WAITING, Task
from cardtable.workspace.boards.losses import list_player_names
from cardtable.workspace.boards.match import compute_match

_READ_AHEAD_GAME_COUNT = 300  # any later game adds its columns when its row comes into view
LARGE_SET_THRESHOLD = 2000
DEBOUNCE_WAIT_COUNT = 30  # about half a second


class ColumnScanner(QObject):
    changed = Signal()

    def __init__(self, model: BoardsModel, parent: QObject) -> None:
        super().__init__(parent)
        self._model = model
        self.runner = TaskRunner(self)
        self.runner.ended.connect(self.changed)
        self.columns: set[Column] = set()
        self.longest_name = ""
        self.player_names: list[str] = []

    def start(self) -> None:
        self.runner.start(self._scan_set())

    @property
    def is_slow(self) -> bool:
        """Whether a scan of more than `LARGE_SET_THRESHOLD` boards is running."""
        return self.runner.is_running and len(self._model.boards) > LARGE_SET_THRESHOLD

    def scan_boards(self, board_indices: Iterable[int]) -> None:
        for board_index in board_indices:
            self.columns.update(format_game_cells(self._model.boards[board_index]))
            board_name = self._model.format_board_name(board_index, is_short=False)
            self.longest_name = max(self.longest_name, board_name, key=len)

    def _scan_set(self) -> Task[None]:
        boards = self._model.boards
        if len(boards) > LARGE_SET_THRESHOLD:
            # Debounce: while a file loads, each batch restarts the scan, which would only slow the load.
            yield from repeat(WAITING, DEBOUNCE_WAIT_COUNT)
        columns: set[Column] = set()
        longest_name = ""
        indices_with_games = (board_index for board_index, board in enumerate(boards) if board.record is not EMPTY_GAME)
        for board_index in islice(indices_with_games, _READ_AHEAD_GAME_COUNT):
            columns.update(format_game_cells(boards[board_index]))
            longest_name = max(longest_name, self._model.format_board_name(board_index, is_short=False), key=len)
            yield None
        self.columns = columns | (self.columns & {Column.IMPS})
        self.longest_name = longest_name
        self.changed.emit()
        self.player_names = yield from list_player_names(boards)
        self.changed.emit()
        if columns:
            self._model.match_tally = yield from compute_match(boards)
        if self._model.match_tally.swings:
            self.columns.add(Column.IMPS)
        else:
            self.columns.discard(Column.IMPS)
