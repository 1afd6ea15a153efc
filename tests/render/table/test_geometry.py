from functools import reduce
from itertools import combinations
from operator import or_

import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF

from cardtable.model.board import Board
from cardtable.model.cards import NEW_DECK
from cardtable.model.seats import SEATS, Seat
from cardtable.model.shuffling import SeededRandom
from cardtable.model.viewpoint import build_viewpoint
from cardtable.render.table.fans import compute_spread_poses
from cardtable.render.table.frames import build_seating, compute_hand_poses, compute_pile_poses
from cardtable.render.table.geometry import Seating, compute_layout
from cardtable.workspace.preferences import Preferences
from cardtable.workspace.scene import build_scene

NORTH, EAST, SOUTH, WEST = SEATS
# The table's own size, from a 760×480 window on up to 4K.
SIZES = [(760, 390), (650, 515), (900, 515), (1040, 680), (1366, 680), (1920, 1080), (3840, 2160), (900, 1400)]
HIDDEN = [(), (EAST, WEST), (NORTH, EAST, WEST), (NORTH, EAST), (SOUTH,)]


def build_test_scene(hand_size, hidden=()):
    deck = SeededRandom("a").shuffle_cards()
    board = Board(fixed_hands=tuple(deck[13 * seat :][:13] for seat in SEATS))
    scene = build_scene(build_viewpoint(board, Preferences().rules, frozenset(hidden)), Preferences())
    seats = tuple(seat._replace(faces=(seat.faces * 2)[:hand_size]) for seat in scene.seats)
    return scene._replace(seats=seats, hand_size=hand_size, is_grouped_by_suit=hand_size <= 13)


def map_card_region(pose, card_width, width_ratio=1.0, height_ratio=1.4):
    """Return a part of a card, measured from its top left corner, in table coordinates."""
    return pose.to_table_transform(card_width).map(
        QPolygonF(QRectF(0, 0, width_ratio * card_width, height_ratio * card_width))
    )


@pytest.mark.parametrize("hand_size", [1, 2, 5, 7, 13, 20])
def test_no_index_is_covered_wherever_the_best_card_is(hand_size):
    scene = build_test_scene(hand_size)
    layout = compute_layout(1040, 680, build_seating(scene))
    seat = scene.seats[NORTH]
    if hand_size > 13:
        seat = seat._replace(faces=NEW_DECK[:hand_size])  # without duplicates
    for best in seat.faces:
        poses = compute_hand_poses(layout, seat._replace(best_card=best), scene.is_grouped_by_suit)
        for under, over in combinations(poses, 2):
            assert not map_card_region(under, layout.card_width, 0.23, 0.5).intersects(
                map_card_region(over, layout.card_width)
            )


def has_overlap(first_shapes, second_shapes):
    bounding_rect = reduce(or_, (second_shape.boundingRect() for second_shape in second_shapes))
    nearby_shapes = [
        first_shape for first_shape in first_shapes if bounding_rect.intersects(first_shape.boundingRect())
    ]
    return any(first_shape.intersects(second_shape) for first_shape in nearby_shapes for second_shape in second_shapes)


@pytest.mark.parametrize("hidden", HIDDEN, ids=str)
@pytest.mark.parametrize("hand_size", [1, 13, 20])
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_everything_is_on_the_table_and_nothing_overlaps(size, hand_size, hidden):
    scene = build_test_scene(hand_size, hidden)
    for font in (12, 24):
        layout = compute_layout(*size, build_seating(scene), font)
        x, y = layout.centre
        radius = layout.compass_diameter / 2
        shape_groups = [[QPolygonF(QRectF(*rect))] for rect in (*layout.label_rects, *layout.corners)]
        rim = [(1, 0), (0.7, 0.7), (0, 1), (-0.7, 0.7), (-1, 0), (-0.7, -0.7), (0, -1), (0.7, -0.7)]
        shape_groups.append([QPolygonF([QPointF(x + radius * right, y + radius * down) for right, down in rim])])
        for seat in scene.seats:
            raised = seat._replace(wrong_indices=frozenset() if seat.is_hidden else frozenset(range(hand_size)))
            poses = [
                *compute_hand_poses(layout, seat, scene.is_grouped_by_suit),
                *compute_hand_poses(layout, raised, scene.is_grouped_by_suit),
            ]
            shape_groups.append([map_card_region(pose, layout.card_width) for pose in poses])
            if layout.labels_overlap_cards:
                seat_label = shape_groups[seat.seat]
                assert not has_overlap(
                    seat_label, [map_card_region(pose, layout.card_width, 0.23, 0.78) for pose in poses]
                )
                shape_groups[-1] += seat_label
                shape_groups[seat.seat] = []
        assert all(QRectF(0, 0, *size).contains(shape.boundingRect()) for group in shape_groups for shape in group)
        for (first, first_shapes), (second, second_shapes) in combinations(enumerate(filter(None, shape_groups)), 2):
            assert not has_overlap(first_shapes, second_shapes), (font, first, second)


