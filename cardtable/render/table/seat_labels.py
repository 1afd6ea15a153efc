"""Seat labels (dealer button, name, best card and visibility button), and the placeholder for an empty hand."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from cardtable.localization import _, pgettext
from cardtable.model.cards import Card
from cardtable.model.hands import compute_shape, count_points
from cardtable.model.seats import Seat
from cardtable.render import style
from cardtable.render.style import (
    ALIGN_CENTRE,
    ALIGN_RIGHT,
    DARK_TEXT_COLOUR,
    GOLD,
    LIGHT_TEXT_COLOUR,
    MUTED_TEXT_COLOUR,
    create_font,
    draw_text,
    fill_rounded_rect,
    measure_text_width,
)
from cardtable.render.table.fans import compute_fan_poses
from cardtable.render.table.geometry import CARD_HEIGHT, Rect, TableLayout
from cardtable.workspace.scene import Scene, SeatScene

_OPAQUE_LABEL_COLOUR = "#0c3821"


def compute_dealer_button_rect(label_rect: Rect) -> QRectF:
    return QRectF(label_rect.left, label_rect.top, label_rect.height, label_rect.height)


def compute_visibility_button_rect(label_rect: Rect) -> QRectF:
    return compute_dealer_button_rect(label_rect).translated(label_rect.width - label_rect.height * 1.1, 0)


def _compute_inset_rect(rect: QRectF, fraction: float) -> QRectF:
    margin = rect.height() * fraction
    return rect.adjusted(margin, margin, -margin, -margin)


def _paint_dealer_button(painter: QPainter, rect: QRectF, is_dealer: bool) -> None:
    painter.setBrush(QColor(GOLD) if is_dealer else Qt.BrushStyle.NoBrush)
    painter.setPen(Qt.PenStyle.NoPen if is_dealer else QPen(QColor(255, 255, 255, 80), 1, Qt.PenStyle.DashLine))
    painter.drawEllipse(_compute_inset_rect(rect, 0.13))
    font, colour = create_font(rect.height() * 0.46, bold=is_dealer), DARK_TEXT_COLOUR if is_dealer else "#6f9580"
    draw_text(painter, rect, pgettext("initial of dealer", "D"), font, colour, ALIGN_CENTRE)


def _paint_visibility_icon(painter: QPainter, rect: QRectF, is_hidden: bool) -> None:
    centre = rect.center()
    unit = rect.height() / 26
    half_width = QPointF(8 * unit, 0)
    outline = QPainterPath(centre - half_width)
    outline.quadTo(centre - QPointF(0, 9.5 * unit), centre + half_width)
    outline.quadTo(centre + QPointF(0, 9.5 * unit), centre - half_width)
    colour = QColor(GOLD if is_hidden else MUTED_TEXT_COLOUR)
    painter.setPen(QPen(colour, 1.3 * unit, c=Qt.PenCapStyle.RoundCap))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPath(outline)
    painter.setBrush(colour)
    painter.drawEllipse(centre, 1.7 * unit, 1.7 * unit)
    if is_hidden:
        painter.drawLine(centre + QPointF(-6.5 * unit, 6.5 * unit), centre + QPointF(6.5 * unit, -6.5 * unit))


def _paint_best_card(
    painter: QPainter, available_rect: QRectF, card: Card, text_size: float, four_colours: bool, with_caption: bool
) -> None:
    """Paint a badge for `card` at the right end of `available_rect`, and shrink `available_rect` to exclude it."""
    font = create_font(text_size, bold=True)
    badge = _compute_inset_rect(available_rect, 0.15)
    badge.setLeft(badge.right() - measure_text_width(str(card), font) - text_size * 0.7)
    fill_rounded_rect(painter, badge, text_size * 0.3, style.PANEL_COLOUR)
    draw_text(painter, badge, str(card), font, style.SUIT_COLOURS[four_colours][card.suit], ALIGN_CENTRE)
    available_rect.setRight(badge.left() - text_size * 0.4)
    if with_caption:
        caption, font = pgettext("best card", "Best"), create_font(text_size * 0.92)
        draw_text(painter, available_rect, caption, font, GOLD, ALIGN_RIGHT)
        available_rect.setRight(available_rect.right() - measure_text_width(caption, font) - text_size * 0.6)


def _list_points_texts(seat: SeatScene) -> list[str]:
    """Return `seat.points` and then its abbreviations, from longest to shortest."""
    hand = tuple(filter(None, seat.faces))
    points, shape = count_points(hand), "=".join(map(str, compute_shape(hand)))
    return [seat.points, f"{points} · {shape}", _("{points} HCP").format(points=points), str(points)]


def highlight_seat_label(painter: QPainter, label_rect: Rect) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(LIGHT_TEXT_COLOUR), label_rect.height / 13))
    painter.setBrush(QColor(255, 255, 255, 60))
    painter.drawRoundedRect(
        _compute_inset_rect(QRectF(*label_rect), 0.04), label_rect.height / 2, label_rect.height / 2
    )


def paint_seat_label(
    painter: QPainter, scene: Scene, seat: SeatScene, layout: TableLayout, shows_hand: bool, has_buttons: bool
) -> None:
    """Paint the label of `seat` with its top left corner at the painter's origin."""
    label_rect = layout.label_rects[seat.seat]._replace(left=0, top=0)
    text_size = layout.text_size
    rect = QRectF(*label_rect)
    dealer_rect = compute_dealer_button_rect(label_rect)
    visibility_rect = compute_visibility_button_rect(label_rect)
    colour = _OPAQUE_LABEL_COLOUR if layout.labels_overlap_cards else style.OVERLAY_COLOUR
    fill_rounded_rect(painter, rect, label_rect.height / 2, colour)
    if seat.seat is scene.dealer or (has_buttons and not scene.play):
        _paint_dealer_button(painter, dealer_rect, seat.seat is scene.dealer)
    if has_buttons:
        _paint_visibility_icon(painter, visibility_rect, seat.is_hidden)
    else:
        visibility_rect.translate(label_rect.height * 0.6, 0)
    available_rect = QRectF(dealer_rect.topRight() + QPointF(text_size * 0.2, 0), visibility_rect.bottomLeft())
    title_font = create_font(text_size, bold=True)
    small_font = create_font(text_size * 0.88)
    if shows_hand and seat.best_card:
        widths = (
            measure_text_width(seat_scene.title, title_font) + measure_text_width(seat_scene.points, small_font)
            for seat_scene in scene.seats
        )
        required_width = max(widths) + 6.5 * text_size  # of the widest label, so that all four look alike
        with_caption = required_width < available_rect.width()
        _paint_best_card(painter, available_rect, seat.best_card, text_size, scene.four_colours, with_caption)
    variants = _list_points_texts(seat) if shows_hand and seat.points else []
    if scene.play and scene.play.is_trick_count_visible:
        del variants[1:]  # the abbreviations count the remaining cards, not the dealt hand
    if seat.is_hidden and not scene.is_game:
        variants = [_("hidden")]
    if variants:
        name = seat.title if scene.is_game else seat.seat.display_name
        free_width = available_rect.width() - measure_text_width(name, title_font) - text_size * 0.5
        detail_text = next(
            (variant for variant in variants if measure_text_width(variant, small_font) <= free_width), variants[-1]
        )
        draw_text(painter, available_rect, detail_text, small_font, MUTED_TEXT_COLOUR, ALIGN_RIGHT)
        available_rect.setRight(available_rect.right() - measure_text_width(detail_text, small_font) - text_size * 0.4)
    fits = measure_text_width(seat.title, title_font) <= available_rect.width()
    draw_text(painter, available_rect, seat.title, title_font if fits else small_font, LIGHT_TEXT_COLOUR)


