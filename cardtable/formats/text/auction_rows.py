"""Recognises the lines of an auction that is printed beside a deal, so that its calls are not read as cards."""

import re
from functools import lru_cache

from cardtable.formats.text.seat_labels import split_labels

_FOOTNOTE_MARK = r"(?:[*#!†‡+^¹²³⁴⁵]++|\([0-9a-z]\)|\[[0-9]\])"
_NO_TRUMP = "nt?|sa|ba"
_WORD_CALL = (
    r"(?:all )?pass(?:es?|o)?|pas|paso|no(?: bid)?|ap|p|(?:re)?(?:double|dble?|contre?|contro|kontra)|rdbl|dbl|xx?|end"
)
_CALL_END = rf"\.?(?: ?{_FOOTNOTE_MARK})?+[\s,;|)]*+"
_BID = rf"[1-7](?: ?(?:[♠♥♦♣]|{_NO_TRUMP})|[shdc])[0-9]?(?![0-9a-z])"
_ROW = re.compile(rf"[\s>]*+(?:\(?(?:{_BID}|(?:{_WORD_CALL})\b|[-?]++){_CALL_END}){{1,12}}", re.IGNORECASE)
# Below a header, a bid's suit may be lost or be a font's letter.
_LOOSE_ROW = re.compile(
    rf"[\s>]*+(?:\(?(?:{_BID}|[1-7][xuvwª©¨§]?(?!\w)|(?:{_WORD_CALL})\b|[-?]++){_CALL_END}){{1,5}}", re.IGNORECASE
)
_BID_PATTERN = re.compile(_BID, re.IGNORECASE)
_NON_CARD_CALL = re.compile(rf"\b(?:1 ?[♠♥♦♣]|[1-7] ?(?:{_NO_TRUMP})\b|pas|dbl)|\s-\s*$", re.IGNORECASE)
_FOOTNOTE = re.compile(rf"\s*+(?:{_FOOTNOTE_MARK}|[0-9][.)])[\s=:]*+[^\s=:]")


@lru_cache(maxsize=256)
def is_auction_row(line: str) -> bool:
    """Return whether `line` holds only calls, among them a bid and a call that cannot be a card."""
    return len(line) < 200 and bool(_ROW.fullmatch(line) and _BID_PATTERN.search(line) and _NON_CARD_CALL.search(line))


def is_auction_header(line: str) -> bool:
    """Return whether `line` names several seats and nothing else."""
    return len(split_labels(line)) > 1


def is_auction_continuation(line: str) -> bool:
    """Return whether `line`, which follows an auction's header or row, is another row."""
    return len(line) < 200 and bool(_LOOSE_ROW.fullmatch(line) or _ROW.fullmatch(line))


def is_footnote(line: str) -> bool:
    """Return whether `line` starts with a footnote's mark and has text after it."""
    return bool(_FOOTNOTE.match(line))
