"""The table's layout for a given size. Lengths without a unit are in card widths."""

from bisect import bisect_left
from functools import lru_cache
from math import cos, sin
from typing import NamedTuple

from cardtable.model.seats import SEATS, Seat

CARD_HEIGHT = 1.4
INDEX_STRIP, INDEX_DEPTH = 0.233, 0.5  # the corner of a card that holds its rank and suit
STARRED_CARD_GROWTH = 0.13  # the relative size increase of the best or the hinted card
MARKED_CARD_GROWTH = 0.07  # the same, of a legal or a wrong card
SUIT_GAP = 0.04
PLAY_SUIT_GAP_RATIO = 0.5  # of the gap between suits to the step between cards, in Play
DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # from the centre to the top, right, bottom and left
DEFAULT_FONT_PX = 12
_MARK_SIZE = 0.215
_HIDDEN_SCALE, _HIDDEN_STEP = 0.62, 0.14
_FIXED_LAYOUT_HIDDEN_SCALE = 0.8  # of a hidden hand that occupies a visible hand's area
_MAX_STEP, _MAX_SPAN = 0.74, 2.75  # the limits on spreading a short hand
_COMPASS_DIAMETER = 2.04  # in widths of the deck, which lies within its letters
_CENTRE_WIDTH, _CENTRE_HEIGHT = 2.4, 2.2  # of the compass with its arrow, and of a trick
_LONG_HAND_SIZE = 10  # cards
_SMALL_CENTRE_SCALE = 0.82  # between two hidden hands

type Point = tuple[float, float]


