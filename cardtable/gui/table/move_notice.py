"""The message that explains a rejected move, shown at the hand that it concerns."""

from cardtable.gui.table.accessibility import post_announcement
from cardtable.gui.table.popup_panel import PopupPanel
from cardtable.render.style import create_font, format_suit_html, measure_text_width
from cardtable.render.table.geometry import TableLayout
from cardtable.text_formatting import to_sentence_case
from cardtable.workspace.scene import Scene
lazy from cardtable.markup import build_html

_MAX_WIDTH = 21  # in text sizes


class MoveNotice(PopupPanel):
    def show_message(self, message: str, scene: Scene, layout: TableLayout) -> None:
        self.setAccessibleName(to_sentence_case(message))
        self.update_layout(scene, layout)
        self.show()
        self.raise_()
        post_announcement(self, self.accessibleName())

    def update_layout(self, scene: Scene, layout: TableLayout) -> None:
        """Cover the seat label of the hand that has legal cards, or else of the bottom hand."""
        play, message, text_size = scene.play, self.accessibleName(), round(1.1 * layout.text_size)
        seat = play.turn if play and play.legal_cards and play.turn is not None else layout.bottom_seat
        label_rect = layout.label_rects[seat]
        text_width = measure_text_width(message, create_font(text_size, bold=True))
        width = max(label_rect.width + 2, min(text_width + 2 * text_size, _MAX_WIDTH * text_size))
        html = format_suit_html(message, scene.four_colours)
        self.set_html(build_html(t'<div align="center"><b>{html}</b></div>'), text_size, width)
        left = min(label_rect.centre[0] - width / 2, layout.width - width)
        self.move(round(max(0, left)), round(min(label_rect.top - 1, layout.height - self.height() - 2)))
