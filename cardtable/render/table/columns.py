"""Card poses for dummy, which lies in columns by suit in the area of its fan."""

from collections.abc import Sequence
from itertools import batched, groupby
from math import ceil

from cardtable.model.cards import Card
from cardtable.model.seats import Seat
from cardtable.render.table.fans import Pose
from cardtable.render.table.geometry import CARD_HEIGHT, CardShape, TableLayout

# In widths of a column's cards.
_COLUMN_GAP = 0.12
_MAX_HEADER_HEIGHT = 0.32
_OVERLAP = 0.16  # of one card by the next; enough to fill the rounded corners of the upper card

_MIN_HEADER_PX, _MIN_HEADER_RATIO = 12, 0.19  # the ratio is to the layout's card width
_MIN_LAST_HEIGHT, _PREFERRED_LAST_HEIGHT = 1.3, 1.9  # of the last card in the longest column, in header heights
_MIN_ROW_COUNT = 4


def _split_into_columns(cards: Sequence[Card], max_row_count: int) -> list[tuple[Card, ...]]:
    """Return one column for each suit of `cards`, or several for a suit that is longer than `max_row_count`."""
    columns: list[tuple[Card, ...]] = []
    for _suit, group in groupby(cards, key=lambda card: card.suit):
        suit_cards = list(group)
        column_count = ceil(len(suit_cards) / max_row_count)
        columns += batched(suit_cards, ceil(len(suit_cards) / column_count), strict=False)
    return columns


def compute_column_poses(layout: TableLayout, seat: Seat, cards: Sequence[Card]) -> list[Pose]:
    """Return the poses of `cards`, which are grouped by suit and not empty, column by column from the top left."""
    hand_rect, label_rect = layout.hand_rects[seat], layout.label_rects[seat]
    available_width = max(hand_rect.width, label_rect.width)
    available_height = label_rect.top - layout.text_size / 4 - hand_rect.top
    min_header_px = max(_MIN_HEADER_PX, _MIN_HEADER_RATIO * layout.card_width)
    max_row_count = max(_MIN_ROW_COUNT, int(available_height / min_header_px + 1 - _MIN_LAST_HEIGHT))
    columns = _split_into_columns(cards, max_row_count)
    card_width = max(1, min(layout.card_width, int(available_width / (len(columns) * (1 + _COLUMN_GAP)))))
    covered_count = max(map(len, columns)) - 1
    header_px = min(
        max(min_header_px, available_height / (covered_count + _PREFERRED_LAST_HEIGHT)),
        available_height / (covered_count + _MIN_LAST_HEIGHT),
        _MAX_HEADER_HEIGHT * card_width,
    )
    header_height = header_px / card_width
    poses = []
    for column_index, column in enumerate(columns):
        x = hand_rect.centre[0] + (column_index - (len(columns) - 1) / 2) * (1 + _COLUMN_GAP) * card_width
        for row_index, card in enumerate(column):
            top = row_index * header_height
            max_height = CARD_HEIGHT if card is column[-1] else header_height + _OVERLAP
            shape = CardShape(min(max_height, available_height / card_width - top), header_height)
            y = hand_rect.top + (top + shape.height / 2) * card_width
            poses.append(Pose(card, x, y, card_width / layout.card_width, shape=shape))
    return poses
