"""Card poses for a fanned hand and for the spread deck."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import cos, degrees, radians, sin
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QTransform

from cardtable.model.seats import Seat
from cardtable.model.viewpoint import Face
from cardtable.render.table.geometry import (
    CARD_HEIGHT,
    FULL_CARD_SHAPE,
    INDEX_DEPTH,
    INDEX_STRIP,
    PLAY_SUIT_GAP_RATIO,
    STARRED_CARD_GROWTH,
    SUIT_GAP,
    CardShape,
    Fan,
    TableLayout,
)

_SPREAD_MARGIN_PX = 16
_MAX_JUSTIFIED_STEP = 0.72  # in card widths; at this step, adjacent suits no longer overlap


class Pose(NamedTuple):
    """A card's position and state. Its image is rendered at `scale` and `angle`; animations add `zoom` and `spin`."""

    face: Face
    x: float  # of its centre
    y: float
    scale: float = 1.0
    angle: float = 0.0  # in degrees, clockwise
    zoom: float = 1.0
    spin: float = 0.0
    flip_scale: float = 1.0  # 0 is edge on, halfway through turning over
    glow_opacity: float = 0.0  # of the gold edge on the best card, or on the one that wins a trick
    is_wrong: bool = False
    dim_opacity: float = 0.0  # of a card that may not be played
    owner: Seat | None = None  # in Play
    card: Face = None  # in Play, which card it is, unless that is secret
    shape: CardShape = FULL_CARD_SHAPE

    def with_lift(self, pixels: float) -> Pose:
        """Return this pose moved `pixels` along the card's long axis, out of its fan."""
        angle = radians(self.angle)
        return self._replace(x=self.x + pixels * sin(angle), y=self.y - pixels * cos(angle))

    def with_growth(self, growth: float, card_width: int) -> Pose:
        """Return this pose scaled by 1 + `growth` about its bottom left corner, so that it uncovers no other card."""
        centre = QPointF((1 + growth) / 2, CARD_HEIGHT * (1 - growth) / 2) * card_width
        centre = self.to_table_transform(card_width).map(centre)
        return self._replace(x=centre.x(), y=centre.y(), scale=self.scale * (1 + growth))

    def to_table_transform(self, card_width: int) -> QTransform:
        """Return the transform to table coordinates from pixels of a `card_width` card, origin at its top left."""
        scale = self.scale * self.zoom
        transform = QTransform().translate(self.x, self.y).rotate(self.angle + self.spin)
        return transform.scale(scale, scale).translate(-card_width / 2, -self.shape.height * card_width / 2)


def _compute_advances(fan: Fan, faces: Sequence[Face], in_suits: bool) -> list[float]:
    """Return the distance from each of `faces` to the next, in card widths."""
    suit_changes = [
        bool(in_suits and face and next_face and face.suit is not next_face.suit) for face, next_face in pairwise(faces)
    ]
    if not fan.is_justified:
        return [fan.step + SUIT_GAP * is_change for is_change in suit_changes]
    weights = [1 + PLAY_SUIT_GAP_RATIO * is_change for is_change in suit_changes]
    step = min(_MAX_JUSTIFIED_STEP, fan.span / max(1, sum(weights)))
    return [step * weight for weight in weights]


def compute_fan_poses(
    layout: TableLayout, seat: Seat, faces: Sequence[Face], in_suits: bool = False, starred_card: Face = None
) -> list[Pose]:
    """Return the poses of `faces` on the arc of `seat`, from left to right, with room for `starred_card` to grow."""
    fan = layout.fans[seat]
    hand_rect = layout.hand_rects[seat]
    card_width = layout.card_width * fan.scale
    advances = [*_compute_advances(fan, faces, in_suits), 0.0]  # the last is the overhang at the right end
    if starred_card and starred_card in faces:
        index = faces.index(starred_card)
        advances[index] += STARRED_CARD_GROWTH * (1 if index == len(faces) - 1 else INDEX_STRIP)
    offsets = list(accumulate(advances, initial=0.0))
    pivot_y = hand_rect.top + (fan.rise + INDEX_DEPTH + fan.radius) * card_width
    centre_distance = (fan.radius + INDEX_DEPTH - CARD_HEIGHT / 2) * card_width
    centre_offset = offsets[-1] / 2
    if fan.step < INDEX_STRIP and (fan.card_count - len(faces)) % 2:
        centre_offset += fan.step / 2  # so that only one side of a hidden hand moves when a card is played
    angles = (round(degrees((offset - centre_offset) / fan.radius), 2) for offset in offsets)
    return [
        Pose(face, hand_rect.centre[0], pivot_y, fan.scale, angle).with_lift(centre_distance)
        for face, angle in zip(faces, angles, strict=False)
    ]


def compute_spread_poses(layout: TableLayout, deck: Sequence[Face]) -> tuple[int, list[Pose]]:
    """Return the card width and the poses for `deck` in four rows."""
    step_x, step_y = 1.05, CARD_HEIGHT + 0.16
    width, height = layout.width - 2 * _SPREAD_MARGIN_PX, layout.height - 2 * _SPREAD_MARGIN_PX
    card_width = max(8, int(min(width / (13 * step_x), height / (4 * step_y))))
    x, y = layout.width / 2, layout.height / 2
    return card_width, [
        Pose(face, x + (index % 13 - 6) * step_x * card_width, y + (index // 13 - 1.5) * step_y * card_width)
        for index, face in enumerate(deck)
    ]
