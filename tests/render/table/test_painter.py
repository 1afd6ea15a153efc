from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, QSize
from PySide6.QtGui import QColor, QImage, QPainter

from cardtable.gui.table.card_selection import find_card_at
from cardtable.model.board import Board
from cardtable.model.cards import NEW_DECK
from cardtable.model.seats import SEATS
from cardtable.model.viewpoint import build_viewpoint
from cardtable.render.style import GOLD
from cardtable.render.table.compass import find_seat_at
from cardtable.render.table.frames import build_static_frame, compute_trick_pose
from cardtable.render.table.painter import TablePainter
from cardtable.workspace.preferences import Preferences
from cardtable.workspace.scene import build_scene
from tests.games import DOUBLED_AND_DOWN as GAME
from tests.lesson_boards import build_commented_board
from tests.workspace.play.helpers import build_board, create_replay_workspace, create_workspace

pytestmark = pytest.mark.usefixtures("qapp")
NORTH, EAST, SOUTH, WEST = SEATS
SIZE = QSize(1280, 720)


def build_test_scene(board, rule_set="bridge", hidden=()):
    return build_scene(build_viewpoint(board, Preferences(rule_set).rules, frozenset(hidden)), Preferences(rule_set))


def render_scene(scene):
    table = TablePainter(scene, SIZE, 1.0)
    image = QImage(SIZE, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        table.paint(painter, build_static_frame(scene, table.layout))
    return table.layout, image


@pytest.mark.parametrize(
    ("dealer", "bottom", "quadrant", "letter"),
    [(NORTH, SOUTH, (1, -1), (0, -1)), (WEST, SOUTH, (-1, -1), (-1, 0)), (NORTH, EAST, (1, 1), (1, 0))],
)
def test_the_arrow_leaves_the_dealers_letter_clockwise(dealer, bottom, quadrant, letter):
    layout, image = render_scene(build_test_scene(Board(NEW_DECK, dealer=dealer))._replace(bottom_seat=bottom))

    def get_point(direction, distance):
        return QPointF(*layout.centre) + QPointF(*direction) * distance * layout.compass_diameter

    def is_gold(point):
        return image.pixelColor(QPoint(int(point.x()), int(point.y()))).red() > 200

    assert [
        candidate for candidate in [(1, 1), (1, -1), (-1, 1), (-1, -1)] if is_gold(get_point(candidate, 0.3854))
    ] == [quadrant]
    assert find_seat_at(layout, get_point(letter, 0.43)) is dealer
    assert image.pixelColor(get_point(letter, 0.475).toPoint()) == QColor(GOLD)


@pytest.mark.parametrize("bottom", SEATS)
def test_the_bottom_seats_card_lies_lowest_in_the_trick(bottom):
    workspace = create_replay_workspace(build_board(GAME))
    workspace.replay_controller.go_to(14 + 4)
    scene = workspace.scene._replace(bottom_seat=bottom)
    trick = build_static_frame(scene, TablePainter(scene, SIZE, 1.0).layout).poses[-4:]
    assert max(trick, key=lambda pose: pose.y).owner is bottom
    assert min(trick, key=lambda pose: pose.x).owner is bottom.offset_by(1)


def test_a_click_finds_the_card_whose_turned_index_is_under_it():
    scene = build_test_scene(Board(NEW_DECK))
    frame = build_static_frame(scene, TablePainter(scene, SIZE, 1.0).layout)
    for across, down in [(0.02, 0.1), (0.22, 0.1), (0.02, 0.48), (0.22, 0.48)]:
        points = [
            pose.to_table_transform(frame.card_width).map(QPointF(across, down) * frame.card_width)
            for pose in frame.poses
        ]
        assert [find_card_at(frame, point) for point in points] == [pose.face for pose in frame.poses]


def test_a_question_turns_the_best_card_marks_off():
    board = Board(fixed_hands=GAME.hands)
    question_board = board._replace(record=replace(board.game, note="Question: What do you lead?"))
    assert build_test_scene(board, hidden=[NORTH]).seats[SOUTH].best_card is not None
    assert build_test_scene(question_board, hidden=[NORTH]).seats[SOUTH].best_card is None


def test_the_seats_of_a_bridge_record_are_not_numbered():
    assert build_test_scene(Board(NEW_DECK, dealer=NORTH), "blocks").seats[EAST].title == "East · Player 1"
    assert "Player" not in build_test_scene(build_board(GAME), "blocks").seats[EAST].title


@pytest.mark.parametrize(("step", "seat"), [(8, WEST), (12, NORTH), (20, SOUTH)])
def test_a_gold_card_stands_for_the_one_that_is_asked_for(step, seat):
    layout, image = render_scene(create_workspace(build_commented_board({step: "Question: Which card?"})).scene)

    def is_gold(player):
        pose = compute_trick_pose(layout, player)
        return image.pixelColor(round(pose.x - 0.3 * pose.scale * layout.card_width), round(pose.y)) == QColor(GOLD)

    assert is_gold(seat)
    assert not is_gold(seat.offset_by(1))


def test_the_goal_is_painted_in_the_top_left_corner():
    scene = create_replay_workspace(build_board(GAME)).scene
    layout, image_without_goal = render_scene(scene)
    image_with_goal = render_scene(scene._replace(goal_lines=("Spades are trumps.",)))[1]
    corner = [int(value) for value in layout.corners[0]]
    assert image_with_goal.copy(*corner) != image_without_goal.copy(*corner)
