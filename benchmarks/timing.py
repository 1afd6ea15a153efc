"""Times whole commands, and prints the rows of the results table."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

CARDTABLE = str(Path(sys.executable).with_name("cardtable"))
DEALER = [shutil.which("dealer") or "/usr/games/dealer", "-s", "1"]
NO_INPUT = Path(os.devnull)


class Measurement(NamedTuple):
    seconds: float
    megabytes: float


def measure_command(command: list[str], source: Path = NO_INPUT, expected_status: int = 0) -> Measurement:
    """Run `command` with `source` as input. GNU time measures peak memory, since a direct child would inherit ours."""
    timed_command = ["time", "--quiet", "-f", "%M", *command]
    with source.open("rb") as stream:
        start = time.perf_counter()
        process = subprocess.run(timed_command, stdin=stream, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    seconds = time.perf_counter() - start
    if process.returncode != expected_status:
        sys.exit(f"{' '.join(command)} ended with {process.returncode}:\n{process.stderr.decode()}")
    return Measurement(seconds, int(process.stderr.split()[-1]) / 1024)


def compare_commands(
    label: str, command: list[str], baseline_command: list[str], round_count: int, source: Path = NO_INPUT
) -> None:
    """Time `command` and `baseline_command` alternately, so that load affects both, and print their row."""
    pairs = [(measure_command(command, source), measure_command(baseline_command, source)) for _ in range(round_count)]
    peak = max(measurement.megabytes for measurement, _ in pairs)
    print_median_row(
        label, [(measurement.seconds, baseline.seconds) for measurement, baseline in pairs], f"{peak:.0f} MB"
    )


def print_median_row(label: str, pairs: list[tuple[float, float]], note: str = "") -> None:
    print_row(label, median(seconds for seconds, _ in pairs), median(baseline for _, baseline in pairs), note)


def print_row(label: str, seconds: float, baseline_seconds: float, note: str = "") -> None:
    ratio = (
        f"{seconds / baseline_seconds:.2f}× its time"
        if 2 * seconds > baseline_seconds
        else f"{baseline_seconds / seconds:.1f}× as fast"
    )
    print(f"| {label} | {seconds:.3g} s | {baseline_seconds:.3g} s | {ratio} | {note} |", flush=True)


def print_skipped(label: str, requirement: str) -> None:
    print(f"| {label} | | | | skipped: needs {requirement} |")


def generate_sample_file(directory: Path, target: str, count: int) -> Path:
    path = directory / f"{count}.{target}"
    if not path.exists():
        measure_command(
            [CARDTABLE, "shuffle", "-n", str(count), "--seed", "benchmark", "--to", target, "-o", str(path)]
        )
    return path
