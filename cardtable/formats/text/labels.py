"""Matches hand labels, such as "North:" and "Player 2", and splits a line at them."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from cardtable.formats.holdings import MISSPELT_CARD_PATTERN, PUNCTUATION
from cardtable.formats.text.deck_rows import RANK_REGEX, SUIT_REGEX, strip_terminator
from cardtable.formats.text.headings import SEAT_REGEX
from cardtable.model.cards import CARD_BY_NOTATION
from cardtable.model.seats import SEAT_BY_NAME, Seat

_PADDING_REGEX = rf"[\s{re.escape(PUNCTUATION)}•-]*+"
_LABEL_PATTERN = re.compile(
    rf"{_PADDING_REGEX}(?:({SEAT_REGEX})|player ?([0-9]{{1,2}}))(?: ?\([^)]{{0,40}}\))?"
    r"\*{0,2}(\s{0,8}[:=,;]|\s)(.*)",
    re.I | re.ASCII,
)
# A letter needs its colon, and "S:" is a suit if "H:" comes next.
_NEXT_LABEL_PATTERN = re.compile(
    r"\b(?=[pnesw])(?<!dealer )(?<!dealer: )"
    r"(?:player ?[0-9]|north\b|east\b|south\b|west\b|[new] ?[:=]|s ?[:=](?![^:=shdc]{0,40}h ?[:=]))",
    re.I | re.ASCII,
)
_LABEL_ONLY_PATTERN = re.compile(
    rf"{_PADDING_REGEX}(north|east|south|west|player ?[0-9]{{1,2}})(?::|{_PADDING_REGEX})*+", re.I | re.ASCII
)
_HAND_CHARACTER_PATTERN = re.compile(
    rf"(?:{MISSPELT_CARD_PATTERN.pattern}|[🃏SHDC♠♥♦♣AKQJTX0-9\s{re.escape(PUNCTUATION)}.:/!?-]|VOID)", re.IGNORECASE
)
_SUIT_MARK_PATTERN = re.compile(SUIT_REGEX, re.IGNORECASE)
_NUMBER_PATTERN = re.compile("[0-9]+")
_MAX_SUIT_MARKS = 17  # more are a deck after its dealer
_POINTS_PATTERN = re.compile(
    r"\([0-9]{1,2}(?: ?(?:hcp|points|pts))?\)|\b[0-9]{1,2} ?(?:hcp|points|pts)\b", re.IGNORECASE
)
_CARDS_PREFIX_REGEX = rf"[^\w\n♠♥♦♣⟨]*+(?:(?:{_POINTS_PATTERN.pattern}|[0-9]++\))[^\w\n♠♥♦♣⟨]*+)?"
_HOLDING_REGEX = rf"(?:⟨|(?:{SUIT_REGEX}|{RANK_REGEX}|void)++(?!\w))"
DETECTION_REGEX = (  # a label, and then a colon and a holding, or four suits, or a holding on the next line
    r"(?i:(?:[nesw](?<!\w.)(?:orth|ast|outh|est)?+|player ?[0-9]++)\b(?: ?\([^)]{0,40}\))?"
    rf"(?:[*\t ]*+[:=]{_CARDS_PREFIX_REGEX}{_HOLDING_REGEX}"
    rf"|{_CARDS_PREFIX_REGEX}(?:(?:[^\w\n♠♥♦♣]|{RANK_REGEX}|void)*+{SUIT_REGEX}){{4}}"
    rf"|(?<=[th0-9])[^\w\n]*+\n[^\w♠♥♦♣]*+(?={SUIT_REGEX} ?{RANK_REGEX}|{RANK_REGEX} ?{SUIT_REGEX}){_HOLDING_REGEX}))"
)


class LabelledHand(NamedTuple):
    seat: Seat | None
    player: str  # the number, where no seat is named
    cards: str


@lru_cache(maxsize=256)  # each line is parsed twice: to classify it, and to read it
def parse_labelled_hand(text: str) -> LabelledHand | None:
    """Return the label and the cards of `text`, or None unless it resembles one labelled hand."""
    if not (match := _LABEL_PATTERN.match(text)):
        return None
    seat, player, separator, cards = match.groups("")
    cards = _POINTS_PATTERN.sub("", cards)
    body = "".join(cards.split())
    invalid_count = len(_HAND_CHARACTER_PATTERN.sub("", body))
    mark_count = len(_SUIT_MARK_PATTERN.findall(body))
    has_colon = separator.strip() in (":", "=")
    if has_colon and 0 < invalid_count <= 13 and all(symbol in body for symbol in "♠♥♦♣"):
        invalid_count = 0  # `parse_hand` reports the invalid ranks
    if invalid_count > len(body) // 5 or max(mark_count, len(_NUMBER_PATTERN.findall(body))) > _MAX_SUIT_MARKS:
        return None
    if not has_colon and mark_count < 4 and body.count(".") != 3:
        return None  # "S A K 4" is a row of a diagram
    has_card = MISSPELT_CARD_PATTERN.sub("", body).strip(PUNCTUATION)
    return LabelledHand(SEAT_BY_NAME.get(seat.upper()), player, cards) if has_card else None


def parse_label_line(line: str) -> str:
    """Return the seat or player label if `line` contains nothing else; otherwise ""."""
    match = _LABEL_ONLY_PATTERN.fullmatch(line)
    return match[1] if match else ""


def _is_unambiguous_hand(text: str) -> bool:
    """Return whether `text` is a labelled hand, and not points or a contract, which are also listed by seat."""
    if not (hand := parse_labelled_hand(text)):
        return False
    words = hand.cards.split()
    return (
        len(words) >= 4
        or len(_SUIT_MARK_PATTERN.findall(hand.cards)) >= 4
        or bool(hand.player and words[0] in CARD_BY_NOTATION)
    )


@lru_cache(maxsize=256)
def split_at_labels(line: str) -> tuple[str, list[str]]:
    """Return the text before the first hand, and the rest split at each label. A one-hand `line` is not split."""
    line = strip_terminator(line)
    label_offsets = [label.start() for label in _NEXT_LABEL_PATTERN.finditer(line)]
    parts = [line[start:end] for start, end in pairwise([*label_offsets, len(line)])]
    if len(parts) < 2 or sum(map(_is_unambiguous_hand, parts)) < 2:
        return "", [line]
    first_index = next(index for index, part in enumerate(parts) if parse_labelled_hand(part))
    return line[: label_offsets[first_index]], parts[first_index:]


def parse_first_hand(line: str) -> LabelledHand | None:
    """Return the first labelled hand in `line`, or None."""
    return parse_labelled_hand(split_at_labels(line)[1][0])


def is_hand_line(line: str) -> bool:
    return parse_first_hand(line) is not None
