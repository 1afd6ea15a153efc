"""Card hit testing, keyboard focus, and selection of two cards to swap."""

from math import hypot

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from cardtable.model.cards import Card
from cardtable.render.table.fans import Pose
from cardtable.render.table.frames import Frame
from cardtable.workspace.scene import Scene, Stage

_CURSOR_BLUE = "#1a73e8"
_OFFSET_BY_KEY = {Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1), Qt.Key.Key_Up: (-1, 0), Qt.Key.Key_Down: (1, 0)}


def find_pose_at(frame: Frame, point: QPointF) -> Pose | None:
    """Return the pose of the topmost card at `point`, or None."""
    x, y = point.x(), point.y()
    for pose in reversed(frame.poses):
        # The distance test is cheaper than transforming the point.
        is_near = hypot(pose.x - x, pose.y - y) < frame.card_width * pose.scale * pose.zoom
        card_rect = QRectF(0, 0, frame.card_width, pose.shape.height * frame.card_width)
        if is_near and card_rect.contains(pose.to_table_transform(frame.card_width).inverted()[0].map(point)):
            return pose
    return None


def find_card_at(frame: Frame, point: QPointF) -> Card | None:
    pose = find_pose_at(frame, point)
    return pose.face if pose else None


def _list_selectable_rows(scene: Scene) -> list[list[Card]]:
    if scene.stage is Stage.WAITING or not scene.is_editable:
        return []
    if scene.play:
        return [list(scene.play.legal_cards)]
    rows = [seat.faces for seat in scene.seats]
    if scene.stage is Stage.SPREAD:
        rows = [scene.deck[start : start + 13] for start in range(0, 52, 13)]
    return [cards for row in rows if (cards := list(filter(None, row)))]


class CardSelection:
    def __init__(self) -> None:
        self.focused_card: Card | None = None
        self.picked_card: Card | None = None
        self.drag_position: QPointF | None = None  # set while `picked_card` is being dragged

    def clear(self) -> None:
        self.focused_card = self.picked_card = self.drag_position = None

    def sync_with_scene(self, scene: Scene) -> None:
        """Drop the picked card, and clear the focus unless its card is selectable in `scene`."""
        self.picked_card = self.drag_position = None
        if not any(self.focused_card in row for row in _list_selectable_rows(scene)):
            self.focused_card = None

    def move_focus(self, scene: Scene, key: int) -> bool:
        rows = _list_selectable_rows(scene)
        if key not in _OFFSET_BY_KEY or not rows:
            return False
        row_offset, column_offset = _OFFSET_BY_KEY[Qt.Key(key)]
        positions = [
            (row, cards.index(self.focused_card))
            for row, cards in enumerate(rows)
            if self.focused_card and self.focused_card in cards
        ]
        row, column = (positions[0][0] + row_offset, positions[0][1] + column_offset) if positions else (0, 0)
        cards = rows[row % len(rows)]
        self.focused_card = cards[column % len(cards)]
        return True

    def move_focus_among(self, cards: tuple[Card, ...], forwards: bool) -> Card:
        if self.focused_card and self.focused_card in cards:
            index = cards.index(self.focused_card) + (1 if forwards else -1)
        else:
            index = 0 if forwards else -1
        self.focused_card = cards[index % len(cards)]
        return self.focused_card

    def with_dragged_card(self, frame: Frame) -> Frame:
        if not self.drag_position:
            return frame
        # Offset the card from the pointer, so that the corner index of the target card stays visible.
        x, y = self.drag_position.x() + 0.45 * frame.card_width, self.drag_position.y() + 0.7 * frame.card_width
        other_poses = [pose for pose in frame.poses if pose.face is not self.picked_card]
        return frame._replace(poses=[*other_poses, Pose(self.picked_card, x, y, angle=4)])

    def paint_highlights(self, painter: QPainter, frame: Frame) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(_CURSOR_BLUE), max(2.5, frame.card_width / 36)))
        for pose in frame.poses:
            if pose.face and (
                pose.face is self.focused_card or (pose.face is self.picked_card and not self.drag_position)
            ):
                painter.setTransform(pose.to_table_transform(frame.card_width))
                index_rect = QRectF(*(length * frame.card_width for length in pose.shape.index_rect))
                painter.setBrush(QColor(26, 115, 232, 70 if pose.face is self.picked_card else 0))
                painter.drawRoundedRect(index_rect, frame.card_width * 0.06, frame.card_width * 0.06)
