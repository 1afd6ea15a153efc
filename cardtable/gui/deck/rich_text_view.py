"""A read-only rich-text view that copies each block's plain-text equivalent."""

from typing import NamedTuple

from PySide6.QtCore import QMimeData, QSize, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QSizePolicy, QTextEdit


class RichTextBlock(NamedTuple):
    html: str
    plain_text: str  # the copied text, including its trailing newlines
    is_prose: bool = False  # displayed verbatim, so that a partial selection can be copied
    column_texts: tuple[str, ...] = ()  # the copied text of each table column, if columns are hands
    row_texts: tuple[str, ...] = ()  # the copied text of each row below the header, if rows are hands


class RichTextView(QTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUndoRedoEnabled(False)
        self.document().setDocumentMargin(6)
        self._blocks: list[RichTextBlock] = []
        self._spans: list[tuple[int, int]] = []
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        """Return a height that fits the document."""
        margins = self.contentsMargins()
        height = max(round(self.document().size().height()) + 1, 3 * self.fontMetrics().lineSpacing())
        return QSize(super().sizeHint().width(), height + margins.top() + margins.bottom())

    def set_blocks(self, text_blocks: list[RichTextBlock]) -> None:
        if text_blocks == self._blocks:
            return
        self._blocks = text_blocks
        self.setHtml("".join(text_block.html for text_block in text_blocks))
        self._spans = self._find_block_spans() if text_blocks else []

    def _find_block_spans(self) -> list[tuple[int, int]]:
        """Return the start and end position of each table and each non-empty paragraph."""
        spans = []
        block = self.document().firstBlock()
        while block.isValid():
            if table := QTextCursor(block).currentTable():
                spans.append((table.firstPosition(), table.lastPosition()))
                block = self.document().findBlock(table.lastPosition())
            elif block.text():
                spans.append((block.position(), block.position() + block.length() - 1))
            block = block.next()
        return spans

    def toPlainText(self) -> str:
        return "".join(text_block.plain_text for text_block in self._blocks).rstrip("\n")

    def createMimeDataFromSelection(self) -> QMimeData:
        """Return the selection as plain text. A partly selected hand is copied whole."""
        selection = self.textCursor()
        text = ""
        for text_block, (start, end) in zip(self._blocks, self._spans, strict=False):
            first, last = max(start, selection.selectionStart()), min(end, selection.selectionEnd())
            if first >= last:
                continue
            if text_block.is_prose and (first, last) != (start, end):
                text += self._get_text_between(first, last) + "\n"
            else:
                text += self._get_selected_hands_text(text_block) or text_block.plain_text
        data = QMimeData()
        data.setText(text.rstrip("\n"))
        return data

    def _get_selected_hands_text(self, text_block: RichTextBlock) -> str:
        """Return the lines of the hands that the selection touches, or "" if it touches all or none."""
        selection = self.textCursor()
        table = selection.currentTable()
        if not table:
            return ""
        cells = [table.cellAt(end) for end in (selection.anchor(), selection.position())]
        if not all(cell.isValid() for cell in cells):
            return ""
        first, last = sorted(cell.column() if text_block.column_texts else cell.row() - 1 for cell in cells)
        lines = (text_block.column_texts or text_block.row_texts)[max(0, first) : last + 1]
        return "\n".join(lines) if len(lines) < 4 else ""

    def _get_text_between(self, start: int, end: int) -> str:
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor.selection().toPlainText()
