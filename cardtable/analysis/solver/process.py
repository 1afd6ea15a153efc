"""The parent's handle on a solver process: one query at a time, with non-blocking reads."""

import json
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

_WORKER_SCRIPT = Path(__file__).with_name("worker.py")
_TIMEOUT_SECONDS = 300  # a freak deal can be very slow
# The exit status of worker.py, and the signal raised by loading a truncated library.
_LOAD_FAILURE_CODES = (78, -signal.SIGBUS) if sys.platform != "win32" else (78,)
_NO_CONSOLE_FLAG = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # Windows would open one for the child


def build_worker_command() -> list[str]:
    """Return the worker's argv. A frozen bundle has no interpreter, so bundle.spec builds a separate executable."""
    if getattr(sys, "frozen", False):
        return [str(Path(sys.executable).with_stem("cardtable-solver"))]
    return [sys.executable, "-P", str(_WORKER_SCRIPT)]


class SolverProcess:
    """A running child process. `send` and `poll_response` raise `OSError` once it has exited."""

    def __init__(self, thread_count: int) -> None:
        self._cleanup = ExitStack()
        # DDS writes dump.txt to its working directory when it fails.
        # Windows may lock the directory briefly after the child has exited, so cleanup errors are ignored.
        temp_directory = tempfile.TemporaryDirectory(prefix="cardtable-", ignore_cleanup_errors=True)
        directory = self._cleanup.enter_context(temp_directory)
        # Responses come through a file, which unlike a pipe can be read without blocking on every platform.
        response_path = Path(directory, "responses")
        response_path.touch()
        self._response_file = self._cleanup.enter_context(response_path.open("rb", buffering=0))
        self._buffer = b""
        self._deadline = 0.0
        self.child = subprocess.Popen(
            [*build_worker_command(), str(response_path), str(thread_count)],
            cwd=directory,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            creationflags=_NO_CONSOLE_FLAG,
        )

    def send(self, query: object) -> None:
        assert self.child.stdin
        self.child.stdin.write(json.dumps(query).encode() + b"\n")
        self._buffer = b""
        self._deadline = time.monotonic() + _TIMEOUT_SECONDS

    def poll_response(self) -> Any:
        """Return the response to the last query, or None if it has not arrived."""
        self._buffer += self._response_file.readall()
        if self._buffer.endswith(b"\n"):
            return json.loads(self._buffer)
        if self.child.poll() is not None or time.monotonic() > self._deadline:
            raise ChildProcessError
        return None

    def has_failed_to_load(self) -> bool:
        """Return whether the child exited because endplay or its library cannot be loaded."""
        return self.child.poll() in _LOAD_FAILURE_CODES

    def close(self) -> None:
        self.child.kill()
        with suppress(OSError):
            self.child.communicate()
        self._cleanup.close()
