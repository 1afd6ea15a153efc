"""The mapping between rows of the sorted board list and board indices in the set."""

from collections.abc import Sequence

from cardtable.model.board import Board


class RowOrder:
    """The board index of each row. Empty `indices` mean file order, for a set of any size."""

    def __init__(self, indices: Sequence[int] = ()) -> None:
        self.indices = indices
        self._rows = [0] * len(indices)
        for row, index in enumerate(indices):
            self._rows[index] = row

    def get_board_index(self, row: int) -> int:
        """Return the index of the board in `row`. Boards added since the sort follow in file order."""
        return self.indices[row] if 0 <= row < len(self.indices) else row

    def get_row(self, index: int) -> int:
        return self._rows[index] if 0 <= index < len(self._rows) else index

    def adjust_for_edit(self, old_boards: Sequence[Board], new_boards: Sequence[Board]) -> RowOrder:
        """Return a provisional order for `new_boards`, for use until they are sorted again."""
        if len(new_boards) >= len(self.indices):
            return self
        rows = {id(board): self.get_row(index) for index, board in enumerate(old_boards)}
        return sort_by_keys([rows.get(id(board)) for board in new_boards], is_descending=False)


FILE_ORDER = RowOrder()


def sort_by_keys(keys: Sequence[int | None], is_descending: bool) -> RowOrder:
    """Return the stable sort order of `keys`, one for each board. None sorts last in both directions."""
    keys_by_index = {index: key for index, key in enumerate(keys) if key is not None}
    blank_indices = [index for index, key in enumerate(keys) if key is None]
    return RowOrder(sorted(keys_by_index, key=keys_by_index.__getitem__, reverse=is_descending) + blank_indices)
