"""Opens a command's input, and detects whether the output would overwrite it."""

import errno
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from cardtable.atomic_file import describe_read_error, resolve_descriptor
from cardtable.cli.streams import print_stderr
from cardtable.formats.diagnostics import Diagnostic, DiagnosticLog, ReadItem, format_deal_name, sanitise_text
from cardtable.formats.reading import BoardReader, InputFormatError, read_stream
from cardtable.model.board import Board
from cardtable.model.seats import Seat
from cardtable.text_formatting import fill_subject

STANDARD_INPUT = "-"
_READ_BATCH_SIZE = 64  # boards


class CommandInput(NamedTuple):
    items: Iterable[ReadItem]
    replaced_data: bytes | None = None  # the input's content, if the output would replace its file


def open_input(file: str, dealer: Seat, output: Path | None) -> CommandInput:
    """Open `file`, or standard input for "-". If it is unreadable, return a Diagnostic as the only item."""
    try:
        with _open_stream(file) as stream:
            stat_result = os.fstat(stream.fileno())
            data = read_stream(stream)
        return CommandInput(
            _read_ahead(BoardReader(data, dealer)), data if _is_overwriting_input(output, stat_result, data) else None
        )
    except OSError as error:
        return CommandInput([Diagnostic(1, f"cannot be read: {describe_read_error(error)}")])
    except InputFormatError as error:
        return CommandInput([Diagnostic(1, str(error))])


def _read_ahead(reader: BoardReader) -> Iterator[ReadItem]:
    """Yield the items of `reader`, read in batches. Alternating reads and writes for each board is a sixth slower."""
    items = iter(reader)
    while batch := list(islice(items, _READ_BATCH_SIZE)):
        yield from batch


def iter_valid_boards(items: Iterable[ReadItem], file: str, log: DiagnosticLog) -> Iterator[Board]:
    """Yield the boards in `items`, and send the diagnostics to `log` and standard error."""
    name = format_input_name(file)
    for item in items:
        if isinstance(item, Board):
            yield item
        elif log.add(item):
            print_stderr(item.format_with_location(name))
    for line in log.describe_overflow():
        print_stderr(f"{name}: {line}")


def read_input_bytes(file: str) -> bytes:
    """Return the content of `file`, or of standard input for "-". Raise OSError or InputFormatError on failure."""
    with _open_stream(file) as stream:
        return read_stream(stream)


def insert_game_diagnostics(items: Iterable[ReadItem]) -> Iterator[ReadItem]:
    """Yield `items`, with a warning before each board for each diagnostic of its game."""
    position = 0
    for item in items:
        if isinstance(item, Board) or not item.is_warning:
            position += 1
        if isinstance(item, Board) and item.transcript:
            for diagnostic in item.game.diagnostics:
                message = fill_subject(diagnostic.message, format_deal_name(item.number, position))
                yield Diagnostic(item.transcript.line_number, message, is_warning=True, is_lossy=False)
        yield item


def format_input_name(file: str) -> str:
    return "<stdin>" if file == STANDARD_INPUT else sanitise_text(file)


def _open_stream(file: str) -> BinaryIO:
    if file != STANDARD_INPUT:
        return Path(file).open("rb")
    if sys.stdin is None:
        raise OSError(errno.EBADF, "standard input is closed, so name a file to read")
    return open(sys.stdin.fileno(), "rb", closefd=False)


def _is_overwriting_input(output: Path | None, input_stat: os.stat_result, data: bytes) -> bool:
    if output is None or resolve_descriptor(output) is not None:
        return False
    try:
        output_stat = output.stat()
        if not stat.S_ISREG(output_stat.st_mode):
            return False
        if stat.S_ISREG(input_stat.st_mode) and input_stat.st_nlink > 0:
            return os.path.samestat(input_stat, output_stat)
        # A pipe or an unlinked file has no path, so compare the contents.
        return output_stat.st_size == len(data) and output.read_bytes() == data
    except OSError:
        return False
