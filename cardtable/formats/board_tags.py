"""Accessors for a board's metadata tags, such as Event and ScoreTable, and for the comments after them."""

import re
from collections.abc import Container, Iterable

from cardtable.formats.pbn.names import QUOTED_CELL_REGEX, UNKNOWN_VALUES
from cardtable.model.board import Board, Tag
lazy from cardtable.formats.pbn.comments import unescape_text

_ANNOTATION_PATTERN = re.compile(r'\[Note "((?:[^"\\]|\\.)*)"\]|\{([^}]*+)\}?|;(.*)|^\ufeff?%.*', re.MULTILINE)
_COMMENT_OR_CELL_PATTERN = re.compile(rf"\{{[^}}]*+\}}?|;.*|(?P<cell>{QUOTED_CELL_REGEX})")


def find_tag(board: Board, name: str) -> Tag | None:
    return next((tag for tag in board.tags if tag.name == name), None)


def get_tag_value(board: Board, name: str) -> str:
    tag = find_tag(board, name)
    return "" if tag is None or tag.value in UNKNOWN_VALUES else tag.value.strip()


def with_tags(board: Board, *tags: Tag) -> Board:
    names = {tag.name for tag in tags}
    return board._replace(tags=(*(tag for tag in board.tags if tag.name not in names), *tags))


def without_tags(board: Board, names: Container[str]) -> Board:
    """Return `board` without the tags in `names`. Their comments are user content, so they move to the note."""
    filtered_board = board._replace(tags=tuple(tag for tag in board.tags if tag.name not in names))
    orphaned_comments = [comment for tag in board.tags if tag.name in names for comment in extract_tag_comments(tag)]
    return with_appended_note(filtered_board, map(unescape_text, orphaned_comments))


def with_appended_note(board: Board, comments: Iterable[str]) -> Board:
    extra_comments = [comment for comment in comments if comment]
    if not extra_comments:
        return board
    return board.with_game(note=board.game.build_note(extra_comments))


def format_tag(name: str, text: str) -> str:
    """Return a PBN tag pair. Backslashes stay unescaped only in a table's header, as other programs expect."""
    is_table = name.endswith("Table")
    escaped = text if is_table else text.replace("\\", "\\\\")
    escaped = " ".join(escaped.replace('"', '\\"').splitlines())
    if escaped == "#" or escaped.startswith("##"):
        escaped = f" {escaped}"  # otherwise it would inherit an earlier value
    if is_table and text.endswith("\\"):
        escaped += " "  # otherwise it would escape the closing quote
    return f'[{name} "{escaped}"]'


def strip_annotations(trailing_text: str) -> str:
    return _ANNOTATION_PATTERN.sub(" ", trailing_text)


def extract_comments(trailing_text: str) -> list[str]:
    return [
        text.strip()
        for match in _ANNOTATION_PATTERN.finditer(trailing_text)
        if (text := match[2] or match[3]) and text.strip()
    ]


def extract_tag_comments(tag: Tag) -> list[str]:
    """Return the comments after `tag`. In a table, ; and { inside a quoted cell start no comment."""
    if "{" not in tag.trailing_text and ";" not in tag.trailing_text:
        return []
    if tag.name.endswith("Table"):
        return extract_comments(
            _COMMENT_OR_CELL_PATTERN.sub(lambda match: " " if match["cell"] else match[0], tag.trailing_text)
        )
    return extract_comments(tag.trailing_text)


def list_tag_comments(board: Board) -> list[str]:
    """Return the unescaped comments after all the tags of `board`."""
    return [text for tag in board.tags for comment in extract_tag_comments(tag) if (text := unescape_text(comment))]
