"""`TablePainter`, which composes a frame of the table for the window or an exported image."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import zip_longest
from math import ceil, copysign
from random import Random

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPixmap, QPolygonF, QRegion, QTransform
from PySide6.QtSvg import QSvgRenderer

from cardtable.localization import _
from cardtable.model.seats import Seat
from cardtable.render.table.card_images import PADDING, CardImages, get_card_images, get_column_card_images
from cardtable.render.table.compass import highlight_quadrant, paint_arrow, render_compass
from cardtable.render.table.corners import paint_best_card_caption, paint_corners
from cardtable.render.table.fans import Pose
from cardtable.render.table.frames import Frame, build_seating, compute_tally_line_rect, compute_tally_text_size
from cardtable.render.table.geometry import CARD_HEIGHT, DEFAULT_FONT_PX, Rect, TableLayout, compute_layout
from cardtable.render.table.seat_labels import highlight_seat_label, paint_hand_placeholder, paint_seat_label
from cardtable.workspace.scene import PlayScene, Scene, SeatScene, Stage
lazy from cardtable.render.table.announced_points import paint_announced_points
lazy from cardtable.render.table.game_auction import paint_game_auction
lazy from cardtable.render.table.lesson_overlay import paint_lesson
lazy from cardtable.render.table.play_overlay import paint_card_values, paint_tally, paint_trick_background

_GRADIENT_SVG = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
<radialGradient id="light" cx="0.5" cy="0.48" r="0.76">
<stop offset="0" stop-color="#22804f"/><stop offset="0.55" stop-color="#17653d"/><stop offset="1" stop-color="#0a3a22"/>
</radialGradient><rect width="100" height="100" fill="url(#light)"/></svg>"""
_NOISE_TILE_SIZE = 128
_MIN_FLIP_SCALE = 0.1  # of a card that is edge on; any thinner, and it shimmers
_OPAQUE_INSET = 0.025  # in card widths; it clears the rounded corners
_MIN_BILINEAR_SCALE = 0.65  # below it, the bilinear filter of QPainter skips source pixels, and edges alias


@cache
def _generate_noise_tile() -> QImage:
    noise = Random(0).randbytes(_NOISE_TILE_SIZE * _NOISE_TILE_SIZE)
    return QImage(noise, _NOISE_TILE_SIZE, _NOISE_TILE_SIZE, QImage.Format.Format_Grayscale8).convertToFormat(
        QImage.Format.Format_RGB32
    )


@lru_cache(maxsize=1)
def _render_table_texture(width: int, height: int) -> QPixmap:
    image = QPixmap(width, height)
    with QPainter(image) as painter:
        QSvgRenderer(_GRADIENT_SVG).render(painter, QRectF(image.rect()))
        painter.setOpacity(0.028)
        painter.drawTiledPixmap(image.rect(), QPixmap.fromImage(_generate_noise_tile()))
    return image


def _downsample_image(image: QPixmap, angle: float, scale_x: float, scale_y: float) -> QPixmap:
    """Return `image`, which was rendered at `angle`, upright and scaled with an area-averaging filter."""
    smooth = Qt.TransformationMode.SmoothTransformation
    upright_image = image.transformed(QTransform().rotate(-angle), smooth)
    width, height = ceil(upright_image.width() * scale_x), ceil(upright_image.height() * scale_y)
    scaled_image = upright_image.scaled(width, height, Qt.AspectRatioMode.IgnoreAspectRatio, smooth)
    # Qt does not filter the boundary of an image, so a transparent border keeps the card's edge inside it.
    padded_image = QPixmap.fromImage(scaled_image.toImage().copy(-1, -1, width + 2, height + 2))
    padded_image.setDevicePixelRatio(image.devicePixelRatio())
    return padded_image


@lru_cache(maxsize=256)  # most poses are unchanged from the previous frame
def compute_card_bounds(pose: Pose, card_width: int) -> QRect:
    """Return a rectangle that contains every pixel painted for `pose`."""
    width = card_width * pose.scale * pose.zoom
    half_width, half_height = ((side / 2 + PADDING) * width + 2 for side in (1, CARD_HEIGHT))
    angle_factor = min(1.0, abs(pose.angle + pose.spin) / 57)  # no less than its sine
    half_width, half_height = half_width + angle_factor * half_height, half_height + angle_factor * half_width
    return QRect(int(pose.x - half_width), int(pose.y - half_height), int(2 * half_width) + 2, int(2 * half_height) + 2)


