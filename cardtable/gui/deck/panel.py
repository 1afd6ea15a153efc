"""The deck panel: validates the typed deck, and shows the hands and the board's notes."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QToolButton, QVBoxLayout, QWidget

from cardtable.errors import CommandRejectedError
from cardtable.formats.diagnostics import Diagnostic
from cardtable.gui.deck.editor import MAX_DECK_TEXT_LENGTH, DeckEditor, read_first_boards
from cardtable.gui.deck.rich_text_view import RichTextBlock, RichTextView
from cardtable.gui.widgets.basics import create_heading, create_plain_label, show_message
from cardtable.gui.widgets.text_colours import TextColours, build_text_colours
from cardtable.localization import _, ngettext
from cardtable.model.board import Board
from cardtable.model.cards import Card
from cardtable.model.hands import find_missing_cards, is_exercise_output
from cardtable.model.rules import Rules
from cardtable.model.seats import Seat
from cardtable.text_formatting import format_list
from cardtable.workspace.scene import Scene
from cardtable.workspace.workspace import Workspace
lazy from cardtable.formats.text.duplicate_cards import find_card_spans
lazy from cardtable.formats.text.exercises import detect_exercise_rules
lazy from cardtable.formats.text.labels import is_hand_line
lazy from cardtable.formats.text.typed_decks import parse_partial_deck
lazy from cardtable.gui.checker.button import create_check_button
lazy from cardtable.gui.deck.rich_text import RichTextBuilder

_MAX_TABLE_EVENT_LENGTH = 40  # characters; the table may elide a longer event name


def _format_card_count(cards: list[Card]) -> str:
    missing_cards = find_missing_cards(cards)
    if len(missing_cards) > 4:
        return _("{count} of 52").format(count=len(cards))
    return _("{count} of 52, with {cards} to come").format(count=len(cards), cards=format_list(missing_cards))


class NotesSection(QWidget):
    """A board's full notes, collapsed by default, since the table shows as much of them as fits."""

    def __init__(self) -> None:
        super().__init__()
        self.text_view = RichTextView(_("Notes"))
        self.toggle_button = QToolButton()
        self.toggle_button.setAutoRaise(True)
        self.toggle_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.toggle_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.toggle_button)
        layout.addWidget(self.text_view)
        self.toggle_button.clicked.connect(lambda: self._set_expanded(self.text_view.isHidden()))
        self._set_expanded(False)

    def _set_expanded(self, is_expanded: bool) -> None:
        self.text_view.setVisible(is_expanded)
        self.toggle_button.setText(("▾ " if is_expanded else "▸ ") + _("Notes in full"))


