"""The board list's table view: column visibility, column widths and cell painting."""

from PySide6.QtCore import QEvent, QItemSelectionModel, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from cardtable.gui.board_list.table_model import COLUMN_HEADINGS, BoardsModel, Column, ModelIndex
from cardtable.gui.widgets.colours import get_theme_colours
from cardtable.gui.widgets.text_colours import build_text_colours
from cardtable.localization import _
from cardtable.model.cards import SUITS
from cardtable.model.seats import Vulnerability
from cardtable.render.style import draw_text

_CELL_PADDING_PX = 2  # on each side
_FONT_SCALES = (1.0, 0.92, 0.85, 0.78)  # tried in order until the columns fit
_REDUNDANT_COLUMNS = {Column.DEALER, Column.VULNERABLE}
_NON_PLAYER_COLUMNS = {Column.LEAD, Column.SCORE, Column.IMPS}


class _HeaderView(QHeaderView):
    """A header with narrow margins. The style's default margins would take a third of the panel."""

    sort_column: Column | None = None
    is_descending = False

    def __init__(self, model: BoardsModel, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self._model = model

    def format_heading(self, column: Column) -> str:
        arrow = "▾" if self.is_descending else "▴"
        return _(self._model.get_heading(column).text) + (arrow if column is self.sort_column else "")

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        column = Column(section)
        colours = get_theme_colours()
        painter.fillRect(rect, colours.base)
        painter.fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), colours.separator)
        text_rect = QRectF(rect).adjusted(_CELL_PADDING_PX, 0, -_CELL_PADDING_PX, 0)
        alignment = COLUMN_HEADINGS[column].alignment
        draw_text(painter, text_rect, self.format_heading(column), self.font(), colours.muted_text, alignment)


class _CellDelegate(QStyledItemDelegate):
    def __init__(self, parent: BoardListView) -> None:
        super().__init__(parent)
        self._list_view = parent
        self.text_colour = ""
        self.symbol_colours: dict[str, str] = {}

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        option.widget.style().drawPrimitive(
            QStyle.PrimitiveElement.PE_PanelItemViewItem, option, painter, option.widget
        )
        if option.state & QStyle.StateFlag.State_Selected:
            # Windows' style marks a selection in pale grey, on which highlighted text cannot be read.
            painter.fillRect(option.rect, option.palette.highlight())
        text = index.data()
        if not text:
            return
        if option.state & QStyle.StateFlag.State_Selected:
            colour = option.palette.color(QPalette.ColorRole.HighlightedText).name()
            symbol_colours = None
        else:
            colour = self.text_colour
            symbol_colours = self.symbol_colours
        text_rect = QRectF(option.rect).adjusted(_CELL_PADDING_PX, 0, -_CELL_PADDING_PX, 0)
        font = QFont(option.font)
        if self._list_view.is_link(index):
            font.setBold(True)
            font.setUnderline(True)
            text = f"{text} ›"
        alignment = COLUMN_HEADINGS[Column(index.column())].alignment
        painter.save()
        draw_text(painter, text_rect, text, font, colour, alignment, symbol_colours)
        painter.restore()