def _compute_outline(pose: Pose, card_width: int, margin: float) -> QPolygonF:
    """Return the outline of the card at `pose`, expanded by `margin` (in card widths), which may be negative."""
    width = card_width * pose.scale * pose.zoom
    rounding_margin = copysign(2, margin)  # pixels
    half_width = (0.5 + margin) * width * max(pose.flip_scale, _MIN_FLIP_SCALE) + rounding_margin
    half_height = (CARD_HEIGHT / 2 + margin) * width + rounding_margin
    if half_width <= 0:
        return QPolygonF()
    transform = QTransform().translate(pose.x, pose.y).rotate(pose.angle + pose.spin)
    rect = QRectF(-half_width, -half_height, 2 * half_width, 2 * half_height)
    return transform.map(QPolygonF(rect))


def _compute_visible_path(pose: Pose, next_pose: Pose | None, card_width: int) -> QPainterPath:
    """Return the area of `pose` and its shadow, without the opaque interior of `next_pose`, which is on top."""
    path = QPainterPath()  # Qt filters as many pixels under a QRegion clip as under none
    outline = _compute_outline(pose, card_width, PADDING)
    path.addPolygon(outline)
    if next_pose:  # the odd-even rule makes it a hole
        path.addPolygon(_compute_outline(next_pose, card_width, -_OPAQUE_INSET).intersected(outline))
    return path


def compute_compass_bounds(layout: TableLayout) -> QRect:
    x, y = layout.centre
    radius = layout.compass_diameter / 2 + 3
    return QRectF(x - radius, y - radius, 2 * radius, 2 * radius).toAlignedRect()


def compute_label_bounds(label_rect: Rect) -> QRect:
    return QRect(
        int(label_rect.left) - 2, int(label_rect.top) - 2, int(label_rect.width) + 5, int(label_rect.height) + 5
    )


def compute_tally_bounds(layout: TableLayout) -> QRect:
    margin = abs(compute_tally_text_size(layout)) + 2
    lines_rect = QRectF(*compute_tally_line_rect(layout, 0)).united(QRectF(*compute_tally_line_rect(layout, 3)))
    return lines_rect.adjusted(-margin, -margin, margin, margin).toAlignedRect()


def _strip_dynamic_content(scene: Scene) -> Scene:
    """Return `scene` without the cards and the tally, which are all that most steps of Play change."""
    if not scene.play:
        return scene
    seats = tuple(seat._replace(faces=()) for seat in scene.seats)
    play = scene.play
    if scene.lesson and scene.lesson.is_asking:
        return scene  # the "?" and the earlier tricks are part of the background
    static_play = PlayScene(is_trick_count_visible=bool(play.tricks), score_card=play.score_card, is_game=play.is_game)
    if scene.is_bidding:
        static_play = static_play._replace(turn=play.turn, call_options=play.call_options)
    return scene._replace(seats=seats, hands_text="", play=static_play)


