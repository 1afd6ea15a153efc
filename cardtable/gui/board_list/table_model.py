"""The board list's table model: cell text, tooltips and sort keys. A game is parsed only when its row is needed."""

from enum import IntEnum
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from cardtable.formats import board_tags
from cardtable.gui.board_list.tricks_lost import TricksLostScanner
from cardtable.gui.widgets.basics import format_plain_tooltip
from cardtable.localization import N_, _, pgettext
from cardtable.model.board import Board, is_deck_list
from cardtable.model.game import Game
from cardtable.model.result_formatting import format_contract, format_margin, format_result, format_score
from cardtable.model.review import PlayError
from cardtable.model.scoring import convert_to_imps
from cardtable.model.seats import SEATS, Vulnerability
from cardtable.model.viewpoint import Viewpoint, build_viewpoint
from cardtable.text_formatting import format_signed
from cardtable.workspace.boards.list_redaction import build_row_viewpoint
from cardtable.workspace.boards.losses import convert_to_side, find_player_seats
from cardtable.workspace.boards.match import Match, parse_game_uncached
from cardtable.workspace.boards.order import FILE_ORDER
from cardtable.workspace.workspace import Workspace

type ModelIndex = QModelIndex | QPersistentModelIndex
_NO_PARENT = QModelIndex()
_ALIGN_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_ALIGN_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Column(IntEnum):
    BOARD = 0
    DEALER = 1
    VULNERABLE = 2
    CONTRACT = 3
    LEAD = 4
    RESULT = 5
    SCORE = 6
    IMPS = 7
    TRICKS_LOST = 8
    SEAT = 9
    AGAINST_PAR = 10
    PLAYER_TRICKS_LOST = 11


class ColumnHeading(NamedTuple):
    text: str  # untranslated, like `description`
    description: str
    widest_text: str  # the widest typical cell, or "" if the view measures the cells
    alignment: Qt.AlignmentFlag = _ALIGN_LEFT


COLUMN_HEADINGS = {
    Column.BOARD: ColumnHeading(N_("Board"), N_("The board's number, and its room"), ""),
    Column.DEALER: ColumnHeading(N_("Dealer"), N_("Dealer"), "W"),
    # Translators: a column heading, short for "Vulnerable".
    Column.VULNERABLE: ColumnHeading(N_("Vul"), N_("Vulnerable"), ""),
    Column.CONTRACT: ColumnHeading(N_("Contract"), N_("Contract and declarer"), "3NTXX W"),
    Column.LEAD: ColumnHeading(N_("Lead"), N_("Opening lead"), "♥10"),
    Column.RESULT: ColumnHeading(N_("±"), N_("Result: tricks over or under the contract"), "−10", _ALIGN_RIGHT),
    Column.SCORE: ColumnHeading(N_("NS"), N_("North-South's score"), "−2000", _ALIGN_RIGHT),
    Column.IMPS: ColumnHeading(
        N_("IMPs"), N_("IMPs to the team that sits North-South in this row"), "+24", _ALIGN_RIGHT
    ),
    Column.TRICKS_LOST: ColumnHeading(
        N_("Gave"), N_("Tricks given away: North-South's, then East-West's"), "0 : 0", _ALIGN_RIGHT
    ),
    Column.SEAT: ColumnHeading(N_("You"), N_("Your seat"), "NS", _ALIGN_RIGHT),
    Column.AGAINST_PAR: ColumnHeading(N_("vs par"), N_("Your side's score against par"), "−2000", _ALIGN_RIGHT),
    # Translators: a column heading, short for "Tricks given away".
    Column.PLAYER_TRICKS_LOST: ColumnHeading(N_("Gave"), N_("Tricks that you gave away"), "10", _ALIGN_RIGHT),
}
_DEAL_HEADING = ColumnHeading(N_("Deal"), N_("The deal's position in the list"), "")
_PLAYER_IMPS_HEADING = ColumnHeading(N_("IMPs"), N_("Your side's IMPs against the other table"), "(−24)", _ALIGN_RIGHT)
_ROOM_SORT_KEYS = {"open": 1, "closed": 2}


def _get_room(board: Board) -> str:
    return board_tags.get_tag_value(board, "Room")[:12].lower()


def format_game_cells(board: Board) -> dict[Column, str]:
    """Return the cell text of each column for which `board`'s game has a value."""
    game = board.game
    cells = {}
    if game.play and game.play.cards:
        cells[Column.LEAD] = str(game.play.cards[0].card)
    contract = game.contract
    if contract is None:
        return cells
    text = pgettext("contract", "Pass") if contract.is_passed_out else str(contract)
    cells[Column.CONTRACT] = text if contract.declarer is None else f"{text} {contract.declarer.letter}"
    if game.result is not None and not contract.is_passed_out:
        cells[Column.RESULT] = format_margin(contract, game.result)
    if score := format_signed(game.compute_score(board.vulnerable)):
        cells[Column.SCORE] = score
    return cells