class BoardListView(QTableView):
    """The list of boards. It is a table view, because QListView lays out every row on each append."""

    viewport_changed = Signal()
    play_error_requested = Signal(int)  # the board index

    def __init__(self, model: BoardsModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model
        self._panel = parent
        self._requested_columns = {Column.BOARD, *_REDUNDANT_COLUMNS}
        self._longest_name = ""
        self.four_colours = False
        self._cell_delegate = _CellDelegate(self)
        self.setAccessibleName(_("Boards"))
        self._header_view = _HeaderView(model, self)
        self.setHorizontalHeader(self._header_view)
        self.setModel(model)
        self.setItemDelegate(self._cell_delegate)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        # A header that shares the view's selection model queries every selected row at each repaint.
        header = self.horizontalHeader()
        header.setSelectionModel(QItemSelectionModel(model, header))
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setMinimumSectionSize(1)
        header.setSectionsClickable(True)
        # By default a click on a heading selects its column, and so every board.
        header.sectionPressed.disconnect()
        header.sectionEntered.disconnect()
        self.setMouseTracking(True)
        header.setFixedHeight(self.fontMetrics().height() + 8)
        self.verticalScrollBar().valueChanged.connect(self.viewport_changed)
        self._fit_columns()

    def get_visible_indices(self) -> list[int]:
        first_row = max(0, self.rowAt(0))
        row_count = self.viewport().height() // self.verticalHeader().defaultSectionSize() + 1
        rows = range(first_row, min(first_row + row_count, len(self._model.boards)))
        return [self._model.order.get_board_index(row) for row in rows]

    def is_link(self, index: ModelIndex) -> bool:
        """Return whether a click on the cell at `index` opens the player's costliest error."""
        return index.column() == Column.PLAYER_TRICKS_LOST and bool(
            self._model.find_costliest_error(self._get_board_index(index))
        )

    def _get_board_index(self, index: ModelIndex) -> int:
        return self._model.order.get_board_index(index.row())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        is_link = self.is_link(self.indexAt(event.position().toPoint()))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if is_link else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if event.button() is Qt.MouseButton.LeftButton and not event.modifiers() and self.is_link(index):
            self.play_error_requested.emit(self._get_board_index(index))
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex().siblingAtColumn(Column.PLAYER_TRICKS_LOST)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.is_link(index):
            self.play_error_requested.emit(self._get_board_index(index))
        else:
            super().keyPressEvent(event)

    @property
    def columns(self) -> list[Column]:
        """The set's columns, including those hidden for lack of width."""
        return sorted(self._requested_columns)

    def set_sort_indicator(self, column: Column | None, is_descending: bool) -> None:
        if (column, is_descending) != (self._header_view.sort_column, self._header_view.is_descending):
            self._header_view.sort_column = column
            self._header_view.is_descending = is_descending
            self._fit_columns()
            self._header_view.viewport().update()

    def show_columns(self, columns: set[Column], longest_name: str) -> None:
        requested_columns = {Column.BOARD, Column.DEALER, *columns}
        if not self._model.is_deck_list:
            requested_columns.add(Column.VULNERABLE)
        if (requested_columns, longest_name) != (self._requested_columns, self._longest_name):
            self._requested_columns = requested_columns
            self._longest_name = longest_name
            self._fit_columns()

    def _compute_column_widths(self, columns: set[Column], font: QFont, board_name: str) -> dict[Column, int]:
        measure_text = QFontMetrics(font).horizontalAdvance
        texts = {column: COLUMN_HEADINGS[column].widest_text for column in columns} | {Column.BOARD: board_name}
        if Column.VULNERABLE in columns:
            texts[Column.VULNERABLE] = max((member.display_name for member in Vulnerability), key=measure_text)
        padding = 2 * _CELL_PADDING_PX + 1
        return {
            column: max(measure_text(text), measure_text(self._header_view.format_heading(column))) + padding
            for column, text in texts.items()
        }

    def _fit_columns(self) -> None:
        """Fit the viewport's width: hide dealer and vulnerability, then abbreviate the room, then shrink the font."""
        available_width = self.viewport().width()
        number, _separator, room_name = self._longest_name.partition(" ")
        short_name = f"{number} {room_name[:1]}".strip()
        required_columns = {self._header_view.sort_column}
        reduced_columns = self._requested_columns - (_REDUNDANT_COLUMNS - required_columns)
        candidates = [(self._requested_columns, self._longest_name, 1.0), (reduced_columns, self._longest_name, 1.0)]
        if Column.SEAT in reduced_columns:  # the selected player's columns take priority
            candidates.append((reduced_columns, short_name, 1.0))
            reduced_columns = reduced_columns - (_NON_PLAYER_COLUMNS - required_columns)
            candidates.append((reduced_columns, self._longest_name, 1.0))
        candidates += [(reduced_columns, short_name, scale) for scale in _FONT_SCALES]
        for columns, name, scale in candidates:
            font = self._panel.font()
            font.setPointSizeF(font.pointSizeF() * scale)
            widths = self._compute_column_widths(columns, font, name)
            if sum(widths.values()) <= available_width:
                break
        self._model.abbreviates_rooms = name != self._longest_name
        self.setFont(font)
        self.horizontalHeader().setFont(font)
        extra_width, remainder = divmod(max(0, available_width - sum(widths.values())), len(widths))
        widths[Column.BOARD] += remainder
        for column in Column:
            self.setColumnHidden(column, column not in widths)
            if column in widths:
                self.setColumnWidth(column, widths[column] + extra_width)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        text_colours = build_text_colours(self.palette(), self.four_colours)
        self._cell_delegate.text_colour = text_colours.text
        self._cell_delegate.symbol_colours = {suit.symbol: text_colours.get_suit_colour(suit) for suit in SUITS}
        super().paintEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        is_handled = super().viewportEvent(event)
        if event.type() is QEvent.Type.Resize:
            self._fit_columns()
            self.viewport_changed.emit()
        return is_handled
