"""Colours, fonts and text-drawing primitives."""

import re

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter
lazy from PySide6.QtGui import QTextDocument, QTextOption

from cardtable.model.cards import SUITS
lazy from cardtable.markup import Html, substitute_markup

GOLD = "#f5c542"
LIGHT_TEXT_COLOUR = "#f4f1e6"
MUTED_TEXT_COLOUR = "#b9d2c1"
VULNERABLE_RED = "#b3222f"
WRONG_RED = "#e01b24"
PANEL_COLOUR = "#fffaf0"
DARK_TEXT_COLOUR = "#16181d"
# By `four_colours`, then by suit. The green is bluish, to stay distinct under red-green colour blindness.
SUIT_COLOURS = {
    False: (DARK_TEXT_COLOUR, "#d6121f", "#d6121f", DARK_TEXT_COLOUR),
    True: (DARK_TEXT_COLOUR, "#d6121f", "#1553d6", "#00836f"),
}
# Indexed likewise: the second colour of a court figure's robe, and the figure's background.
COURT_COLOURS = {
    False: (("#565a9e", "#e9e9f4"), ("#7f1233", "#fde9e7"), ("#ee7d1a", "#fff3d4"), ("#2b8256", "#e5f2e4")),
    True: (("#565a9e", "#e9e9f4"), ("#7f1233", "#fde9e7"), ("#58a9ec", "#e2effd"), ("#0c4a40", "#e0f3ec")),
}
TABLE_SYMBOL_COLOURS = {"♥": "#ff8f8f", "♦": "#ff8f8f"}
OVERLAY_COLOUR = QColor(4, 28, 16, 150)
ALIGN_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
ALIGN_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
ALIGN_CENTRE = Qt.AlignmentFlag.AlignCenter
_ALIGNMENT_FACTORS = {ALIGN_LEFT: 0.0, ALIGN_RIGHT: 1.0}  # the fraction of the unused width that precedes a line


def create_font(size: float, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(max(1, round(size)))
    font.setBold(bold)
    return font


def create_document(font: QFont, uses_design_metrics: bool = False) -> QTextDocument:
    """Return a rich-text document with no margin, which wraps inside a word that is wider than a line."""
    document = QTextDocument()
    document.setDocumentMargin(0)
    document.setDefaultFont(font)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(uses_design_metrics)
    document.setDefaultTextOption(option)
    return document


def get_symbol_colours(four_colours: bool) -> dict[str, str]:
    return {suit.symbol: SUIT_COLOURS[four_colours][suit] for suit in SUITS}


def format_suit_html(text: str, four_colours: bool) -> Html:
    """Escape `text`, and colour its suit symbols."""
    colours = get_symbol_colours(four_colours).items()
    return substitute_markup(text, {suit: t'<span style="color:{colour}">{suit}</span>' for suit, colour in colours})


def measure_text_width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


def draw_text(
    painter: QPainter,
    rect: QRectF,
    text: str,
    font: QFont,
    colour: str,
    alignment: Qt.AlignmentFlag = ALIGN_LEFT,
    symbol_colours: dict[str, str] | None = None,
) -> None:
    """Draw `text` on one line, elided to fit `rect`. `symbol_colours` overrides `colour` for suit symbols."""
    metrics = QFontMetricsF(font)
    text = metrics.elidedText(" ".join(text[:300].split()), Qt.TextElideMode.ElideRight, rect.width() + 1)
    unused_width = rect.width() - metrics.horizontalAdvance(text)
    x = rect.left() + unused_width * _ALIGNMENT_FACTORS.get(alignment, 0.5)
    baseline = rect.center().y() + metrics.capHeight() / 2
    painter.setFont(font)
    for run in filter(None, re.split("([♠♥♦♣])", text) if symbol_colours else [text]):
        painter.setPen(QColor((symbol_colours or {}).get(run, colour)))
        painter.drawText(QPointF(x, baseline), run)
        x += metrics.horizontalAdvance(run)


def fill_rounded_rect(painter: QPainter, rect: QRectF, radius: float, colour: QColor | str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(rect, radius, radius)
