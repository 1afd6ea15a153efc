"""Colours, fonts, units and the heading of printed pages. Black and dark red on white suit any printer."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QFont, QPainter

from cardtable.formats.board_summary import describe_handout_seats
from cardtable.formats.options import ExportOptions
from cardtable.localization import _
from cardtable.render.style import ALIGN_RIGHT, create_font, draw_text, measure_text_width

BLACK = "#000000"
GREY = "#444444"
RED = "#b00d23"  # dark enough to print as a solid grey
PRINT_SYMBOL_COLOURS = {"♥": RED, "♦": RED}
PAGE_WIDTH = 6000  # drawing units, fine enough for whole-number font sizes
_HEADING_HEIGHT = 182


def create_print_font(size: float, bold: bool = False) -> QFont:
    font = create_font(size, bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # PDF readers extract a ligature as one character, and split a word at a kerning pair such as "AJ".
    for feature in ("liga", "clig", "kern"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


@contextmanager
def use_page_units(painter: QPainter, paper_size: QSizeF) -> Iterator[None]:
    scale = paper_size.width() / PAGE_WIDTH
    painter.save()
    painter.scale(scale, scale)
    try:
        yield
    finally:
        painter.restore()


def compute_page_height(paper_size: QSizeF) -> float:
    return paper_size.height() * PAGE_WIDTH / paper_size.width()


def paint_heading(painter: QPainter, frame: QRectF, title: str, page_index: int, options: ExportOptions) -> None:
    """Paint `title` and the page number. `page_index` is zero-based."""
    heading_rect = QRectF(frame.left(), frame.top(), frame.width(), _HEADING_HEIGHT)
    page_label = _("Page {number}").format(number=page_index + 1)
    corner_text = " · ".join(filter(None, [describe_handout_seats(options), page_label]))
    draw_text(painter, heading_rect, corner_text, create_print_font(90), GREY, ALIGN_RIGHT)
    heading_rect.setRight(heading_rect.right() - measure_text_width(corner_text, create_print_font(90)) - 150)
    draw_text(
        painter, heading_rect, title, create_print_font(150, bold=True), BLACK, symbol_colours=PRINT_SYMBOL_COLOURS
    )
