"""Runs a command with pipes for its streams, without which Windows Python does not start under Wine."""

import os
import subprocess
import sys
from collections.abc import Sequence
from threading import Thread

_DRAIN_TIMEOUT_SECONDS = 5


def _copy_to_stdout(pipe: int) -> None:
    while chunk := os.read(pipe, 4096):
        sys.stdout.buffer.write(chunk)
        sys.stdout.buffer.flush()


def run_command(command: Sequence[str]) -> None:
    """Run `command`, and exit with its status if it fails."""
    try:
        child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    except OSError as error:
        sys.exit(f"{command[0]} cannot be started: {error.strerror}. See docs/installing.md.")
    with child:
        assert child.stdin and child.stdout
        child.stdin.close()
        reader = Thread(target=_copy_to_stdout, args=[child.stdout.fileno()], daemon=True)
        reader.start()
        child.wait()
        # Wine's services inherit the pipe, and hold it open for as long as any other Windows program runs.
        reader.join(_DRAIN_TIMEOUT_SECONDS)
    if child.returncode:
        sys.exit(child.returncode)


if __name__ == "__main__":
    run_command(sys.argv[1:])
