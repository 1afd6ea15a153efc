"""The geometry of justified fans and of dummy's columns."""

from itertools import pairwise
from math import dist

import pytest
from PySide6.QtCore import QPointF, QRectF

from cardtable.gui.table.card_selection import find_card_at
from cardtable.model.cards import NEW_DECK, SUITS
from cardtable.model.seats import SEATS, Seat
from cardtable.render.table.columns import compute_column_poses
from cardtable.render.table.fans import compute_fan_poses
from cardtable.render.table.frames import Frame
from cardtable.render.table.geometry import MARKED_CARD_GROWTH, Seating, compute_layout

TABLE_SIZES = [(480, 340), (760, 380), (1920, 1000), (3840, 2160), (900, 1400)]
SUIT_LENGTHS = [(4, 3, 3, 3), (5, 4, 4, 0), (7, 3, 2, 1), (6, 6, 1, 0), (13, 0, 0, 0), (0, 1, 0, 0)]


def build_hand(suit_lengths):
    return [
        card
        for suit, length in zip(SUITS, suit_lengths, strict=True)
        for card in [card for card in NEW_DECK if card.suit is suit][:length]
    ]


def compute_play_layout(size):
    return compute_layout(*size, Seating(growth=MARKED_CARD_GROWTH, is_justified=True))


def map_rect(pose, layout, rect):
    """Return the bounds in table coordinates of `rect`, which is in widths of the card at `pose`."""
    return pose.to_table_transform(layout.card_width).mapRect(QRectF(*(layout.card_width * side for side in rect)))


def map_card_rect(pose, layout):
    return map_rect(pose, layout, (0, 0, 1, pose.shape.height))


def measure_advances(layout, suit_lengths):
    poses = compute_fan_poses(layout, Seat.SOUTH, build_hand(suit_lengths), in_suits=True)
    return [dist((left.x, left.y), (right.x, right.y)) for left, right in pairwise(poses)]


def test_each_of_three_cards_is_at_least_40_pixels_wide_on_the_smallest_table():
    assert min(measure_advances(compute_play_layout((760, 380)), (2, 1, 0, 0))) >= 40


def test_the_advance_between_suits_is_half_as_large_again():
    advances = measure_advances(compute_play_layout((1920, 1000)), (4, 3, 3, 3))
    expected_ratios = [1, 1, 1, 1.5, 1, 1, 1.5, 1, 1, 1.5, 1, 1]
    assert [advance / advances[0] for advance in advances] == pytest.approx(expected_ratios, abs=0.02)


@pytest.mark.parametrize("card_count", range(1, 14))
def test_a_justified_fan_stays_in_its_area(card_count):
    layout = compute_play_layout((760, 380))
    poses = compute_fan_poses(layout, Seat.EAST, build_hand((4, 3, 3, 3))[:card_count], in_suits=True)
    area = QRectF(*layout.hand_rects[Seat.EAST]).adjusted(-1, -1, 1, 1)
    assert [pose.face for pose in poses if not area.contains(map_card_rect(pose, layout))] == []


def test_each_suit_of_dummy_has_one_column():
    poses = compute_column_poses(compute_play_layout((760, 380)), Seat.NORTH, build_hand((6, 4, 0, 3)))
    column_xs = sorted({pose.x for pose in poses})
    assert [column_xs.index(pose.x) for pose in poses] == [0] * 6 + [1] * 4 + [2] * 3


@pytest.mark.parametrize("suit_lengths", SUIT_LENGTHS, ids=str)
@pytest.mark.parametrize("size", TABLE_SIZES, ids=str)
def test_columns_overlap_nothing_at_any_side(size, suit_lengths):
    layout = compute_play_layout(size)
    obstacles = [QRectF(*rect) for rect in (*layout.label_rects, *layout.corners)]
    for seat in SEATS:
        for pose in compute_column_poses(layout, seat, build_hand(suit_lengths)):
            card_rect = map_card_rect(pose, layout)
            assert QRectF(0, 0, *size).contains(card_rect)
            assert not any(map(card_rect.intersects, obstacles))


@pytest.mark.parametrize("suit_lengths", SUIT_LENGTHS, ids=str)
@pytest.mark.parametrize("size", TABLE_SIZES, ids=str)
def test_every_header_in_a_column_is_readable_and_clickable(size, suit_lengths):
    layout, hand = compute_play_layout(size), build_hand(suit_lengths)
    poses = compute_column_poses(layout, Seat.WEST, hand)
    headers = [map_rect(pose, layout, pose.shape.index_rect) for pose in poses]
    assert min(header.height() for header in headers) >= 10
    frame = Frame(poses, layout.card_width)
    assert [find_card_at(frame, header.topLeft() + QPointF(1, 1)) for header in headers] == hand
    assert [find_card_at(frame, header.bottomRight() - QPointF(1, 1)) for header in headers] == hand


def test_both_marks_of_a_column_card_are_in_its_header():
    for pose in compute_column_poses(compute_play_layout((760, 380)), Seat.NORTH, build_hand((6, 4, 0, 3))):
        mark_rects = [QRectF(*pose.shape.get_mark_rect(mark_index)) for mark_index in range(2)]
        assert all(map(QRectF(*pose.shape.index_rect).contains, mark_rects))
