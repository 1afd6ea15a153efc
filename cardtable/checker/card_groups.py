"""Classifies the cards in free-form output as hands, best cards and decks, and ignores other text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from cardtable.checker.card_tokenizer import TokenSequence, has_words, tokenise_line
from cardtable.checker.labels import Label, find_labels
from cardtable.checker.verdict import CardToken, extract_cards
from cardtable.model.cards import NEW_DECK

_BEST_CARD_PATTERN = re.compile(
    r"best|high|biggest|largest|greatest|strongest|\bmax|\btop card|\btop\W*$"
    r"|meilleur|mejor|miglior|höchste|hoogste|最大|最好|最佳",
    re.I,
)
_WINNER_PATTERN = re.compile(r"\bw[io]n|overall|of all\b", re.I)
_DECK_PATTERN = re.compile(r"deck|remaining|\bstock|left over|(?:before|after) shuffl|shuffled\W*$|洗牌", re.I)
_STOP_WORD_PATTERN = re.compile(r"\b(?:spades|hearts|diamonds|clubs|card \d+|and|none|void)\b", re.I)


class GroupKind(Enum):
    HAND = auto()
    BEST = auto()
    SINGLE_CARD = auto()  # one card with no keyword
    DECK = auto()


class CardGroup(NamedTuple):
    kind: GroupKind
    label: Label | None
    cards: tuple[CardToken, ...]
    is_winner: bool = False  # announced as the winner, so it may repeat an earlier hand


@dataclass
class _Block:
    """Consecutive token sequences with no words between them."""

    label: Label | None
    leading_text: str
    heading: str  # the last line of words since the previous block
    rows: list[tuple[CardToken, ...]]
    size: int

    @property
    def cards(self) -> tuple[CardToken, ...]:
        return tuple(card for row in self.rows for card in row)


def _is_wordless(leading_text: str) -> bool:
    return not has_words(_STOP_WORD_PATTERN.sub("", leading_text))


def _is_continuation(block: _Block, sequence: TokenSequence, hand_size: int) -> bool:
    if not _is_wordless(sequence.leading_text):
        return False
    if not block.label or len(find_labels(block.heading)) > 1:
        return not _BEST_CARD_PATTERN.search(block.leading_text)
    if block.size == 1 and _BEST_CARD_PATTERN.search(block.leading_text + block.heading):
        return False
    is_column = len(sequence.cards) == 1 and block.size == len(block.rows)
    return is_column or (block.size < hand_size and len(sequence.cards) < hand_size)


def _has_trailing_best_card(sequence: TokenSequence, hand_size: int) -> bool:
    """Return whether an arrow, a bar, brackets or a wide space separate the last card of `sequence` from a hand."""
    if not 2 < len(sequence.cards) <= 2 * hand_size:
        return False
    *gaps, last_gap = sequence.gaps
    *hand, last_token = sequence.cards
    is_held = last_token.card in extract_cards(hand)
    if set(last_gap) - set("".join(gaps)) - set(" \t,&"):
        return len(hand) == hand_size or (is_held and len(sequence.cards) != hand_size) or ">" in last_gap
    is_wide = len(last_gap.expandtabs()) > 1 + max(len(gap.expandtabs()) for gap in gaps)
    return is_wide and is_held and len(hand) == hand_size


def _split_off_best_cards(line: str, line_number: int, hand_size: int) -> Iterator[TokenSequence]:
    for sequence in tokenise_line(line, line_number):
        if _has_trailing_best_card(sequence, hand_size):
            yield TokenSequence(sequence.leading_text, sequence.cards[:-1], "", sequence.gaps[:-1])
            yield TokenSequence("best", sequence.cards[-1:], sequence.trailing_text, ())
        else:
            yield sequence


def _parse_blocks(text: str, hand_size: int) -> list[_Block]:
    blocks: list[_Block] = []
    heading = ""
    for line_number, line in enumerate(text.split("\n"), start=1):
        sequences = list(_split_off_best_cards(line, line_number, hand_size))
        if not sequences and not _is_wordless(line):
            heading = line
        for sequence in sequences:
            if blocks and not heading and _is_continuation(blocks[-1], sequence, hand_size):
                blocks[-1].rows.append(sequence.cards)
                blocks[-1].size += len(sequence.cards)
                continue
            leading_text = sequence.leading_text
            if len(sequences) == 1 and not find_labels(leading_text) and len(sequence.cards) == 1:
                leading_text += sequence.trailing_text  # "QS is the best card of player 1"
            labels = find_labels(leading_text)
            if not labels and not _DECK_PATTERN.search(leading_text) and len(sequence.cards) < 2 * hand_size:
                labels = find_labels(heading)
            blocks.append(
                _Block(labels[-1] if labels else None, leading_text, heading, [sequence.cards], len(sequence.cards))
            )
            heading = ""
        if (
            sequences
            and (find_labels(sequences[-1].trailing_text) or _BEST_CARD_PATTERN.search(sequences[-1].trailing_text))
            and len(sequences[-1].cards) > 1
        ):
            heading = sequences[-1].trailing_text
    return blocks


def _split_into_hands(cards: tuple[CardToken, ...], hand_size: int) -> Iterator[CardGroup]:
    for start in range(0, len(cards), hand_size):
        yield CardGroup(GroupKind.HAND, None, cards[start : start + hand_size])


def _count_deck_rows(rows: list[tuple[CardToken, ...]], start: int) -> int:
    """Return how many `rows` from index `start` hold 52 cards, as equal rows or as one wrapped line; otherwise 0."""
    width = len(rows[start])
    card_count = 0
    for row_count, row in enumerate(rows[start : start + 52], start=1):
        card_count += len(row)
        is_wrapped = width > 13
        if card_count == 52 and (is_wrapped or len(row) <= width):
            return row_count
        if card_count > 52 or (len(row) != width and not is_wrapped):
            break
    return 0


def _classify_unlabelled_block(block: _Block, hand_size: int, is_last: bool) -> Iterator[CardGroup]:
    rows = block.rows
    is_labelled_deck = bool(_DECK_PATTERN.search(block.leading_text or block.heading))
    row_index = 0
    while row_index < len(rows):
        row = rows[row_index]
        row_count = _count_deck_rows(rows, row_index)
        cards = tuple(card for deck_row in rows[row_index : row_index + row_count] for card in deck_row)
        if hand_size == 13:
            # Four hands are a deck too, so the last 52 cards are the hands.
            is_final = is_last and row_index + row_count == len(rows)
            is_deck = not is_final and (row_count != 4 or (is_labelled_deck and row_index == 0))
            if row_count == 1 and is_final:
                is_deck = is_labelled_deck or tuple(extract_cards(cards)) == NEW_DECK
        else:
            is_deck = len(row) != hand_size or len(set(extract_cards(cards))) == 52
        if row_count and is_deck:
            yield CardGroup(GroupKind.DECK, None, cards)
            row_index += row_count
            continue
        if len(row) == 1 < hand_size:
            if _is_wordless(block.leading_text) or row_index > 0 or block.leading_text.rstrip().endswith(":"):
                yield CardGroup(GroupKind.SINGLE_CARD, None, row)
        elif len(row) == 4 * hand_size:
            yield from _split_into_hands(row, hand_size)
        elif hand_size / 2 < len(row) < 2 * hand_size:
            yield CardGroup(GroupKind.HAND, None, row)
        row_index += 1


def _classify_block(block: _Block, hand_size: int, is_last: bool) -> Iterator[CardGroup]:
    columns = find_labels(block.heading)
    has_best_label = _BEST_CARD_PATTERN.search(block.leading_text) or (
        _is_wordless(block.leading_text) and _BEST_CARD_PATTERN.search(block.heading)
    )
    if len(columns) == 4 and all(len(row) == 4 for row in block.rows):
        for label, cards in zip(columns, zip(*block.rows, strict=True), strict=True):
            yield CardGroup(GroupKind.HAND, label, cards)
    elif block.size < max(2, hand_size) and _WINNER_PATTERN.search(block.leading_text):
        return
    elif block.size < 5 and has_best_label:
        if block.label or block.size < 4:
            yield CardGroup(GroupKind.BEST, block.label, block.cards)
        else:
            yield from (CardGroup(GroupKind.BEST, None, (card,)) for card in block.cards)
    elif not block.label:
        yield from _classify_unlabelled_block(block, hand_size, is_last)
    elif block.size > 1 or hand_size == 1:
        is_winner = bool(_WINNER_PATTERN.search(block.leading_text + block.heading))
        yield CardGroup(GroupKind.HAND, block.label, block.cards, is_winner)
    else:
        yield CardGroup(GroupKind.SINGLE_CARD, block.label, block.cards)


def parse_card_groups(text: str, hand_size: int) -> list[CardGroup]:
    blocks = _parse_blocks(text, hand_size)
    last_block = next((block for block in reversed(blocks) if block.size > hand_size / 2), None)
    groups = [group for block in blocks for group in _classify_block(block, hand_size, block is last_block)]
    labelled_count = sum(1 for group in groups if group.kind is GroupKind.HAND and group.label)
    if not labelled_count:
        return groups
    # If some hands are labelled, unlabelled ones are debug output, unless they complete a deal of four.
    return [
        group
        for group in groups
        if group.kind is not GroupKind.HAND or group.label or (labelled_count % 4 and len(group.cards) == hand_size)
    ]
