"""Escaping and unescaping of the text in PBN comments and Note tags."""

import re

from cardtable.model.cards import SUITS

COMMENT_REGEX = r"\{[^}]*+\}?|;.*(?:\n;.*)*+"  # lines that each start with ; are one comment
_TEXT_BY_ESCAPE = {**{suit.letter: suit.symbol for suit in SUITS}, "n": "\n", "n\n": "\n"}
_ESCAPE_BY_TEXT = {text: "\\" + letter[0] for letter, text in _TEXT_BY_ESCAPE.items()}
_MARKUP_REGEX = "</?[biuBIU]>"
# Backslashes are paired before these sequences, and are literal anywhere else.
_UNESCAPE_PATTERN = re.compile(rf"(?<!\\)(\\++)([SHDC]|n\n?|{_MARKUP_REGEX})|{_MARKUP_REGEX}")
_ESCAPE_PATTERN = re.compile(rf"(?<!\\)(\\*+)([SHDCn♠♥♦♣]|{_MARKUP_REGEX})")
_SINGLE_LINE_ESCAPE_PATTERN = re.compile(rf"(?<!\\)(\\*+)([SHDCn♠♥♦♣\n]|{_MARKUP_REGEX})")
_UNSAFE_IN_BRACES_PATTERN = re.compile(r"[{}]|\n[^\S\n]*+%")  # endplay skips a % line, even in a comment


def _unescape_match(match: re.Match[str]) -> str:
    if not match[1]:
        return ""
    pairs, is_escape = divmod(len(match[1]), 2)
    if match[2] in _TEXT_BY_ESCAPE:
        return "\\" * pairs + (_TEXT_BY_ESCAPE[match[2]] if is_escape else match[2])
    return "\\" * pairs + (match[2] if is_escape else "")


def _escape_match(match: re.Match[str]) -> str:
    backslashes, special = match.groups()
    if special.startswith("<"):
        return backslashes * 2 + "\\" + special
    return backslashes * 2 + _ESCAPE_BY_TEXT.get(special, special)


def unescape_text(text: str) -> str:
    """Return `text` with suit and newline escapes decoded, and without BridgeComposer's markup."""
    return _UNESCAPE_PATTERN.sub(_unescape_match, text).strip()


def decode_comment(comment: str) -> str:
    """Return the display text of `comment`, without its braces or semicolons."""
    if comment.startswith("{"):
        return unescape_text(comment[1:].removesuffix("}"))
    return unescape_text("\n".join(line[1:].removeprefix(" ") for line in comment.split("\n")))


def escape_single_line(text: str) -> str:
    return _SINGLE_LINE_ESCAPE_PATTERN.sub(_escape_match, text)


def format_line_comment(text: str) -> str:
    return "\n".join(f"; {line}" if line else ";" for line in _ESCAPE_PATTERN.sub(_escape_match, text).split("\n"))


def format_comment(text: str) -> str:
    if _UNSAFE_IN_BRACES_PATTERN.search(text):
        return format_line_comment(text)
    return "{" + _ESCAPE_PATTERN.sub(_escape_match, text) + "}"