class TablePainter:
    """A painter of one scene at one size, which caches the images that its frames share."""

    def __init__(
        self,
        scene: Scene,
        size: QSize,
        pixel_ratio: float,
        has_buttons: bool = True,
        system_font_px: float = DEFAULT_FONT_PX,
    ) -> None:
        self._has_buttons = has_buttons and scene.is_editable and not scene.is_game
        self.scene = scene
        self.layout: TableLayout = compute_layout(size.width(), size.height(), build_seating(scene), system_font_px)
        self.pixel_ratio = pixel_ratio
        self.cached_background: tuple[tuple[bool, bool], QPixmap] | None = None
        self.label_images: dict[tuple[Seat, bool], QPixmap] = {}
        self._cached_tally: tuple[QPointF, QPixmap] | None = None

    def try_reuse_images(self, previous_painter: TablePainter) -> bool:
        """Reuse the caches of `previous_painter` if only the cards and the tally differ. Return whether it did."""
        if (self.layout, self.pixel_ratio, _strip_dynamic_content(self.scene)) != (
            previous_painter.layout,
            previous_painter.pixel_ratio,
            _strip_dynamic_content(previous_painter.scene),
        ):
            return False
        self.cached_background = previous_painter.cached_background
        self.label_images = previous_painter.label_images
        return True

    def _get_card_images(self, pose: Pose, card_width: int) -> CardImages:
        arguments = round(pose.scale * card_width), self.pixel_ratio, self.scene.four_colours, self.scene.card_numbers
        if pose.shape.header_height:
            return get_column_card_images(*arguments, pose.shape)
        return get_card_images(*arguments)

    def prepare(self, poses: Iterable[Pose]) -> None:
        """Cache the table's texture and the images of `poses` before an animation, so that no frame renders them."""
        self._get_table_texture()
        for pose in poses:
            self._get_card_images(pose, self.layout.card_width).get_face_image(pose.face, pose.angle)

    def _get_table_texture(self) -> QPixmap:
        return _render_table_texture(
            int(self.layout.width * self.pixel_ratio + 1), int(self.layout.height * self.pixel_ratio + 1)
        )

    def _get_background(self, frame: Frame) -> QPixmap:
        """Return a cached image of all static content except the seat labels and the tally."""
        scene = self.scene
        cache_key = scene.stage is Stage.WAITING or frame.cards_dealt > 0, bool(scene.hint) and frame.is_static
        if self.cached_background and self.cached_background[0] == cache_key:
            return self.cached_background[1]
        image = self._get_table_texture().copy()
        image.setDevicePixelRatio(self.pixel_ratio)
        if scene.stage is not Stage.SPREAD:
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint_static_content(painter, *cache_key)
        self.cached_background = cache_key, image
        return image

    def _paint_static_content(self, painter: QPainter, awaits_cards: bool, shows_hint: bool) -> None:
        scene = self.scene
        layout = self.layout
        for seat in scene.seats:
            if shows_hint and seat.seat is layout.bottom_seat:
                paint_hand_placeholder(painter, layout, seat.seat, scene.hint)
            elif not seat.is_known:
                paint_hand_placeholder(painter, layout, seat.seat, _("Hand not known"))
            elif awaits_cards:
                paint_hand_placeholder(painter, layout, seat.seat)
        shows_deal_description = bool(scene.dealing_lines) and (awaits_cards or scene.follows_deck)
        if not scene.lesson:
            paint_corners(painter, scene, layout, shows_deal_description)
        if not scene.play and shows_deal_description and scene.dealer is not None:
            paint_arrow(painter, layout, scene.dealer)
        if scene.best_card_caption and not awaits_cards:
            paint_best_card_caption(painter, scene, layout)
        is_bidding = scene.is_bidding and not awaits_cards
        if scene.announced_points and not awaits_cards:
            paint_announced_points(painter, scene, layout)
        elif is_bidding or (scene.is_user_seated and scene.auction and not awaits_cards):
            paint_game_auction(painter, scene, layout)
        # The auction occupies the centre during the bidding, and the score card's buttons do after the game.
        if not (is_bidding or (scene.play and scene.play.score_card)):
            self._paint_centre(painter)
        if scene.lesson and not awaits_cards:
            paint_lesson(painter, scene, layout, self._has_buttons)

    @property
    def _has_trick(self) -> bool:
        """Whether a trick, or the "?" for its lead, replaces the compass."""
        play, lesson = self.scene.play, self.scene.lesson
        return play is not None and bool(play.tricks or (play.is_trick_count_visible and lesson and lesson.is_asking))

    def _paint_centre(self, painter: QPainter) -> None:
        scene, layout = self.scene, self.layout
        if self._has_trick:
            paint_trick_background(painter, layout)
        else:
            compass_arguments = scene.dealer, scene.vulnerable, scene.number, layout.bottom_seat
            self._draw_image(
                painter,
                render_compass(layout.compass_diameter, self.pixel_ratio, *compass_arguments),
                Pose(None, *layout.centre),
            )

    def _get_tally_image(self, background: QPixmap, play: PlayScene) -> tuple[QPointF, QPixmap]:
        """Return the origin and the cached image of the tally, painted on its part of `background`."""
        if self._cached_tally is None:
            pixel_rect = (
                QTransform.fromScale(self.pixel_ratio, self.pixel_ratio).mapRect(compute_tally_bounds(self.layout))
                & background.rect()
            )
            origin = QPointF(pixel_rect.topLeft()) / self.pixel_ratio
            image = background.copy(pixel_rect)
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(-origin)
                paint_tally(painter, self.scene, play, self.layout)
            self._cached_tally = origin, image
        return self._cached_tally

    def _get_label_image(self, seat: SeatScene, shows_hand: bool) -> QPixmap:
        if (seat.seat, shows_hand) not in self.label_images:
            label_rect = self.layout.label_rects[seat.seat]
            image = QPixmap(ceil(label_rect.width * self.pixel_ratio), ceil(label_rect.height * self.pixel_ratio))
            image.setDevicePixelRatio(self.pixel_ratio)
            image.fill(Qt.GlobalColor.transparent)
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                paint_seat_label(painter, self.scene, seat, self.layout, shows_hand, self._has_buttons)
            self.label_images[seat.seat, shows_hand] = image
        return self.label_images[seat.seat, shows_hand]

    def _paint_seat_labels(self, painter: QPainter, frame: Frame, region: QRegion) -> None:
        scene = self.scene
        layout = self.layout
        shows_hands = bool(scene.play) or (frame.is_static and scene.stage is Stage.DEALT)
        for seat, label_rect in zip(scene.seats, layout.label_rects, strict=True):
            if region.intersects(compute_label_bounds(label_rect)):
                self._draw_image(painter, self._get_label_image(seat, shows_hands), Pose(None, *label_rect.centre))
                if seat.seat is frame.highlighted_seat:
                    highlight_seat_label(painter, label_rect)

    def paint(self, painter: QPainter, frame: Frame, region: QRegion | None = None) -> None:
        if region is None:
            region = QRegion(0, 0, self.layout.width, self.layout.height)
        background = self._get_background(frame)
        painter.drawPixmap(0, 0, background)
        if self.scene.play:
            painter.drawPixmap(*self._get_tally_image(background, self.scene.play))
        shows_compass = not (self.scene.is_bidding or self._has_trick)
        if frame.highlighted_seat is not None and shows_compass:
            highlight_quadrant(painter, self.layout, frame.highlighted_seat)
        has_labels = self.scene.stage is not Stage.SPREAD
        if has_labels and not self.layout.labels_overlap_cards:
            self._paint_seat_labels(painter, frame, region)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for pose, next_pose in zip_longest(frame.poses, frame.poses[1:]):
            if region.intersects(compute_card_bounds(pose, frame.card_width)):
                if pose.spin:  # filtering is the main cost of a frame, so skip the occluded and transparent pixels
                    painter.setClipPath(_compute_visible_path(pose, next_pose, frame.card_width))
                self._paint_card(painter, self._get_card_images(pose, frame.card_width), pose)
                painter.setClipping(False)
        if has_labels and self.layout.labels_overlap_cards:
            self._paint_seat_labels(painter, frame, region)
        if self.scene.play and self.scene.play.values and frame.is_static:
            paint_card_values(painter, self.scene.play, frame)

    def _paint_card(self, painter: QPainter, images: CardImages, pose: Pose) -> None:
        self._draw_image(painter, images.get_face_image(pose.face, pose.angle), pose)
        if pose.dim_opacity:
            self._draw_with_opacity(painter, images.get_dim_image(pose.angle), pose, pose.dim_opacity)
        if pose.glow_opacity:
            self._draw_with_opacity(painter, images.get_glow_image(pose.angle), pose, pose.glow_opacity)
        if pose.is_wrong:
            self._draw_image(painter, images.get_error_image(pose.angle), pose)

    def _draw_with_opacity(self, painter: QPainter, image: QPixmap, pose: Pose, opacity: float) -> None:
        painter.setOpacity(opacity)
        self._draw_image(painter, image, pose)
        painter.setOpacity(1)

    def _draw_image(self, painter: QPainter, image: QPixmap, pose: Pose) -> None:
        pixel_ratio = self.pixel_ratio
        half_width, half_height = image.width() / 2, image.height() / 2
        if pose.zoom == pose.flip_scale == 1 and not pose.spin:
            # Snap to whole device pixels, or the card would blur.
            origin = QPointF(
                round(pose.x * pixel_ratio - half_width) / pixel_ratio,
                round(pose.y * pixel_ratio - half_height) / pixel_ratio,
            )
            painter.drawPixmap(origin, image)
            return
        scale_x = pose.zoom * max(pose.flip_scale, _MIN_FLIP_SCALE)
        transform = QTransform().translate(pose.x, pose.y).rotate(pose.angle + pose.spin)
        if scale_x < _MIN_BILINEAR_SCALE:
            image = _downsample_image(image, pose.angle, scale_x, pose.zoom)
        else:
            transform.scale(scale_x, pose.zoom).rotate(-pose.angle)
        painter.setTransform(transform)
        painter.drawPixmap(QPointF(-image.width(), -image.height()) / (2 * pixel_ratio), image)
        painter.resetTransform()
