"""PNG export of the table."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImage, QPainter

from cardtable.formats.options import ExportOptions
from cardtable.model.board import Board
from cardtable.model.viewpoint import build_viewpoint
from cardtable.render.headless import ensure_application
from cardtable.render.table.frames import build_static_frame
from cardtable.render.table.painter import TablePainter
from cardtable.workspace.play.scene import build_question_scene
from cardtable.workspace.preferences import AS_DEALT, Preferences
from cardtable.workspace.scene import Scene, build_scene


def render_table_image(scene: Scene) -> QImage:
    """Render `scene` at 1920 by 1080 pixels, the size of a slide."""
    table_painter = TablePainter(scene, QSize(1280, 720), pixel_ratio=1.5, has_buttons=False)
    image = QImage(1920, 1080, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(table_painter.pixel_ratio)
    with QPainter(image) as painter:
        table_painter.paint(painter, build_static_frame(scene, table_painter.layout))
    image.setDevicePixelRatio(1)
    return image


def render_png(scene: Scene) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    render_table_image(scene).save(buffer, "PNG")  # type: ignore[call-overload]  # the stub says bytes; Qt needs str
    return bytes(buffer.data().data())


def _build_export_scene(board: Board, options: ExportOptions) -> Scene:
    rules = options.rules
    preferences = Preferences(game_best_cards=options.show_best_card).with_rules(rules)
    if options.unsorted:
        preferences = preferences._replace(deck_order=AS_DEALT, hands_order=AS_DEALT)
    viewpoint = options.build_viewpoint(board)
    if viewpoint.is_result_visible:
        viewpoint = build_viewpoint(board, rules, board.game.hidden_seats, hide_answers=True)
    else:  # a handout, on which a starred card would look like a hint
        preferences = preferences.with_best_cards(options.show_best_card)
    if viewpoint.open_question:
        return build_question_scene(viewpoint, preferences)
    return build_scene(viewpoint, preferences)


def write_png(boards: Iterable[Board], options: ExportOptions) -> Iterator[bytes]:
    ensure_application()
    remaining_boards = iter(boards)
    for board in islice(remaining_boards, 1):
        yield render_png(_build_export_scene(board, options))
    deque(remaining_boards, maxlen=0)  # so that the rest of the input is still checked
