"""The table widget: painting, tooltips, and mouse and keyboard input."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from cardtable.gui.table.accessibility import (
    AccessibleRegion,
    describe_card,
    describe_centre,
    describe_seat,
    describe_table,
    post_announcement,
)
from cardtable.gui.table.animator import Animator
from cardtable.gui.table.card_selection import CardSelection, find_card_at, find_pose_at
from cardtable.gui.table.move_notice import MoveNotice
from cardtable.gui.table.overlay_button import SeatLabelButton
from cardtable.gui.widgets.basics import format_plain_tooltip
from cardtable.localization import _
from cardtable.model.cards import Card
from cardtable.model.seats import SEATS, Seat
from cardtable.render.table.compass import find_seat_at
from cardtable.render.table.corners import get_corner_text_at
from cardtable.render.table.frames import Frame, build_static_frame
from cardtable.render.table.geometry import Rect, TableLayout
from cardtable.render.table.painter import (
    TablePainter,
    compute_card_bounds,
    compute_compass_bounds,
    compute_label_bounds,
    compute_tally_bounds,
)
from cardtable.render.table.seat_labels import compute_dealer_button_rect, compute_visibility_button_rect
from cardtable.workspace.scene import Motion, PlayScene, Scene, Stage
lazy from cardtable.gui.table.game_controls import GameControls

_CONFIRM_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)
_IS_FORWARD_BY_KEY: dict[int, bool] = {
    Qt.Key.Key_Left: False,
    Qt.Key.Key_Up: False,
    Qt.Key.Key_Right: True,
    Qt.Key.Key_Down: True,
}


def _format_dealer_tooltip(scene: Scene, seat: Seat) -> str:
    template = _("{seat} is the dealer") if seat is scene.dealer else _("Make {seat} the dealer")
    return template.format(seat=seat.display_name)


def _merge_rects(rects: Iterable[QRect]) -> list[QRect]:
    """Return a few rectangles that cover `rects`. Clipping to a fan's exact outline is slower to paint."""
    merged_rects: list[QRect] = []
    for rect in rects:
        for index, merged_rect in enumerate(merged_rects):
            if merged_rect.contains(rect.center()):
                merged_rects[index] = merged_rect | rect
                break
        else:
            merged_rects.append(rect)
    return merged_rects


