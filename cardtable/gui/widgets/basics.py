"""Helpers for plain-text labels, tooltips, text edits, combo boxes and icons."""

import re

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QAction, QFont, QGuiApplication, QIcon, QKeySequence, QPainter, QPixmap, Qt
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from cardtable.resources import RESOURCES_DIRECTORY

_MAX_TOOLTIP_LENGTH = 2000
_MAX_DISPLAY_LENGTH = 50_000
LONG_WORD_PATTERN = re.compile(r"\S{200}(?=\S)")


def truncate_for_display(text: str) -> str:
    """Return `text` truncated, with long words split. Qt takes seconds to lay out a megabyte or a huge word."""
    if len(text) > _MAX_DISPLAY_LENGTH:
        text = f"{text[:_MAX_DISPLAY_LENGTH]}…"
    return LONG_WORD_PATTERN.sub("\\g<0>\n", text)


def create_plain_label(text: str = "") -> QLabel:
    """Return a label that never interprets its text as HTML, so that it is safe for text from a file."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(True)
    label.setText(text)
    return label


def format_plain_tooltip(text: str) -> str:
    if not text.strip():
        return ""
    return Qt.convertFromPlainText(text[:_MAX_TOOLTIP_LENGTH], Qt.WhiteSpaceMode.WhiteSpaceNormal)


def format_action_tooltip(action: QAction) -> str:
    shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    return f"{action.iconText()} ({shortcut})" if shortcut else action.iconText()


def create_heading(text: str, buddy: QWidget) -> QLabel:
    label = QLabel(text)
    bold_font = label.font()
    bold_font.setBold(True)
    label.setFont(bold_font)
    label.setBuddy(buddy)
    return label


def show_message(label: QLabel, text: str, is_error: bool = False) -> None:
    label.setProperty("error", is_error)
    label.setStyleSheet("QLabel {}" if is_error else "")  # changing the style sheet makes Qt re-read the property
    label.setText(text)


def configure_text_edit(text_edit: QPlainTextEdit, name: str, read_only: bool = True) -> None:
    text_edit.setAccessibleName(name)
    text_edit.setReadOnly(read_only)
    text_edit.setTabChangesFocus(True)
    monospace_font = QFont(["DejaVu Sans Mono", "Menlo", "Consolas", "monospace"])
    monospace_font.setStyleHint(QFont.StyleHint.Monospace)
    monospace_font.setPointSizeF(text_edit.font().pointSizeF())
    text_edit.setFont(monospace_font)


def find_field_with_selection() -> QLineEdit | QPlainTextEdit | QTextEdit | None:
    """Return the focused text field if it has a selection, or None."""
    field = QApplication.focusWidget()
    if isinstance(field, QLineEdit) and field.hasSelectedText():
        return field
    if isinstance(field, QPlainTextEdit | QTextEdit) and field.textCursor().hasSelection():
        return field
    return None


def create_combo_box(name: str, options: dict[str, object], current_value: object = None) -> QComboBox:
    combo_box = QComboBox()
    combo_box.setAccessibleName(name)
    for text, value in options.items():
        combo_box.addItem(text, value)
    combo_box.setCurrentIndex(max(0, combo_box.findData(current_value)))
    return combo_box


def load_svg_icon(name: str, sizes: tuple[int, ...], colour: str = "black") -> QIcon:
    """Return the SVG resource `name` rendered at `sizes`, with `colour` substituted for `currentColor`."""
    svg_text = (RESOURCES_DIRECTORY / f"{name}.svg").read_text("utf-8")
    renderer = QSvgRenderer(svg_text.replace("currentColor", colour).encode())
    icon = QIcon()
    for size in sizes:
        image = QPixmap(QSize(size, size))
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            renderer.render(painter, QRectF(image.rect()))
        icon.addPixmap(image)
    return icon


def compute_icon_size(widget: QWidget) -> QSize:
    """Return the icon size that matches the font of `widget`."""
    side = widget.fontMetrics().height() + 6
    return QSize(side, side)


def load_button_icon(name: str, size: QSize, colour: str) -> QIcon:
    """Return the icon `name`, rendered at `size` for each screen's device pixel ratio."""
    pixel_sizes = {round(size.width() * screen.devicePixelRatio()) for screen in QGuiApplication.screens()}
    return load_svg_icon(f"icons/{name}", tuple(pixel_sizes), colour)
