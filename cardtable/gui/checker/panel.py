"""The Check tab: an editor for a student's output, the verdict and the list of mistakes."""

import re
from enum import Enum
from pathlib import Path

from PySide6.QtCore import QMimeData, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QTextCursor
from PySide6.QtWidgets import QListWidget, QTextEdit, QVBoxLayout, QWidget

from cardtable.atomic_file import describe_read_error
from cardtable.checker.answers import check_answer, decode_answer, detect_exercise, normalise_line_endings
from cardtable.checker.result_scene import build_result_scene
from cardtable.checker.verdict import CardToken, CheckResult, PrintedDeal, UncheckableAnswerError
from cardtable.formats.diagnostics import sanitise_text
from cardtable.gui.widgets.basics import configure_text_edit, create_heading, create_plain_label
from cardtable.gui.widgets.fields import WrappingTextEdit
from cardtable.localization import N_, _, ngettext
from cardtable.model.board import Board
from cardtable.model.rules import BRIDGE, RULE_SETS
from cardtable.text_formatting import join_sentences, to_sentence_case
from cardtable.workspace.workspace import Workspace

MAX_ANSWER_LENGTH = 200_000  # characters
_TOO_LONG_MESSAGE = N_("this output is too long for the window: try fewer deals, or look for an endless loop")
_DEBOUNCE_MS = 350
_MAX_HIGHLIGHTS = 1000
# An exercise's input: a dealer and a deck, with no hands after them.
_EXERCISE_INPUT_PATTERN = re.compile(r"\s*[NESW]\s+\w{52}\s[^:]*")


class _Banner(Enum):
    """The background and text colours of the verdict, which are legible in every theme."""

    RIGHT = "#1b7a3d", "#ffffff"
    WRONG = "#c62828", "#ffffff"
    NOT_CHECKED = "#fdeccb", "#16181d"

    @property
    def style(self) -> str:
        return "background: {}; color: {};".format(*self.value)


def _read_answer_text(mime_data: QMimeData) -> str:
    """Return the text of `mime_data`, or of its file. Raise UncheckableAnswerError if it cannot be an answer."""
    paths = [Path(url.toLocalFile()) for url in mime_data.urls() if url.isLocalFile()]
    if len(paths) > 1:
        raise UncheckableAnswerError(_("drop one answer at a time"))
    text = normalise_line_endings(mime_data.text())
    if paths:
        file_name = sanitise_text(paths[0].name)
        try:
            with paths[0].open("rb") as stream:
                text = decode_answer(stream.read(4 * MAX_ANSWER_LENGTH + 4))
        except OSError as error:
            message = _("{file} cannot be read: {error}").format(file=file_name, error=describe_read_error(error))
            raise UncheckableAnswerError(message) from None
        if not text.strip():
            raise UncheckableAnswerError(_("{file} is empty").format(file=file_name))
    if len(text) > MAX_ANSWER_LENGTH:
        raise UncheckableAnswerError(_(_TOO_LONG_MESSAGE))
    return text


