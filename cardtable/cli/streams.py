"""The standard streams, any of which may be closed or broken."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TextIO

from cardtable.atomic_file import translate_closed_pipe_error

# Each is opened in the opposite direction, so that reading or writing it still fails.
_PLACEHOLDER_MODES = {0: os.O_WRONLY, 1: os.O_RDONLY, 2: os.O_RDONLY}


def fill_closed_descriptors() -> None:
    """Open the null device on each closed standard descriptor, which the next opened file would otherwise reuse."""
    for descriptor, mode in _PLACEHOLDER_MODES.items():
        try:
            os.fstat(descriptor)
        except OSError:
            os.open(os.devnull, mode)  # takes the lowest free descriptor, which is this one
    if sys.stderr is None:
        _discard_messages()


def _discard_messages() -> None:
    """Discard standard error. With `sys.stderr` None, `print` would write to standard output."""
    sys.stderr = io.StringIO()


def _close_broken_stream(stream: TextIO) -> None:
    """Close `stream`, which Python would otherwise flush again at exit, changing the exit status."""
    with suppress(OSError):
        stream.close()


def use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def print_stderr(message: str, end: str = "\n") -> None:
    """Print `message` to standard error. Discard it on OSError, so that the command continues."""
    try:
        print(message, end=end, file=sys.stderr, flush=True)
    except OSError:
        _close_broken_stream(sys.stderr)
        _discard_messages()


def print_stdout(text: str) -> None:
    if sys.stdout is None:
        print_stderr(text, end="")
        return
    try:
        with translate_closed_pipe_error():
            print(text, end="", flush=True)
    except OSError as error:
        _close_broken_stream(sys.stdout)
        if not isinstance(error, BrokenPipeError):
            print_stderr(f"cardtable: cannot write the output: {error.strerror}")
            raise SystemExit(1) from None


@contextmanager
def capture_and_forward_output() -> Iterator[None]:
    """Buffer the block's output and then print it safely, because argparse assumes that both streams work."""
    stdout_buffer = io.StringIO()
    stderr_buffer = io.StringIO()
    try:
        with redirect_stdout(stdout_buffer), redirect_stderr(stderr_buffer):
            yield
    finally:
        if stderr_buffer.getvalue():
            print_stderr(stderr_buffer.getvalue(), end="")
        if stdout_buffer.getvalue():
            print_stdout(stdout_buffer.getvalue())


@contextmanager
def show_progress(text: str) -> Iterator[None]:
    """Show `text` while the block runs, if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield
        return
    print_stderr(text, end="")
    try:
        yield
    finally:
        print_stderr(f"\r{' ' * len(text)}\r", end="")
