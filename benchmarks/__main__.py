"""Prints a row for each benchmark. To run only some, pass their names in `BENCHMARKS` without "measure_".

CARDTABLE_DEAL_FILES names the directory that holds the public files that `games` and `review` read.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from benchmarks import in_window, solving
from benchmarks.club_boards import write_club_file
from benchmarks.computer import measure_computer
from benchmarks.history import measure_history
from benchmarks.invalid_input import measure_invalid_input
from benchmarks.timing import (
    CARDTABLE,
    DEALER,
    compare_commands,
    generate_sample_file,
    print_median_row,
    print_row,
    print_skipped,
)
from benchmarks.topics import measure_lessons
from cardtable.analysis.solver import is_installed

BENCHMARKS_DIRECTORY = Path(__file__).parent
MATCH_FILE_NAME = "vugraph_usbf.lin"
PLAYED_BOARDS_FILE_NAME = "camrose_wbridge5.pbn"  # 320 boards
DEALER_SCRIPT = "generate 2000000000\nproduce 1000\ncondition {}\naction printoneline\n"
ENDPLAY = [sys.executable, "-c", "import sys; from endplay.parsers import pbn; pbn.load(sys.stdin)"]


def find_public_file(name: str) -> Path | None:
    directory = os.environ.get("CARDTABLE_DEAL_FILES")
    if directory and Path(directory, name).is_file():
        return Path(directory, name)
    return None


def measure_launch(_: Path) -> None:
    script = [sys.executable, str(BENCHMARKS_DIRECTORY / "first_paint.py")]
    compare_commands("Launch", [*script, "cardtable"], [*script, "empty"], 31)


def measure_frames(_: Path) -> None:
    for width, height in ((1280, 800), (3840, 2160)):
        rounds = [in_window.measure_frame_times(width, height) for _ in range(9)]
        size = f"{width}×{height}"
        print_median_row(f"A frame of the deal at {size}", [(times.deal, times.baseline) for times in rounds])
        print_median_row(f"A frame of the play at {size}", [(times.play, times.baseline) for times in rounds])
        print_median_row(f"A step's first frame at {size}", [(times.step, times.baseline) for times in rounds])


def measure_decks(directory: Path) -> None:
    baseline_command = [sys.executable, str(BENCHMARKS_DIRECTORY / "plain_script.py")]
    compare_commands(
        "100,000 decks", [CARDTABLE, "deal"], baseline_command, 5, generate_sample_file(directory, "deck", 100_000)
    )


def measure_pbn(directory: Path) -> None:
    if not is_installed():
        print_skipped("100,000 PBN boards with names", "endplay")
        return
    compare_commands(
        "100,000 PBN boards with names", [CARDTABLE, "deal"], ENDPLAY, 3, write_club_file(directory, 100_000)
    )


def measure_games(directory: Path) -> None:
    match = find_public_file(PLAYED_BOARDS_FILE_NAME)
    if not (match and is_installed()):
        print_skipped("9,600 played boards", f"endplay, and {PLAYED_BOARDS_FILE_NAME} in CARDTABLE_DEAL_FILES")
        return
    repeated_path = directory / "played.pbn"
    repeated_path.write_bytes(b"\n".join([match.read_bytes()] * 30))
    compare_commands("9,600 played boards", [CARDTABLE, "deal", "--game", "--to", "json"], ENDPLAY, 5, repeated_path)


def compare_with_dealer(directory: Path, where: str, dealer_condition: str) -> None:
    script = directory / "dealer-script"
    script.write_text(DEALER_SCRIPT.format(dealer_condition))
    command = [CARDTABLE, "shuffle", "-n", "1000", "--seed", "1", "--where", where]
    compare_commands(f"1,000 deals of `{where}`", command, DEALER, 1, script)


def measure_sampler(directory: Path) -> None:
    compare_with_dealer(directory, "N: 23+ hcp; S: 7+ spades", "hcp(north) >= 23 && spades(south) >= 7")


def measure_alternatives(directory: Path) -> None:
    compare_with_dealer(
        directory, "N: 23+ hcp; S: 7+ major", "hcp(north) >= 23 && (spades(south) >= 7 || hearts(south) >= 7)"
    )


def measure_counting(directory: Path) -> None:
    boards = generate_sample_file(directory, "pbn", 100_000)
    compare_commands("stats on 100,000 boards, against deal", [CARDTABLE, "stats"], [CARDTABLE, "deal"], 3, boards)


def measure_growth(directory: Path) -> None:
    small_path = generate_sample_file(directory, "pbn", 10_000)
    large_path = generate_sample_file(directory, "pbn", 100_000)
    compare_commands(
        "deal: 100,000 boards against 10,000",
        [CARDTABLE, "deal", str(large_path)],
        [CARDTABLE, "deal", str(small_path)],
        3,
    )
    in_window.measure_open(small_path)  # loads the readers
    _, small_seconds, _ = in_window.measure_open(small_path)
    first_board_seconds, large_seconds, max_stall_seconds = in_window.measure_open(large_path)
    print_row(
        "Open: 100,000 boards against 10,000",
        large_seconds,
        small_seconds,
        f"first board {first_board_seconds:.2f} s, longest stall {max_stall_seconds:.3f} s",
    )


def measure_idle(_: Path) -> None:
    print(f"| Processor time in 5 idle seconds | {in_window.measure_idle_cpu_time(5):.4f} s | | | |")


def measure_review(directory: Path) -> None:
    match = find_public_file(MATCH_FILE_NAME)
    if not (match and is_installed()):
        print_skipped("deal --review", f"the solver, and {MATCH_FILE_NAME} in CARDTABLE_DEAL_FILES")
        return
    games_path = directory / "games.json"
    games_path.write_text(json.dumps(solving.read_baseline_games(match)))
    baseline_command = [sys.executable, str(BENCHMARKS_DIRECTORY / "plain_review.py")]
    compare_commands(
        "deal --review on a match", [CARDTABLE, "deal", str(match), "--review"], baseline_command, 5, games_path
    )


def measure_values(_: Path) -> None:
    if not is_installed():
        print_skipped("Card values", "the solver")
        return
    pairs = solving.time_card_values(deal_count=20, card_count=8)
    slow_count = sum(1 for seconds, baseline_seconds in pairs if seconds > 1.5 * baseline_seconds + 0.020)
    print_median_row("Card values after the lead", pairs, f"{slow_count} of {len(pairs)} over 1.5× plus 20 ms")


BENCHMARKS = (
    measure_launch, measure_frames, measure_decks, measure_pbn, measure_games, measure_invalid_input, measure_sampler,
    measure_alternatives, measure_lessons, measure_counting, measure_growth, measure_idle, measure_review,
    measure_values, measure_computer, measure_history,
)  # fmt: skip


def main() -> None:
    benchmarks_by_name = {benchmark.__name__.removeprefix("measure_"): benchmark for benchmark in BENCHMARKS}
    with tempfile.TemporaryDirectory() as directory:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = directory
        # These would have Python compile the program at each start, and write each line on its own.
        for name in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"):
            os.environ.pop(name, None)
        QApplication([])
        print("| Work | Card Table | Baseline | Ratio | |\n|---|---|---|---|---|")
        for name in sys.argv[1:] or benchmarks_by_name:
            benchmarks_by_name[name](Path(directory))


if __name__ == "__main__":
    main()