def _compute_game_sort_key(board: Board, game: Game, column: Column) -> int | None:
    """Return the sort key of a `format_game_cells` cell: bidding order for contracts, suit and rank for leads."""
    contract = game.contract
    if column is Column.LEAD:
        lead = game.play.cards[0].card if game.play and game.play.cards else None
        return None if lead is None else 100 * lead.suit + lead.rank
    if contract is None:
        return None
    if column is Column.SCORE:
        return game.compute_score(board.vulnerable)
    if contract.strain is None:
        return 0 if column is Column.CONTRACT else None
    if column is Column.CONTRACT:
        return 100 * contract.level + 10 * (contract.strain + 1) + len(contract.risk.value)
    if game.result is None:
        return None
    return game.result if contract.is_ending else game.result - contract.tricks_needed


class BoardsModel(QAbstractTableModel):
    def __init__(self, workspace: Workspace, tricks_lost_scanner: TricksLostScanner, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._tricks_lost_scanner = tricks_lost_scanner
        self.boards: tuple[Board, ...] = ()
        self.is_deck_list = False
        self.match_tally = Match()
        self.order = FILE_ORDER
        self.player_name = ""
        self.abbreviates_rooms = False
        self._hidden_hand_cache: dict[int, bool] = {}

    def rowCount(self, parent: ModelIndex = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.boards)

    def columnCount(self, parent: ModelIndex = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(Column)

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role == Qt.ItemDataRole.DisplayRole:
            return self._format_cell(self.order.get_board_index(index.row()), Column(index.column()))
        if role == Qt.ItemDataRole.ToolTipRole:
            return format_plain_tooltip(self._describe_board(self.order.get_board_index(index.row())))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if orientation is not Qt.Orientation.Horizontal:
            return None
        heading = self.get_heading(Column(section))
        if role == Qt.ItemDataRole.DisplayRole:
            return _(heading.text)
        if role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
            return _(heading.description)
        return None

    def get_heading(self, column: Column) -> ColumnHeading:
        """Return the heading of `column`. In a match, `AGAINST_PAR` compares the player with the other table."""
        if column is Column.AGAINST_PAR and self.match_tally.swings:
            return _PLAYER_IMPS_HEADING
        return _DEAL_HEADING if column is Column.BOARD and self.is_deck_list else COLUMN_HEADINGS[column]

    def _get_player_imps(self, index: int) -> int | None:
        seats = find_player_seats(self.player_name, self.boards[index])
        return convert_to_side(self.match_tally.get_north_south_imps(index), seats)

    def _get_player_gain(self, index: int) -> int | None:
        """Return points against par or, in a match, IMPs against the other table (against par if it has no score)."""
        if (swing := self._get_player_imps(index)) is not None:
            return swing
        points = self._tricks_lost_scanner.get_player_loss(self.boards[index]).par_difference
        return convert_to_imps(points) if points is not None and self.match_tally.swings else points

    def _build_viewpoint(self, board_index: int) -> Viewpoint:
        other_index = self.match_tally.other_table_indices.get(board_index)
        other_board = None if other_index is None else self.boards[other_index]
        return build_row_viewpoint(self._workspace, self.boards[board_index], other_board)

    def format_board_name(self, board_index: int, is_short: bool) -> str:
        board = self.boards[board_index]
        room = _get_room(board)
        room = {"open": pgettext("room", "open"), "closed": pgettext("room", "closed")}.get(room, room)
        position = f"{board_index + 1}" if self.is_deck_list else f"({board_index + 1})"
        return f"{board.number or position} {room[:1] if is_short else room}".strip()

    def _format_cell(self, board_index: int, column: Column) -> str:
        board = self.boards[board_index]
        if column is Column.BOARD:
            return self.format_board_name(board_index, self.abbreviates_rooms)
        if column is Column.DEALER and self.is_deck_list:
            return board.effective_dealer.display_name
        if column is Column.DEALER:
            return "" if board.dealer is None else board.dealer.letter
        if column is Column.VULNERABLE:
            return board.vulnerable.display_name if board.vulnerable else ""
        if column is Column.SEAT:
            return "".join(seat.letter for seat in find_player_seats(self.player_name, board))
        viewpoint = self._build_viewpoint(board_index)
        # The lead is redacted with the results, because it reveals a card of a hidden hand.
        if column is not Column.CONTRACT and not viewpoint.is_result_visible:
            return ""
        if column is Column.IMPS:
            return format_signed(self.match_tally.swings.get(board_index))
        if column is Column.TRICKS_LOST:
            tricks_lost = self._tricks_lost_scanner.get_tricks_lost(board)
            return f"{tricks_lost.north_south} : {tricks_lost.east_west}" if tricks_lost else ""
        if column is Column.AGAINST_PAR:
            text = format_signed(self._get_player_gain(board_index))
            is_par_fallback = text and self.match_tally.swings and self._get_player_imps(board_index) is None
            return f"({text})" if is_par_fallback else text
        if column is Column.PLAYER_TRICKS_LOST:
            tricks = self._tricks_lost_scanner.get_player_loss(board).tricks_lost
            return "" if tricks is None else str(tricks)
        return format_game_cells(viewpoint.board).get(column, "")

    def find_costliest_error(self, board_index: int) -> PlayError | None:
        """Return the selected player's costliest error on the board, or None if there is none or it is redacted."""
        if not self.player_name:
            return None
        play_error = self._tricks_lost_scanner.get_player_loss(self.boards[board_index]).costliest_error
        return play_error if play_error and self._build_viewpoint(board_index).is_result_visible else None

    def compute_sort_key(self, board_index: int, column: Column) -> int | None:
        """Return a cell's sort key, or None if the cell is empty or the file's hidden hands redact it."""
        board = self.boards[board_index]
        if column is Column.BOARD:
            return 10 * (board.number or board_index + 1) + _ROOM_SORT_KEYS.get(_get_room(board), 0)
        if column is Column.DEALER:
            return board.effective_dealer if self.is_deck_list else board.dealer
        if column is Column.VULNERABLE:
            return list(Vulnerability).index(board.vulnerable) if board.vulnerable else None
        if column is Column.SEAT:
            return min(find_player_seats(self.player_name, board), default=None)
        key = self._compute_result_sort_key(board_index, column)
        other_index = self.match_tally.other_table_indices.get(board_index, board_index)
        if key is None or not (self._has_hidden_hand(board_index) or self._has_hidden_hand(other_index)):
            return key
        if column is Column.CONTRACT:  # visible unless it answers a bidding question
            visible_game = build_viewpoint(board, self._workspace.rules, frozenset(SEATS)).game
            return _compute_game_sort_key(board, visible_game, column)
        return None

    def _compute_result_sort_key(self, board_index: int, column: Column) -> int | None:
        board = self.boards[board_index]
        if column is Column.IMPS:
            return self.match_tally.swings.get(board_index)
        if column is Column.TRICKS_LOST:
            tricks_lost = self._tricks_lost_scanner.get_tricks_lost(board)
            return 100 * sum(tricks_lost) + tricks_lost.north_south if tricks_lost else None
        if column is Column.AGAINST_PAR:
            return self._get_player_gain(board_index)
        if column is Column.PLAYER_TRICKS_LOST:
            return self._tricks_lost_scanner.get_player_loss(board).tricks_lost
        game = parse_game_uncached(board)
        self._hidden_hand_cache[board_index] = bool(game.hidden_seats)
        return _compute_game_sort_key(board, game, column)

    def _has_hidden_hand(self, board_index: int) -> bool:
        if board_index not in self._hidden_hand_cache:
            self._hidden_hand_cache[board_index] = bool(parse_game_uncached(self.boards[board_index]).hidden_seats)
        return self._hidden_hand_cache[board_index]

    def _describe_board(self, board_index: int) -> str:
        board = self.boards[board_index]
        viewpoint = self._build_viewpoint(board_index)
        game = viewpoint.game
        if game.contract is None:
            return ""
        board_name = self.format_board_name(board_index, is_short=False)
        lines = [_("Board {number}").format(number=board_name), format_contract(game.contract)]
        if viewpoint.is_result_visible:
            lines += [format_result(game), format_score(game.compute_score(board.vulnerable))]
            if tricks_lost := self._tricks_lost_scanner.get_tricks_lost(board):
                lines.append(_("Tricks given away: NS {north_south}, EW {east_west}").format(**tricks_lost._asdict()))
            if (swing := self._get_player_imps(board_index)) is not None:
                lines.append(_("Your side's IMPs against the other table: {imps}").format(imps=format_signed(swing)))
            points = self._tricks_lost_scanner.get_player_loss(board).par_difference if self.player_name else None
            if points is not None:
                lines.append(_("Your side against par: {points}").format(points=format_signed(points)))
            if play_error := self.find_costliest_error(board_index):
                lines.append(f"{play_error.description}.")
                lines.append(_("Click the number under Gave, or press Enter, to see that card."))
        return "\n".join(filter(None, lines))

    def set_boards(self, boards: tuple[Board, ...]) -> None:
        """Replace the rows with `boards` without a model reset, which would lose the scroll position during a load."""
        self.match_tally = Match()
        self._hidden_hand_cache = {}
        self.is_deck_list = is_deck_list(boards)
        old_count, new_count = len(self.boards), len(boards)
        if new_count > old_count:
            self.beginInsertRows(_NO_PARENT, old_count, new_count - 1)
            self.boards = boards
            self.endInsertRows()
        elif new_count < old_count:
            self.beginRemoveRows(_NO_PARENT, new_count, old_count - 1)
            self.boards = boards
            self.endRemoveRows()
        self.boards = boards
        if boards:
            self.dataChanged.emit(self.index(0, 0), self.index(new_count - 1, len(Column) - 1))
