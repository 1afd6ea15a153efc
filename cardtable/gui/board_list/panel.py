"""The Boards panel: the board list, the match total or the hands of a deck, and the file's diagnostics."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QListWidget, QMenu, QToolButton, QVBoxLayout, QWidget

from cardtable.analysis.solver import Solver, is_installed
from cardtable.formats.diagnostics import DiagnosticLog
from cardtable.gui.board_list.column_scanner import LARGE_SET_THRESHOLD, ColumnScanner
from cardtable.gui.board_list.list_view import BoardListView
from cardtable.gui.board_list.player_selector import PlayerSelector
from cardtable.gui.board_list.sorting import BoardSorter
from cardtable.gui.board_list.table_model import BoardsModel, Column
from cardtable.gui.board_list.tricks_lost import TricksLostScanner
from cardtable.gui.checker.button import create_check_button
from cardtable.gui.deck.hand_lines_view import HandLinesView
from cardtable.gui.main_window.settings import Settings
from cardtable.gui.widgets.basics import create_heading, create_plain_label
from cardtable.localization import _
from cardtable.workspace.boards.list_redaction import can_sort_by_results, get_total_redaction_reason
from cardtable.workspace.boards.order import FILE_ORDER, RowOrder
from cardtable.workspace.workspace import Workspace

_EMPTY_DIAGNOSTIC_LOG = DiagnosticLog()


class BoardsPanel(QWidget):
    play_error_opened = Signal()
    check_requested = Signal()

    def __init__(self, workspace: Workspace, solver: Solver, settings: Settings) -> None:
        super().__init__()
        self._workspace = workspace
        self._is_syncing = False
        self._displayed_selection: object = None
        self._last_paint_key: object = None
        self._displayed_log: object = None
        self._file_key: object = None
        self.tricks_lost_scanner = TricksLostScanner(solver, self)
        self.model = BoardsModel(workspace, self.tricks_lost_scanner, self)
        self.column_scanner = ColumnScanner(self.model, self)
        self.sorter = BoardSorter(self.model, self.column_scanner, self)
        self.go_to_field = QLineEdit()
        self.go_to_field.returnPressed.connect(self._go_to_number)
        self.sort_menu = QMenu(self)
        self.sort_menu.aboutToShow.connect(self._fill_sort_menu)
        self.sort_button = QToolButton()
        self.sort_button.setText(_("Sort"))
        self.sort_button.setToolTip(_("Sort the list, as a click on a heading does. The set keeps its own order"))
        self.sort_button.setMenu(self.sort_menu)
        self.sort_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.check_button = create_check_button(self.check_requested.emit)
        self.list_view = BoardListView(self.model, self)
        self.hands_view = HandLinesView()
        self.order_label = create_plain_label()
        self.total_label = create_plain_label()
        self.player_selector = PlayerSelector(settings)
        self.tricks_lost_check_box = QCheckBox(_("Tricks given away"))
        self.tricks_lost_check_box.setToolTip(
            _("Compare each play with best play: North-South's lost tricks, then East-West's")
        )
        self.progress_label = create_plain_label()
        self.diagnostics_list = QListWidget()
        self.diagnostics_list.setAccessibleName(_("Problems"))
        self.diagnostics_list.setWordWrap(True)
        self.diagnostics_list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._diagnostics_heading = create_heading(_("Problems"), self.diagnostics_list)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 8, 6, 8)
        top_row = QHBoxLayout()
        top_row.addWidget(self.go_to_field)
        top_row.addWidget(self.sort_button)
        top_row.addWidget(self.check_button)
        layout.addLayout(top_row)
        layout.addWidget(self.list_view, 2)
        layout.addWidget(self.hands_view)
        layout.addWidget(self.order_label)
        layout.addWidget(self.total_label)
        layout.addWidget(self.player_selector)
        layout.addWidget(self.tricks_lost_check_box)
        layout.addWidget(self.progress_label)
        layout.addWidget(self._diagnostics_heading)
        layout.addWidget(self.diagnostics_list, 1)
        self.list_view.selectionModel().currentRowChanged.connect(self._on_selection_changed)
        self.list_view.selectionModel().selectionChanged.connect(self._on_selection_changed)
        # Queued, because the view may emit this during its own layout.
        self.list_view.viewport_changed.connect(self._refresh_game_columns, Qt.ConnectionType.QueuedConnection)
        for scanner in (self.column_scanner, self.tricks_lost_scanner):
            scanner.changed.connect(self._refresh_game_columns)
            scanner.changed.connect(self.list_view.viewport().update)
        self.column_scanner.changed.connect(self.list_view.horizontalHeader().viewport().update)
        self.tricks_lost_check_box.toggled.connect(self._restart_review)
        self.player_selector.player_selected.connect(self._refresh_game_columns)
        self.tricks_lost_scanner.changed.connect(self.sorter.on_solver_results_changed)
        self.sorter.changed.connect(self._show_order)
        self.list_view.horizontalHeader().sectionClicked.connect(lambda section: self._sort_by(Column(section)))
        self.list_view.play_error_requested.connect(self._open_play_error)

    def refresh(self) -> None:
        state = self._workspace.state
        file = self._workspace.file
        if not self._is_syncing:
            with self._block_sync():
                if state.boards is not self.model.boards:
                    self._show_boards()
                if (state.selection, state.board_index) != self._displayed_selection:
                    self._show_selection(state.selection, state.board_index)
        self._displayed_selection = (state.selection, state.board_index)
        self._show_list_controls()
        self._show_diagnostics(file.log if file else _EMPTY_DIAGNOSTIC_LOG)
        self._refresh_game_columns()
        self._show_order()

    def _show_list_controls(self) -> None:
        """Show the hands and the Check button for a list of decks, or the Sort button for bridge boards."""
        is_deck_list, scene = self.model.is_deck_list, self._workspace.scene
        prompt = _("Go to deal") if is_deck_list else _("Go to board number")
        self.go_to_field.setPlaceholderText(prompt)
        self.go_to_field.setAccessibleName(prompt)
        self.sort_button.setVisible(not is_deck_list)
        self.check_button.setVisible(is_deck_list and not scene.play)
        self.hands_view.setVisible(is_deck_list and not scene.play)
        self.hands_view.show_scene(scene if is_deck_list and not scene.play else None)

    def _show_boards(self) -> None:
        state = self._workspace.state
        if state.file_key != self._file_key:
            self._file_key = state.file_key
            self.sorter.select_column(None)
        self.sorter.order = self.sorter.order.adjust_for_edit(self.model.boards, state.boards)
        self.model.order = FILE_ORDER
        self.model.set_boards(state.boards)
        self.model.order = self._get_display_order()
        if self.sorter.column is not None:
            self._displayed_selection = None  # the same board indices may now map to other rows
        self.column_scanner.start()
        self.sorter.start()
        self._restart_review()

    def _is_order_redacted(self) -> bool:
        column = self.sorter.column
        return column is not None and column >= Column.CONTRACT and not can_sort_by_results(self._workspace)

    def _get_display_order(self) -> RowOrder:
        return FILE_ORDER if self._is_order_redacted() else self.sorter.order

    def _show_order(self) -> None:
        if self._is_syncing:  # rows must not move under a click that Qt is still handling
            QTimer.singleShot(0, self, self._show_order)
            return
        status_text = _("Sorting…") if self.sorter.is_pending and len(self.model.boards) > LARGE_SET_THRESHOLD else ""
        if self._is_order_redacted():
            status_text = _("In the file's order for now.")
        self.order_label.setText(status_text)
        self.order_label.setVisible(bool(status_text))
        self.list_view.set_sort_indicator(self.sorter.column, self.sorter.is_descending)
        order = self._get_display_order()
        if order is not self.model.order:
            self.model.order = order
            state = self._workspace.state
            with self._block_sync():
                self.list_view.setAutoScroll(False)
                should_scroll = self.sorter.column is None or bool(status_text)
                self._show_selection(state.selection, state.board_index, should_scroll)
                self.list_view.setAutoScroll(True)
            self.list_view.viewport().update()
            self._refresh_game_columns()

    def _sort_by(self, column: Column | None) -> None:
        self.sorter.select_column(column)
        if self.sorter.column is not None:
            self.list_view.scrollToTop()

    def _fill_sort_menu(self) -> None:
        self.sort_menu.clear()
        for column in (None, *self.list_view.columns):
            text = _("The file's order") if column is None else _(self.model.get_heading(column).description)
            action = self.sort_menu.addAction(text)
            action.setCheckable(True)
            action.setChecked(column is self.sorter.column)
            action.triggered.connect(lambda _checked=False, column=column: self._sort_by(column))

    def _open_play_error(self, board_index: int) -> None:
        play_error = self.model.find_costliest_error(board_index)
        if play_error is None:
            return
        workspace, replay_controller = self._workspace, self._workspace.replay_controller
        step = self.model.boards[board_index].game.call_count + play_error.card_index + 1
        with self._block_sync():  # otherwise the sort order is redacted between `enter` and `request_analysis`
            workspace.sets.go_to(board_index)
            replay_controller.enter()
            replay_controller.return_to_record()
            replay_controller.go_to(step)
            replay_controller.request_analysis(values=False, review=True)
        self._displayed_selection = None
        self.refresh()
        self.play_error_opened.emit()

    def stop_tasks(self) -> None:
        self.column_scanner.runner.stop()
        self.sorter.runner.stop()
        self.tricks_lost_scanner.stop()

    def _restart_review(self) -> None:
        if self.model.player_name or self.tricks_lost_check_box.isChecked():
            self.tricks_lost_scanner.start(
                self.model.boards, self.list_view.get_visible_indices, self._workspace.rules, self.model.player_name
            )
        else:
            self.tricks_lost_scanner.stop()
        self._refresh_game_columns()

    def _refresh_game_columns(self) -> None:
        self.player_selector.set_names(self.column_scanner.player_names)
        player_name = self.player_selector.player_name
        if player_name != self.model.player_name:
            self.model.player_name = player_name
            self._restart_review()
            self.sorter.start()
            self.list_view.viewport().update()
        self.column_scanner.scan_boards(self.list_view.get_visible_indices())
        columns = set(self.column_scanner.columns)
        has_play = Column.LEAD in columns
        if player_name:
            columns.add(Column.SEAT)
        if player_name and Column.SCORE in columns:
            columns.add(Column.AGAINST_PAR)
            columns.discard(Column.IMPS)  # AGAINST_PAR shows them for the player's side
        if has_play and (player_name or self.tricks_lost_check_box.isChecked()) and is_installed():
            columns.add(Column.PLAYER_TRICKS_LOST if player_name else Column.TRICKS_LOST)
        self.list_view.show_columns(columns, self.column_scanner.longest_name)
        if self.sorter.column not in (None, *self.list_view.columns):
            self.sorter.select_column(None)
        self._update_viewport_if_stale()
        self.tricks_lost_check_box.setVisible(has_play and not player_name)
        self.progress_label.setText(self.tricks_lost_scanner.status_text)
        self.progress_label.setVisible(bool((has_play or player_name) and self.tricks_lost_scanner.status_text))
        self.total_label.setText(self._format_total(columns))
        self.total_label.setVisible(bool(self.total_label.text()))

    def _update_viewport_if_stale(self) -> None:
        """Repaint the rows only if their inputs changed, because every step in Play calls this."""
        workspace = self._workspace
        self.list_view.four_colours = workspace.preferences.four_colours
        viewpoint = workspace.viewpoint
        paint_key = (
            workspace.board,
            viewpoint.hidden_seats,
            viewpoint.is_result_visible,
            viewpoint.game.contract,
            self.list_view.four_colours,
        )
        if paint_key != self._last_paint_key:
            self._last_paint_key = paint_key
            self.list_view.viewport().update()

    def _format_total(self, columns: set[Column]) -> str:
        if not columns - {Column.CONTRACT, Column.SEAT}:
            return ""
        if self.column_scanner.is_slow:
            return _("Looking for boards played at two tables…")
        match = self.model.match_tally
        return get_total_redaction_reason(self._workspace, match) or match.format_summary()

    @contextmanager
    def _block_sync(self) -> Iterator[None]:
        """Guard against re-entrant updates while the list and the workspace are being synchronised."""
        self._is_syncing = True
        try:
            yield
        finally:
            self._is_syncing = False

    def _show_diagnostics(self, log: DiagnosticLog) -> None:
        if log != self._displayed_log:
            self._displayed_log = log
            self.diagnostics_list.clear()
            self.diagnostics_list.addItems(
                [diagnostic.message_with_line for diagnostic in log.diagnostics] + log.describe_overflow()
            )
            heading = _("Problems ({count:,})").format(count=log.error_count) if log.error_count else _("Notes")
            self._diagnostics_heading.setText(heading)
            self.diagnostics_list.setVisible(bool(log.diagnostics))
            self._diagnostics_heading.setVisible(bool(log.diagnostics))

    def _get_selected_indices(self) -> list[int]:
        ranges = self.list_view.selectionModel().selection()
        rows = {row for span in map(ranges.at, range(ranges.count())) for row in range(span.top(), span.bottom() + 1)}
        return sorted(map(self.model.order.get_board_index, rows))

    def _show_selection(
        self, board_indices: Iterable[int], current_board_index: int, should_scroll: bool = True
    ) -> None:
        order = self.model.order
        selection = QItemSelection()
        selected_rows = sorted(map(order.get_row, board_indices))
        for _offset, run in groupby(enumerate(selected_rows), key=lambda pair: pair[1] - pair[0]):
            rows = [row for _position, row in run]
            selection.select(self.model.index(rows[0], 0), self.model.index(rows[-1], len(Column) - 1))
        if not selection.isEmpty():
            current_index = self.model.index(order.get_row(current_board_index), 0)
            self.list_view.selectionModel().setCurrentIndex(current_index, QItemSelectionModel.SelectionFlag.NoUpdate)
            if should_scroll:
                self.list_view.scrollTo(current_index)
        self.list_view.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def _on_selection_changed(self) -> None:
        board_indices = self._get_selected_indices()
        # Focus alone gives the view a current row, which must not replace a standalone deal.
        if not self._is_syncing and (board_indices or not self._workspace.state.standalone_deal):
            with self._block_sync():
                current_index = self.model.order.get_board_index(self.list_view.currentIndex().row())
                self._workspace.sets.select(board_indices, current_index)
            if self._workspace.state.boards is not self.model.boards:  # the standalone deal was added to the set
                self.refresh()

    def _go_to_number(self) -> None:
        """Go to the next board with the typed number, wrapping around, so a repeat finds a match's other table."""
        state = self._workspace.state
        typed_number = self.go_to_field.text().strip().lstrip("0")
        indices = [index for index, board in enumerate(state.boards) if str(board.number or index + 1) == typed_number]
        if indices:
            self._workspace.sets.go_to(next((index for index in indices if index > state.board_index), indices[0]))
        elif self.model.is_deck_list:
            self._workspace.show_status(_('There is no deal "{number}"').format(number=typed_number))
        else:
            self._workspace.show_status(_('There is no board "{number}"').format(number=typed_number))
        self.go_to_field.selectAll()
