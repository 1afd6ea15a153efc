"""The panel that shows the current board's PBN ScoreTable: the other pairs' scores."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtWidgets import QTableView, QToolButton, QVBoxLayout, QWidget

from cardtable.formats.pbn.score_table import ScoreTable, parse_score_table
from cardtable.gui.board_list.table_model import ModelIndex
from cardtable.gui.widgets.basics import create_plain_label
from cardtable.localization import N_, _
from cardtable.workspace.boards.list_redaction import get_table_redaction_reason
from cardtable.workspace.workspace import Workspace

_NO_PARENT = QModelIndex()
_EMPTY_TABLE = ScoreTable((), ())
_MAX_CELL_LENGTH = 80
_MAX_VISIBLE_ROWS = 8
_RAGGED_TABLE_MESSAGE = N_("The file's table has too few or too many cells, so some may be in the wrong column.")


class _ScoresModel(QAbstractTableModel):
    table = _EMPTY_TABLE

    def rowCount(self, parent: ModelIndex = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.table.rows)

    def columnCount(self, parent: ModelIndex = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.table.columns)

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        return self.table.rows[index.row()][index.column()][:_MAX_CELL_LENGTH]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role != Qt.ItemDataRole.DisplayRole or orientation is not Qt.Orientation.Horizontal:
            return None
        name = self.table.columns[section][:_MAX_CELL_LENGTH]
        return name.replace("PairId", _("Pair")).replace("_", "\n", 1)

    def set_table(self, table: ScoreTable) -> None:
        self.beginResetModel()
        self.table = table
        self.endResetModel()


class ScoresPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._last_refresh_key: object = None
        self.toggle_button = QToolButton()
        self.toggle_button.setText(_("Other pairs' scores"))
        self.toggle_button.setCheckable(True)
        self.toggle_button.setAutoRaise(True)
        self.toggle_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggle_button.toggled.connect(self.refresh)
        self.model = _ScoresModel(self)
        self.table_view = QTableView()
        self.table_view.setAccessibleName(_("Other pairs' scores"))
        self.table_view.setModel(self.model)
        self.table_view.setShowGrid(False)
        self.table_view.setWordWrap(False)
        self.table_view.setAlternatingRowColors(True)
        self.table_view.setTabKeyNavigation(False)
        self.table_view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.table_view.verticalHeader().hide()
        self.table_view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        self.table_view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table_view.setMaximumHeight((self.fontMetrics().height() + 4) * (_MAX_VISIBLE_ROWS + 3))
        self.message_label = create_plain_label()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 0, 6, 8)
        for widget in (self.toggle_button, self.table_view, self.message_label):
            layout.addWidget(widget)

    def refresh(self) -> None:
        board = self._workspace.board
        is_expanded = self.toggle_button.isChecked()
        redaction_reason = get_table_redaction_reason(self._workspace.viewpoint)
        if (board.tags, is_expanded, redaction_reason) == self._last_refresh_key:
            return
        self._last_refresh_key = (board.tags, is_expanded, redaction_reason)
        table = parse_score_table(board)
        self.setVisible(table is not None)
        self.toggle_button.setArrowType(Qt.ArrowType.DownArrow if is_expanded else Qt.ArrowType.RightArrow)
        if table is None or redaction_reason or not is_expanded:
            table = _EMPTY_TABLE
        self.model.set_table(table)
        self.table_view.resizeColumnsToContents()
        self.table_view.setVisible(bool(table.rows))
        self.message_label.setText(_(_RAGGED_TABLE_MESSAGE) if table.is_ragged else redaction_reason)
        self.message_label.setVisible(is_expanded and bool(self.message_label.text()))
