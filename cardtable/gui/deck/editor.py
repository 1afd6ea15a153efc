"""The deck editor: text coloured by suit, with highlights on invalid cards or on the card being dealt."""

import re
from collections.abc import Sequence
from itertools import islice

from PySide6.QtCore import QMimeData, QSize, Signal
from PySide6.QtGui import QColor, QSyntaxHighlighter, QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QTextEdit

from cardtable.formats.diagnostics import MAX_DIAGNOSTICS, Diagnostic
from cardtable.gui.widgets.basics import configure_text_edit
from cardtable.gui.widgets.text_colours import TextColours
from cardtable.localization import _
from cardtable.model.board import Board
from cardtable.model.cards import CARD_BY_NOTATION, Deck
from cardtable.render.style import DARK_TEXT_COLOUR, GOLD
from cardtable.workspace.workspace import Workspace
lazy from cardtable.formats.reading import BoardReader, InputFormatError
lazy from cardtable.formats.source import INVISIBLE_CHARACTERS
lazy from cardtable.formats.text.typed_decks import find_deck_spans

MAX_DECK_TEXT_LENGTH = 20_000  # characters
_MIN_LINES, _MAX_LINES = 3, 10
_CARD_PATTERN = re.compile("[SHDC♠♥♦♣](?:10|[2-9TJQKA])|(?:10|[2-9TJQKA])[SHDC♠♥♦♣]", re.IGNORECASE | re.ASCII)
_WORD_PATTERN = re.compile(r"[\w♠♥♦♣]+")


def read_first_boards(text: str, workspace: Workspace) -> tuple[list[Board], list[Diagnostic]]:
    """Return at most the first two boards of `text`, and the diagnostics up to that point."""
    boards: list[Board] = []
    diagnostics: list[Diagnostic] = []
    try:
        for item in islice(BoardReader(text, workspace.board.effective_dealer), MAX_DIAGNOSTICS):
            if isinstance(item, Diagnostic):
                diagnostics.append(item)
            elif len(boards := [*boards, item]) > 1:
                break
    except InputFormatError as error:
        diagnostics.append(Diagnostic(1, str(error)))
    return boards, diagnostics


def _count_utf16_units(text: str) -> int:
    """Return the length of `text` in Qt's units, in which an emoji counts as two."""
    return len(text.encode("utf-16-le", "replace")) // 2


class _SuitHighlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self.text_colours: TextColours | None = None

    def highlightBlock(self, text: str) -> None:
        if self.text_colours is None:
            return
        for word_match in _WORD_PATTERN.finditer(text):
            if _CARD_PATTERN.sub("", word_match[0]):
                continue  # "North" ends like a ten of hearts
            start = _count_utf16_units(text[: word_match.start()])
            for card_match in _CARD_PATTERN.finditer(word_match[0]):
                colour = self.text_colours.get_suit_colour(CARD_BY_NOTATION[card_match[0].upper()].suit)
                self.setFormat(start + card_match.start(), len(card_match[0]), QColor(colour))


