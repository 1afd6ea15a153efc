"""The main window's layout."""

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QStatusBar, QToolBar, QWidget

from cardtable.gui.main_window.side_panel import SidePanel
from cardtable.gui.widgets.basics import load_svg_icon

# In pixels. Each leaves the table the 900 pixels that West's and East's hands need to fit in one row.
_PANEL_COLLAPSE_WIDTH, _WIDE_PANEL_MIN_WINDOW_WIDTH = 1150, 1240
_PANEL_CHARACTERS, _NARROW_PANEL_CHARACTERS = 42, 30  # the first fits a hand on one line
_MAX_PANEL_FRACTION = 0.3  # of the window's width, at any font size
_MIN_PANEL_WIDTH = 260  # pixels
_DEFAULT_SIZE = QSize(1440, 820)


class MainWindow(QMainWindow):
    dropped = Signal(object)  # the QMimeData
    close_requested = Signal(object)  # the QCloseEvent, which a slot may ignore
    key_ignored = Signal(object)  # the QKeyEvent that no shortcut or widget handled
    layout_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._panel: SidePanel | None = None
        self._panel_visibility_override: bool | None = None  # if None, the window's width decides
        self._is_panel_pinned = False  # kept visible for an editor at any width
        self._was_maximized = False
        self.setWindowIcon(load_svg_icon("icon", (32, 128)))
        self.setAcceptDrops(True)
        self.setMinimumSize(760, 480)
        self.resize(_DEFAULT_SIZE.boundedTo(self.screen().availableSize() * 0.94))

    def build_layout(self, toolbar: QToolBar, table: QWidget, panel: SidePanel, status_bar: QStatusBar) -> None:
        self._panel = panel
        self._bars = (self.menuBar(), status_bar)
        self.addToolBar(toolbar)
        self.setStatusBar(status_bar)
        central_widget = QWidget()
        self.setCentralWidget(central_widget)
        row = QHBoxLayout(central_widget)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(table, 1)
        row.addWidget(panel)
        self._update_layout()

    def set_panel_visible(self, is_visible: bool) -> None:
        is_wide = self._can_fit_panel(_NARROW_PANEL_CHARACTERS, _PANEL_COLLAPSE_WIDTH)
        self._panel_visibility_override = None if is_visible == is_wide else is_visible
        self.set_panel_pinned(self._is_panel_pinned and is_visible)

    def set_panel_pinned(self, is_pinned: bool) -> None:
        self._is_panel_pinned = is_pinned
        self._update_layout()

    def show_tricks_played(self) -> None:
        if self._panel:
            self._panel.tabs.setCurrentWidget(self._panel.tricks_played_panel)
            self.set_panel_visible(True)

    def show_board_list(self) -> None:
        if self._panel and self._panel.show_boards_tab():
            self.set_panel_visible(True)

    def show_in_deck_editor(self, text: str) -> None:
        if self._panel:
            self.set_panel_visible(True)
            self._panel.tabs.setCurrentWidget(self._panel.deck_panel)
            self._panel.deck_panel.show_invalid_paste(text)

    def toggle_full_screen(self) -> None:
        if not self.isFullScreen():
            self._was_maximized = self.isMaximized()
            self.showFullScreen()
        elif self._was_maximized:
            self.showMaximized()
        else:
            self.showNormal()

    def _can_fit_panel(self, character_count: int, min_window_width: int) -> bool:
        """Return whether the window is wide enough for a panel that is `character_count` characters wide."""
        panel_width = self._panel.compute_width(character_count) if self._panel else 0
        return self.width() >= max(min_window_width, panel_width / _MAX_PANEL_FRACTION)

    def _update_layout(self) -> None:
        if self._panel is None:
            return
        is_wide = self._can_fit_panel(_NARROW_PANEL_CHARACTERS, _PANEL_COLLAPSE_WIDTH)
        has_bars = not self.isFullScreen()
        for bar in self._bars:
            bar.setVisible(has_bars)
        fits_wide_panel = self._can_fit_panel(_PANEL_CHARACTERS, _WIDE_PANEL_MIN_WINDOW_WIDTH)
        character_count = _PANEL_CHARACTERS if fits_wide_panel else _NARROW_PANEL_CHARACTERS
        max_panel_width = max(_MIN_PANEL_WIDTH, round(_MAX_PANEL_FRACTION * self.width()))
        self._panel.setFixedWidth(min(max_panel_width, self._panel.compute_width(character_count)))
        is_panel_requested = is_wide if self._panel_visibility_override is None else self._panel_visibility_override
        self._panel.setVisible(has_bars and (is_panel_requested or self._is_panel_pinned))
        self.layout_changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._update_layout()
        super().resizeEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.WindowStateChange:
            self._update_layout()
        super().changeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.key_ignored.emit(event)
        super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.dropped.emit(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.close_requested.emit(event)
