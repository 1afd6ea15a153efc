"""Each side's vulnerability and trick count are drawn at that side's position."""

import pytest
from PySide6.QtGui import QImage, QPainter

from cardtable.model.seats import Seat, Vulnerability
from cardtable.render.table import play_overlay
from cardtable.render.table.compass import render_compass
from cardtable.render.table.geometry import Seating, compute_layout
from tests.games import DOUBLED_AND_DOWN as GAME
from tests.workspace.play.helpers import build_board, create_replay_workspace

pytestmark = pytest.mark.usefixtures("qapp")
SAMPLE_POINTS = {"N": (250, 36), "E": (364, 250), "S": (150, 364), "W": (36, 150)}  # on a compass 400 across


@pytest.mark.parametrize(("vulnerable", "red"), [("None", ""), ("NS", "NS"), ("EW", "EW"), ("All", "NESW")])
def test_the_compass_reddens_the_vulnerable_seats(vulnerable, red):
    image = render_compass(400, 1.0, None, Vulnerability(vulnerable), 1, Seat.SOUTH).toImage()
    colours = {letter: image.pixelColor(*point) for letter, point in SAMPLE_POINTS.items()}
    assert "".join(letter for letter, colour in colours.items() if colour.red() > colour.green() + 80) == red


def test_each_sides_tricks_stand_on_its_own_line(monkeypatch):
    workspace = create_replay_workspace(build_board(GAME))
    workspace.replay_controller.go_to(14 + 40)
    lines = {}
    monkeypatch.setattr(
        play_overlay, "draw_text", lambda _, rect, text, *_args: lines.setdefault(rect.top(), []).append(text)
    )
    image = QImage(1000, 700, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        play_overlay.paint_tally(painter, workspace.scene, workspace.scene.play, compute_layout(1000, 700, Seating()))
    assert list(lines.values())[1:3] == [["NS", "7"], ["EW", "3"]]
