"""The text in the table's four corners: heading, auction, comments and outcome."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from cardtable.localization import _
from cardtable.model.auction import AnnotatedCall, Auction, arrange_auction_rows
from cardtable.model.seats import COLUMN_SEATS
from cardtable.render.style import (
    ALIGN_CENTRE,
    GOLD,
    LIGHT_TEXT_COLOUR,
    MUTED_TEXT_COLOUR,
    OVERLAY_COLOUR,
    TABLE_SYMBOL_COLOURS,
    create_font,
    draw_text,
    fill_rounded_rect,
    measure_text_width,
)
from cardtable.render.table.geometry import DEFAULT_FONT_PX, Rect, TableLayout
from cardtable.workspace.scene import Scene

_MIN_TEXT_SIZE = 9
_MAX_TEXT_LENGTH = 1500  # characters; no corner holds more
QUESTION_LINES_PER_TABLE = 19  # the table's height divided by a question's largest text size
_GOAL_WIDTH = 18  # in text sizes; fits the usual goal without wrapping
_WORD_WRAP = Qt.TextFlag.TextWordWrap


def get_call_explanation(annotated_call: AnnotatedCall) -> str:
    if annotated_call.is_alerted and not annotated_call.explanation:
        return _("Alert")
    return annotated_call.explanation


def format_auction(auction: Auction) -> str:
    lines = []
    for index, annotated_call in enumerate(auction.calls):
        line = f"{auction.get_caller(index).display_name}: {annotated_call.call}"
        explanation = get_call_explanation(annotated_call)
        lines.append(f"{line} ({explanation})" if explanation else line)
    return "\n".join(lines)


def get_left_corners(scene: Scene, layout: TableLayout) -> tuple[Rect, Rect]:
    """Return the corners for the heading and for the comments. A question takes the larger."""
    top, bottom = layout.corners[0], layout.corners[2]
    is_top_larger = top.width * top.height > bottom.width * bottom.height
    if scene.lesson or (scene.has_question and is_top_larger and not scene.goal_lines):
        return bottom, top
    return top, bottom


def get_corner_text_at(scene: Scene, layout: TableLayout, point: QPointF) -> str:
    """Return the untruncated text of the corner at `point`, for a tooltip, or "" outside the corners."""
    corners = (*get_left_corners(scene, layout), layout.corners[1], layout.corners[3])
    has_calls = scene.is_bidding if scene.lesson else not scene.is_game  # otherwise each call has its own popup
    calls = format_auction(scene.auction) if scene.auction and has_calls else ""
    texts = scene.event, scene.comments, calls, "\n".join(scene.outcome)
    return next((text for corner, text in zip(corners, texts, strict=True) if QRectF(*corner).contains(point)), "")


def _truncate_to_fit(text: str, font: QFont, available_rect: QRectF) -> tuple[str, QRectF]:
    """Return `text`, elided to fit `available_rect`, and its bounds."""
    metrics = QFontMetricsF(font)
    visible_text = text[:_MAX_TEXT_LENGTH]
    while True:
        label = visible_text if visible_text == text else visible_text.rstrip() + "…"
        bounds = metrics.boundingRect(available_rect, _WORD_WRAP, label)
        if bounds.height() <= available_rect.height() or not visible_text:
            return label, bounds
        visible_text = visible_text[: len(visible_text) * 9 // 10]


def _compute_inset_rect(corner: QRectF, text_size: float) -> QRectF:
    return corner.adjusted(0.6 * text_size, 0.5 * text_size, -0.6 * text_size, -0.5 * text_size)


def fit_text_size(text: str, corner: QRectF, max_size: float, min_size: float) -> float:
    """Return the largest size up to `max_size` at which `text` fits in `corner`, or else `min_size`."""
    text_size = max_size
    while text_size > min_size:
        available_rect = _compute_inset_rect(corner, text_size)
        bounds = QFontMetricsF(create_font(text_size)).boundingRect(available_rect, _WORD_WRAP, text[:_MAX_TEXT_LENGTH])
        if bounds.height() <= available_rect.height() and bounds.width() <= available_rect.width():
            return text_size
        text_size *= 0.93
    return min_size


def _measure_paragraph_height(text: str, corner: Rect, text_size: float) -> float:
    """Return the height of `text` at `text_size` in the width of `corner`, including the margins."""
    available_rect = _compute_inset_rect(QRectF(*corner), text_size)
    return QFontMetricsF(create_font(text_size)).boundingRect(available_rect, _WORD_WRAP, text).height() + text_size + 1


def paint_paragraph(
    painter: QPainter, layout: TableLayout, corner: Rect, text: str, text_size: float, has_panel: bool
) -> float:
    """Paint `text` in `corner`, at `text_size` or smaller, and return its height including the margins."""
    text_size = fit_text_size(text, QRectF(*corner), text_size, max(DEFAULT_FONT_PX, 0.75 * layout.text_size))
    font = create_font(text_size)
    available_rect = _compute_inset_rect(QRectF(*corner), text_size)
    label, bounds = _truncate_to_fit(text, font, available_rect)
    if corner.top > layout.centre[1]:
        available_rect.setTop(available_rect.bottom() - bounds.height())
    if has_panel:
        panel = QRectF(
            available_rect.left(), available_rect.top(), min(available_rect.width(), bounds.width()), bounds.height()
        )
        panel.adjust(-0.6 * text_size, -0.5 * text_size, 0.6 * text_size, 0.5 * text_size)
        fill_rounded_rect(painter, panel, 0.5 * text_size, OVERLAY_COLOUR)
    painter.setFont(font)
    painter.setPen(LIGHT_TEXT_COLOUR if has_panel else MUTED_TEXT_COLOUR)
    painter.drawText(available_rect, _WORD_WRAP, label)
    return bounds.height() + text_size


def _paint_auction(painter: QPainter, corner: QRectF, auction: Auction, text_size: float) -> None:
    cells = (f"{move.call}*" if get_call_explanation(move) else str(move.call) for move in auction.calls)
    rows = [[seat.letter for seat in COLUMN_SEATS], *arrange_auction_rows(auction.first_seat, cells, "")]
    text_size = max(_MIN_TEXT_SIZE, min(text_size, corner.height() / (1.3 * len(rows) + 0.6), corner.width() / 12))
    line_height = 1.3 * text_size
    max_rows = max(2, int((corner.height() - 0.6 * text_size) / line_height + 0.01))
    if len(rows) > max_rows:
        del rows[max_rows:]
        rows[-1][-1] = "…"
    width = min(corner.width(), 15 * text_size)
    panel = QRectF(corner.right() - width, corner.top(), width, len(rows) * line_height + 0.6 * text_size)
    fill_rounded_rect(painter, panel, 0.6 * text_size, OVERLAY_COLOUR)
    for row, texts in enumerate(rows):
        top = panel.top() + 0.3 * text_size + row * line_height
        font, colour = create_font(text_size, bold=not row), LIGHT_TEXT_COLOUR if row else GOLD
        for column, text in enumerate(texts):
            cell = QRectF(panel.left() + column * width / 4, top, width / 4, line_height)
            draw_text(painter, cell, text, font, colour, ALIGN_CENTRE, TABLE_SYMBOL_COLOURS)


def _paint_outcome(painter: QPainter, corner: QRectF, contract: str, result: str, text_size: float) -> None:
    contract_size = text_size * min(
        1.3, (corner.width() - text_size) / measure_text_width(contract, create_font(text_size, bold=True)) * 0.95
    )
    font = create_font(max(_MIN_TEXT_SIZE, contract_size), bold=True)
    width = min(
        corner.width(),
        max(measure_text_width(contract, font), measure_text_width(result, create_font(text_size))) + 2 * text_size,
    )
    height = text_size * (4 if result else 2.6)
    panel = QRectF(corner.right() - width, corner.bottom() - height, width, height)
    fill_rounded_rect(painter, panel, 0.6 * text_size, OVERLAY_COLOUR)
    contract_rect = QRectF(panel.left(), panel.top(), width, 2.6 * text_size)
    draw_text(painter, contract_rect, contract, font, LIGHT_TEXT_COLOUR, ALIGN_CENTRE, TABLE_SYMBOL_COLOURS)
    result_rect = panel.adjusted(0, 1.8 * text_size, 0, 0)
    draw_text(painter, result_rect, result, create_font(text_size), MUTED_TEXT_COLOUR, ALIGN_CENTRE)


def paint_best_card_caption(painter: QPainter, scene: Scene, layout: TableLayout) -> None:
    """Paint the rule for the best card in the bottom right corner, above the outcome if there is one."""
    rect = QRectF(*layout.corners[3])
    vertical_alignment = Qt.AlignmentFlag.AlignTop if scene.outcome[0] else Qt.AlignmentFlag.AlignBottom
    painter.setFont(create_font(layout.text_size))
    painter.setPen(GOLD)
    flags = _WORD_WRAP | Qt.AlignmentFlag.AlignRight | vertical_alignment
    painter.drawText(_compute_inset_rect(rect, layout.text_size), flags, f"★ {scene.best_card_caption}")


def format_heading(scene: Scene, shows_deal_description: bool) -> str:
    """Return the event with the dealing description or, in Play, where a trick covers the compass, its board info."""
    if not scene.play:
        return "\n".join(filter(None, [scene.event, *(scene.dealing_lines if shows_deal_description else ())]))
    facts = []
    if scene.number:
        facts.append(scene.board_label or _("Board {number}").format(number=scene.number))
    if scene.vulnerable:
        facts.append(_("{vulnerability} vulnerable").format(vulnerability=scene.vulnerable.display_name))
    return "\n".join(filter(None, [" · ".join(facts), scene.event]))


def paint_corners(painter: QPainter, scene: Scene, layout: TableLayout, shows_deal_description: bool) -> None:
    heading_corner, comments_corner = get_left_corners(scene, layout)
    text_size = layout.text_size
    large_text_size = (
        max(text_size, layout.height / QUESTION_LINES_PER_TABLE) if scene.has_question else 1.1 * text_size
    )
    goal, heading_height = "\n".join(scene.goal_lines), 0.0
    if heading := format_heading(scene, shows_deal_description):
        goal_height = _measure_paragraph_height(goal, heading_corner, text_size) if goal else 0
        available_rect = heading_corner._replace(height=heading_corner.height - goal_height)
        heading_height = paint_paragraph(painter, layout, available_rect, heading, 1.1 * text_size, has_panel=False)
    if goal:
        goal_rect = heading_corner._replace(
            top=heading_corner.top + heading_height, height=heading_corner.height - heading_height
        )
        goal_text_size = max(DEFAULT_FONT_PX, min(1.1 * text_size, goal_rect.width / _GOAL_WIDTH))
        paint_paragraph(painter, layout, goal_rect, goal, goal_text_size, has_panel=True)
    if scene.auction and not scene.is_game:
        _paint_auction(painter, QRectF(*layout.corners[1]), scene.auction, large_text_size)
    if scene.comments:
        paint_paragraph(painter, layout, comments_corner, scene.comments, large_text_size, has_panel=True)
    if scene.outcome[0] and not scene.play:
        _paint_outcome(painter, QRectF(*layout.corners[3]), *scene.outcome, max(text_size, 0.65 * large_text_size))
