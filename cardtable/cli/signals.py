"""Converts SIGINT, SIGTERM and SIGHUP to exceptions, so that cleanup runs before exit."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager

_TERMINATION_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_DEFAULT_HANDLERS = (signal.SIG_DFL, signal.default_int_handler)
_CLEANUP_TIMEOUT_SECONDS = 2.0


def get_exit_status(signal_number: int) -> int:
    return 128 + signal_number


class SignalHandler:
    """The handler of termination signals: SIGINT raises KeyboardInterrupt, and the others raise SystemExit."""

    def __init__(self) -> None:
        self._is_deferred = False
        self._pending_signal: int | None = None
        self._ignore_until = float("-inf")

    @contextmanager
    def install(self) -> Iterator[None]:
        """Handle the signals inside the block. An ignored one, such as SIGHUP under nohup, stays ignored."""
        previous_handlers = {}
        for signal_number in _TERMINATION_SIGNALS:
            if signal.getsignal(signal_number) in _DEFAULT_HANDLERS:
                previous_handlers[signal_number] = signal.signal(signal_number, self._handle_signal)
        try:
            yield
        finally:
            for signal_number, handler in previous_handlers.items():
                signal.signal(signal_number, handler)

    def wrap_iterator[Item](self, items: Iterator[Item], *, is_deferred: bool) -> Iterator[Item]:
        """Yield `items`. If `is_deferred`, a signal that arrives during `next(items)` is raised after it returns."""
        while True:
            was_deferred = self._is_deferred
            try:
                self._set_deferred(is_deferred)
                item = next(items)
            except StopIteration:
                return
            finally:
                self._set_deferred(was_deferred)
            yield item

    def _set_deferred(self, is_deferred: bool) -> None:
        self._is_deferred = is_deferred
        self._raise_if_pending()

    def _handle_signal(self, signal_number: int, _frame: object) -> None:
        # A logout sends two signals, and the second must not interrupt the cleanup.
        if time.monotonic() >= self._ignore_until:
            self._ignore_until = time.monotonic() + _CLEANUP_TIMEOUT_SECONDS
            self._pending_signal = signal_number
            self._raise_if_pending()

    def _raise_if_pending(self) -> None:
        signal_number = self._pending_signal
        if signal_number is None or self._is_deferred:
            return
        self._pending_signal = None
        if signal_number == signal.SIGINT:
            raise KeyboardInterrupt
        raise SystemExit(get_exit_status(signal_number))