@pytest.mark.parametrize(("size", "font"), [((1440, 690), 24), ((760, 390), 12), ((947, 472), 12)], ids=str)
def test_a_seat_label_over_a_fan_covers_the_card_corners(size, font):
    scene = build_test_scene(13)
    layout = compute_layout(*size, build_seating(scene), font)
    rect = QRectF(*layout.label_rects[NORTH])
    seat_label = QPainterPath()
    seat_label.addRoundedRect(rect, rect.height() / 2, rect.height() / 2)
    poses = compute_hand_poses(layout, scene.seats[NORTH]._replace(best_card=None), scene.is_grouped_by_suit)
    # Each corner is rounded, and its tip lies this far inside the card's rectangle.
    tips = [QPointF(across, 1.38) * layout.card_width for across in (0.02, 0.98)]
    corners = [pose.to_table_transform(layout.card_width).map(tip) for pose in poses for tip in tips]
    assert [corner for corner in corners if corner.y() > rect.top() and not seat_label.contains(corner)] == []


@pytest.mark.parametrize(("size", "min_width"), [((760, 390), 58), ((1366, 680), 98), ((3840, 2160), 320)])
def test_cards_are_as_large_as_the_space_allows(size, min_width):
    assert compute_layout(*size, Seating()).card_width >= min_width


@pytest.mark.parametrize("size", [(1280, 720), *SIZES], ids=str)
def test_the_auction_area_overlaps_no_visible_hand(size):
    layout = compute_layout(*size, Seating(has_fixed_layout=True, is_justified=True))
    assert [rect for rect in layout.hand_rects if QRectF(*rect).intersects(QRectF(*layout.centre_rect))] == []


def test_hiding_hands_enlarges_the_visible_ones():
    widths = [compute_layout(1040, 680, Seating(hidden_seats=frozenset(hidden))).card_width for hidden in HIDDEN[:3]]
    assert widths[0] < widths[1] < widths[2]


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_four_fans_are_equal_and_evenly_set(size):
    layout = compute_layout(*size, Seating())
    north, east, south, west = layout.hand_rects
    assert len({rect[2:] for rect in layout.hand_rects}) == 1
    assert layout.centre == pytest.approx((size[0] / 2, size[1] / 2))
    assert (north.centre[0], south.centre[0], (east.centre[0] + west.centre[0]) / 2) == pytest.approx([size[0] / 2] * 3)
    assert east.top == west.top


def test_the_deck_is_the_size_of_a_card():
    assert {pose.scale for pose in compute_pile_poses(compute_layout(1040, 680, Seating(5)), 32)} == {1}


def test_text_follows_the_table_and_the_system_font():
    default_size = compute_layout(1366, 680, Seating()).text_size
    assert compute_layout(2732, 1360, Seating()).text_size == pytest.approx(2 * default_size)
    assert compute_layout(1366, 680, Seating(), 24).text_size == 24


@pytest.mark.parametrize("bottom", SEATS)
def test_any_seat_can_be_drawn_at_the_bottom(bottom):
    default_layout, rotated_layout = (
        compute_layout(1040, 680, Seating()),
        compute_layout(1040, 680, Seating(bottom_seat=bottom)),
    )
    for seat_offset in range(4):
        assert (
            rotated_layout.hand_rects[bottom.offset_by(seat_offset)]
            == default_layout.hand_rects[Seat.SOUTH.offset_by(seat_offset)]
        )
        assert (
            rotated_layout.label_rects[bottom.offset_by(seat_offset)]
            == default_layout.label_rects[Seat.SOUTH.offset_by(seat_offset)]
        )


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_spread_deck_fits(size):
    card, poses = compute_spread_poses(compute_layout(*size, Seating()), NEW_DECK)
    assert all(QRectF(0, 0, *size).contains(map_card_region(pose, card).boundingRect()) for pose in poses)
