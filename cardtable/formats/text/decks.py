"""Reads and writes decks: an optional dealer, then 52 cards in any notation over any number of lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import cast

from cardtable.formats.diagnostics import Diagnostic, format_deal_name, quote_excerpt
from cardtable.formats.holdings import (
    JOKER,
    JOKER_MESSAGE,
    MISSPELT_CARD_PATTERN,
    SMALL_CARD_MESSAGE,
    InvalidCardError,
    build_misspelt_card_error,
    decode_full_deck,
)
from cardtable.formats.options import ExportError, ExportOptions
from cardtable.formats.source import LineReader
from cardtable.formats.text.deck_rows import (
    MIN_CARDS_PER_ROW,
    CardRow,
    is_deck_continuation,
    is_title,
    normalise_card_codes,
    parse_row,
)
from cardtable.localization import _, ngettext
from cardtable.model.board import Board
from cardtable.model.cards import Card, Deck
from cardtable.model.hands import InvalidDealError, format_missing_cards
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import SEAT_BY_NAME, Seat

_SMALL_CARD_PATTERN = re.compile("[SHDC♠♥♦♣]X|X[SHDC♠♥♦♣]")


@dataclass(slots=True)
class DeckCandidate:
    """Rows of cards that may be a deck."""

    rows: dict[int, CardRow]  # by line number
    cards: list[Card | None]
    line_count: int
    has_terminator: bool  # the closing # is on its last line
    deck: Deck | None = None  # if the rows hold each of the 52 cards once


def read_plain_deck(lines: LineReader, dealer: Seat) -> Board | None:
    """Read a valid deck of long rows of cards, optionally below its dealer, or return None for any other input.

    This is the fast path for files of many decks, which do not need `scan_deck`.
    """
    declared_dealer = SEAT_BY_NAME.get(lines.peek() or "")
    line_count = 0 if declared_dealer is None else 1
    codes = ""
    while len(codes) < 2 * 52:
        row = normalise_card_codes(lines.peek(line_count) or "")
        if len(row) < 2 * MIN_CARDS_PER_ROW or len(row) % 2:
            return None
        codes += row
        line_count += 1
    letters = codes.encode("ascii", "replace")
    deck = decode_full_deck(letters[::2], letters[1::2]) or decode_full_deck(letters[1::2], letters[::2])
    if not deck:
        return None
    lines.line_number += line_count
    return Board(deck, None, dealer if declared_dealer is None else declared_dealer)


def scan_deck(lines: LineReader, first_row: CardRow, offset: int = 0) -> DeckCandidate | None:
    """Return the candidate deck that starts with `first_row`, `offset` lines ahead, or None. Consume no line."""
    if first_row.is_numeric and is_title(first_row, lines.peek(offset + 1) or ""):
        return None
    if first_row.cards == [None] and not first_row.is_numeric:
        # "Ase of Spades" is a card if the deck below lacks one, and "Game of Hearts" is a title.
        next_candidate = scan_deck(lines, CardRow("", []), offset)
        if not next_candidate or len(next_candidate.cards) != 51:
            return None
    rows = {lines.line_number + offset: first_row}
    cards = first_row.cards.copy()
    expected_count = 52 + first_row.text.count(JOKER)
    is_terminated = first_row.has_terminator
    line_count = offset + 1
    while len(cards) < expected_count and not is_terminated and (next_line := lines.peek(line_count)) is not None:
        row = parse_row(next_line)
        if row.cards:
            if not all(row.cards) and not is_deck_continuation(next_line):
                break
            rows[lines.line_number + line_count] = row
            cards += row.cards
            if JOKER in next_line:
                expected_count += next_line.count(JOKER)
            is_terminated = row.has_terminator
        line_count += 1
    if len(cards) == 52 == len(set(cards)) and all(cards):
        return DeckCandidate(rows, cards, line_count, is_terminated, cast(Deck, tuple(cards)))
    is_comment = not first_row.is_entire_line and len(first_row.cards) < MIN_CARDS_PER_ROW  # "Lead: SA"
    return None if is_comment else DeckCandidate(rows, cards, line_count, is_terminated)


def build_deck_error(rows: dict[int, CardRow], deal_name: str) -> Diagnostic:
    cards: list[Card | None] = []
    for line_number, row in rows.items():
        if JOKER in row.text:
            return Diagnostic(line_number, _(JOKER_MESSAGE).format(subject=deal_name))
        cards += row.cards
    valid_cards = list(filter(None, cards))
    missing_cards = format_missing_cards(valid_cards)
    if len(set(valid_cards)) == len(cards):
        if missing_cards:
            template = _("{subject} has only {count} of its 52 cards and no {missing_cards}")
        else:
            template = _("{subject} has only {count} of its 52 cards")
        return Diagnostic(
            line_number, template.format(subject=deal_name, count=len(cards), missing_cards=missing_cards)
        )
    seen_cards = set()
    for card in cards:
        if card is None or card in seen_cards:
            break
        seen_cards.add(card)
    number = len(seen_cards) + 1
    line_number, row, token = _find_token(rows, len(seen_cards))
    if card:
        template = _get_duplicate_card_template(len(cards), bool(missing_cards))
        error = InvalidDealError(
            template,
            count=len(cards),
            card=card,
            first=cards.index(card) + 1,
            second=number,
            missing_cards=missing_cards,
        )
    elif word := MISSPELT_CARD_PATTERN.fullmatch(token[0]):
        return Diagnostic(line_number, build_misspelt_card_error(word[1]).format_message(deal_name))
    elif _SMALL_CARD_PATTERN.fullmatch(token[0]):
        error = InvalidDealError(_(SMALL_CARD_MESSAGE))
    else:
        if row.is_numeric:
            template = _("{subject} has {text} as card {number}, which is not a card: numbers run from 1 to 52")
        else:
            template = _("{subject} has {text} as card {number}, which is not a card: write cards like SA, 10H or ♦7")
        error = InvalidCardError(template, text=quote_excerpt(token[0]), number=number)
    return Diagnostic.from_error(line_number, error, deal_name)._replace(columns=token.span(), duplicate_card=card)


def _get_duplicate_card_template(card_count: int, has_missing_cards: bool) -> str:
    if card_count == 52 and has_missing_cards:
        return _("{subject} has the {card} twice (cards {first} and {second}) and no {missing_cards}")
    if card_count == 52:
        return _("{subject} has the {card} twice (cards {first} and {second})")
    if has_missing_cards:
        return ngettext(
            "{subject} has {count} card, not 52: it has the {card} twice (cards {first} and {second}) "
            "and no {missing_cards}",
            "{subject} has {count} cards, not 52: it has the {card} twice (cards {first} and {second}) "
            "and no {missing_cards}",
            card_count,
        )
    return ngettext(
        "{subject} has {count} card, not 52: it has the {card} twice (cards {first} and {second})",
        "{subject} has {count} cards, not 52: it has the {card} twice (cards {first} and {second})",
        card_count,
    )


def _find_token(rows: dict[int, CardRow], index: int) -> tuple[int, CardRow, re.Match[str]]:
    """Return the line number, the row and the match of the card at `index` in the deck."""
    for line_number, row in rows.items():
        if index < len(row.cards):
            return line_number, row, next(islice(row.pattern.finditer(row.text), index, None))
        index -= len(row.cards)
    raise IndexError(index)


def write_decks(boards: Iterable[Board], options: ExportOptions) -> Iterator[str]:
    for position, board in enumerate(boards, start=1):
        deck = board.find_deck(options.rules)
        if deck is None:
            count = options.rules.hand_size
            if options.rules.is_custom:
                template = ngettext(
                    "no deck deals {deal}: the custom rules deal four hands of {count} card",
                    "no deck deals {deal}: the custom rules deal four hands of {count} cards",
                    count,
                )
            else:
                template = ngettext(
                    "no deck deals {deal}: the {rules} rules deal four hands of {count} card",
                    "no deck deals {deal}: the {rules} rules deal four hands of {count} cards",
                    count,
                )
            deal_name = format_deal_name(board.number, position)
            raise ExportError(template.format(deal=deal_name, rules=options.rules.name, count=count))
        codes = BRIDGE.format_cards(deck).replace(" ", "")
        yield f"{board.effective_dealer.letter}\n{codes[:52]}\n{codes[52:]}\n"
    yield "#\n"
