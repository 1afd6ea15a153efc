"""Detects seat names in a board's free text, which rotation does not rewrite."""

import re
from collections.abc import Iterator, Sequence

from cardtable.editing.edits import MAX_LISTED_BOARDS
from cardtable.formats import board_tags
from cardtable.localization import ngettext
from cardtable.model.board import Board
from cardtable.text_formatting import format_list

# A lone letter counts only where it reads as a subject, as in "W leads", since S and N are strains too.
_SEAT_PATTERN = re.compile(
    r"\b(?:(?i:north|east|south|west)|N[-–/]?S|E[-–/]?W)\b|(?<![0-9] )(?<![\w!\\])[NESW](?=['’]s\b| [a-z]{2})"
)


def _iter_free_text(board: Board) -> Iterator[str]:
    game = board.game
    yield game.note
    yield from game.iter_comments()
    yield from (annotated_call.explanation for annotated_call in (game.auction.calls if game.auction else ()))
    yield from board_tags.list_tag_comments(board)


def has_seat_reference(board: Board) -> bool:
    """Return whether the note, comments or explanations of `board` name a seat or a side."""
    return any(_SEAT_PATTERN.search(text) for text in _iter_free_text(board))


def format_seat_warning(numbers: Sequence[int]) -> str:
    """Return a warning that the rotated boards with `numbers` name a seat, or "" if `numbers` is empty."""
    if not numbers:
        return ""
    return ngettext(
        "check the notes on board {numbers}: they name a seat, and were not reworded",
        "check the notes on boards {numbers}: they name a seat, and were not reworded",
        len(numbers),
    ).format(numbers=format_list(numbers, MAX_LISTED_BOARDS))
