"""Detects a diagram that was parsed in fragments, so that no fragment is returned as a partial deal."""

import re
from dataclasses import dataclass

from cardtable.formats.text import diagram, suitless_diagram
from cardtable.localization import N_
from cardtable.model.hands import Hands, get_hand_size
from cardtable.model.rules import MAX_HAND_SIZE

SPLIT_DIAGRAM_MESSAGE = N_(
    "{subject} has lines that belong to one diagram but could not be read together: "
    "put North, East, South or West above each hand, and remove any other text between the hands"
)
_FULLWIDTH_HONOURS = str.maketrans("ＫＱＪ", "KQJ")  # a translation's markers for honours that its language lacks
MAX_GAP_LINES = 4  # of other text between two fragments of one diagram


@dataclass(slots=True)
class Fragment:
    """Lines that may be only part of a diagram: a partial deal, an invalid diagram or an unparsed row."""

    start_line: int
    hands: Hands | None = None  # None if the lines gave no deal
    is_reported: bool = False  # an error for these lines has been returned
    gap_line_count: int = 0  # non-blank lines since its last line

    def is_continued_by(self, following: Fragment) -> bool:
        """Return whether `following` is part of the same diagram."""
        if self.hands and following.hands:
            return _is_complementary_pair(self.hands, following.hands)
        return not self.gap_line_count or not (self.is_reported or following.is_reported)


def _is_complementary_pair(first: Hands, second: Hands) -> bool:
    """Return whether two partial deals share no card, and are too unlikely to do so by chance."""
    hands = [hand for hand in (*first, *second) if hand]
    cards = [card for hand in hands for card in hand]
    if len(set(cards)) < len(cards) or get_hand_size(first) != get_hand_size(second):
        return False
    shares_seat = any(map(all, zip(first, second, strict=True)))
    return not shares_seat or (len(hands) > 2 and get_hand_size(first) == MAX_HAND_SIZE)


def is_unread_row(line: str) -> bool:
    """Return whether `line` looks like a diagram's row, with or without suit marks."""
    if len(line) >= 200:
        return False
    row = line.translate(_FULLWIDTH_HONOURS)
    has_ranks = re.search(r"[A-Z2-9] [2-9]|[A-Z][2-9]{2}", row)
    return diagram.is_probable_row(row) or (bool(has_ranks) and suitless_diagram.is_suit_row(row))