class AnswerEditor(WrappingTextEdit):
    answer_pasted = Signal(object)  # with the QMimeData of a file, or of a whole answer

    def __init__(self) -> None:
        super().__init__()
        configure_text_edit(self, _("Your program's output"), read_only=False)
        self.setPlaceholderText(_("Paste, drop or type what your program printed."))

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = source.text()
        if source.hasUrls() or len(text.splitlines()) > 3 or len(text) > MAX_ANSWER_LENGTH:
            self.answer_pasted.emit(source)
        else:
            super().insertFromMimeData(source)

    def text(self) -> str:
        """Return the exact text. `toPlainText` would convert no-break spaces to spaces, and hide that mistake."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def create_cursor(self, line_number: int, start: int = 0, end: int = 0) -> QTextCursor:
        block = self.document().findBlockByNumber(min(line_number, self.blockCount()) - 1)
        text = block.text()
        cursor = QTextCursor(block)
        for column, mode in ((start, QTextCursor.MoveMode.MoveAnchor), (end, QTextCursor.MoveMode.KeepAnchor)):
            # Qt's positions are in UTF-16 code units.
            cursor.setPosition(block.position() + len(text[:column].encode("utf-16-le", "replace")) // 2, mode)
        return cursor

    def highlight_spans(self, spans: list[CardToken]) -> None:
        selections = []
        for span in spans[:_MAX_HIGHLIGHTS]:
            selection = QTextEdit.ExtraSelection()
            selection.cursor = self.create_cursor(span.line_number, span.start, span.end)
            selection.format.setBackground(QColor(_Banner.WRONG.value[0]))
            selection.format.setForeground(QColor("white"))
            selection.format.setFontUnderline(True)
            selections.append(selection)
        self.setExtraSelections(selections)


class AnswerPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._verdict: CheckResult | None = None
        self._checked_boards: tuple[Board, ...] = ()
        self._checked_rules = workspace.rules
        self._is_exercise_chosen = False
        self._displayed_scene: object = None
        self.exercise_label = create_plain_label()
        self.source_label = create_plain_label()
        self.editor = AnswerEditor()
        self.editor.answer_pasted.connect(self.try_load_mime_data)
        self.message_label = create_plain_label()
        self.mistake_list = QListWidget()
        self.mistake_list.setAccessibleName(_("Mistakes"))
        self.mistake_list.setWordWrap(True)
        self.mistake_list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # The theme's selection is green, which here means a right answer.
        self.mistake_list.setStyleSheet(f"QListView::item:selected {{ {_Banner.WRONG.style} }}")
        self._debounce_timer = QTimer(self, singleShot=True, interval=_DEBOUNCE_MS)
        self._build_layout()
        self._debounce_timer.timeout.connect(self._on_answer_changed)
        self.editor.textChanged.connect(self._debounce_timer.start)
        self.mistake_list.currentRowChanged.connect(self._go_to_mistake)
        self.mistake_list.itemClicked.connect(self.show_result_scene)
        self._check_answer()

    def _build_layout(self) -> None:
        layout = QVBoxLayout(self)
        layout.addWidget(self.exercise_label)
        layout.addWidget(self.source_label)
        layout.addWidget(create_heading(_("Your program's output"), self.editor))
        layout.addWidget(self.editor, 1)
        layout.addWidget(self.message_label)
        layout.addWidget(self.mistake_list, 1)

    def try_load_mime_data(self, mime_data: QMimeData, ignore_decks: bool = False) -> bool:
        """Check `mime_data` as the answer, or show why it cannot be one.

        Return False, and do nothing, if it has no text, or if it is an exercise's input and `ignore_decks` is set.
        """
        try:
            text = _read_answer_text(mime_data)
        except UncheckableAnswerError as error:
            self.editor.clear()
            self._on_answer_changed()
            self._show_check_error(error)
            return True
        if not text or (ignore_decks and _EXERCISE_INPUT_PATTERN.fullmatch(text)):
            return False
        self.set_answer(text)
        return True

    def set_answer(self, text: str) -> None:
        """Replace the editor's content with `text`, and check it."""
        self._is_exercise_chosen = self._is_exercise_chosen and detect_exercise(text) is None
        self.editor.setPlainText(text)
        self._on_answer_changed()

    def refresh(self) -> None:
        """Check the answer again if the rules or the input boards changed. Only new rules update the table view."""
        if self._workspace.rules != self._checked_rules:
            self._is_exercise_chosen = True
            self._check_answer()
            QTimer.singleShot(0, self, self.show_result_scene)  # the table view is still handling this change
        elif self._get_input_boards() != self._checked_boards:
            self._check_answer()

    def show_result_scene(self) -> None:
        verdict = self._verdict
        deal = verdict.first_deal if verdict else None
        if verdict and verdict.mistakes:
            selected_mistake = verdict.mistakes[max(0, self.mistake_list.currentRow())]
            deal = selected_mistake.deal or deal or PrintedDeal(_("no hands were found"), ())
        if verdict is None or deal is None or self.isHidden():
            self.clear_result_scene()
            return
        self._displayed_scene = scene = build_result_scene(deal, verdict, self._workspace.preferences)
        self._workspace.view_controller.set_override_scene(scene)

    def clear_result_scene(self) -> None:
        if self._workspace.scene is self._displayed_scene:
            self._workspace.view_controller.set_override_scene(None)

    def _on_answer_changed(self) -> None:
        self._debounce_timer.stop()
        workspace = self._workspace
        can_infer_rules = not (self._is_exercise_chosen or workspace.rules.is_custom)
        if can_infer_rules and (rules := detect_exercise(self.editor.text())) and rules != workspace.rules:
            self._checked_rules = rules
            workspace.view_controller.set_rules(rules)
        self._check_answer()
        self.show_result_scene()

    def _get_input_boards(self) -> tuple[Board, ...]:
        state = self._workspace.state
        return (state.standalone_deal,) if state.standalone_deal else state.boards

    def _describe_input(self) -> None:
        file = self._workspace.file
        if self._workspace.state.standalone_deal or not file:
            template = _("Input: the deck on the table, dealt by {seat}. To use another, open its file.")
            self.source_label.setText(template.format(seat=self._workspace.board.effective_dealer.display_name))
        else:
            deck_count = len(self._get_input_boards())
            template = ngettext("Input: {count:,} deck in {file}.", "Input: {count:,} decks in {file}.", deck_count)
            self.source_label.setText(template.format(count=deck_count, file=sanitise_text(file.name)))
        rules = self._workspace.rules
        self.source_label.setVisible(rules.name == BRIDGE.name)
        if rules.is_custom:
            template = _("Rules: {title}, from {base_title} ({summary}). For others, use the Rules box in the toolbar.")
        else:
            template = _("Rules: {title} ({summary}). For others, use the Rules box in the toolbar.")
        base_title = RULE_SETS[rules.name].title
        self.exercise_label.setText(template.format(title=rules.title, base_title=base_title, summary=rules.summary))

    def _compute_verdict(self, text: str) -> CheckResult:
        rules = self._workspace.rules
        file = self._workspace.file
        if len(text) > MAX_ANSWER_LENGTH:
            raise UncheckableAnswerError(_(_TOO_LONG_MESSAGE))
        if rules.name == BRIDGE.name and file and file.log.error_count and not self._workspace.state.standalone_deal:
            template = _("the input, {file}, has faults of its own, which are listed under its deals")
            raise UncheckableAnswerError(template.format(file=sanitise_text(file.name)))
        return check_answer(text, rules, self._get_input_boards())

    def _check_answer(self) -> None:
        self._checked_boards = self._get_input_boards()
        self._checked_rules = self._workspace.rules
        self._describe_input()
        self._verdict = None
        self.editor.highlight_spans([])
        with QSignalBlocker(self.mistake_list):
            self.mistake_list.clear()
        self.mistake_list.hide()
        self.message_label.clear()
        self.message_label.hide()
        text = self.editor.text()
        if not text.strip():
            return
        try:
            self._verdict = self._compute_verdict(text)
        except UncheckableAnswerError as error:
            self._show_check_error(error)
        else:
            self._show_verdict(self._verdict)

    def _show_banner(self, banner: _Banner, text: str) -> None:
        self.message_label.setStyleSheet(f"QLabel {{ {banner.style} border-radius: 6px; padding: 6px; }}")
        self.message_label.setText(text)
        self.message_label.show()

    def _show_check_error(self, error: UncheckableAnswerError) -> None:
        self._show_banner(_Banner.NOT_CHECKED, _("Not checked: {error}.").format(error=error))

    def _show_verdict(self, verdict: CheckResult) -> None:
        if verdict.is_correct:
            headline = _("Right: {message}").format(message=verdict.success_message)
            self._show_banner(_Banner.RIGHT, f"✓ {join_sentences(headline, *verdict.notes)}.")
            return
        mistake_count = len(verdict.mistakes)
        if verdict.is_truncated:
            template = ngettext(
                "Wrong: at least {count:,} mistake", "Wrong: at least {count:,} mistakes", mistake_count
            )
        else:
            template = ngettext("Wrong: {count:,} mistake", "Wrong: {count:,} mistakes", mistake_count)
        headline = template.format(count=mistake_count)
        advice = ""
        if size := verdict.suggested_hand_size:
            advice = ngettext(
                "If your exercise deals {count} card each, choose Custom in the Rules box",
                "If your exercise deals {count} cards each, choose Custom in the Rules box",
                size,
            ).format(count=size)
        self._show_banner(_Banner.WRONG, f"✗ {join_sentences(headline, *verdict.notes, advice)}.")
        with QSignalBlocker(self.mistake_list):
            for mistake in verdict.mistakes:
                message = to_sentence_case(sanitise_text(mistake.message))
                item_text = _("Line {number}. {message}").format(number=mistake.line_number, message=message)
                self.mistake_list.addItem(item_text)
            self.mistake_list.setCurrentRow(0)
        self.mistake_list.show()
        self.editor.highlight_spans(
            list(dict.fromkeys(span for mistake in verdict.mistakes for span in mistake.tokens))
        )

    def _go_to_mistake(self, row: int) -> None:
        if self._verdict and row >= 0:
            self.editor.setTextCursor(self.editor.create_cursor(self._verdict.mistakes[row].line_number))
            self.editor.centerCursor()
            self.show_result_scene()
