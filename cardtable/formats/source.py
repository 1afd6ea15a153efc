"""Decoded input with a read offset and line numbers, and the normalisation of pasted text."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Callable

from cardtable.formats.diagnostics import MAX_RECORD_SIZE
from cardtable.model.seats import Seat

INVISIBLE_CHARACTERS = "\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\u00ad"
_HOMOGLYPHS = {
    **dict.fromkeys(INVISIBLE_CHARACTERS, ""),
    **dict.fromkeys("\ufeff\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    "：": ":",
    **dict(zip("♤♡♢♧❤◆", "♠♥♦♣♥♦", strict=True)),
}
_HOMOGLYPH_PATTERN = re.compile(f"[{''.join(_HOMOGLYPHS)}]")
_CHUNK_SIZE = 16384
_DOUBLE_NEWLINE = re.compile(r"\n[ \t\xa0]*+\n")
_GAME_LINE_PATTERN = re.compile(r"^::(?: .*)?$", re.MULTILINE)


def normalise_text(text: str) -> str:
    """Return `text` without the invisible characters and homoglyphs that chat programs and web pages insert."""
    return text if text.isascii() else _HOMOGLYPH_PATTERN.sub(lambda match: _HOMOGLYPHS[match[0]], text)


def strip_game_lines(text: str) -> str:
    """Return `text` with the lines that --game adds made blank."""
    return _GAME_LINE_PATTERN.sub("", text) if "::" in text else text


def normalise_newlines(text: str) -> str:
    normalised_text = text.replace("\r\n", "\n") if "\r" in text else text
    if "\r" in normalised_text:
        # A file that has been converted twice ends its lines with CR CR LF.
        normalised_text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return normalised_text.replace("\u2028", "\n").replace("\u2029", "\n")


class Source:
    def __init__(self, text: str, dealer: Seat = Seat.NORTH) -> None:
        self.text = text
        self.dealer = dealer  # the default for a deck that names none
        self.position = 0  # the reader's offset in `text`
        self._cached_position = 0
        self._cached_line_number = 1
        self._removed_line_offsets = array("L")

    def remove_double_spacing(self) -> None:
        """Remove the blank line after each line of `text`. `get_line_number` still returns the original numbers."""
        removed_length = 0
        for match in _DOUBLE_NEWLINE.finditer(self.text):
            removed_length += len(match[0]) - 1
            self._removed_line_offsets.append(match.end() - removed_length)
        self.text = _DOUBLE_NEWLINE.sub("\n", self.text)

    def get_line_number(self, position: int) -> int:
        """Return the line number at `position`. Count from the previous call's, so that many calls stay cheap."""
        if position >= self._cached_position:
            self._cached_line_number += self.text.count("\n", self._cached_position, position)
        else:
            self._cached_line_number -= self.text.count("\n", position, self._cached_position)
        self._cached_position = position
        return self._cached_line_number + bisect_right(self._removed_line_offsets, position)


class LineReader:
    """Normalised lines with lookahead, split one chunk at a time so that a large file is never in memory twice."""

    def __init__(self, source: Source, translate: Callable[[str], str] = str) -> None:
        self._source = source
        self._translate = translate
        self._buffer: list[str] = []
        self._first_line_number = 1  # the number of the buffer's first line
        self._last_record_position = 0
        self.line_number = 1
        self.is_truncated = False  # a record exceeded MAX_RECORD_SIZE

    def peek(self, offset: int = 0) -> str | None:
        try:
            return self._buffer[self.line_number - self._first_line_number + offset]
        except IndexError:
            return self.peek(offset) if self._fill_buffer() else None

    def peek_lines(self, count: int) -> list[str]:
        """Return at most `count` lines, starting with the current one."""
        self.peek(count)
        start = self.line_number - self._first_line_number
        return self._buffer[start : start + count]

    def replace_line(self, offset: int, text: str) -> None:
        """Replace the line that `peek(offset)` has returned with `text`."""
        self._buffer[self.line_number - self._first_line_number + offset] = text

    def end_record(self) -> None:
        self._last_record_position = self._source.position

    def _fill_buffer(self) -> bool:
        text = self._source.text
        start = self._source.position
        if start >= len(text) or self.is_truncated:
            return False
        end = text.find("\n", start + _CHUNK_SIZE)
        end = len(text) if end < 0 else end
        if end - self._last_record_position > MAX_RECORD_SIZE:
            # The lines before an overlong one are still read.
            end = text.rfind("\n", start, start + _CHUNK_SIZE)
            if end < 0 or end - self._last_record_position > MAX_RECORD_SIZE:
                self.is_truncated = True
                return False
        del self._buffer[: self.line_number - self._first_line_number]
        self._buffer += self._translate(normalise_text(strip_game_lines(text[start:end]))).split("\n")
        self._first_line_number = self.line_number
        self._source.position = end + 1
        return True
