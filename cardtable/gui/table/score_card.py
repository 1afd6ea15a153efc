"""The score card that ends a game, and the buttons for the next action."""

from functools import partial
from itertools import pairwise
from math import ceil

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtWidgets import QLabel, QWidget

from cardtable.gui.table.accessibility import post_announcement
from cardtable.gui.table.outcome_banner import OutcomeBanner
from cardtable.gui.table.overlay_button import DARK_GREEN, GREEN, OverlayButton
from cardtable.gui.table.popup_panel import PopupPanel
from cardtable.localization import N_, _
from cardtable.markup import Html, build_html
from cardtable.render.style import GOLD, PANEL_COLOUR, create_font, format_suit_html, measure_text_width
from cardtable.render.table.geometry import DEFAULT_FONT_PX, Rect, TableLayout
from cardtable.text_formatting import join_sentences
from cardtable.workspace.scene import MatchSummary, Scene, ScoreCard

_ACTION_LABELS = {
    "next hand": N_("Next hand"),
    "again": N_("This one again"),
    "review": N_("Review"),
    "add to set": N_("Add to the set"),
}
_SUMMARY_COLOUR = "#1c3a66"
_STRIPE_COLOUR = "#f1ead8"
_MIN_TEXT_SIZE = 9
_MIN_SINGLE_LINE_WIDTH = 22  # in text sizes; on a narrower card, a contract goes under its player
_MAX_SINGLE_COLUMN_HANDS = 4


def _build_hand_html(score_card: ScoreCard, four_colours: bool, text_size: int, is_wide: bool) -> Html:
    rows = []
    for row in score_card.rows:
        player, result, score = (format_suit_html(text, four_colours) for text in row)
        player_cell = t'<td style="white-space:nowrap"><b>{player}</b>&nbsp;</td>'
        score_cell = t'<td align="right" style="white-space:nowrap"><b>{score}</b></td>'
        if is_wide:
            rows.append(t"<tr>{player_cell}<td>{result}</td>{score_cell}</tr>")
        else:
            rows.append(t'<tr>{player_cell}{score_cell}</tr><tr><td colspan="2">{result}</td></tr>')
    lines = [t'<div style="color:{_SUMMARY_COLOUR}">{line}</div>' for line in score_card.summary_lines]
    table = t'<table width="100%" cellspacing="0" style="margin-bottom:{text_size // 4}px">{rows}</table>'
    return build_html(table if rows else "", lines)


def _build_match_html(summary: MatchSummary, four_colours: bool, text_size: int, column_count: int) -> Html:
    """Return the hands of `summary` in `column_count` columns, above its total."""
    row_count = ceil(len(summary.rows) / column_count)
    rows = []
    for row_index in range(row_count):
        cells = []
        for hand in summary.rows[row_index::row_count]:
            number, result, imps = (format_suit_html(text, four_colours) for text in hand)
            cells.append(
                t'<td align="right" style="color:{_SUMMARY_COLOUR}; padding:0 {text_size // 2}px">{number}</td>'
                t'<td>{result}</td><td align="right" style="padding-right:{text_size}px"><b>{imps}</b></td>'
            )
        rows.append(t'<tr bgcolor="{_STRIPE_COLOUR if row_index % 2 else PANEL_COLOUR}">{cells}</tr>')
    return build_html(
        t'<table width="100%" cellspacing="0" style="margin-bottom:{text_size // 3}px">{rows}</table>'
        t'<div align="center" style="color:{_SUMMARY_COLOUR}; font-size:{round(1.2 * text_size)}px">'
        t"<b>{summary.total}</b></div>"
    )


def _describe_score_card(score_card: ScoreCard) -> str:
    """Return the accessible text of `score_card`, starting with the result of its match if it has one."""

    def describe_rows(rows: tuple[tuple[str, str, str], ...]) -> list[str]:
        return [", ".join(filter(None, row)) for row in rows]

    sentences = [score_card.headline, *describe_rows(score_card.rows), " ".join(score_card.summary_lines)]
    if summary := score_card.match_summary:
        sentences[:0] = [summary.headline, summary.total, *describe_rows(summary.rows)]
    return join_sentences(*sentences)


def _list_text_sizes(max_size: float) -> range:
    return range(round(max_size), _MIN_TEXT_SIZE - 1, -max(1, int(max_size / 14)))


def _fit_score_card(
    popup: PopupPanel, score_card: ScoreCard, corner: Rect, layout: TableLayout, four_colours: bool
) -> int:
    """Lay out the rows and summary lines of `score_card` in `popup` at the bottom of `corner`. Return the text size."""
    for text_size in _list_text_sizes(1.1 * layout.text_size):
        width = min(corner.width, 26 * text_size)
        is_wide = width >= _MIN_SINGLE_LINE_WIDTH * text_size
        popup.set_html(_build_hand_html(score_card, four_colours, text_size, is_wide), text_size, width)
        if popup.height() <= corner.height:
            break
    popup.move(int(corner.right) - popup.width(), int(corner.bottom) - popup.height())
    return text_size


