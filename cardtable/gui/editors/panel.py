"""The Edit tab: the container of the auction, annotations, outcome and details forms, and its key handling."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QLineEdit, QScrollArea, QVBoxLayout, QWidget

from cardtable.gui.editors.annotations_form import AnnotationsForm
from cardtable.gui.editors.calls import CallsForm
from cardtable.gui.editors.context import EditContext, TextField
from cardtable.gui.editors.details import DetailsForm
from cardtable.gui.editors.form_widgets import SPACING, CollapsibleSection, create_icon_button, create_row_layout
from cardtable.gui.editors.outcome import OutcomeForm
from cardtable.gui.widgets.basics import create_plain_label, show_message, truncate_for_display
from cardtable.localization import _
from cardtable.workspace.workspace import Workspace

_BOARD_NAVIGATION_KEYS = (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_LAYOUT_DELAY_MS = 20
_UNDO_KEYS = ("Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Y")


def _is_text_input_key(event: QKeyEvent) -> bool:
    if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
        return True  # with Alt, these open a combo box or move by a paragraph
    modifiers = event.modifiers() & ~(Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier)
    return not (modifiers or Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F35 or event.key() in _BOARD_NAVIGATION_KEYS)


class EditPanel(QWidget):
    navigation_requested = Signal(int)  # the board offset: -1 or 1
    close_requested = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.context = context = EditContext(self, workspace)
        self.calls_form = CallsForm(context)
        self.annotations_form = AnnotationsForm(context)
        self.outcome_form = OutcomeForm(context)
        self.details_form = DetailsForm(context)
        self.outcome_section = CollapsibleSection(_("Contract and result"), self.outcome_form)
        self.details_section = CollapsibleSection(_("Board details"), self.details_form)
        self.message_label = create_plain_label()
        self.message_label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.position_label = create_plain_label()
        self.previous_button = create_icon_button("left", _("Previous board (PgUp)"))
        self.next_button = create_icon_button("right", _("Next board (PgDown)"))
        self._game_in_progress_label = create_plain_label(_("The auction and the note wait until this hand is over."))
        self._pager = QWidget()
        self.scroll_area = QScrollArea(widgetResizable=True)
        self._scroll_timer = QTimer(self, singleShot=True, interval=_LAYOUT_DELAY_MS)
        self._scroll_timer.timeout.connect(self._scroll_to_focus)
        self._build_layout()
        context.changed.connect(self._refresh_forms)
        context.message_emitted.connect(self._show_message)
        self.previous_button.clicked.connect(lambda: self.navigation_requested.emit(-1))
        self.next_button.clicked.connect(lambda: self.navigation_requested.emit(1))
        self._show_message("", False)

    def _build_layout(self) -> None:
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(9, 8, 9, 4)
        column.setSpacing(0)
        column.addWidget(self._game_in_progress_label)
        column.addWidget(self.calls_form)
        for section in (self.annotations_form, self.outcome_section):
            column.addSpacing(2 * SPACING)
            column.addWidget(section)
        column.addWidget(self.details_section)
        column.addStretch()
        self.scroll_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroll_area.setWidget(page)
        self.scroll_area.setFrameShape(QScrollArea.Shape.NoFrame)
        self.scroll_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.position_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.position_label.setObjectName("caption")
        pager = create_row_layout(
            self.previous_button, self.position_label, self.next_button, stretch_widget=self.position_label
        )
        pager.setContentsMargins(9, 2, 9, 2)
        self._pager.setLayout(pager)
        self.message_label.setContentsMargins(9, 4, 9, 4)
        outer_layout = QVBoxLayout(self)
        outer_layout.setContentsMargins(0, 0, 0, 0)
        outer_layout.setSpacing(0)
        outer_layout.addWidget(self.scroll_area, 1)
        outer_layout.addWidget(self.message_label)
        outer_layout.addWidget(self._pager)

    @property
    def fields(self) -> list[QWidget]:
        """The input widgets, which would otherwise consume the window's shortcuts or the form's wheel events."""
        return [
            widget
            for widget in self.findChildren(QWidget)
            if isinstance(widget, TextField | QAbstractSpinBox | QComboBox)
        ]

    def install_field_filters(self) -> None:
        """Filter the events of `fields`. Call this after the window installs its filter: Qt runs the latest first."""
        for field in self.fields:
            field.installEventFilter(self)
            if isinstance(field, TextField):  # connected after the forms' slots, so it runs after their edits
                edited_signal = field.textEdited if isinstance(field, QLineEdit) else field.textChanged
                edited_signal.connect(lambda *_args, field=field: self.context.track_typing(field))
            if field.focusPolicy() is Qt.FocusPolicy.WheelFocus:
                field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def _is_undo_for_field(self, field: QObject, event: QKeyEvent) -> bool:
        """Return whether `event` is Undo in a `field` whose text is in no undo step, such as a mistyped call."""
        unrecorded = self.context.unrecorded_field
        if unrecorded is None or not event.matches(QKeySequence.StandardKey.Undo):
            return False
        return field in (unrecorded, unrecorded.parent())  # a spin box gets the keys of its line edit

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and self._is_undo_for_field(field, event):
            event.accept()  # accepting a ShortcutOverride suppresses the window's Undo shortcut
            if event.type() is QEvent.Type.KeyPress:
                self.context.discard_unrecorded_typing()
            return True
        if event.type() is QEvent.Type.FocusOut:
            self._workspace.editor.end_edit_group()
        elif event.type() in (QEvent.Type.FocusIn, QEvent.Type.KeyPress):
            self._scroll_timer.start()
        elif event.type() is QEvent.Type.Wheel and isinstance(field, QComboBox | QAbstractSpinBox):
            event.ignore()
            return True
        elif event.type() is QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            return QKeySequence(event.keyCombination()).toString() in _UNDO_KEYS
        return False

    def event(self, event: QEvent) -> bool:
        """Override the window's shortcuts for text input keys, such as Del (delete board) and Space (autoplay)."""
        if event.type() is QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and _is_text_input_key(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close_requested.emit()
        else:
            super().keyPressEvent(event)

    def _scroll_to_focus(self) -> None:
        field = self.focusWidget()
        if field and field.hasFocus():
            centre = field.mapTo(self.scroll_area.widget() or self, field.rect().center())
            self.scroll_area.ensureVisible(0, centre.y(), 0, field.height() // 2 + SPACING)

    def _show_message(self, text: str, is_error: bool) -> None:
        show_message(self.message_label, truncate_for_display(text), is_error)
        self.message_label.setVisible(bool(text))

    def focus_auction(self) -> None:
        self.scroll_area.verticalScrollBar().setValue(0)
        self.calls_form.call_field.setFocus()

    def focus_note(self) -> None:
        self.context.select_step(None)
        self.details_section.toggle_button.setChecked(True)
        field = (
            self.details_form.fields["Event"]
            if self.annotations_form.isHidden()
            else self.annotations_form.answer_field
        )
        field.setFocus()
        scroll_bar = self.scroll_area.verticalScrollBar()
        QTimer.singleShot(_LAYOUT_DELAY_MS, self, lambda: scroll_bar.setValue(self.annotations_form.y() - SPACING))

    def refresh(self) -> None:
        """Show the current board. Do nothing while the panel is hidden, unless it has pending edits."""
        if self.isVisible() or self.context.has_pending_edits:
            if self.context.sync_with_workspace():
                self.details_form.clear_changed_names()
            self._refresh_forms()

    def _refresh_forms(self) -> None:
        workspace = self._workspace
        is_game_in_progress = bool(workspace.replay and workspace.replay.is_unfinished_game)
        self._game_in_progress_label.setVisible(is_game_in_progress)
        for section in (self.calls_form, self.annotations_form, self.outcome_section):
            section.setVisible(not is_game_in_progress)
        if not is_game_in_progress:
            for form in (self.calls_form, self.annotations_form, self.outcome_form):
                form.refresh()
        self.details_form.refresh()
        state = workspace.state
        self._pager.setVisible(len(state.boards) > 1 and not state.standalone_deal)
        self.position_label.setText(
            _("{number:,} of {total:,}").format(number=state.board_index + 1, total=len(state.boards))
        )

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.PaletteChange:
            self.refresh()
        super().changeEvent(event)
