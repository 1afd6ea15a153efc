"""Locates both occurrences of a duplicate card in the text of a deck or a deal, in any notation."""

import re
from collections.abc import Iterator

from cardtable.formats.text.deck_rows import RANK_REGEX, SUIT_REGEX, parse_first_row
from cardtable.formats.text.typed_decks import TextSpan, build_line_reader
from cardtable.model.cards import CARD_BY_NOTATION, RANK_LETTERS, Card

_RANKS_REGEX = "[AKQJT0-9-]{0,20}+"
_DOTTED_HAND_PATTERN = re.compile(
    rf"(?<![\w.])S?({_RANKS_REGEX})\.H?({_RANKS_REGEX})\.D?({_RANKS_REGEX})\.C?({_RANKS_REGEX})"
)


def find_card_spans(card: Card, text: str) -> list[TextSpan]:
    """Return the span of each occurrence of `card` in `text`, or [] if fewer than two are found."""
    lines = build_line_reader(text)
    numbered_lines = []
    while (line := lines.peek()) is not None:
        if "BEST CARD" not in line.upper():
            numbered_lines.append((lines.line_number, line.upper()))
        lines.line_number += 1
    for find_spans in (_find_in_dotted_hands, _find_as_word, _find_in_deck_row, _find_after_suit_mark):
        text_spans = [
            TextSpan(line_number, span) for line_number, line in numbered_lines for span in find_spans(card, line)
        ]
        if len(text_spans) > 1:
            return text_spans
    return []


def _find_rank_spans(card: Card, line: str, span: tuple[int, int]) -> Iterator[tuple[int, int]]:
    return (match.span() for match in re.compile(f"{card.rank_label}|{RANK_LETTERS[card.rank]}").finditer(line, *span))


def _find_in_dotted_hands(card: Card, line: str) -> Iterator[tuple[int, int]]:
    for hand in _DOTTED_HAND_PATTERN.finditer(line):
        yield from _find_rank_spans(card, line, hand.span(card.suit + 1))


def _find_as_word(card: Card, line: str) -> Iterator[tuple[int, int]]:
    return (word.span() for word in re.finditer(r"[\w♠♥♦♣]+", line) if CARD_BY_NOTATION.get(word[0]) is card)


def _find_in_deck_row(card: Card, line: str) -> Iterator[tuple[int, int]]:
    row = parse_first_row(line)
    if all(row.cards):
        tokens = row.pattern.finditer(row.text)
        yield from (token.span() for token, row_card in zip(tokens, row.cards, strict=False) if row_card is card)


def _find_after_suit_mark(card: Card, line: str) -> Iterator[tuple[int, int]]:
    holding_regex = rf"[{card.suit.letter}{card.suit.symbol}]:?((?: {{0,2}}{RANK_REGEX})++)(?={SUIT_REGEX}|\W|$)"
    for match in re.finditer(holding_regex, line):
        yield from _find_rank_spans(card, line, match.span(1))
