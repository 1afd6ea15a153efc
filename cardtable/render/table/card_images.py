"""Card images, rendered from SVG in device pixels and cached by size and angle."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property, lru_cache
from itertools import cycle
from math import ceil, cos, pi, radians, sin

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap
from PySide6.QtSvg import QSvgRenderer

from cardtable.model.cards import CARD_BY_CODE, Card
from cardtable.model.viewpoint import Face
from cardtable.render.style import (
    ALIGN_CENTRE,
    COURT_COLOURS,
    DARK_TEXT_COLOUR,
    GOLD,
    SUIT_COLOURS,
    WRONG_RED,
    create_font,
    draw_text,
    fill_rounded_rect,
)
from cardtable.render.table.geometry import FULL_CARD_SHAPE, CardShape
from cardtable.resources import RESOURCES_DIRECTORY

PADDING = 0.07  # around a card, in card widths, for its shadow and its gold outline
_CORNER_RADIUS = 0.072
_SHADOW_LAYERS = 8
_MAX_CACHED_IMAGES = 128  # a deal needs each card at its landing angle and at its resting angle
_NUMBER_BLUE = "#24407c"
_EDGE_GREY = "#a9adb5"
_RANK_SVG_RECT, _SUIT_SVG_RECT = QRectF(7, 13, 50, 69), QRectF(11, 83, 42, 42)  # of the index, in viewBox units


@cache
def _load_card_svg(face: Face, four_colours: bool) -> QSvgRenderer:
    svg = (RESOURCES_DIRECTORY / "cards" / f"{face.code if face else 'back'}.svg").read_text("utf-8")
    if face and four_colours:
        source_colours, target_colours = (
            (SUIT_COLOURS[is_four_colour][face.suit], *COURT_COLOURS[is_four_colour][face.suit])
            for is_four_colour in (False, True)
        )
        for old_colour, new_colour in zip(source_colours, target_colours, strict=True):
            svg = svg.replace(old_colour, new_colour)
    return QSvgRenderer(svg.encode())


class CardImages:
    """The images of cards of one width, and their overlays. Each image is centred on the card."""

    def __init__(
        self, width: int, pixel_ratio: float, four_colours: bool, with_numbers: bool, shape: CardShape = FULL_CARD_SHAPE
    ) -> None:
        self._shape = shape
        self._pixel_ratio = pixel_ratio
        self._four_colours = four_colours
        self._with_numbers = with_numbers
        self._width = round(width * pixel_ratio)
        self._padding = round(PADDING * self._width)
        self._card_rect = QRectF(0, 0, self._width, round(self._width * shape.height))
        self._get_cached_image = lru_cache(_MAX_CACHED_IMAGES)(self._render_image)

    def get_face_image(self, face: Face, angle: float = 0) -> QPixmap:
        return self._get_cached_image(self._paint_face, angle, face)

    def get_glow_image(self, angle: float) -> QPixmap:
        """Return the gold border and star that mark the best card."""
        return self._get_cached_image(self._paint_glow, angle)

    def get_dim_image(self, angle: float) -> QPixmap:
        """Return the tint for a card that may not be played."""
        return self._get_cached_image(self._paint_dim_overlay, angle)

    def get_error_image(self, angle: float) -> QPixmap:
        """Return the red border and cross that mark a wrong card."""
        return self._get_cached_image(self._paint_error_overlay, angle)

    def _render_image(self, paint: Callable[..., None], angle: float, *arguments: Face) -> QPixmap:
        width, height = self._card_rect.width(), self._card_rect.height()
        angle_sine = abs(sin(radians(angle)))
        margin_x, margin_y = (self._padding + ceil(angle_sine * side / 2) for side in (height, width))
        image = QPixmap(int(width) + 2 * margin_x, int(height) + 2 * margin_y)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.translate(image.width() / 2, image.height() / 2)
            painter.rotate(angle)
            painter.translate(-width / 2, -height / 2)
            paint(painter, *arguments)
        image.setDevicePixelRatio(self._pixel_ratio)
        return image

    @cached_property
    def _shadow(self) -> QPixmap:
        return self._render_soft_edge(QColor(0, 0, 0, 8), 0.055, offset_y=0.012)

    @cached_property
    def _halo(self) -> QPixmap:
        return self._render_soft_edge(QColor(255, 200, 60, 24), PADDING, offset_y=0)

    def _render_soft_edge(self, colour: QColor, blur_radius: float, offset_y: float) -> QPixmap:
        """Return a blurred outline made of stacked translucent rectangles, transparent under the card."""
        padding, width = self._padding, self._width
        image = QPixmap(self._card_rect.adjusted(-padding, -padding, padding, padding).size().toSize())
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(padding, padding)
            for layer in range(1, _SHADOW_LAYERS + 1):
                margin = blur_radius * width * (layer / _SHADOW_LAYERS) ** 1.5
                outline = self._card_rect.adjusted(-margin, -margin, margin, margin).translated(0, offset_y * width)
                fill_rounded_rect(painter, outline, _CORNER_RADIUS * width + margin, colour)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
            fill_rounded_rect(painter, self._card_rect.adjusted(1, 1, -1, -1), _CORNER_RADIUS * width, "black")
        return image

    def _paint_face(self, painter: QPainter, face: Face) -> None:
        painter.drawPixmap(-self._padding, -self._padding, self._shadow)
        if face and self._shape.header_height:
            self._paint_column_face(painter, face)
        else:
            _load_card_svg(face, self._four_colours).render(painter, self._card_rect)
        if face and self._with_numbers:
            self._paint_number(painter, face.number)

    def _paint_column_face(self, painter: QPainter, card: Card) -> None:
        """Draw the rank and suit of `card` side by side in the header, and one large pip if there is room below."""
        width, header_height = self._width, self._shape.header_height * self._width
        painter.setPen(QPen(QColor(_EDGE_GREY), 1))
        painter.setBrush(QColor("white"))
        radius = _CORNER_RADIUS * width
        painter.drawRoundedRect(self._card_rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
        pip_card = CARD_BY_CODE[f"{card.suit.letter}2"]  # its SVG is the fastest to render
        rank_centre = QPointF(0.06 * width + 0.31 * header_height, 0.53 * header_height)
        self._paint_svg_region(painter, card, _RANK_SVG_RECT, rank_centre, 0.84 * header_height)
        suit_centre = rank_centre + QPointF(0.72 * header_height, 0)
        self._paint_svg_region(painter, pip_card, _SUIT_SVG_RECT, suit_centre, 0.74 * header_height)
        body_height = self._card_rect.height() - header_height
        if body_height > 0.3 * width:
            pip_centre = QPointF(width / 2, header_height + 0.47 * body_height)
            self._paint_svg_region(painter, pip_card, _SUIT_SVG_RECT, pip_centre, min(0.55 * width, 0.75 * body_height))

    def _paint_svg_region(self, painter: QPainter, card: Card, region: QRectF, centre: QPointF, height: float) -> None:
        """Draw `region` of the SVG of `card`, `height` pixels high and centred on `centre`."""
        renderer = _load_card_svg(card, self._four_colours)
        painter.save()
        painter.translate(centre)
        painter.scale(height / region.height(), height / region.height())
        painter.translate(-region.center())
        painter.setClipRect(region)
        renderer.render(painter, renderer.viewBoxF())
        painter.restore()

    def _get_mark_rect(self, mark_index: int) -> QRectF:
        return QRectF(*(length * self._width for length in self._shape.get_mark_rect(mark_index)))

    def _paint_glow(self, painter: QPainter) -> None:
        painter.drawPixmap(-self._padding, -self._padding, self._halo)
        self._paint_border(painter, GOLD, QColor(255, 200, 60, 30))
        with self._paint_badge(painter, GOLD):
            radii = cycle([8.8, 3.7])
            angles = (index * pi / 5 for index in range(10))
            painter.setBrush(QColor(DARK_TEXT_COLOUR))
            painter.drawPolygon([QPointF(sin(angle), -cos(angle)) * next(radii) for angle in angles])

    def _paint_dim_overlay(self, painter: QPainter) -> None:
        fill_rounded_rect(painter, self._card_rect, _CORNER_RADIUS * self._width, QColor(14, 36, 30, 78))

    def _paint_error_overlay(self, painter: QPainter) -> None:
        self._paint_border(painter, WRONG_RED, QColor(255, 40, 40, 30))
        with self._paint_badge(painter, WRONG_RED):
            painter.setPen(QPen(QColor("white"), 3.2, c=Qt.PenCapStyle.RoundCap))
            painter.drawLines([QLineF(-4.5, -4.5, 4.5, 4.5), QLineF(-4.5, 4.5, 4.5, -4.5)])

    def _paint_border(self, painter: QPainter, colour: str, tint: QColor) -> None:
        painter.setBrush(tint)
        painter.setPen(QPen(QColor(colour), 0.032 * self._width))  # any wider, and it would touch an index
        painter.drawRoundedRect(self._card_rect, _CORNER_RADIUS * self._width, _CORNER_RADIUS * self._width)

    @contextmanager
    def _paint_badge(self, painter: QPainter, colour: str) -> Iterator[None]:
        """Draw a disc by the index. In the `with` block, the origin is its centre and its radius is 10 units."""
        painter.save()
        rect = self._get_mark_rect(int(self._with_numbers))
        painter.translate(rect.center())
        painter.scale(rect.height() / 21.5, rect.height() / 21.5)
        painter.setPen(QPen(QColor("white"), 1.4))  # separates the disc from the artwork of a court card
        painter.setBrush(QColor(colour))
        painter.drawEllipse(QPointF(), 10, 10)
        painter.setPen(Qt.PenStyle.NoPen)
        yield
        painter.restore()

    def _paint_number(self, painter: QPainter, number: int) -> None:
        rect = self._get_mark_rect(0)
        fill_rounded_rect(painter, rect, 0.05 * self._width, _NUMBER_BLUE)
        draw_text(painter, rect, str(number), create_font(0.14 * self._width, bold=True), "white", ALIGN_CENTRE)


@lru_cache(maxsize=8)  # the sizes of shown and hidden hands, enlarged cards, the deck, the trick and the piles
def get_card_images(width: int, pixel_ratio: float, four_colours: bool, with_numbers: bool = False) -> CardImages:
    return CardImages(width, pixel_ratio, four_colours, with_numbers)


# A separate cache, since dummy has a shape for each column length and would evict the full-size images.
get_column_card_images = lru_cache(maxsize=12)(CardImages)