def paint_hand_placeholder(painter: QPainter, layout: TableLayout, seat: Seat, text: str = "") -> None:
    """Paint the outline of the fan of `seat`, with `text` inside it."""
    card_width = layout.card_width
    poses = compute_fan_poses(layout, seat, (None,) * max(1, layout.fans[seat].card_count))
    first_transform, last_transform = poses[0].to_table_transform(card_width), poses[-1].to_table_transform(card_width)
    height, corner_radius = CARD_HEIGHT * card_width, 0.08 * card_width
    outline = QPainterPath(first_transform.map(QPointF(0, corner_radius)))
    outline.quadTo(first_transform.map(QPointF(0, 0)), first_transform.map(QPointF(corner_radius, 0)))
    for pose in poses:
        outline.lineTo(pose.to_table_transform(card_width).map(QPointF(card_width / 2, 0)))
    outline.lineTo(last_transform.map(QPointF(card_width - corner_radius, 0)))
    outline.quadTo(last_transform.map(QPointF(card_width, 0)), last_transform.map(QPointF(card_width, corner_radius)))
    outline.lineTo(last_transform.map(QPointF(card_width, height - corner_radius)))
    outline.quadTo(
        last_transform.map(QPointF(card_width, height)), last_transform.map(QPointF(card_width - corner_radius, height))
    )
    for pose in reversed(poses):
        outline.lineTo(pose.to_table_transform(card_width).map(QPointF(card_width / 2, height)))
    outline.lineTo(first_transform.map(QPointF(corner_radius, height)))
    outline.quadTo(first_transform.map(QPointF(0, height)), first_transform.map(QPointF(0, height - corner_radius)))
    outline.closeSubpath()
    painter.setPen(QPen(QColor(255, 255, 255, 34), max(1.0, card_width / 90)))
    painter.setBrush(QColor(0, 0, 0, 24))
    painter.drawPath(outline)
    if text:
        available_rect = outline.boundingRect()
        available_rect.setWidth(max(0.8 * available_rect.width(), layout.label_rects[seat].width))
        available_rect.moveCenter(outline.boundingRect().center() - QPointF(0, 0.06 * card_width))
        painter.setFont(create_font(min(1.2 * layout.text_size, available_rect.height() / 4.4)))
        painter.setPen(LIGHT_TEXT_COLOUR)
        painter.drawText(available_rect, ALIGN_CENTRE | Qt.TextFlag.TextWordWrap, text)
