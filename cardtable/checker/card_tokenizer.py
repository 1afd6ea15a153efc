"""Tokenises a line of a program's output into sequences of cards."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from cardtable.checker.spaced_cards import CardMatch, find_rank_first_cards, find_suit_first_cards, has_suit_name
from cardtable.checker.verdict import CardToken
from cardtable.formats.source import INVISIBLE_CHARACTERS
from cardtable.model.cards import CARD_BY_NOTATION, Card

# The last four are the codes that a Windows console draws as suits.
_SUIT_TRANSLATION = str.maketrans("♤♡♢♧❤◆\x06\x03\x04\x05", "♠♥♦♣♥♦♠♥♦♣")
_INVISIBLE_PATTERN = re.compile(rf"\x1b\[[0-9;]{{0,30}}[A-Za-z]|[{INVISIBLE_CHARACTERS}\ufeff]")
_RANK_REGEX = r"(?:[0-9]{1,2}|[TJQKA])"
_SUIT_REGEX = "[SHDC♠♥♦♣]"
_WORD_PATTERN = re.compile(r"(?:[^\W_]|[♠♥♦♣])+")
# Unicode has a picture of each card, and of a knight between each jack and queen.
_CARD_BY_UNICODE_CHARACTER = {
    chr(0x1F0A1 + 16 * row + column): CARD_BY_NOTATION.get(suit + rank)
    for row, suit in enumerate("SHDC")
    for column, rank in enumerate("A23456789TJ-QK")
}
_NOTATION_PATTERNS = [re.compile(_SUIT_REGEX + _RANK_REGEX, re.I), re.compile(_RANK_REGEX + _SUIT_REGEX, re.I)]
_LETTER_PATTERN = re.compile(r"[^\W\d_]")
_ALPHANUMERIC_PATTERN = re.compile(r"[^\W_]")
_AMBIGUOUS_WORDS = ("as", "ah", "ad", "ha")


class TokenSequence(NamedTuple):
    """Cards on one line, with no word between them."""

    leading_text: str  # since the start of the line or the previous sequence
    cards: tuple[CardToken, ...]
    trailing_text: str  # empty except in the line's last sequence
    gaps: tuple[str, ...]  # the text between each card and the next


def has_words(text: str) -> bool:
    return bool(_LETTER_PATTERN.search(text))


def _strip_invisible(line: str) -> tuple[str, Sequence[int]]:
    """Return `line` without colour codes and invisible characters, and each remaining character's original column."""
    line = line.translate(_SUIT_TRANSLATION)
    invisible_columns = {column for match in _INVISIBLE_PATTERN.finditer(line) for column in range(*match.span())}
    if not invisible_columns:
        return line, range(len(line))
    columns = [column for column in range(len(line)) if column not in invisible_columns]
    return "".join(line[column] for column in columns), columns


def _parse_card(text: str) -> Card | None:
    text = text.upper()
    return CARD_BY_NOTATION.get(text) or CARD_BY_NOTATION.get(text.replace("0", "T"))


def _find_cards_in_word(word: re.Match[str]) -> Iterator[CardMatch]:
    text = word[0]
    if card := _parse_card(text):
        yield CardMatch(card, *word.span())
    elif text.isupper() or not text.isalpha():  # "cast" is not CA ST
        for notation in _NOTATION_PATTERNS:
            if not notation.sub("", text):
                for match in notation.finditer(word.string, *word.span()):
                    yield CardMatch(_parse_card(match[0]), *match.span())
                return


def _score_matches(matches: list[CardMatch]) -> tuple[int, int]:
    """Return a sort key: the count of valid cards, then the end column, since a label's number precedes the cards."""
    valid_matches = [match for match in matches if match.card]
    return len(valid_matches), valid_matches[-1].end if valid_matches else 0


def _extract_unmatched_text(cards: list[CardMatch], text: str) -> str:
    """Return the parts of `text` between `cards` and after the last one."""
    gaps = (text[previous_match.end : next_match.start] for previous_match, next_match in pairwise(cards))
    return "".join(gaps) + text[cards[-1].end :]


def _find_cards_in_line(text: str) -> list[CardMatch]:
    """Return the cards of `text` in the notation that matches the most, and any compact codes among them."""
    compact_matches = [match for word in _WORD_PATTERN.finditer(text) for match in _find_cards_in_word(word)]
    compact_matches += [
        CardMatch(_CARD_BY_UNICODE_CHARACTER[character], column, column + 1)
        for column, character in enumerate(text)
        if character in _CARD_BY_UNICODE_CHARACTER
    ]
    compact_matches.sort(key=attrgetter("start"))
    if (
        compact_matches
        and not _ALPHANUMERIC_PATTERN.search(_extract_unmatched_text(compact_matches, text))
        and not has_suit_name(text[: compact_matches[0].start])
    ):
        return compact_matches  # fast path: nothing is left for the slower patterns to match
    spaced_matches = max(list(find_rank_first_cards(text)), list(find_suit_first_cards(text)), key=_score_matches)
    matched_columns = {column for match in spaced_matches for column in range(match.start, match.end)}
    combined_matches = spaced_matches + [
        match for match in compact_matches if matched_columns.isdisjoint(range(match.start, match.end))
    ]
    is_better = (_score_matches(combined_matches)[0], not compact_matches) > (_score_matches(compact_matches)[0], False)
    return sorted(combined_matches, key=attrgetter("start")) if is_better else compact_matches


def _is_english_word(text: str, start: int, end: int) -> bool:
    return text[start:end].lower() in _AMBIGUOUS_WORDS and has_words(text[end : end + 2])


def tokenise_line(line: str, line_number: int) -> list[TokenSequence]:
    text, columns = _strip_invisible(line)
    groups: list[list[CardMatch]] = []
    for match in _find_cards_in_line(text):
        if not groups or _ALPHANUMERIC_PATTERN.search(text, groups[-1][-1].end, match.start):
            groups.append([])
        groups[-1].append(match)
    sequences = []
    previous_end = 0
    for group in groups:
        group_start, group_end = group[0].start, group[-1].end
        if _is_english_word(text, group_start, group_end):
            continue
        tokens = [
            CardToken(card, name or text[start:end], line_number, columns[start], columns[end - 1] + 1)
            for card, start, end, name in group
        ]
        gaps = tuple(text[previous_match.end : next_match.start] for previous_match, next_match in pairwise(group))
        sequences.append(TokenSequence(text[previous_end:group_start], tuple(tokens), "", gaps))
        previous_end = group_end
    if sequences:
        sequences[-1] = sequences[-1]._replace(trailing_text=text[previous_end:])
    return sequences