class ScoreCardView(QObject):
    action_requested = Signal(str)

    def __init__(self, table: QWidget) -> None:
        super().__init__(table)
        self._table = table
        self.backdrop = QLabel(table)  # dims the table behind the summary of a match
        self.backdrop.setStyleSheet("background: rgba(3, 20, 12, 215)")
        self.banner = OutcomeBanner(table)
        self.popup = PopupPanel(table)
        self.overflow_popup = PopupPanel(table)
        self.buttons = {action: OverlayButton(table, _(text), DARK_GREEN) for action, text in _ACTION_LABELS.items()}
        for action, button in self.buttons.items():
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(partial(self.action_requested.emit, action))
        for previous_widget, next_widget in pairwise([table, *self.buttons.values()]):
            QWidget.setTabOrder(previous_widget, next_widget)

    def hide(self) -> None:
        if any(button.hasFocus() for button in self.buttons.values()):
            self._table.setFocus()
        for widget in (self.backdrop, self.banner, self.popup, self.overflow_popup, *self.buttons.values()):
            widget.hide()
        self.popup.setAccessibleName("")

    def show(self, score_card: ScoreCard, scene: Scene, layout: TableLayout) -> None:
        self.overflow_popup.hide()
        self.buttons["next hand"].setText(score_card.next_label or _(_ACTION_LABELS["next hand"]))
        summary = score_card.match_summary
        if summary:
            self._layout_match(summary, layout, scene.four_colours)
        else:
            self._layout_hand(score_card, scene, layout)
        for button in self.buttons.values():
            button.fill_colour = GREEN if summary else DARK_GREEN
        self.buttons["next hand"].fill_colour = GOLD
        self.backdrop.setVisible(summary is not None)
        for widget in (self.banner, self.popup, *self.buttons.values()):
            widget.show()
        accessible_text = _describe_score_card(score_card)
        if accessible_text != self.popup.accessibleName():
            self.popup.setAccessibleName(accessible_text)
            post_announcement(self.popup, accessible_text)

    def _layout_hand(self, score_card: ScoreCard, scene: Scene, layout: TableLayout) -> None:
        """Put the banner and the buttons between the four hands, and the scores in the bottom right corner.

        If the text would be too small there, the summary lines move to the bottom left corner, if that is free.
        """
        left_corner, right_corner = layout.corners[2:]
        text_size = _fit_score_card(self.popup, score_card, right_corner, layout, scene.four_colours)
        if text_size < DEFAULT_FONT_PX and score_card.summary_lines and not scene.comments:
            _fit_score_card(self.popup, score_card._replace(summary_lines=()), right_corner, layout, scene.four_colours)
            _fit_score_card(self.overflow_popup, score_card._replace(rows=()), left_corner, layout, scene.four_colours)
            self.overflow_popup.show()
        x, y = layout.centre
        gap = 0.35 * layout.text_size
        width = min(21 * layout.text_size, 2 * (layout.hand_rects[layout.bottom_seat.offset_by(3)].left - x - gap))
        height = min(9.5 * layout.text_size, layout.centre_rect.height)
        banner_rect = QRectF(x - width / 2, y - height / 2, width, 0.47 * height)
        self.banner.configure(banner_rect, score_card.headline, score_card.outcome)
        buttons_rect = QRectF(banner_rect.left(), banner_rect.bottom() + gap, width, 0.53 * height - gap)
        self._layout_buttons(buttons_rect, 2, layout.text_size)

    def _layout_match(self, summary: MatchSummary, layout: TableLayout, four_colours: bool) -> None:
        """Stack the banner, the hands and the buttons in the middle of the dimmed table."""
        self.backdrop.setGeometry(0, 0, layout.width, layout.height)
        column_count = 1 if len(summary.rows) <= _MAX_SINGLE_COLUMN_HANDS else 2
        for text_size in _list_text_sizes(1.3 * layout.text_size):
            width = min(layout.width - 2 * text_size, (20 + 10 * column_count) * text_size)
            self.popup.set_html(_build_match_html(summary, four_colours, text_size, column_count), text_size, width)
            gap, banner_height, button_height = 0.5 * text_size, 4 * text_size, 2.1 * text_size
            height = banner_height + self.popup.height() + button_height + 2 * gap
            if height <= layout.height - 2 * gap:
                break
        banner_rect = QRectF((layout.width - width) // 2, (layout.height - height) // 2, width, banner_height)
        self.banner.configure(banner_rect, summary.headline, summary.outcome)
        self.popup.move(int(banner_rect.left()), int(banner_rect.bottom() + gap))
        buttons_rect = QRectF(banner_rect.left(), banner_rect.top() + height - button_height, width, button_height)
        self._layout_buttons(buttons_rect, len(self.buttons), layout.text_size)

    def _layout_buttons(self, rect: QRectF, column_count: int, text_size: float) -> None:
        """Fill `rect` with the buttons, in `column_count` columns whose widths are proportional to their texts."""
        buttons, gap, font = list(self.buttons.values()), 0.35 * text_size, create_font(text_size, bold=True)
        columns = [buttons[index::column_count] for index in range(column_count)]
        text_widths = [max(measure_text_width(button.text(), font) for button in column) for column in columns]
        scale = (rect.width() - (column_count - 1) * gap) / sum(text_widths)
        step_y, left = (rect.height() + gap) / len(columns[0]), rect.left()
        for column, text_width in zip(columns, text_widths, strict=True):
            for row, button in enumerate(column):
                button.setGeometry(QRectF(left, rect.top() + row * step_y, scale * text_width, step_y - gap).toRect())
                button.text_size = min(1.05 * text_size, 0.56 * button.height(), int(0.85 * scale * text_size))
            left += scale * text_width + gap