class DeckPanel(QWidget):
    check_requested = Signal(str)  # a program's output, or "" if the editor holds none
    notes_created = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._scene = workspace.scene
        self._board: Board | None = None  # the source of `_scene`
        self._cards_dealt: int | None = None
        self._is_typing = False
        self._error_message = ""  # why the text is not a valid deal
        self._has_pending_text = False  # the text was typed during a job, and is not applied yet
        self._pending_board: Board | None = None  # parsed from the pending text
        self._is_invalid_paste = False  # the text is pasted, invalid hands, and has not been edited since
        self._has_invalid_output = False  # the text is a program's output with a mistake
        self._notes: NotesSection | None = None
        self._check_button: QPushButton | None = None
        self.editor = DeckEditor(workspace)
        self.message_label = create_plain_label()
        self.hands_view = RichTextView(_("Hands"))
        self.hands_view.setPlaceholderText(_("The hands appear here after the deal."))
        self._column_layout = layout = QVBoxLayout(self)
        layout.addWidget(create_heading(_("Deck"), self.editor))
        layout.addWidget(self.editor)
        layout.addWidget(self.message_label)
        layout.addSpacing(4)
        layout.addWidget(create_heading(_("Hands"), self.hands_view))
        layout.addWidget(self.hands_view)
        layout.addStretch()
        self.editor.text_edited.connect(self._validate_text)
        self.editor.pasted.connect(lambda: self._validate_text(is_pasted=True))

    @property
    def _text_colours(self) -> TextColours:
        return build_text_colours(self.palette(), self._scene.four_colours)

    def show_scene(self, scene: Scene) -> None:
        is_outdated = self._is_text_outdated(scene)
        has_new_placeholder = self._board is not None and scene.has_hidden_hand != self._scene.has_hidden_hand
        self._scene = scene
        self._board = self._workspace.board
        self.editor.set_text_colours(self._text_colours)
        self.editor.setReadOnly(not scene.is_editable or scene.play is not None)
        if is_outdated:
            self._show_current_deck()
        elif self._pending_board:
            self._show_message(_("These hands are not on the table yet. Deal puts them there."))
        if scene.has_hidden_hand:
            self.editor.setPlaceholderText(_("The deck is not shown while a hand is hidden."))
        else:
            self.editor.setPlaceholderText(_("Type or paste a deck or a deal here."))
        # Skipped at launch: to wrap a widget that Qt created, PySide first initialises every widget class.
        if has_new_placeholder:
            self.editor.viewport().update()  # Qt repaints only a placeholder's first line
        self._update_check_button()
        self._show_hands()
        self._highlight_progress()

    def _is_text_outdated(self, scene: Scene) -> bool:
        previous_scene = self._scene
        state = self._workspace.state
        is_new_board = state.board is not self._board
        if self._board is None:
            return True
        if self._is_typing:
            return scene.has_hidden_hand
        if not self._has_pending_text:
            is_reloaded = is_new_board and state.board == self._board
            return is_reloaded or (scene.deck_text, scene.seats) != (previous_scene.deck_text, previous_scene.seats)
        # A job only loads boards of a set. Only the user creates a standalone deal or hides a hand.
        if is_new_board:
            return state.standalone_deal is not None
        return scene.has_hidden_hand and not previous_scene.has_hidden_hand

    def show_progress(self, cards_dealt: int | None) -> None:
        """Highlight card number `cards_dealt` in the editor. It is None when no deal is in progress."""
        starts_or_ends = (cards_dealt is None) != (self._cards_dealt is None)
        self._cards_dealt = cards_dealt
        # This is called before `show_scene` for a new scene, so avoid rendering the previous scene's hands again.
        if starts_or_ends and (cards_dealt is not None or self._scene is self._workspace.scene):
            self._show_hands()
        self._highlight_progress()

    def _highlight_progress(self) -> None:
        self.editor.highlight_dealt_card(self._workspace.board.deck or (), self._cards_dealt or 0)

    def _show_hands(self) -> None:
        scene = self._scene
        has_notes = bool(scene.comments.strip()) or len(scene.event) > _MAX_TABLE_EVENT_LENGTH
        has_notes = has_notes or bool(scene.auction and any(call.explanation for call in scene.auction.calls))
        # Rich-text layout is the slowest part of a step in Play, where this tab is usually hidden.
        should_render = self._cards_dealt is None and not (scene.play and not self.isVisible())
        shows_hands = should_render and bool(scene.hands_text)
        self.hands_view.set_blocks([self._build_hands_block()] if shows_hands else [])
        if should_render and has_notes:
            self.notes.text_view.set_blocks(self._create_text_builder().build_notes())
            self.notes.show()
        elif self._notes:
            self._notes.text_view.set_blocks([])
            self._notes.hide()

    def _create_text_builder(self) -> RichTextBuilder:
        return RichTextBuilder(self._scene, self._text_colours, self.editor.fontInfo().family())

    def _build_hands_block(self) -> RichTextBlock:
        """Return an exercise's hands in its own notation and labels, or other hands by seat and suit."""
        viewpoint, rules = self._workspace.viewpoint, self._workspace.rules
        is_exercise = viewpoint.follows_deck or is_exercise_output(viewpoint.board.get_hands(rules), rules)
        if is_exercise and not any(viewpoint.game.players):
            return self._create_text_builder().build_hands_by_card()
        return self._create_text_builder().build_hands_by_suit(
            viewpoint.board.effective_dealer.offset_by(1) if rules.uses_player_numbers else Seat.SOUTH
        )

    @property
    def notes(self) -> NotesSection:
        if self._notes is None:
            self._notes = NotesSection()
            self._column_layout.insertWidget(self._column_layout.indexOf(self.hands_view) + 1, self._notes)
            self.notes_created.emit()
        return self._notes

    def showEvent(self, event: QShowEvent) -> None:
        if self._scene.play:
            self._show_hands()
        super().showEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.PaletteChange and self._board:
            self.editor.set_text_colours(self._text_colours)
            self._show_hands()
        super().changeEvent(event)

    def require_valid_deck(self) -> None:
        """Raise CommandRejectedError if the typed deck is invalid, so that the deal always matches the editor."""
        if self._pending_board:
            self._apply_board(self._pending_board)
        elif self._is_invalid_paste:
            self._show_current_deck()
        elif self._error_message and self._scene.is_editable and not self._scene.has_hidden_hand:
            instruction = _("Correct the Deck box, or press Shuffle")
            raise CommandRejectedError(". ".join([_("Not dealt"), self._error_message, instruction]))

    def _reset_input_state(self) -> None:
        self._error_message = ""
        self._has_pending_text = False
        self._pending_board = None
        self._is_invalid_paste = False
        self.editor.highlight_errors([])
        self._has_invalid_output = False
        self._update_check_button()

    def _update_check_button(self) -> None:
        """Offer Check once the user supplies a deck or an output, or chooses an exercise's rules."""
        workspace = self._workspace
        is_shuffled = workspace.state.standalone_deal and workspace.state.seed
        is_own_deck = workspace.viewpoint.follows_deck and not is_shuffled
        is_exercise = (is_own_deck or workspace.rules.uses_player_numbers) and not self._scene.play
        is_visible = self._has_invalid_output or is_exercise
        if is_visible or self._check_button:
            self.check_button.setVisible(is_visible)

    def _show_message(self, text: str, is_error: bool = False) -> None:
        show_message(self.message_label, text, is_error)
        if not is_error:
            self.message_label.setStyleSheet(f"color: {self._text_colours.muted}")
        self.message_label.setVisible(bool(text))

    def _validate_text(self, is_pasted: bool = False) -> None:
        had_pending_text = self._has_pending_text
        self._reset_input_state()
        text = self.editor.toPlainText()[:MAX_DECK_TEXT_LENGTH]
        if not text.strip():
            self._show_message(_("Type 52 cards, such as SA 10H ♦7."))
            return
        boards, diagnostics = read_first_boards(text, self._workspace)
        errors = [diagnostic for diagnostic in diagnostics if not diagnostic.is_warning]
        if len(boards) > 1:
            errors.append(Diagnostic(1, _("there is more than one deal here: paste them on the table to list them")))
        elif boards and (boards[0].fixed_hands or ()).count(None) == 3:
            # A dealer followed by a few cards parses as one hand, but is the start of a deck.
            errors.append(Diagnostic(1, _("this is one hand so far: a deck has 52 cards")))
        if errors:
            self._has_pending_text = had_pending_text or self._is_busy()
            self._report_error(text, errors[0], is_pasted)
            return
        rules = detect_exercise_rules(text, boards[0]) if is_pasted else None
        try:
            self._apply_board(boards[0], is_pasted, rules)
        except CommandRejectedError as error:
            self._has_pending_text = True
            self._pending_board = boards[0]
            self._show_message(f"{error}. " + _("Then Deal puts these hands on the table."), is_error=True)

    def _is_busy(self) -> bool:
        try:
            self._workspace.require_idle()
        except CommandRejectedError:
            return True
        return False

    def _report_error(self, text: str, error: Diagnostic, is_pasted: bool) -> None:
        cards = parse_partial_deck(f"{text}\n" if is_pasted else text)  # the last word of a paste is complete
        if cards is not None:
            self._error_message = ngettext(
                "The deck has only {count} of its 52 cards", "The deck has only {count} of its 52 cards", len(cards)
            ).format(count=len(cards))
            self._show_message(_format_card_count(cards))
            return
        card = error.duplicate_card
        locations = find_card_spans(card, text) if card else []
        self.editor.highlight_errors(locations or ([(error.line_number, error.columns)] if error.columns else []))
        self._show_message(error.message_with_line, is_error=True)
        is_output = any(map(is_hand_line, text.splitlines()))
        self._error_message = error.message_with_line
        self._is_invalid_paste = is_pasted and (is_output or bool(card and not error.columns))
        self._has_invalid_output = is_output
        self._update_check_button()

    @property
    def check_button(self) -> QPushButton:
        if self._check_button is None:
            self._check_button = create_check_button(self._request_check)
            self._column_layout.insertWidget(self._column_layout.indexOf(self.message_label) + 1, self._check_button)
        return self._check_button

    def _request_check(self) -> None:
        text = self.editor.toPlainText() if self._has_invalid_output else ""
        if text:
            self._show_current_deck()
        self.check_requested.emit(text)

    def show_invalid_paste(self, text: str) -> None:
        """Show pasted `text` that is not a valid deal, with its error highlighted."""
        self.editor.show_text(text)
        self._validate_text(is_pasted=True)

    def _show_current_deck(self) -> None:
        self.editor.show_text(self._scene.deck_text)
        self._reset_input_state()
        self._show_message("")

    def _apply_board(self, board: Board, is_pasted: bool = False, rules: Rules | None = None) -> None:
        table = self._workspace.table
        self._is_typing = True
        try:
            if board.fixed_hands and board != self._workspace.board:
                self._workspace.require_idle()  # before the rules change
            table.apply_detected_rules(rules)
            table.set_typed_board(board, is_pasted)
        finally:
            self._is_typing = False
        self._reset_input_state()
        self._highlight_progress()
        if self.editor.toPlainText():
            self._show_message("✓ " + (_("All 52 cards are here.") if board.deck else _("The deal is on the table.")))
