"""Supports the deck editor: locates each card in the text, and parses an incomplete deck."""

from typing import NamedTuple

from cardtable.formats.source import LineReader, Source, normalise_text
from cardtable.formats.text.deck_rows import parse_first_row, parse_row
from cardtable.formats.text.decks import scan_deck
from cardtable.formats.text.headings import parse_dealer_line, parse_metadata
from cardtable.model.cards import CARD_BY_NOTATION, Card, Deck
from cardtable.model.seats import SEATS

_CARD_PREFIXES = {notation[:length] for notation in CARD_BY_NOTATION for length in range(1, len(notation))}


class TextSpan(NamedTuple):
    """The location of a card, in the line numbers and columns that Diagnostic uses."""

    line_number: int
    columns: tuple[int, int]


def build_line_reader(text: str) -> LineReader:
    """Return a reader of `text` without letters such as "ß", whose longer upper case would shift the columns."""
    return LineReader(Source("".join(character if len(character.upper()) == 1 else "z" for character in text)))


def find_deck_spans(deck: Deck, text: str) -> list[TextSpan]:
    """Return the span in `text` of each card of `deck`, in order, or [] if `text` does not contain `deck`."""
    lines = build_line_reader(text)
    while (line := lines.peek()) is not None:
        first_row = parse_first_row(line)
        candidate = scan_deck(lines, first_row) if deck and first_row.cards[:1] == [deck[0]] else None
        if candidate and candidate.deck == deck:
            rows = candidate.rows.items()
            return [
                TextSpan(line_number, token.span())
                for line_number, row in rows
                for token in row.pattern.finditer(row.text)
            ]
        lines.line_number += 1
    return []


def parse_partial_deck(text: str) -> list[Card] | None:
    """Return the cards typed so far, or None if `text` is no prefix of a deck. The last token may be incomplete."""
    text = normalise_text(text).upper()
    if any(seat.name.startswith(text.strip()) for seat in SEATS):
        return []
    attempts = [text, *(text[:-length] for length in (1, 2) if text[-length:] in _CARD_PREFIXES)]
    for attempt in attempts:
        tokens = _tokenise_cards(attempt)
        cards = list(filter(None, tokens))
        if len(set(cards)) == len(tokens) < 52:
            return cards
    return None


def _tokenise_cards(text: str) -> list[Card | None]:
    tokens: list[Card | None] = []
    for line in text.split("\n"):
        is_heading = parse_dealer_line(line) is not None or not parse_metadata(line).remaining_text.strip()
        if tokens or line.lstrip()[:2] in CARD_BY_NOTATION:
            tokens += parse_row(line).cards  # or "SA S" would be South, and then "A S"
        elif not is_heading:
            tokens += parse_first_row(line).cards
    return tokens
