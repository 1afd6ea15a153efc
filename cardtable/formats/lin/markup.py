"""The HTML in LIN's comments and explanations, which Bridge Base's viewer renders."""

import html
import re

_BLOCK_ELEMENTS = "p|div|h[1-6]|ul|ol|li|table|tr|hr|center|blockquote|pre"
_INLINE_ELEMENTS = "a|b|i|u|em|strong|span|font|small|big|sub|sup|img|thead|tbody"
_ATTRIBUTES = r"(?:\s++[\w-]++\s*+=[^<>]*+)?\s*+/?>"
_BLOCK_TAGS = re.compile(rf"(?:(?<!\s)\s*+</?(?:{_BLOCK_ELEMENTS}){_ATTRIBUTES})++\s*+", re.IGNORECASE)
_REPLACEMENTS = (
    (re.compile(rf"<(style|script){_ATTRIBUTES}[^<]*+</\1>", re.IGNORECASE), ""),
    (re.compile(rf"</?(?:{_INLINE_ELEMENTS}){_ATTRIBUTES}", re.IGNORECASE), ""),
    (re.compile(rf"(?:</?t[dh]{_ATTRIBUTES})++", re.IGNORECASE), " "),
    (_BLOCK_TAGS, "\n"),
    (re.compile(rf"</?br{_ATTRIBUTES}", re.IGNORECASE), "\n"),
)
_REFERENCE = re.compile(r"&#?[0-9A-Za-z]{1,32};")
_MARKUP_START = re.compile(r"<(?=/?[A-Za-z][^<>]*+>)|&(?=#?[0-9A-Za-z]{1,32};)")


def strip_tags(text: str) -> str:
    """Return `text` without formatting tags. Paragraphs become lines, and other words in angle brackets stay."""
    if "<" not in text:
        return text
    for pattern, replacement in _REPLACEMENTS:
        text = pattern.sub(replacement, text)
    return text


def decode_references(text: str) -> str:
    """Return `text` with character references decoded. Each needs its semicolon, so "Q&notes" is unchanged."""
    return _REFERENCE.sub(lambda match: html.unescape(match[0]), text) if "&" in text else text


def escape_markup(text: str) -> str:
    """Return `text` with each < and & escaped that would start a tag or a character reference."""
    return _MARKUP_START.sub(lambda match: html.escape(match[0]), text)
