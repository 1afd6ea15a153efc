"""Parses the ScoreTable tag, which lists every pair's score on a board."""

import re
from typing import NamedTuple

from cardtable.formats import board_tags
from cardtable.formats.pbn.names import UNKNOWN_VALUES
from cardtable.formats.pbn.syntax import unescape_value
from cardtable.model.board import Board

# A quoted cell may contain spaces, and the characters that elsewhere start a comment or a tag.
_TOKEN_PATTERN = re.compile(
    r'"(?P<quoted>(?:[^"\\\n]|\\.)*+)"?|\{[^}]*+\}?|;.*|^%.*|\[Note .*|(?P<bare>[^\s"{;]++)', re.MULTILINE
)
_COLUMN_MODIFIER_PATTERN = re.compile(r"^[+-]|\\.*")


class ScoreTable(NamedTuple):
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    is_ragged: bool = False  # the last row is incomplete, so some cells may be in the wrong column


def _parse_cells(text: str) -> list[str]:
    cells = []
    for token in _TOKEN_PATTERN.finditer(text):
        if token["quoted"] is not None:
            cells.append(unescape_value(token["quoted"]).strip())
        elif token["bare"] in UNKNOWN_VALUES:
            cells.append("")
        elif token["bare"]:
            cells.append(token["bare"])
    return cells


def parse_score_table(board: Board) -> ScoreTable | None:
    """Return the ScoreTable of `board` without its empty columns, or None if it is absent or empty."""
    tag = board_tags.find_tag(board, "ScoreTable")
    if tag is None:
        return None
    names = [_COLUMN_MODIFIER_PATTERN.sub("", column.strip()) for column in tag.value.rstrip("; ").split(";")]
    column_count = len(names)
    cells = _parse_cells(tag.trailing_text)
    missing_count = -len(cells) % column_count
    cells += [""] * missing_count
    nonempty_columns = [column for column in range(column_count) if any(cells[column::column_count])]
    if not nonempty_columns:
        return None
    rows = (tuple(cells[start + column] for column in nonempty_columns) for start in range(0, len(cells), column_count))
    return ScoreTable(tuple(names[column] for column in nonempty_columns), tuple(rows), is_ragged=missing_count > 0)
