"""The table model of the finished hands, newest first."""

from collections.abc import Sequence
from datetime import datetime

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from cardtable.localization import N_, _
from cardtable.model.calls import Contract, Risk, Strain
from cardtable.model.game import Game
from cardtable.model.result_formatting import format_contract, format_result
from cardtable.model.seats import Seat
from cardtable.text_formatting import format_signed
from cardtable.workspace.history.hand_file import HandSummary
from cardtable.workspace.history.progress import Role, get_role

type _Index = QModelIndex | QPersistentModelIndex

_COLUMN_TITLES = (
    N_("Played"), N_("Your side"), N_("Contract"), N_("Result"), N_("Score"), N_("Other table"), N_("IMPs"),
)  # fmt: skip
_FIRST_NUMERIC_COLUMN = 4
_ROLE_LABELS = {Role.DECLARER: N_("Declared"), Role.DEFENDER: N_("Defended")}
_ROOT_INDEX = QModelIndex()


def _format_cells(hand: HandSummary) -> tuple[str, ...]:
    role, imps = get_role(hand), format_signed(hand.imps) or "—"
    return (
        f"{hand.finished_at:%Y-%m-%d  %H:%M}",
        _(_ROLE_LABELS[role]) if role else "",
        format_contract(hand.game.contract),
        format_result(hand.game),
        format_signed(hand.score),
        format_signed(hand.other_table_score) or "—",
        imps if hand.is_first_try else _("{imps} (repeat)").format(imps=imps),
    )


def list_longest_texts() -> list[str]:
    """Return about the longest text of each column, since measuring every row would be slow."""
    game = Game(contract=Contract(7, Strain.NO_TRUMPS, Risk.DOUBLED, Seat.SOUTH), result=3)
    cells = _format_cells(HandSummary(datetime(2000, 1, 1), "", 0, Seat.EAST, False, game, 2600, -100))
    return [max(cell, _(title), key=len) for cell, title in zip(cells, _COLUMN_TITLES, strict=True)]


class HandListModel(QAbstractTableModel):
    def __init__(self, parent: QObject, hands: Sequence[HandSummary]) -> None:
        super().__init__(parent)
        self.hands = hands[::-1]

    def rowCount(self, parent: _Index = _ROOT_INDEX) -> int:
        return 0 if parent.isValid() else len(self.hands)

    def columnCount(self, parent: _Index = _ROOT_INDEX) -> int:
        return 0 if parent.isValid() else len(_COLUMN_TITLES)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == Qt.ItemDataRole.DisplayRole and index.isValid():
            return _format_cells(self.hands[index.row()])[index.column()]
        return _get_alignment(index.column()) if role == Qt.ItemDataRole.TextAlignmentRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if orientation is Qt.Orientation.Vertical:
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return _(_COLUMN_TITLES[section])
        return _get_alignment(section) if role == Qt.ItemDataRole.TextAlignmentRole else None


def _get_alignment(column: int) -> Qt.AlignmentFlag:
    flags = Qt.AlignmentFlag
    return flags.AlignVCenter | (flags.AlignRight if column >= _FIRST_NUMERIC_COLUMN else flags.AlignLeft)
