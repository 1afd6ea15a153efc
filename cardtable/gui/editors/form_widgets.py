"""Layout helpers and compact widgets for the Edit tab's forms."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from cardtable.gui.widgets.basics import load_button_icon
from cardtable.gui.widgets.colours import get_theme_colours
from cardtable.gui.widgets.fields import WrappingTextEdit

SPACING = 5
_MAX_LINES = 8


def create_column_layout(widget: QWidget) -> QVBoxLayout:
    column = QVBoxLayout(widget)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(SPACING)
    return column


def create_row_layout(*widgets: QWidget, stretch_widget: QWidget | None = None) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setSpacing(SPACING)
    for widget in widgets:
        row.addWidget(widget, int(widget is stretch_widget))
    return row


def create_caption(text: str, field: QWidget) -> QLabel:
    label = QLabel(text)
    label.setObjectName("caption")
    label.setBuddy(field)
    return label


def create_icon_button(icon_name: str, tooltip: str) -> QToolButton:
    """Return an icon button that never takes the focus. `tooltip` is also its accessible name."""
    button = QToolButton()
    button.setToolTip(tooltip)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.setAccessibleName(tooltip)
    button.setIcon(load_button_icon(icon_name, button.iconSize(), get_theme_colours().border))
    return button


def create_text_button(text: str, object_name: str = "") -> QToolButton:
    button = QToolButton()
    button.setText(text)
    button.setObjectName(object_name)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


def create_wide_button(text: str, tooltip: str) -> QPushButton:
    """Return a button that shrinks to fit a narrow panel, and takes the focus by Tab only."""
    button = QPushButton(text)
    button.setToolTip(tooltip)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return button


class AutoHeightTextEdit(WrappingTextEdit):
    """A text edit whose height follows its content, up to `_MAX_LINES` lines."""

    def __init__(self, accessible_name: str) -> None:
        super().__init__()
        self.setAccessibleName(accessible_name)
        self.setUndoRedoEnabled(False)  # the window's undo history covers this text
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(3)
        self.document().documentLayout().documentSizeChanged.connect(self._fit_to_content)
        self._min_lines = 1

    def set_placeholder(self, placeholder: str) -> None:
        """Set `placeholder`, and reserve a second line if it is wider than the viewport."""
        self.setPlaceholderText(placeholder)
        self.viewport().update()  # Qt repaints only a placeholder's first line
        self._min_lines = 1 + (self.fontMetrics().horizontalAdvance(placeholder) > self.viewport().width() - 8)
        self.updateGeometry()

    def _fit_to_content(self) -> None:
        is_long = self.document().size().height() > _MAX_LINES
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(policy.ScrollBarAsNeeded if is_long else policy.ScrollBarAlwaysOff)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        line_count = max(self._min_lines, min(round(self.document().size().height()), _MAX_LINES))
        return QSize(0, line_count * (self.fontMetrics().lineSpacing() + 1) + 13)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class CollapsibleSection(QWidget):
    def __init__(self, title: str, body: QWidget) -> None:
        super().__init__()
        self.toggle_button = create_text_button(title)
        self.toggle_button.setCheckable(True)
        self.toggle_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._body = body
        column = create_column_layout(self)
        column.addWidget(self.toggle_button)
        column.addWidget(body)
        self.toggle_button.toggled.connect(self._set_expanded)
        self._set_expanded(False)

    def _set_expanded(self, is_expanded: bool) -> None:
        icon_name = "down" if is_expanded else "right"
        icon = load_button_icon(icon_name, self.toggle_button.iconSize(), get_theme_colours().border)
        self.toggle_button.setIcon(icon)
        self._body.setVisible(is_expanded)
