"""Builds a scene's hands and notes as rich text, each block with the plain text that copying it gives."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from cardtable.gui.deck.rich_text_view import RichTextBlock
from cardtable.gui.widgets.basics import truncate_for_display
from cardtable.gui.widgets.text_colours import TextColours
from cardtable.localization import _
from cardtable.markup import Html, build_html, substitute_markup
from cardtable.model.auction import Auction
from cardtable.model.cards import CARD_BY_NOTATION, SUITS
from cardtable.model.seats import SEAT_BY_NAME
from cardtable.workspace.scene import Scene, SeatScene

_MAX_COLOURED_LENGTH = 5000  # characters; Qt takes seconds over tens of thousands of spans
_UNBROKEN_TEN = "\u200b10"  # a narrow column wraps before a ten, and not inside it


def iter_explanations(auction: Auction | None) -> Iterator[str]:
    for index, annotated_call in enumerate(auction.calls if auction else ()):
        if auction and annotated_call.explanation:
            yield _("{seat}'s {call}: {explanation}").format(
                seat=auction.get_caller(index).display_name,
                call=annotated_call.call,
                explanation=annotated_call.explanation,
            )


class RichTextBuilder:
    def __init__(self, scene: Scene, text_colours: TextColours, card_font: str) -> None:
        self._scene = scene
        self._text_colours = text_colours
        self._card_font = card_font
        self._lines = scene.hands_text.splitlines()[:4]
        self._suit_markup = {
            suit.symbol: t'<span style="color:{text_colours.get_suit_colour(suit)}">{suit.symbol}</span>'
            for suit in SUITS
        }

    def build_hands_by_card(self) -> RichTextBlock:
        """Return a column for each player, with the cards in the exercise's notation."""
        labels, _separators, hands = zip(*(line.partition(": ") for line in self._lines), strict=True)
        names = [SEAT_BY_NAME[label].display_name if label in SEAT_BY_NAME else label for label in labels]
        rows = [
            build_html(t'<td width="25%" align="center" style="{self._header_style}">{name}</td>' for name in names)
        ]
        for tokens in zip_longest(*map(str.split, hands), fillvalue=""):
            rows.append(build_html(t'<td align="center">{self._format_card(token)}</td>' for token in tokens))
        html = self._format_table(rows, padding=4)
        return RichTextBlock(html, self._scene.hands_text, column_texts=tuple(self._lines))

    def build_hands_by_line(self) -> RichTextBlock:
        """Return a row for each player, as the exercise prints it."""
        rows = []
        for label, _separator, hand in (line.partition(": ") for line in self._lines):
            cards = build_html(t"{self._format_token(token)} " for token in hand.split())
            rows.append(t'<tr><td style="font-weight:600; white-space:pre">{label}: </td><td>{cards}</td></tr>')
        html = build_html(t'<table cellspacing="0" cellpadding="1">{rows}</table>')
        return RichTextBlock(html, self._scene.hands_text)

    def build_hands_by_suit(self, first_seat: int) -> RichTextBlock:
        """Return a row for each seat and a column for each suit. The plain text's first line is `first_seat`'s."""
        headings = ["", *(t"<big>{markup}</big>" for markup in self._suit_markup.values())]
        seats = self._scene.seats
        rows = [build_html(t'<td style="{self._header_style}">{heading}</td>' for heading in headings)]
        rows += map(self._format_holdings, seats)
        lines = tuple(self._lines[(seat.seat - first_seat) % 4] for seat in seats)
        return RichTextBlock(self._format_table(rows, padding=1), self._scene.hands_text, row_texts=lines)

    def build_notes(self) -> list[RichTextBlock]:
        texts = self._scene.comments, "\n".join(iter_explanations(self._scene.auction)), self._scene.event
        return [self._build_paragraph(text) for text in texts if text.strip()]

    def _format_table(self, rows: Sequence[Html], padding: int) -> Html:
        row_attributes = ("", t' bgcolor="{self._text_colours.alternate_base}"')
        body = (t"<tr{row_attributes[index % 2]}>{row}</tr>" for index, row in enumerate(rows[1:]))
        return build_html(
            t'<table width="100%" cellspacing="0" cellpadding="{padding}" style="border-collapse:collapse">'
            t"<tr>{rows[0]}</tr>{body}</table>"
        )

    @property
    def _header_style(self) -> str:
        return f"font-weight:600; border-bottom:1px solid {self._text_colours.muted}"

    def _format_muted(self, text: str) -> Html:
        return build_html(t'<span style="color:{self._text_colours.muted}">{text}</span>')

    def _format_token(self, token: str) -> Html:
        if token not in CARD_BY_NOTATION:
            return self._format_card(token)
        colour = self._text_colours.get_suit_colour(CARD_BY_NOTATION[token].suit)
        return build_html(t'<span style="color:{colour}; white-space:pre">{token}</span>')

    def _format_card(self, token: str) -> Html:
        if token not in CARD_BY_NOTATION:
            text = token.replace("?", _("unknown"))
            return build_html(t"<i>{self._format_muted(text)}</i>")
        # Pad to the width of a ten, so that the suits align.
        if any("10" in line for line in self._lines):
            padded_token = token.rjust(3) if token[-1] in "SHDC" else token.ljust(3)
        else:
            padded_token = token
        colour = self._text_colours.get_suit_colour(CARD_BY_NOTATION[token].suit)
        style = f"color:{colour}; font-family:'{self._card_font}'; font-size:large; white-space:pre"
        return build_html(t'<span style="{style}">{padded_token}</span>')

    def _format_holdings(self, seat: SeatScene) -> Html:
        cells = [t'<td style="font-weight:600; padding:5px 2px; white-space:nowrap">{seat.seat.display_name}</td>']
        cards = list(filter(None, seat.faces))
        if not cards:
            placeholder = _("hidden") if seat.is_hidden else _("no cards") if seat.is_known else _("unknown")
            return build_html(cells, t'<td colspan="4"><i>{self._format_muted(placeholder)}</i></td>')
        for suit in SUITS:
            ranks = "".join(card.rank_label for card in cards if card.suit is suit).replace("10", _UNBROKEN_TEN)
            colour = self._text_colours.get_suit_colour(suit)
            cells.append(t'<td style="color:{colour}; padding:5px 2px">{ranks or self._format_muted("—")}</td>')
        return build_html(cells)

    def _build_paragraph(self, text: str) -> RichTextBlock:
        visible_text = truncate_for_display(text)
        suit_markup = self._suit_markup if len(visible_text) <= _MAX_COLOURED_LENGTH else {}
        lines = substitute_markup(visible_text, {**suit_markup, "\n": t"<br>"})
        html = build_html(t'<p style="margin:4px 4px 8px; white-space:pre-wrap">{lines}</p>')
        return RichTextBlock(html, f"{text}\n\n", is_prose=True)