class DeckEditor(QPlainTextEdit):
    bulk_pasted = Signal(object)  # the QMimeData of a file, or of more than one deal
    pasted = Signal()
    text_edited = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        configure_text_edit(self, _("Deck"), read_only=False)
        self.document().setDocumentMargin(8)
        self._workspace = workspace
        self._highlighter = _SuitHighlighter(self.document())
        self._last_text = ""  # filters out the textChanged signals that highlighting causes
        self._is_edit_signal_blocked = False
        self._cached_spans: tuple[Deck, list[tuple[int, int]]] | None = None
        self._error_selections: list[QTextEdit.ExtraSelection] = []
        self.textChanged.connect(self._on_text_changed)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        """Return a height that fits the text, leaving the rest of the panel to the hands."""
        line_count = max(_MIN_LINES, min(_MAX_LINES, self.document().lineCount() + 1))
        margins = 2 * (self.frameWidth() + round(self.document().documentMargin()))
        return QSize(super().sizeHint().width(), line_count * self.fontMetrics().lineSpacing() + margins)

    def show_text(self, text: str) -> None:
        """Set `text` without emitting `text_edited`."""
        if text == self._last_text and not self.document().isUndoAvailable():
            return  # the fast path for each step in Play
        self._is_edit_signal_blocked = True
        self.setPlainText(text)
        self._is_edit_signal_blocked = False

    def set_text_colours(self, text_colours: TextColours) -> None:
        if text_colours != self._highlighter.text_colours:
            self._highlighter.text_colours = text_colours
            self._highlighter.rehighlight()

    def _on_text_changed(self) -> None:
        if self.toPlainText() == self._last_text:
            return
        self._last_text = self.toPlainText()
        self._cached_spans = None
        if not self._is_edit_signal_blocked:
            self.text_edited.emit()

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = source.text()
        if len(text) > MAX_DECK_TEXT_LENGTH or any(url.isLocalFile() for url in source.urls()):
            self.bulk_pasted.emit(source)
            return
        boards, _diagnostics = read_first_boards(text, self._workspace)
        if len(boards) > 1:
            self.bulk_pasted.emit(source)
            return
        # A paste that is most of a deck replaces the text, even if it is invalid.
        if boards or len("".join(text.split())) > 80:
            self.selectAll()
        self._is_edit_signal_blocked = True
        self.insertPlainText(text)
        self._is_edit_signal_blocked = False
        self.pasted.emit()

    def _to_document_span(self, line_number: int, columns: tuple[int, int]) -> tuple[int, int]:
        """Convert a reader's `line_number` and `columns`, which omit invisible characters, to document positions."""
        *previous_lines, line = self._last_text.split("\n")[:line_number]
        line_offset = sum(_count_utf16_units(previous_line) + 1 for previous_line in previous_lines)
        visible_indices = [index for index, character in enumerate(line) if character not in INVISIBLE_CHARACTERS]
        visible_indices.append(len(line))
        start, end = (
            line_offset + _count_utf16_units(line[: visible_indices[min(column, len(visible_indices) - 1)]])
            for column in columns
        )
        return start, end

    def _build_selection(self, span: tuple[int, int], background: str, foreground: str) -> QTextEdit.ExtraSelection:
        selection = QTextEdit.ExtraSelection()
        selection.cursor = QTextCursor(self.document())
        selection.cursor.setPosition(span[0])
        selection.cursor.setPosition(span[1], QTextCursor.MoveMode.KeepAnchor)
        selection.format.setBackground(QColor(background))
        selection.format.setForeground(QColor(foreground))
        selection.format.setFontUnderline(True)
        return selection

    def highlight_errors(self, locations: Sequence[tuple[int, tuple[int, int]]]) -> None:
        """Highlight `locations`, each a line number and a column range as a reader reports them."""
        self._error_selections = [
            self._build_selection(self._to_document_span(*location), "#c62828", "white") for location in locations
        ]
        self.setExtraSelections(self._error_selections)

    def highlight_dealt_card(self, deck: Deck, dealt_count: int) -> None:
        """Highlight card number `dealt_count` of `deck`, if the editor's text is that deck."""
        spans = self._get_card_spans(deck) if deck and dealt_count else []
        if not 0 < dealt_count <= len(spans):
            self.setExtraSelections(self._error_selections)
            return
        selection = self._build_selection(spans[dealt_count - 1], GOLD, DARK_TEXT_COLOUR)
        self.setExtraSelections([selection])
        self._scroll_to(selection.cursor)

    def _get_card_spans(self, deck: Deck) -> list[tuple[int, int]]:
        if self._cached_spans is None or self._cached_spans[0] != deck:
            spans = [self._to_document_span(*location) for location in find_deck_spans(deck, self._last_text)]
            self._cached_spans = deck, spans
        return self._cached_spans[1]

    def _scroll_to(self, cursor: QTextCursor) -> None:
        """Scroll `cursor` into view without moving the text cursor."""
        cursor_rect = self.cursorRect(cursor)
        if cursor_rect.top() < 0 or cursor_rect.bottom() > self.viewport().height():
            block = cursor.block()
            row = block.layout().lineForTextPosition(cursor.positionInBlock()).lineNumber()
            self.verticalScrollBar().setValue(block.firstLineNumber() + row)
