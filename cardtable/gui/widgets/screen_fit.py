"""Keeps a dialog within its screen. An oversized dialog scrolls, with its buttons fixed below the scroll area."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

_WINDOW_FRAME_SIZE = QSize(20, 40)  # an allowance for the title bar and borders, unknown until the dialog is shown
_MAX_MESSAGE_WIDTH = 800  # pixels; Qt clips a message box at 1,000


def _get_available_size(dialog: QDialog) -> QSize:
    return dialog.screen().availableSize() - _WINDOW_FRAME_SIZE


class _DialogScrollArea(QScrollArea):
    def __init__(self, dialog: QDialog) -> None:
        super().__init__(dialog)
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)


class ScreenFitFilter(QObject):
    """An event filter that refits a dialog throughout its lifetime, since it may grow after it opens."""

    def __init__(self, dialog: QDialog) -> None:
        super().__init__(dialog)
        self._size = QSize()
        dialog.installEventFilter(self)

    def eventFilter(self, dialog: QObject, event: QEvent) -> bool:
        if not isinstance(dialog, QDialog):
            return False
        if event.type() is QEvent.Type.Show and not event.spontaneous():
            # By default Qt limits a dialog's initial size to two thirds of the screen.
            was_sized = dialog.testAttribute(Qt.WidgetAttribute.WA_Resized)
            _fit_dialog(dialog, dialog.size() if was_sized else dialog.size().expandedTo(dialog.sizeHint()))
        elif event.type() is QEvent.Type.LayoutRequest and dialog.isVisible():
            _fit_dialog(dialog, dialog.size())
            if dialog.size() != self._size:  # otherwise keep the position that the user chose
                _move_onto_screen(dialog)
        else:
            return False
        self._size = dialog.size()
        return False


def _fit_dialog(dialog: QDialog, requested_size: QSize) -> None:
    available_size = _get_available_size(dialog)
    layout = dialog.layout()
    if layout is None or dialog.isMaximized():  # native dialogs have no layout
        return
    is_scrolling = dialog.findChild(_DialogScrollArea) is not None
    if isinstance(dialog, QMessageBox):  # it sets its own size
        if not is_scrolling:
            _scroll_long_message(dialog, available_size)
        return
    minimum_size = layout.totalMinimumSize().expandedTo(dialog.minimumSize())
    requested_size = requested_size.expandedTo(minimum_size)
    if minimum_size.boundedTo(available_size) != minimum_size and not is_scrolling:
        _scroll_contents(dialog, layout)
        requested_size += QSize(30, 30)  # for the scroll bars
    if requested_size.boundedTo(available_size) != dialog.size():
        dialog.resize(requested_size.boundedTo(available_size))


def _scroll_contents(dialog: QDialog, layout: QLayout) -> None:
    focus_widget = dialog.focusWidget()
    margins = layout.contentsMargins()
    buttons = dialog.findChild(QDialogButtonBox)
    scroll_area = _DialogScrollArea(dialog)
    contents = QWidget(scroll_area)
    contents.setLayout(layout)
    layout.setContentsMargins(0, 0, 0, 0)
    scroll_area.setWidget(contents)
    column = QVBoxLayout(dialog)
    column.setContentsMargins(margins)
    column.addWidget(scroll_area, 1)
    if buttons and (row := _find_button_row(buttons, layout)):
        layout.removeItem(row)
        row.setParent(None)
        column.addLayout(row)
    elif buttons:
        buttons.setParent(dialog)
        column.addWidget(buttons)
        buttons.show()
    scroll_area.show()
    dialog.setMinimumSize(0, 0)
    column.activate()
    if focus_widget:
        focus_widget.setFocus()


def _find_button_row(buttons: QWidget, layout: QLayout) -> QHBoxLayout | None:
    """Return the row of `layout` that contains `buttons`, or None."""
    rows = (child for child in layout.children() if isinstance(child, QHBoxLayout))
    return next((row for row in rows if row.indexOf(buttons) >= 0), None)


def _scroll_long_message(message_box: QMessageBox, available_size: QSize) -> None:
    label = message_box.findChild(QLabel, "qt_msgbox_label")
    layout = message_box.layout()
    if label is None or layout is None:
        return
    line_height = label.fontMetrics().height()
    maximum_size = QSize(
        min(36 * line_height, available_size.width() * 3 // 5, _MAX_MESSAGE_WIDTH),
        available_size.height() - 6 * line_height,
    )
    text_rect = label.fontMetrics().boundingRect(0, 0, maximum_size.width(), 0, Qt.TextFlag.TextWordWrap, label.text())
    if text_rect.height() > maximum_size.height():
        scroll_area = _DialogScrollArea(message_box)
        layout.replaceWidget(label, scroll_area)
        label.setWordWrap(True)
        scroll_area.setWidget(label)
        scroll_area.setFixedSize(maximum_size)
        scroll_area.show()


def _move_onto_screen(dialog: QDialog) -> None:
    screen = dialog.screen().availableGeometry()
    frame = dialog.frameGeometry()
    x = max(screen.left(), min(frame.left(), screen.right() + 1 - frame.width()))
    y = max(screen.top(), min(frame.top(), screen.bottom() + 1 - frame.height()))
    if (x, y) != (frame.left(), frame.top()):
        dialog.move(x, y)
