"""State shared by the Edit tab's forms: the selected step, and edits that are pending until a job ends."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from cardtable.editing import annotations, game_cells
from cardtable.editing.edits import ITEM_BY_PART, QUESTION, EditResult, format_item_list
from cardtable.errors import CommandRejectedError
from cardtable.formats.lin.syntax import expand_suit_shorthand
from cardtable.localization import _
from cardtable.model.board import Board
from cardtable.workspace.workspace import Workspace

_RETRY_MS = 100
_MAJOR_LOSSES = (*ITEM_BY_PART.values(), QUESTION)  # the status line reports the others

TextField = QLineEdit | QPlainTextEdit


def get_field_text(field: TextField) -> str:
    return field.text() if isinstance(field, QLineEdit) else field.toPlainText()


class EditContext(QObject):
    changed = Signal()  # the forms must refresh
    message_emitted = Signal(str, bool)  # text, is_error

    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.step: int | None = None  # None is the whole board
        self.is_replacing = False  # the next call replaces the one at `step`
        self.step_names: list[str] = []
        self.source_widget: QWidget | None = None  # the origin of the edit in progress, which a refresh must skip
        self._is_step_locked = False  # the user selected `step`, so it persists across boards
        self._board: Board | None = None
        self._deal_key: object = None
        self._replay_step: int | None = None
        self._pending_edits: dict[QWidget, Callable[[], EditResult]] = {}  # retried when the running job ends
        self._is_showing_discarded_text = False  # if so, the message stays until the next edit
        self.unrecorded_field: TextField | None = None  # the field whose typed text is in no undo step
        self._retry_timer = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry_timer.timeout.connect(self.retry_pending_edits)

    def select_step(self, step: int | None) -> None:
        """Select `step`, or the whole board if it is None. If `step` is a call, the next call entered replaces it."""
        self.step = step
        self.is_replacing = step is not None and step < self.workspace.board.game.call_count
        self._is_step_locked = True
        self.workspace.editor.end_edit_group()
        self.changed.emit()

    def move_to_step(self, step: int | None) -> None:
        """Move to `step`, the call just entered, so that the next call is appended."""
        self.step = step
        self.is_replacing = False
        self._is_step_locked = False
        self.changed.emit()

    def lock_step(self) -> None:
        """Keep the current step when the board changes, and cancel replacing its call, while it is annotated."""
        self.is_replacing = False
        self._is_step_locked = True

    def sync_with_workspace(self) -> bool:
        """Update the step for the workspace's current board, and return whether the deal has changed."""
        workspace, previous_board = self.workspace, self._board
        board, state = workspace.board, workspace.state
        deal_key = (state.file_key, state.board_index, bool(state.standalone_deal), board.get_hands(workspace.rules))
        is_different_deal, self._deal_key, self._board = deal_key != self._deal_key, deal_key, board
        self.step_names = game_cells.list_step_names(board, workspace.rules)
        if board is not previous_board and self.source_widget is None and not self._is_showing_discarded_text:
            self.message_emitted.emit("", False)
        if board is not previous_board and not self._pending_edits:
            self.unrecorded_field = None
        if is_different_deal:
            self._discard_pending_edits()
            self._restore_step(previous_board, board)
        self._sync_with_replay()
        if self.step is not None and self.step >= len(self.step_names):
            self.step = None
        self.is_replacing &= self.step is not None and self.step < board.game.call_count
        return is_different_deal

    def _restore_step(self, previous_board: Board | None, board: Board) -> None:
        """Move to the step of `board` that corresponds to the locked one, or else to its first question."""
        if self._is_step_locked and previous_board:
            if self.step is None:
                return
            self.step = annotations.find_corresponding_step(previous_board.game, self.step, board.game)
            if self.step is not None:
                return
        self.step = next(iter(game_cells.list_question_steps(board.game)), None)
        self.is_replacing = self._is_step_locked = False

    def _sync_with_replay(self) -> None:
        """Move to the question at which the replay has stopped, or else to the last call or card that it shows."""
        replay, previous_step = self.workspace.replay, self._replay_step
        self._replay_step = None  # a step outside the recorded game is followed once its line is saved
        if replay is None or replay.is_game:
            return
        line, step = replay.line, replay.step
        if line.chosen_contract or step > line.call_count + line.shared_card_count:
            return
        self._replay_step = step
        if step == previous_step or self.source_widget:
            return
        if step in game_cells.list_question_steps(line.board.game):
            self.step, self.is_replacing = step, False
        elif step:
            self.step, self.is_replacing = step - 1, False

    def set_field_text(self, field: TextField, text: str) -> None:
        """Set `field` to `text` without signals, unless it holds a newer edit or suit shorthand for the same text."""
        if (
            field is self.source_widget
            or field in self._pending_edits
            or expand_suit_shorthand(get_field_text(field)) == text
        ):
            return
        field.blockSignals(True)
        if isinstance(field, QLineEdit):
            field.setText(text)
            field.setCursorPosition(len(text) if field.hasFocus() else 0)
        else:
            field.setPlainText(text)
            field.moveCursor(field.textCursor().MoveOperation.End)
            field.verticalScrollBar().setValue(0)
        field.blockSignals(False)

    def track_typing(self, field: TextField) -> None:
        """Record whether the text typed in `field` is in the latest undo step. Call this after `try_edit`."""
        self.unrecorded_field = None if self.workspace.editor.is_typing_recorded else field

    def discard_unrecorded_typing(self) -> None:
        """Restore the board's text in `unrecorded_field`."""
        field, self.unrecorded_field = self.unrecorded_field, None
        assert field
        self._pending_edits.pop(field, None)
        field.blockSignals(True)
        field.clear()
        field.blockSignals(False)
        self.message_emitted.emit("", False)
        self.changed.emit()

    @property
    def has_pending_edits(self) -> bool:
        return bool(self._pending_edits)

    def has_pending_edit(self, field: QWidget) -> bool:
        return field in self._pending_edits

    def try_edit(self, source: QWidget, apply_edit: Callable[[], EditResult]) -> bool:
        """Call `apply_edit`, and return False if it raises CommandRejectedError, whose message is then emitted.

        If a job is running and `source` is a text field, the edit is retried when the job ends.
        """
        self._pending_edits.pop(source, None)
        self._is_showing_discarded_text = False
        self.source_widget = source
        try:
            dropped_items = apply_edit().dropped_items
        except CommandRejectedError as error:
            should_retry = self.workspace.editor.is_busy and isinstance(source, TextField)
            if should_retry:
                self._pending_edits[source] = apply_edit
                self._retry_timer.start()
            template = _("{error}. What you type waits until then.") if should_retry else "{error}."
            self.message_emitted.emit(template.format(error=error), True)
            if not isinstance(source, TextField):
                self.source_widget = None
                self.changed.emit()
            return False
        finally:
            self.source_widget = None
        major_items = format_item_list([item for item in dropped_items if item in _MAJOR_LOSSES])
        # Translators: {items} is a list of dropped items, such as "play and result".
        message = _("That dropped the {items}. Undo goes back.").format(items=major_items) if major_items else ""
        self.message_emitted.emit(message, False)
        return True

    def retry_pending_edits(self) -> None:
        if self._pending_edits and self.workspace.editor.is_busy:
            self._retry_timer.start()
            return
        for field, apply_edit in list(self._pending_edits.items()):
            self.try_edit(field, apply_edit)
            if field is self.unrecorded_field:
                self.track_typing(field)

    def _discard_pending_edits(self) -> None:
        """Drop the edits pending for the previous board, and emit their text so that the user can copy it."""
        texts = [get_field_text(field) for field in self._pending_edits if isinstance(field, TextField)]
        self._pending_edits.clear()
        if any(texts):
            self._is_showing_discarded_text = True
            self.message_emitted.emit("\n".join([_("Another board came before this could be kept:"), *texts]), True)
