"""Times a megabyte of invalid input against a megabyte of valid deals."""

import random
import string
from pathlib import Path

from benchmarks.timing import CARDTABLE, generate_sample_file, measure_command, print_median_row
from cardtable.formats.diagnostics import MEGABYTE
from cardtable.model.cards import CARD_BY_CODE

_DEAL_COUNT = 10_000  # over a megabyte in each format
_ROUND_COUNT = 3
# The format, and a replacement that invalidates every deal in it.
_CORRUPTIONS = {
    "decks with a card twice": ("deck", "SA", "SK"),
    "decks with a mistyped card": ("deck", "SA", "S1"),
    "PBN boards with a card twice": ("pbn", "A", "K"),
    "LIN boards with a card twice": ("lin", "A", "K"),
    "JSON deals with a card twice": ("json", "SA", "SK"),
}
# Each is repeated, and compared with valid decks. A shorter fragment gives more errors per megabyte.
_REPEATED_INPUTS = {
    "dealers with no deck": "N\n",
    "decks of one card": "N\nSA\n",
    "lone letters": "x\n",
    "one card again and again": "SA\n",
    "PBN boards of one bad tag": '[Deal "N:x"]\n\n',
}
_ALPHANUMERIC = string.ascii_letters + string.digits
_PROSE = "we met on Tuesday and the second half of evening went rather better north led a spade to his partner"
# The tokens of each line, their minimum and maximum count, and their separator.
_RANDOM_INPUTS = {
    "random scraps": (_ALPHANUMERIC, 3, 3, ""),
    "random numbers": (string.digits, 1, 5, ""),
    "random punctuation and letters": (_ALPHANUMERIC + "!\"$&'()*+,-./:;<=>?@\\]^_`}~    ", 1, 40, ""),
    "random words": (_PROSE.split(), 3, 14, " "),
    "random cards": (list(CARD_BY_CODE), 1, 5, " "),
}


def _build_valid_megabyte(directory: Path, target: str) -> str:
    text = generate_sample_file(directory, target, _DEAL_COUNT).read_text("utf-8")
    start = {"deck": "\nN\n", "pbn": "\n[Event", "lin": "\nqx|", "json": ",\n"}[target]
    return text[: text.rindex(start, 0, MEGABYTE)] + "\n"


def _compare_inputs(directory: Path, name: str, invalid_text: str, valid_text: str) -> None:
    invalid_path = directory / "bad"
    valid_path = directory / "good"
    invalid_path.write_text(invalid_text, "utf-8")
    valid_path.write_text(valid_text, "utf-8")
    deal = [CARDTABLE, "deal"]
    pairs = [
        (measure_command(deal, invalid_path, expected_status=1).seconds, measure_command(deal, valid_path).seconds)
        for _ in range(_ROUND_COUNT)
    ]
    print_median_row(f"A megabyte of {name}", pairs)


def measure_invalid_input(directory: Path) -> None:
    for name, (target, original, replacement) in _CORRUPTIONS.items():
        valid_text = _build_valid_megabyte(directory, target)
        _compare_inputs(directory, name, valid_text.replace(original, replacement), valid_text)
    for name, fragment in _REPEATED_INPUTS.items():
        _compare_inputs(
            directory, name, fragment * (MEGABYTE // len(fragment)), _build_valid_megabyte(directory, "deck")
        )
    rng = random.Random(1)
    for name, (tokens, min_count, max_count, separator) in _RANDOM_INPUTS.items():
        lines = (separator.join(rng.choices(tokens, k=rng.randint(min_count, max_count))) for _ in range(MEGABYTE // 3))
        _compare_inputs(directory, name, "\n".join(lines)[:MEGABYTE], _build_valid_megabyte(directory, "deck"))