class TableView(QWidget):
    deal_requested = Signal()
    card_selected = Signal(object)  # in Play
    call_selected = Signal(object)
    last_trick_requested = Signal()
    action_requested = Signal(str)  # "bid for me", "next hand", "again", "review", "add to set", or a lesson's action
    dealer_selected = Signal(object)
    visibility_toggled = Signal(object)
    swap_requested = Signal(object, object)
    status_message_emitted = Signal(str)

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.setAccessibleName(_("Card table"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setMinimumSize(480, 320)  # the space above the play toolbar in the smallest window
        self.selection = CardSelection()
        self.game_controls: GameControls | None = None  # created for the first game or lesson
        self._press_position = QPointF()
        self._is_hint_visible = False
        self.accessible_seats = [AccessibleRegion(self) for _seat in SEATS]
        self.accessible_centre = AccessibleRegion(self)
        self.dealer_buttons = [SeatLabelButton(self) for _seat in SEATS]
        self.visibility_buttons = [SeatLabelButton(self) for _seat in SEATS]
        for seat in SEATS:
            self.dealer_buttons[seat].clicked.connect(partial(self.dealer_selected.emit, seat))
            self.visibility_buttons[seat].clicked.connect(partial(self.visibility_toggled.emit, seat))
        self.move_notice = MoveNotice(self)
        self.animator = Animator(self._create_table_painter(scene), self)
        self.animator.frame_changed.connect(self._invalidate_changed_regions)

    @property
    def scene(self) -> Scene:
        return self.animator.table_painter.scene

    def show_scene(self, scene: Scene, motion: Motion, speed: float) -> None:
        if motion is Motion.MOVE and scene == self.scene:
            return
        if motion or scene != self.scene:
            self.move_notice.hide()
            if scene.play and scene.play.is_user_turn and describe_centre(scene) != describe_centre(self.scene):
                post_announcement(self, describe_centre(scene))
            table_painter = self._create_table_painter(scene)
            if table_painter.try_reuse_images(self.animator.table_painter) and not self._has_static_overlays():
                self.update(compute_tally_bounds(table_painter.layout))  # the cards are repainted as they move
            else:
                self.update()
            self.selection.sync_with_scene(scene)
            hinted_move = scene.play.hinted_move if scene.play else None
            if isinstance(hinted_move, Card) and not (self.scene.play and self.scene.play.hinted_move is hinted_move):
                self.selection.focused_card = hinted_move
            self._is_hint_visible = False
            self.animator.play(table_painter, motion, speed)
            if self._has_static_overlays():
                self.update()

    def show_move_notice(self, message: str) -> None:
        """Show `message` by the cards, until the scene changes or the user clicks the table."""
        self.move_notice.show_message(message, self.scene, self.animator.table_painter.layout)

    def _has_static_overlays(self) -> bool:
        """Return whether a static frame may have overlays that are not painted during an animation."""
        scene = self.scene
        return not scene.play or bool(scene.play.values or scene.hint or self.selection.focused_card)

    def _create_table_painter(self, scene: Scene) -> TablePainter:
        table_painter = TablePainter(
            scene, self.size(), self.devicePixelRatioF(), system_font_px=self.fontInfo().pixelSize()
        )
        has_buttons = scene.stage is not Stage.SPREAD and scene.is_editable and not scene.is_game
        layout = table_painter.layout
        for seat_scene, label_rect in zip(scene.seats, layout.label_rects, strict=True):
            seat = seat_scene.seat
            tooltip = _format_dealer_tooltip(scene, seat)
            dealer_rect = compute_dealer_button_rect(label_rect)
            self.dealer_buttons[seat].configure(dealer_rect, tooltip, has_buttons and not scene.play)
            template = _("Show {seat}'s hand") if seat_scene.is_hidden else _("Hide {seat}'s hand")
            tooltip = template.format(seat=seat.display_name)
            self.visibility_buttons[seat].configure(compute_visibility_button_rect(label_rect), tooltip, has_buttons)
            self.accessible_seats[seat].configure(layout.hand_rects[seat], describe_seat(scene, seat_scene))
        x, y = layout.centre
        diameter = layout.compass_diameter
        compass_rect = Rect(x - diameter / 2, y - diameter / 2, diameter, diameter)
        self.accessible_centre.configure(compass_rect, describe_centre(scene))
        self.setAccessibleDescription(describe_table(scene))
        self._show_game_controls(scene, layout)
        return table_painter

    def _show_game_controls(self, scene: Scene, layout: TableLayout) -> None:
        if scene.is_user_seated and not self.game_controls:
            self.game_controls = GameControls(self, scene, layout)
            self.game_controls.bidding_box.call_made.connect(self.call_selected)
            self.game_controls.bidding_box.auto_bid_button.clicked.connect(
                lambda: self.action_requested.emit("bid for me")
            )
            self.game_controls.lesson_button.clicked.connect(self._run_lesson_action)
            self.game_controls.score_card.action_requested.connect(self.action_requested)
        if self.game_controls:
            self.game_controls.show_scene(scene, layout)

    def _run_lesson_action(self) -> None:
        """Request the lesson button's action. During a deal, only finish it, since the text is not yet visible."""
        assert self.game_controls
        if self.animator.is_dealing:
            self.animator.finish()
        else:
            self.action_requested.emit(self.game_controls.lesson_button.action)

    def _is_over_tally(self, point: QPointF) -> bool:
        play = self.scene.play
        if not (play and play.is_game and any(play.tricks_won)) or play.score_card:
            return False
        return compute_tally_bounds(self.animator.table_painter.layout).contains(point.toPoint())

    def _invalidate_changed_regions(self, previous_frame: Frame) -> None:
        frame = self.animator.frame
        layout = self.animator.table_painter.layout
        starts_or_stops = frame.is_static != previous_frame.is_static and self._has_static_overlays()
        if starts_or_stops or bool(frame.cards_dealt) != bool(previous_frame.cards_dealt):
            self.update()
            return
        if frame.highlighted_seat is not previous_frame.highlighted_seat:
            self.update(compute_compass_bounds(layout))
            for seat in (frame.highlighted_seat, previous_frame.highlighted_seat):
                if seat is not None:
                    self.update(compute_label_bounds(layout.label_rects[seat]))
        changed_poses = set(frame.poses).symmetric_difference(previous_frame.poses)
        for rect in _merge_rects(compute_card_bounds(pose, frame.card_width) for pose in changed_poses):
            self.update(rect)

    def _is_over_deck(self, point: QPointF) -> bool:
        return self.scene.stage is Stage.WAITING and find_pose_at(self.animator.frame, point) is not None

    def _is_over_seat_label(self, point: QPointF) -> bool:
        label_rects = () if self.scene.stage is Stage.SPREAD else self.animator.table_painter.layout.label_rects
        return any(QRectF(*label_rect).contains(point) for label_rect in label_rects)

    def _find_compass_seat(self, point: QPointF) -> Seat | None:
        scene = self.scene
        has_compass = scene.stage is not Stage.SPREAD and scene.is_editable and not scene.play
        if not has_compass or find_pose_at(self.animator.frame, point):
            return None
        return find_seat_at(self.animator.table_painter.layout, point)

    def paintEvent(self, event: QPaintEvent) -> None:
        frame = self.animator.frame
        region: QRegion = event.region()
        with QPainter(self) as painter:
            self.animator.table_painter.paint(painter, self.selection.with_dragged_card(frame), region)
            if frame.is_static:
                self.selection.paint_highlights(painter, frame)

    def get_tooltip_at(self, point: QPointF) -> str:
        scene = self.scene
        layout = self.animator.table_painter.layout
        card = find_card_at(self.animator.frame, point)
        if self._is_over_deck(point):
            return _("Click to deal")
        if self._is_over_tally(point):
            return _("Click to see the last trick, or to put it away")
        if (compass_seat := self._find_compass_seat(point)) is not None:
            return _format_dealer_tooltip(scene, compass_seat)
        if scene.stage is not Stage.DEALT or self.animator.is_playing:
            return _("{card} is card number {number}").format(card=card, number=card.number) if card else ""
        for seat, label_rect in zip(scene.seats, layout.label_rects, strict=True):
            if card and card is seat.best_card:
                return seat.best_card_reason
            if QRectF(*label_rect).contains(point):
                return "\n".join(filter(None, [seat.title, seat.points, seat.best_card_reason]))
        return get_corner_text_at(scene, layout, point)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.DevicePixelRatioChange, QEvent.Type.FontChange):
            self.animator.resize(self._create_table_painter(self.scene))
            if not self.move_notice.isHidden():
                self.move_notice.update_layout(self.scene, self.animator.table_painter.layout)
            self.update()
        elif isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), format_plain_tooltip(self.get_tooltip_at(QPointF(event.pos()))), self)
            return True
        return super().event(event)

    def clear_selection(self) -> None:
        self.selection.clear()
        if self._is_hint_visible:
            self._is_hint_visible = False
            self.status_message_emitted.emit("")
        self.update()

    def _show_hint(self, template: str, card: Card, **values: object) -> None:
        """Show the keyboard hint `template` in the status bar, and announce it with `card` in words."""
        self._is_hint_visible = True
        self.status_message_emitted.emit(template.format(card=card, **values))
        post_announcement(self, template.format(card=describe_card(card), **values))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clear_selection()
        self.move_notice.hide()
        point = event.position()
        if event.button() is not Qt.MouseButton.LeftButton or self._is_over_seat_label(point):
            return
        if self._is_over_deck(point):
            self.deal_requested.emit()
        elif self._is_over_tally(point):
            self.last_trick_requested.emit()
        elif self.scene.play:
            # Hit-test the final frame, so that a click during an animation targets the card's destination.
            if card := find_card_at(build_static_frame(self.scene, self.animator.table_painter.layout), point):
                self.card_selected.emit(card)
        elif self.animator.is_playing:
            return
        elif (seat := self._find_compass_seat(point)) is not None:
            self.dealer_selected.emit(seat)
        elif self.scene.is_editable:
            self.selection.picked_card = find_card_at(self.animator.frame, point)
            self._press_position = point

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        is_over_control = self._is_over_deck(point) or self._find_compass_seat(point) is not None
        if play := self.scene.play:
            is_over_control = self._is_over_tally(point) or find_card_at(self.animator.frame, point) in play.legal_cards
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_over_control else Qt.CursorShape.ArrowCursor)
        exceeds_drag_distance = (point - self._press_position).manhattanLength() >= QApplication.startDragDistance()
        if self.selection.picked_card and (exceeds_drag_distance or self.selection.drag_position):
            self.selection.drag_position = point
            self.selection.focused_card = find_card_at(self.animator.frame, point)
            self.update()

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        picked_card = self.selection.picked_card
        target = self.selection.focused_card
        self.clear_selection()
        if picked_card and target and picked_card is not target:
            self.swap_requested.emit(picked_card, target)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """In Play, cycle through the legal cards or calls instead of moving the focus."""
        play = self.scene.play
        has_options = (
            play and (play.is_trick_count_visible or play.is_game or play.call_options) and play.turn is not None
        )
        if not (play and has_options and self.hasFocus()):
            return super().focusNextPrevChild(forwards)
        if play.call_options and self.game_controls:
            self.game_controls.bidding_box.select_next(forwards)
        if not play.legal_cards:
            return True  # keep the focus for the user's next turn
        self.animator.finish()
        card = self.selection.move_focus_among(play.legal_cards, forwards)
        if card in play.values:
            # Translators: {value} is the card's double-dummy result.
            self._show_hint(_("{card} ({value}). Enter plays it"), card, value=play.values[card].text)
        else:
            self._show_hint(_("{card}. Enter plays it"), card)
        self.update()
        return True

    def _play_selected_card(self, play: PlayScene) -> None:
        legal_cards = play.legal_cards
        card = legal_cards[0] if len(legal_cards) == 1 else self.selection.focused_card
        if not card and isinstance(play.hinted_move, Card):
            card = play.hinted_move
        if card:
            self.card_selected.emit(card)
        elif legal_cards:
            self.show_move_notice(_("Choose a card with Tab, and then press Enter"))

    def _pick_up_or_swap(self, card: Card) -> None:
        picked_card = self.selection.picked_card
        if picked_card is None:
            self.selection.picked_card = card
            self._show_hint(_("Holding {card}. Move to another card with the arrow keys, and press Space"), card)
            return
        self.selection.picked_card = None
        if picked_card is card:
            self._show_hint(_("{card}. Space picks it up"), card)
        else:
            self.swap_requested.emit(picked_card, card)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        selection = self.selection
        if self.scene.play:
            if self.game_controls and self.game_controls.lesson_button.can_handle_key(
                event, selection.focused_card is not None
            ):
                self.game_controls.lesson_button.click()
            elif event.key() in _CONFIRM_KEYS:
                self._play_selected_card(self.scene.play)
            elif event.key() in _IS_FORWARD_BY_KEY and self.scene.play.legal_cards:
                self.focusNextPrevChild(_IS_FORWARD_BY_KEY[event.key()])  # in a replay, they step instead
            else:
                event.ignore()
        elif selection.move_focus(self.scene, event.key()) and selection.focused_card:
            self.animator.finish()
            other_card = selection.picked_card
            template = _("{card}. Space swaps it with {other_card}") if other_card else _("{card}. Space picks it up")
            self._show_hint(template, selection.focused_card, other_card=other_card)
        elif event.key() in _CONFIRM_KEYS and self.scene.stage is Stage.WAITING:
            self.deal_requested.emit()
        elif event.key() in _CONFIRM_KEYS and selection.focused_card:
            self._pick_up_or_swap(selection.focused_card)
        else:
            super().keyPressEvent(event)
        self.update()
