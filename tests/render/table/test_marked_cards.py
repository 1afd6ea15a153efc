"""Pixel tests of the best, hinted, legal and wrong cards in a fan."""

import pytest
from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QColor, QImage, QPainter

from cardtable.model.board import Board
from cardtable.model.cards import CARD_BY_CODE, NEW_DECK
from cardtable.model.play import Trick
from cardtable.model.seats import SEATS, Seat
from cardtable.model.viewpoint import build_viewpoint
from cardtable.render.style import DARK_TEXT_COLOUR, GOLD
from cardtable.render.table.frames import build_static_frame
from cardtable.render.table.painter import TablePainter
from cardtable.workspace.preferences import Preferences
from cardtable.workspace.scene import CardValue, PlayScene, build_scene

pytestmark = pytest.mark.usefixtures("qapp")
SIZE = QSize(1600, 900)
HAND_CODES = "CK CT CQ DK DQ DT ST SK SQ HK HT HQ HJ"
HAND = tuple(CARD_BY_CODE[code] for code in HAND_CODES.split())
# The first card, both sides of each change of colour, and the last card.
CARD_INDICES = [0, 2, 3, 5, 6, 12]


def build_marked_scene(mark, index):
    """Return a scene in which only South has cards, and `HAND[index]` has `mark`."""
    scene = build_scene(build_viewpoint(Board(NEW_DECK), Preferences().rules, frozenset()), Preferences())
    seats = [seat._replace(faces=(), best_card=None) for seat in scene.seats]
    seats[Seat.SOUTH] = seats[Seat.SOUTH]._replace(
        faces=HAND,
        best_card=HAND[index] if mark == "best" else None,
        wrong_indices=frozenset([index] if mark == "wrong" else []),
    )
    play = {
        "hint": PlayScene(Seat.SOUTH, legal_cards=HAND, hinted_move=HAND[index]),
        "legal": PlayScene(Seat.SOUTH, legal_cards=(HAND[index],)),
    }.get(mark)
    return scene._replace(seats=tuple(seats), play=play, is_best_card_marked=play is None)


def render_frame(scene, transform_poses=list):
    table_painter = TablePainter(scene, SIZE, 1.0)
    frame = build_static_frame(scene, table_painter.layout)
    image = QImage(SIZE, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        table_painter.paint(painter, frame._replace(poses=transform_poses(frame.poses)))
    return frame, image


def sample_colours(image, frame, pose, x_percentages, y_percentages):
    """Return the colours of `image` on a grid over `pose`, whose coordinates are percentages of the card's width."""
    transform = pose.to_table_transform(frame.card_width)
    points = [QPointF(x, y) * frame.card_width / 100 for x in x_percentages for y in y_percentages]
    return [image.pixelColor(transform.map(point).toPoint()).name() for point in points]


@pytest.mark.parametrize("index", CARD_INDICES[1:])
@pytest.mark.parametrize("mark", ["best", "hint", "legal", "wrong"])
def test_no_other_card_is_visible_below_a_marked_card(mark, index):
    scene = build_marked_scene(mark, index)
    frame, image = render_frame(scene)
    _frame, image_without_neighbours = render_frame(scene, lambda poses: poses[index:])

    def sample_brightness(sampled_image):
        colours = sample_colours(sampled_image, frame, frame.poses[index], range(10, 90, 2), range(145, 160, 2))
        return [QColor(colour).blue() for colour in colours]

    differences = map(int.__sub__, sample_brightness(image), sample_brightness(image_without_neighbours))
    assert max(differences) < 10


def sample_star_colours(scene):
    """Return the colours in the complete frame at each point where the starred card, rendered alone, has its star."""
    frame, image = render_frame(scene)
    pose = next(pose for pose in frame.poses if pose.glow_opacity)
    _frame, starred_image = render_frame(scene, lambda _poses: [pose])
    _frame, plain_image = render_frame(scene, lambda _poses: [pose._replace(glow_opacity=0.0)])
    samples = (
        sample_colours(sampled_image, frame, pose, range(2, 99, 2), range(2, 138, 2))
        for sampled_image in (image, starred_image, plain_image)
    )
    return [
        colour
        for colour, starred_colour, plain_colour in zip(*samples, strict=True)
        if starred_colour == DARK_TEXT_COLOUR != plain_colour
    ]


@pytest.mark.parametrize("card_numbers", [False, True])
@pytest.mark.parametrize("index", CARD_INDICES)
@pytest.mark.parametrize("mark", ["best", "hint"])
def test_no_card_covers_the_star(mark, index, card_numbers):
    scene = build_marked_scene(mark, index)._replace(card_numbers=card_numbers)
    assert max(QColor(colour).lightness() for colour in sample_star_colours(scene)) < 30


@pytest.mark.parametrize("winner", SEATS)
def test_no_card_covers_the_star_of_a_trick_winner(winner):
    trick = Trick(Seat.NORTH, tuple(CARD_BY_CODE[code] for code in ("H2", "H3", "H4", "H5")))
    scene = build_marked_scene(None, 0)._replace(play=PlayScene(tricks=((trick, winner),)))
    assert max(QColor(colour).lightness() for colour in sample_star_colours(scene)) < 30


@pytest.mark.parametrize("index", [0, 1, 2])
def test_a_value_in_a_column_is_painted_on_its_own_card(index):
    scene = build_marked_scene(None, 0)
    seats = tuple(seat._replace(is_in_columns=True) for seat in scene.seats)
    play = PlayScene(values={HAND[index]: CardValue("=", is_best=True)})
    frame, image = render_frame(scene._replace(seats=seats, play=play))
    has_gold = [GOLD in sample_colours(image, frame, pose, range(50, 99), range(4, 24)) for pose in frame.poses]
    assert has_gold == [pose_index == index for pose_index in range(13)]
