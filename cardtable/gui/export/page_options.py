"""The title and hands controls that the Print and Export dialogs share."""

import os
from collections.abc import Iterable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QLineEdit

from cardtable.formats import board_tags
from cardtable.formats.data_loss import ALL_GAME_FIELDS, OptionalField, find_tag_fields
from cardtable.formats.holdings import format_dotted_hand
from cardtable.formats.options import VISIBLE_SEATS, ExportOptions, SeatSelection
from cardtable.localization import _
from cardtable.model.board import Board
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import SEATS, Seat
from cardtable.workspace.workspace import Workspace

_MAX_EVENT_LENGTH = 100


def _get_source_ids(workspace: Workspace) -> list[str]:
    """Return identifiers of the open boards: their file's path, if any, and the cards of the first board."""
    state, file = workspace.state, workspace.file
    first_board = state.standalone_deal or state.boards[0]
    cards = " ".join(map(format_dotted_hand, first_board.get_hands(BRIDGE)))
    return [os.path.realpath(file.path), cards] if file and file.path and not state.standalone_deal else [cards]


class TitleField(QLineEdit):
    """A title field that defaults to the last title typed for this file and event, else to the event's name."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._event_name = board_tags.get_tag_value(workspace.board, "Event")[:_MAX_EVENT_LENGTH]
        preferences = workspace.preferences
        self._source_ids = _get_source_ids(workspace)
        is_same_source = preferences.titled_source in self._source_ids and preferences.titled_event == self._event_name
        self._initial_title = preferences.page_title if is_same_source else self._event_name
        self.setText(self._initial_title)
        self.setCursorPosition(0)

    def save_title(self) -> None:
        title = self.text()
        if title != self._initial_title:
            source_id = self._source_ids[0]
            self._workspace.view_controller.set_preferences(
                page_title=title, titled_event=self._event_name, titled_source=source_id
            )


def _has_hidden_hand(board: Board) -> bool:
    """Return whether `board` hides a hand, without parsing a transcript that has no tag or key for that."""
    fields = find_tag_fields(board, known_fields=ALL_GAME_FIELDS - {OptionalField.HIDDEN})
    return OptionalField.HIDDEN in fields and bool(board.game.hidden_seats)


class HandsComboBox(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Hands"))
        self.addItem(_("All four"), SEATS)
        for seat in SEATS:
            self.addItem(_("{seat}'s only").format(seat=seat.display_name), (seat,))
        self.addItem(_("North-South only"), (Seat.NORTH, Seat.SOUTH))
        self.addItem(_("East-West only"), (Seat.EAST, Seat.WEST))

    @property
    def seats(self) -> SeatSelection:
        seats: SeatSelection = self.currentData()
        return seats

    def update_options(self, boards: Iterable[Board]) -> None:
        """List `VISIBLE_SEATS` only if one of `boards` hides a hand. Emit no signal."""
        is_any_hand_hidden = any(map(_has_hidden_hand, boards))
        index = self.findData(VISIBLE_SEATS)
        with QSignalBlocker(self):
            if is_any_hand_hidden and index < 0:
                self.insertItem(1, _("Those that each board shows"), VISIBLE_SEATS)
            elif not is_any_hand_hidden and index >= 0:
                if self.currentIndex() == index:
                    self.setCurrentIndex(0)
                self.removeItem(index)


def has_full_deal(boards: Iterable[Board], options: ExportOptions) -> bool:
    """Return whether `options` shows all four hands of any of `boards`, as a trick table or a review requires."""
    return not options.is_handout and any(not options.get_hidden_seats(board) for board in boards)


def can_preview(workspace: Workspace, boards: Iterable[Board], options: ExportOptions) -> bool:
    """Return whether an export of `boards` with `options` omits every hand that is hidden on the table."""
    return all(workspace.get_hidden_seats([board]) <= options.get_hidden_seats(board) for board in boards)
