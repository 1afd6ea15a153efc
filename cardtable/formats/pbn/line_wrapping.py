"""Reversible line wrapping for PBN's limit of 255 characters.

A comment line that is nearly full and ends in a space or a backslash continues on the next line. A tag cannot be
wrapped, so the end of a long value moves to a comment that directly follows the tag and starts with three dots.
"""

import re

from cardtable.formats.pbn.comments import COMMENT_REGEX
from cardtable.formats.pbn.names import QUOTED_CELL_REGEX

_MAX_LINE_LENGTH = 253  # CR and LF count towards the 255
_CONTINUATION_THRESHOLD = 200
_WRAP_WIDTH = 238  # leaves room for the start of another comment
_BREAK_REGEX = rf"\\?\n(?<=.{{{_CONTINUATION_THRESHOLD}}}[ \\]\n)(?<!.{{{_MAX_LINE_LENGTH + 1}}}\n)"
_BRACE_COMMENT_BREAK_PATTERN = re.compile(_BREAK_REGEX)
_LINE_COMMENT_BREAK_PATTERN = re.compile(f"{_BREAK_REGEX}; ")
_LONG_LINE_PATTERN = re.compile(rf"^.{{{_CONTINUATION_THRESHOLD + 1}}}", re.MULTILINE)
_TOKEN_PATTERN = re.compile(
    rf'\[(?P<name>\w++) "(?:[^"\\\n]|\\.)*+"\]|(?P<comment>{COMMENT_REGEX})|^%.*|{QUOTED_CELL_REGEX}'
    r"|(?P<word> ++(?i:all pass|[^\s{;])[^\s{;]*+)| ++|[^\s{;]++|\s",
    re.MULTILINE,
)
_VALUE_CONTINUATION_PATTERN = re.compile(r"\{\.\.\.[^{}]*+\}")
_ENTITIES = {"&": "&amp;", "{": "&#123;", "}": "&#125;"}


def wrap_long_lines(game_text: str) -> str:
    """Return `game_text` with long lines wrapped, except in tables and % lines, which other programs need whole."""
    if not _LONG_LINE_PATTERN.search(game_text):
        return game_text
    chunks = []
    column = 0
    is_in_table = False
    for match in _TOKEN_PATTERN.finditer(game_text):
        chunk = match[0]
        if match["name"]:
            is_in_table = match["name"].endswith("Table")
            max_width = _MAX_LINE_LENGTH if game_text.startswith("\n", match.end()) else _WRAP_WIDTH
            if len(chunk) > max_width and not is_in_table:
                chunk = _wrap_tag(chunk)
        elif match["comment"]:
            chunk = _wrap_comment(chunk, column)
        elif match["word"] and column and column + len(chunk) > _WRAP_WIDTH and not is_in_table:
            chunk = "\n" + chunk
        chunks.append(chunk)
        column = len(chunk.rpartition("\n")[2]) + (0 if "\n" in chunk else column)
    return "".join(chunks)


def _wrap_tag(tag: str) -> str:
    head = tag[: tag.rfind(" ", _CONTINUATION_THRESHOLD, _WRAP_WIDTH - 10) + 1 or _WRAP_WIDTH - 10]
    if (len(head) - len(head.rstrip("\\"))) % 2:
        head = head[:-1]  # otherwise it would escape the closing quote
    tail = tag[len(head) : -2].translate(str.maketrans(_ENTITIES))
    return f'{head}"]' + _wrap_comment(f"{{...{tail}}}", len(head) + 2)


def _wrap_comment(comment: str, column: int) -> str:
    line_prefix = "; " if comment.startswith(";") else ""
    lines = []
    for line in comment.split("\n"):
        start = 0
        indent = ""
        while _needs_break(line, column + len(line) - start):
            end = _find_break_index(line, start, column)
            lines.append(indent + line[start:end] + ("" if line[end - 1] == " " else "\\"))
            start, indent, column = end, line_prefix, len(line_prefix)
        lines.append(indent + line[start:])
        column = 0
    return "\n".join(lines)


def _needs_break(line: str, width: int) -> bool:
    """Return whether `line` is too wide, or would be misread as continuing on the next line."""
    return width > _WRAP_WIDTH or (width > _CONTINUATION_THRESHOLD and line.endswith((" ", "\\")))


def _find_break_index(line: str, start: int, column: int) -> int:
    last_index = min(len(line), start + max(1, _WRAP_WIDTH - 1 - column))
    first_index = start + max(1, _CONTINUATION_THRESHOLD + 1 - column)
    # endplay skips a line that starts with %, even in a comment.
    indexes = [index for index in range(last_index, first_index - 1, -1) if line[index : index + 1] not in ("%", " ")]
    return next((index for index in indexes if line[index - 1] == " "), indexes[0] if indexes else last_index)


def read_unwrapped_comment(text: str, start: int, end: int) -> str:
    """Return the comment `text[start:end]` with its wrapped lines joined."""
    pattern = _LINE_COMMENT_BREAK_PATTERN if text[start] == ";" else _BRACE_COMMENT_BREAK_PATTERN
    chunks = []
    for match in pattern.finditer(text, start, end):
        chunks.append(text[start : match.start()])
        start = match.end()
    return "".join(chunks) + text[start:end]


def read_value_continuation(text: str, tag_start: int, tag_end: int) -> tuple[str, int]:
    """Return the rest of a tag's value from a continuation comment ("" if none), and the offset after both."""
    match = _VALUE_CONTINUATION_PATTERN.match(text, tag_end) if tag_end - tag_start > _CONTINUATION_THRESHOLD else None
    if not match:
        return "", tag_end
    continuation = read_unwrapped_comment(text, *match.span()).removeprefix("{...").removesuffix("}")
    for character, entity in reversed(_ENTITIES.items()):
        continuation = continuation.replace(entity, character)
    return continuation, match.end()
