from itertools import pairwise

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter

from cardtable.gui.table.deal_clip import build_deal_clip
from cardtable.gui.table.motion import build_shuffle_clip
from cardtable.model.board import Board
from cardtable.model.cards import CARD_BY_CODE, NEW_DECK
from cardtable.model.viewpoint import build_viewpoint
from cardtable.render.table.fans import Pose
from cardtable.render.table.frames import Frame, build_static_frame
from cardtable.render.table.painter import TablePainter
from cardtable.workspace.preferences import Preferences
from cardtable.workspace.scene import build_scene

SIZE = QSize(1280, 720)


@pytest.fixture
def table(qapp):
    return TablePainter(build_scene(build_viewpoint(Board(NEW_DECK), Preferences().rules), Preferences()), SIZE, 1.0)


def render_frame(table, frame):
    image = QImage(SIZE, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        table.paint(painter, frame)
    return image


@pytest.mark.parametrize("card_count", [1, 52])
@pytest.mark.parametrize("flip_scale", [1, 0.5, 0.2, 0.1])
def test_a_rotated_edge_advances_by_fractions_of_a_pixel(table, card_count, flip_scale):
    pose = Pose(CARD_BY_CODE["S2"], 200, 600, spin=4, flip_scale=flip_scale)
    other_poses = [pose._replace(x=1100)] * (card_count - 1)
    image = render_frame(table, Frame([*other_poses, pose], 100))
    edge_x = round(200 + 50 * flip_scale)
    # The white coverage of each row across the right edge. At 4 degrees it changes by 0.07 pixels per row.
    coverages = [sum(image.pixelColor(x, y).redF() for x in range(edge_x - 4, edge_x + 6)) for y in range(586, 615)]
    assert max(abs(second - first) for first, second in pairwise(coverages)) < 0.3


@pytest.mark.parametrize("time_ms", [410, 425, 895])
def test_the_shadows_of_a_collected_deck_do_not_accumulate(table, time_ms):
    clip = build_shuffle_clip(build_static_frame(table.scene, table.layout), table.layout)
    image = render_frame(table, clip.get_frame(time_ms))
    x, y = map(round, table.layout.centre)
    offsets = range(round(0.7 * table.layout.card_width), round(0.85 * table.layout.card_width))
    assert min(image.pixelColor(x + 20, y + offset).green() for offset in offsets) > 20


@pytest.mark.parametrize(("is_shuffle", "fraction"), [(False, 0.88), (False, 0.91), (True, 0.15), (True, 0.45)])
def test_occlusion_culling_changes_no_visible_pixel(table, monkeypatch, is_shuffle, fraction):
    clip = build_deal_clip(table.scene, table.layout, 0, 52)
    if is_shuffle:
        clip = build_shuffle_clip(build_static_frame(table.scene, table.layout), table.layout)
    frame = clip.get_frame(fraction * clip.duration_ms)
    difference = render_frame(table, frame)
    monkeypatch.setattr(QPainter, "setClipPath", lambda _painter, _path: None)
    expected = render_frame(table, frame)
    with QPainter(difference) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Difference)
        painter.drawImage(0, 0, expected)
    rgb_difference = difference.convertToFormat(QImage.Format.Format_RGB888)
    assert sum(1 for pose in frame.poses if pose.spin) > 4
    assert max(rgb_difference.constBits()) < 24  # the filter's fixed-point rounding depends on where a span starts
