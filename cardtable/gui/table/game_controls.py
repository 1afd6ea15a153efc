"""The table's controls in a game or a lesson: bidding box, call meanings, score card and lesson button."""

from PySide6.QtCore import QEvent, QObject, QPointF
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from cardtable.gui.table.accessibility import AccessibleRegion, describe_call
from cardtable.gui.table.bidding_box_overlay import BiddingBoxOverlay
from cardtable.gui.table.lesson_button import LessonButton
from cardtable.gui.table.popup_panel import PopupPanel
from cardtable.gui.table.score_card import ScoreCardView
from cardtable.localization import _
from cardtable.markup import build_html
from cardtable.render.style import format_suit_html
from cardtable.render.table.game_auction import compute_auction_layout, get_scene_auction
from cardtable.render.table.geometry import Rect, TableLayout
from cardtable.workspace.scene import PlayScene, Scene

_MEANING_WIDTH = 19  # in text sizes
_MIN_TEXT_SIZE = 10


class GameControls(QObject):
    """The owner of the controls. The table keeps the focus, so an event filter takes the keys that make a call."""

    def __init__(self, table: QWidget, scene: Scene, layout: TableLayout) -> None:
        super().__init__(table)
        self._scene, self._layout = scene, layout
        self._pointer_position: QPointF | None = None
        self.accessible_auction = AccessibleRegion(table)
        self.bidding_box = BiddingBoxOverlay(table)
        self.score_card = ScoreCardView(table)
        self.lesson_button = LessonButton(table)
        self.meaning_popup = PopupPanel(table)
        self.bidding_box.changed.connect(self._update_meaning_popup)
        table.installEventFilter(self)

    def show_scene(self, scene: Scene, layout: TableLayout) -> None:
        play = scene.play or PlayScene()
        self._scene, self._layout = scene._replace(play=play), layout
        self.bidding_box.show_scene(self._scene, layout)
        self.lesson_button.show_scene(scene, layout)
        if play.score_card:
            self.score_card.show(play.score_card, scene, layout)
        else:
            self.score_card.hide()
        auction = get_scene_auction(scene)
        descriptions = [
            _("{seat} {call}: {meaning}").format(
                seat=auction.get_caller(call_index).display_name, call=describe_call(move.call), meaning=meaning
            )
            for call_index, (move, meaning) in enumerate(zip(auction.calls, play.meanings, strict=False))
        ]
        panel = compute_auction_layout(scene, layout).panel
        self.accessible_auction.configure(
            Rect(panel.x(), panel.y(), panel.width(), panel.height()), ". ".join(descriptions)
        )
        self._update_meaning_popup()

    def eventFilter(self, _table: QObject, event: QEvent) -> bool:
        event_type = event.type()
        if (
            isinstance(event, QKeyEvent)
            and event_type is not QEvent.Type.KeyRelease
            and self.bidding_box.can_handle_key(event)
        ):
            event.accept()
            if event_type is QEvent.Type.KeyPress:
                self._pointer_position = None
                self.bidding_box.handle_key(event)
            return True
        if event_type in (QEvent.Type.MouseMove, QEvent.Type.Leave):
            self._pointer_position = event.position() if isinstance(event, QMouseEvent) else None
            self._update_meaning_popup()
        return False

    def _update_meaning_popup(self) -> None:
        """Show the meaning of the auction's call under the pointer, or else of the bidding box's current call."""
        scene = self._scene
        if self.bidding_box.isVisible() and self.bidding_box.underMouse():
            self._pointer_position = None  # the table receives no mouse events while the pointer is over the box
        if scene.play and scene.play.meanings and self._pointer_position is not None:
            auction, grid = get_scene_auction(scene), compute_auction_layout(scene, self._layout)
            for call_index, (move, meaning) in enumerate(zip(auction.calls, scene.play.meanings, strict=False)):
                if call_index in grid.cells and grid.cells[call_index].contains(self._pointer_position):
                    heading = f"{auction.get_caller(call_index).display_name}: {move.call}"
                    self._show_meaning(heading, meaning or _("The record does not explain it."))
                    return
        heading, text = self.bidding_box.get_caption()
        if heading:
            self._show_meaning(heading, text)
        else:
            self.meaning_popup.hide()

    def _show_meaning(self, heading: str, text: str) -> None:
        """Show the popup in the top corner that the auction leaves free, where it covers no card or seat label."""
        layout, popup = self._layout, self.meaning_popup
        corner = layout.corners[1 if self._scene.is_bidding else 0]
        heading, text = (format_suit_html(plain_text, self._scene.four_colours) for plain_text in (heading, text))
        html = build_html(t"<b>{heading}</b>", t"<br>{text}" if text else "")
        for text_size in range(round(1.1 * layout.text_size), _MIN_TEXT_SIZE - 1, -1):
            popup.set_html(html, text_size, min(corner.width, _MEANING_WIDTH * text_size))
            if popup.height() <= corner.height:
                break
        popup.move(int(corner.right) - popup.width(), max(0, int(corner.bottom) - popup.height()))
        popup.show()
