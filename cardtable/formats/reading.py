"""Decodes input, detects its format, and reads it into boards and diagnostics."""

import codecs
import os
import re
from collections.abc import Iterator
from functools import partial
from operator import is_not
from typing import BinaryIO

lazy import ftfy

from cardtable.errors import InvalidInputError
from cardtable.formats import dealing_machines, html
from cardtable.formats.diagnostics import HEARTBEAT, MAX_FILE_SIZE, MAX_RECORD_SIZE, Diagnostic, ReadItem, quote_excerpt
from cardtable.formats.pbn.read import read_pbn
from cardtable.formats.registry import TEXT_READERS, Reader
from cardtable.formats.source import Source, normalise_newlines, strip_game_lines
from cardtable.formats.text import exercises
from cardtable.formats.text.read import read_text
from cardtable.localization import N_, _
from cardtable.model.board import Board
from cardtable.model.rules import Rules
from cardtable.model.seats import Seat

_READER_BY_GROUP = {f"reader{index}": reader for index, reader in enumerate(TEXT_READERS)}
_SIGNATURE_PATTERN = re.compile(
    "|".join(f"(?P<{group}>{TEXT_READERS[reader]})" for group, reader in _READER_BY_GROUP.items()),
    re.IGNORECASE | re.MULTILINE,
)
_NO_PUNCTUATION_PATTERN = re.compile(r"[A-Za-z0-9# \n]*+")  # as in a deck file, where the signature search is slow
_SAMPLE_LENGTH = 20_000  # characters
_NO_DEAL_MESSAGE = N_(
    "no deal was found: expected a deck of 52 cards, four hands, a link, or a PBN, LIN or dealing-machine file"
)
_OUT_OF_MEMORY_MESSAGE = N_("there is not enough memory to read this file")
_PBN_CHARSET = re.compile(
    rb"""\s*+(?:%[^\r\n]*+\s++)*?% *+Content-type[^\r\n]*?charset *+=[ "']*+([\w.:-]++)""", re.IGNORECASE
)
_ERROR_BY_FILE_SIGNATURE = {
    b"%PDF": N_("this is a PDF: copy the deal out of it, or save it as plain text"),
    b"PK\x03\x04": N_("this is a zip, Word or Excel file: copy the deal out of it, or save it as plain text"),
    b"\x89PNG": N_("this is a picture: copy the deal out of it, or save it as plain text"),
    b"{\\rtf": N_("this is rich text: copy the deal out of it, or save it as plain text"),
    html.PAGE_PREFIX.encode(): N_("this is a web page: copy the deal out of it, or save it as plain text"),
}


class InputFormatError(InvalidInputError):
    """The input as a whole cannot be decoded or parsed."""


def _check_size(size: int) -> None:
    if size > MAX_FILE_SIZE:
        raise InputFormatError(_("the input is over 128 MB, which is the limit for a file"))


def read_stream(stream: BinaryIO) -> bytes:
    size = os.fstat(stream.fileno()).st_size
    _check_size(size)
    return stream.read(MAX_FILE_SIZE + 1)


def _decode_declared_charset(data: bytes) -> str | None:
    """Decode `data` with the charset in its PBN header. Return None if that is absent, UTF-8 or ISO-8859-1."""
    header = _PBN_CHARSET.match(data, 0, MAX_RECORD_SIZE)
    if header is None or data.isascii():
        return None
    charset = header[1].decode()
    try:
        # Files that declare these two are often Windows-1252.
        return None if codecs.lookup(charset).name in ("utf-8", "iso8859-1") else data.decode(charset)
    except LookupError, UnicodeError:
        template = _("the file cannot be decoded as {charset}: correct the charset in its %Content-type line")
        raise InputFormatError(template.format(charset=quote_excerpt(charset))) from None


def decode_bytes(data: bytes) -> str:
    """Decode `data` with its declared charset, or else a detected one. Raise InputFormatError if it is not text."""
    for signature, message in _ERROR_BY_FILE_SIGNATURE.items():
        if data.startswith(signature):
            raise InputFormatError(_(message))
    try:
        return _decode_declared_charset(data) or ftfy.guess_bytes(data)[0]
    except UnicodeError:
        raise InputFormatError(_("this UTF-16 text is cut off or damaged: save it again")) from None


def _detect_reader(text: str) -> Reader:
    text = strip_game_lines(normalise_newlines(text[:MAX_RECORD_SIZE]))
    if not _NO_PUNCTUATION_PATTERN.fullmatch(text) and (signature := _SIGNATURE_PATTERN.search(text)):
        return _READER_BY_GROUP[str(signature.lastgroup)]
    if "\0" in text[:200].strip("\0"):
        raise InputFormatError(_("this is not plain text (or is UTF-16 with no byte-order mark): save it as UTF-8"))
    return read_text


class BoardReader:
    """A single-use iterable of an input's boards and diagnostics. The constructor may raise InputFormatError."""

    def __init__(self, data: bytes | str, dealer: Seat = Seat.NORTH) -> None:
        _check_size(len(data))
        self._has_lines = True
        if isinstance(data, bytes) and (reader := dealing_machines.find_reader(data)):
            self._has_lines = False
            self._reader = reader
            self._source = Source(data.decode("latin-1"))
            return
        try:
            text = decode_bytes(data) if isinstance(data, bytes) else data
            self._reader = _detect_reader(text)
        except MemoryError:
            raise InputFormatError(_(_OUT_OF_MEMORY_MESSAGE)) from None
        self._source = Source(text, dealer)

    @property
    def is_pbn(self) -> bool:
        return self._reader is read_pbn

    def detect_exercise_rules(self, first_board: Board) -> Rules | None:
        """Return the rules of the exercise that produced this input, or None if it is not an exercise's output."""
        if self._reader is not read_text:
            return None
        return exercises.detect_exercise_rules(self._source.text[:_SAMPLE_LENGTH], first_board)

    @property
    def progress(self) -> float:
        return min(1.0, self._source.position / max(1, len(self._source.text)))

    @property
    def line_number(self) -> int:
        return self._source.get_line_number(self._source.position)

    def __iter__(self) -> Iterator[ReadItem]:
        return filter(partial(is_not, HEARTBEAT), self.iter_with_heartbeats())

    def iter_with_heartbeats(self) -> Iterator[ReadItem]:
        """Yield the boards and diagnostics interleaved with HEARTBEAT, for a caller that must stay responsive."""
        if self._has_lines:
            # Deferred until the caller has released the bytes, so that a large file is not in memory three times.
            try:
                self._source.text = normalise_newlines(self._source.text)
            except MemoryError:
                yield Diagnostic(1, _(_OUT_OF_MEMORY_MESSAGE))
                return
        items = self._reader(self._source)
        for item in items:
            yield item
            if isinstance(item, Board) or not item.is_warning:
                yield from items
                return
        yield Diagnostic(1, _(_NO_DEAL_MESSAGE) if self._source.text.strip("\ufeff \t\n") else _("the input is empty"))