class Rect(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height


class CardShape(NamedTuple):
    """The size of a card and the positions on it that no neighbour covers, in widths of the card."""

    height: float = CARD_HEIGHT
    header_height: float = 0.0  # in a column, of the visible strip, which has rank and suit side by side; otherwise 0

    @property
    def index_rect(self) -> Rect:
        """The area of the rank and suit."""
        return Rect(0, 0, 1, self.header_height) if self.header_height else Rect(0, 0, INDEX_STRIP, INDEX_DEPTH + 0.05)

    def get_mark_rect(self, mark_index: int) -> Rect:
        """Return the area for a number, a value or a badge. `mark_index` is 0 for the first mark, 1 for a second."""
        if not self.header_height:
            return Rect(0.008, 0.56 + mark_index * _MARK_SIZE, _MARK_SIZE, _MARK_SIZE)
        height = min(_MARK_SIZE, 0.88 * self.header_height)
        return Rect(0.96 - (mark_index + 1) * _MARK_SIZE, (self.header_height - height) / 2, _MARK_SIZE, height)


FULL_CARD_SHAPE = CardShape()


class Fan(NamedTuple):
    """The shape of a full hand. Its cards rotate about one pivot, and its lengths are in widths of its own cards."""

    card_count: int
    step: float  # from one card to the next, at the foot of their indices
    scale: float = 1.0  # of its cards, relative to those of a visible hand
    growth: float = 0.0  # the relative size increase of a card for which height is reserved
    is_justified: bool = False  # a hand with fewer than `card_count` cards spreads over the whole span

    @property
    def rise(self) -> float:
        """The height that is reserved above the cards."""
        return self.growth * CARD_HEIGHT

    @property
    def span(self) -> float:
        gap_count = max(0, self.card_count - 1)
        suit_gap = PLAY_SUIT_GAP_RATIO * INDEX_STRIP if self.is_justified else SUIT_GAP
        return gap_count * self.step + min(3, gap_count) * suit_gap

    @property
    def radius(self) -> float:
        """The distance from the pivot to the foot of an index."""
        return max(4.2, 2.3 * self.span)

    @property
    def max_angle(self) -> float:
        """The angle of the outermost card, in radians."""
        return self.span / 2 / self.radius

    @property
    def width(self) -> float:
        card_width = 1 + STARRED_CARD_GROWTH if self.growth else 1
        return 2 * (self.radius + INDEX_DEPTH + self.rise) * sin(self.max_angle) + card_width * cos(self.max_angle)

    @property
    def base_width(self) -> float:
        """The distance between its two lowest corners."""
        return 2 * (self.radius + INDEX_DEPTH - CARD_HEIGHT) * sin(self.max_angle) + 1

    def compute_depth(self, offset_x: float) -> float:
        """Return the distance from the fan's top to its lower edge, at `offset_x` from its middle."""
        return self.rise + CARD_HEIGHT + offset_x**2 / (2 * (self.radius + INDEX_DEPTH - CARD_HEIGHT))


class Seating(NamedTuple):
    """The properties of a scene that determine its layout."""

    hand_size: int = 13
    hidden_seats: frozenset[Seat] = frozenset()
    growth: float = STARRED_CARD_GROWTH
    bottom_seat: Seat = Seat.SOUTH
    has_fixed_layout: bool = False  # a hidden hand occupies a visible hand's area, so revealing it moves nothing
    is_justified: bool = False  # see `Fan.is_justified`; hidden hands never are


class TableLayout(NamedTuple):
    width: int
    height: int
    card_width: int  # in pixels, of a card in a visible hand
    fans: tuple[Fan, ...]  # by seat, as are `hand_rects` and `label_rects`
    hand_rects: tuple[Rect, ...]  # the bounds of each fan
    label_rects: tuple[Rect, ...]
    corners: tuple[Rect, ...]  # top left, top right, bottom left, bottom right
    centre: Point
    centre_scale: float  # of the deck and the compass
    text_size: float
    bottom_seat: Seat
    labels_overlap_cards: bool

    @property
    def compass_diameter(self) -> int:
        return round(_COMPASS_DIAMETER * self.centre_scale * self.card_width)

    @property
    def centre_rect(self) -> Rect:
        """The free area around the centre, between the side seats and above the bottom hand."""
        x, y = self.centre
        left_seat, right_seat = self.bottom_seat.offset_by(1), self.bottom_seat.offset_by(3)
        clearances = (
            min(x - rects[left_seat].right, rects[right_seat].left - x) for rects in (self.label_rects, self.hand_rects)
        )
        half_width = min(clearances) - self.text_size / 2
        half_height = self.hand_rects[self.bottom_seat].top - y - self.text_size / 3
        return Rect(x - half_width, y - half_height, 2 * half_width, 2 * half_height)


def get_table_side(seat: Seat, bottom_seat: Seat) -> int:
    """Return the side at which `seat` is drawn: 0 is the top, and the others follow clockwise."""
    return (seat - bottom_seat + 2) % 4


class _SeatArea(NamedTuple):
    """A fan with its seat label under it. The rectangles are in pixels from the middle of the fan's top."""

    fan: Fan
    hand_rect: Rect
    label_rect: Rect
    width: float
    height: float


def _compute_seat_area(fan: Fan, card_width: int, text_size: float, label_overlaps_cards: bool = False) -> _SeatArea:
    """Lay out `fan` and its label. If `label_overlaps_cards`, the label covers both bottom corners of the fan."""
    scaled_card_width = card_width * fan.scale
    base_width = fan.base_width
    fan_width = fan.width * scaled_card_width
    hand_rect = Rect(-fan_width / 2, 0, fan_width, fan.compute_depth(base_width / 2) * scaled_card_width)
    height = round(1.9 * text_size)
    preferred_width = min(18 * text_size, 3.8 * card_width)  # for a name and a number, on a small table
    width = min((15 if fan.scale < 1 else 24) * text_size, max(2.9 * card_width, preferred_width, 12.5 * text_size))
    if label_overlaps_cards:
        width = max(min(width, 16.5 * text_size), base_width * scaled_card_width + height)
        top = hand_rect.height + 0.05 * height - height
    else:
        top = (
            fan.compute_depth(min((width - text_size) / scaled_card_width, base_width) / 2) * scaled_card_width
            + 0.45 * text_size
        )
    label_rect = Rect(-width / 2, top, width, height)
    return _SeatArea(fan, hand_rect, label_rect, max(fan_width, width), max(label_rect.bottom, hand_rect.height))


def _compute_text_size(width: int, height: int, system_font_px: float) -> float:
    """Return a size that grows with the table, and is at least `system_font_px` unless that would crowd the cards."""
    available_size = min(width / 1.55, height)
    return max(DEFAULT_FONT_PX, available_size / 46, min(system_font_px, available_size / 26))


def _compute_corners(width: int, height: int, margin: float, sides: list[Rect]) -> tuple[Rect, ...]:
    """Return the free corners between the seats' rectangles, which `sides` lists clockwise from the top."""
    top, right, bottom, left = sides

    def build_corner_rect(start: float, upper: float, end: float, lower: float) -> Rect:
        return Rect(start + margin, upper + margin, end - start - 2 * margin, lower - upper - 1.5 * margin)

    return (
        build_corner_rect(0, 0, top.left, left.top),
        build_corner_rect(top.right, 0, width, right.top),
        build_corner_rect(0, left.bottom - margin / 2, bottom.left, height - margin / 2),
        build_corner_rect(bottom.right, right.bottom - margin / 2, width, height - margin / 2),
    )


def _with_hidden_fans(layout: TableLayout, seating: Seating) -> TableLayout:
    """Return `layout` with a smaller fan above the label of each hidden seat of `seating`."""
    fan = Fan(seating.hand_size, _HIDDEN_STEP, _FIXED_LAYOUT_HIDDEN_SCALE)
    hidden_rect = _compute_seat_area(fan, layout.card_width, layout.text_size).hand_rect
    fans, hand_rects = list(layout.fans), list(layout.hand_rects)
    for seat in seating.hidden_seats:
        fans[seat] = fan
        hand_rects[seat] = hidden_rect._replace(
            left=hand_rects[seat].centre[0] + hidden_rect.left, top=hand_rects[seat].bottom - hidden_rect.height
        )
    return layout._replace(fans=tuple(fans), hand_rects=tuple(hand_rects))


@lru_cache(maxsize=8)
def compute_layout(width: int, height: int, seating: Seating, system_font_px: float = DEFAULT_FONT_PX) -> TableLayout:
    """Return the layout with the largest cards that fit in `width` by `height` pixels."""
    if seating.has_fixed_layout:
        all_visible_seating = seating._replace(hidden_seats=frozenset(), has_fixed_layout=False)
        return _with_hidden_fans(compute_layout(width, height, all_visible_seating, system_font_px), seating)
    text_size = _compute_text_size(width, height, system_font_px)
    margin = 4 + min(width, height) / 90
    seats = sorted(SEATS, key=lambda seat: get_table_side(seat, seating.bottom_seat))
    centre_scale = _SMALL_CENTRE_SCALE if {seats[1], seats[3]} <= seating.hidden_seats else 1.0
    labels_overlap_cards = height < min(40 * text_size, width / 1.5) and seating.hand_size >= _LONG_HAND_SIZE
    hidden_fan = Fan(seating.hand_size, _HIDDEN_STEP, _HIDDEN_SCALE)

    def compute_seat_areas(card_width: int, step: float) -> list[_SeatArea]:
        visible_fan = Fan(seating.hand_size, step, growth=seating.growth, is_justified=seating.is_justified)
        hidden_area, visible_area = (
            _compute_seat_area(hidden_fan, card_width, text_size),
            _compute_seat_area(visible_fan, card_width, text_size, labels_overlap_cards),
        )
        return [hidden_area if seat in seating.hidden_seats else visible_area for seat in seats]

    def compute_centre_height(card_width: int, *sides: _SeatArea) -> float:
        """Return the minimum gap between the top and bottom seats that fits the compass and `sides`."""
        return max(_CENTRE_HEIGHT * centre_scale * card_width, *(side.height - 0.1 * card_width for side in sides))

    def compute_slack(card_width: int, step: float) -> Point:
        top, right, bottom, left = compute_seat_areas(card_width, step)
        used_width = left.width + right.width + _CENTRE_WIDTH * centre_scale * card_width
        used_height = top.height + bottom.height + compute_centre_height(card_width, left, right)
        return width - 2 * margin - used_width, height - 2 * margin - used_height

    card_width = max(
        8,
        bisect_left(range(width), True, lo=8, key=lambda card_width: min(compute_slack(card_width, INDEX_STRIP)) < 0)
        - 1,
    )
    if seating.hand_size < _LONG_HAND_SIZE:
        # Shrink a short hand slightly, so that it can spread enough to show its faces.
        card_width = max(8, min(card_width, int(width / 9.6)))
    max_step = max(INDEX_STRIP, min(_MAX_STEP, _MAX_SPAN / max(1, seating.hand_size - 1)))
    steps = (max_step - (max_step - INDEX_STRIP) * step_index / 12 for step_index in range(12))
    step = next((step for step in steps if compute_slack(card_width, step)[0] >= 0), INDEX_STRIP)
    if compute_slack(card_width, step)[1] < 0:  # a wider fan is deeper too
        card_width = max(
            8,
            bisect_left(range(card_width), True, key=lambda card_width: compute_slack(max(1, card_width), step)[1] < 0)
            - 1,
        )

    top, right, bottom, left = seat_areas = compute_seat_areas(card_width, step)
    slack_x, slack_y = (max(0.0, slack) for slack in compute_slack(card_width, step))
    offset_x = _CENTRE_WIDTH * centre_scale * card_width / 2 + min(slack_x / 4, 0.7 * card_width)
    offset_y = compute_centre_height(card_width, left, right) / 2 + min(slack_y / 3.2, 1.2 * card_width)
    x = min(max(width / 2, margin + left.width + offset_x), width - margin - right.width - offset_x)
    y = (height + top.height - bottom.height) / 2

    def compute_side_top(seat_area: _SeatArea) -> float:
        """Return the top of a side fan: level with the compass, but below the top seat's label."""
        return y - min((seat_area.height + seat_area.fan.rise * card_width * 0.6) / 2, offset_y + 0.06 * card_width)

    origins = [
        (x, y - offset_y - top.height),
        (x + offset_x + right.width / 2, compute_side_top(right)),
        (x, y + offset_y),
        (x - offset_x - left.width / 2, compute_side_top(left)),
    ]

    def translate_rect(rect: Rect, side: int) -> Rect:
        return rect._replace(left=rect.left + origins[side][0], top=rect.top + origins[side][1])

    sides = [get_table_side(seat, seating.bottom_seat) for seat in SEATS]
    occupied_rects = [
        translate_rect(Rect(-seat_area.width / 2, 0, seat_area.width, seat_area.height), side)
        for side, seat_area in enumerate(seat_areas)
    ]
    return TableLayout(
        width,
        height,
        card_width,
        fans=tuple(seat_areas[side].fan for side in sides),
        hand_rects=tuple(translate_rect(seat_areas[side].hand_rect, side) for side in sides),
        label_rects=tuple(translate_rect(seat_areas[side].label_rect, side) for side in sides),
        corners=_compute_corners(width, height, margin, occupied_rects),
        centre=(x, y),
        centre_scale=centre_scale,
        text_size=text_size,
        bottom_seat=seating.bottom_seat,
        labels_overlap_cards=labels_overlap_cards,
    )
