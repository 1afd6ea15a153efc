"""Classifies a line of plain text. Its kind selects the parser."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from cardtable.formats.lin.links import LINK_PATTERN
from cardtable.formats.text import diagram, oneline, suitless_diagram
from cardtable.formats.text.deck_rows import CardRow, is_card_row, parse_first_row
from cardtable.formats.text.labels import is_hand_line, parse_label_line
from cardtable.model.rules import MAX_HAND_SIZE

EMPTY_CELL_CHARACTERS = ' \t,;"\x1a'  # what a spreadsheet leaves around a row
MAX_ROW_LENGTH = 50_000  # characters; a longer line may contain a link or a dotted deal, but is not a card row


class LineKind(Enum):
    BLANK = auto()
    END = auto()  # the closing #
    DECK = auto()  # more cards than any hand has
    LINK = auto()
    DOTTED = auto()  # N:AK4.QJ2.…
    HAND = auto()  # North: ♠AK4 …
    LABEL = auto()  # "Player 2" or "North" alone, perhaps above a hand
    DIAGRAM = auto()  # seats' names, or a first row
    PLAIN = auto()  # no hand starts here: a few cards, a dealer, a heading or prose


class ClassifiedLine(NamedTuple):
    text: str
    kind: LineKind
    card_row: CardRow | None = None  # if a deck may start here


@lru_cache(maxsize=1024)  # the start of a text is tried in each language
def classify_line(text: str) -> ClassifiedLine:
    """Return `text` with its kind, and with its cards if it is mostly cards."""
    stripped_text = text.strip(EMPTY_CELL_CHARACTERS)
    if stripped_text in ("", "#"):
        return ClassifiedLine(text, LineKind.END if stripped_text else LineKind.BLANK)
    if len(stripped_text) > MAX_ROW_LENGTH:
        return ClassifiedLine(text, _classify_embedded_deal(text) or LineKind.PLAIN)
    row = parse_first_row(text)
    if not is_card_row(row):
        return ClassifiedLine(text, _classify_embedded_deal(text) or _classify_hand_line(text))
    has_only_cards = row.is_entire_line and (all(row.cards) or text.isalnum())  # unspaced cards may have a typo
    if has_only_cards and len(row.cards) > MAX_HAND_SIZE and not row.is_numeric:
        return ClassifiedLine(text, LineKind.DECK, row)
    return ClassifiedLine(text, _classify_embedded_deal(text) or _classify_hand_line(text), row)


def _classify_embedded_deal(text: str) -> LineKind | None:
    if LINK_PATTERN.search(text):
        return LineKind.LINK
    return LineKind.DOTTED if oneline.contains_deal(text) else None


def _classify_hand_line(text: str) -> LineKind:
    if is_hand_line(text):
        return LineKind.HAND
    if parse_label_line(text):
        return LineKind.LABEL
    return LineKind.DIAGRAM if diagram.can_start_diagram(text) or suitless_diagram.is_suit_row(text) else LineKind.PLAIN
