"""The LIN match header: its title, its range of boards, and their results (4HE=, 4SWx-4, PASS)."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardtable.formats.lin.syntax import Pair
from cardtable.model.board import SourceHeaders
from cardtable.model.calls import PASSED_OUT, STRAIN_BY_NAME, Contract, Risk
from cardtable.model.seats import SEAT_BY_NAME

HEADER_KEYS = ("vg", "rs", "pw", "mp", "bn")
# The title, segment and scoring, the first and last boards, and each team's name and score.
_DEFAULT_MATCH_FIELDS = ("", "", "I", "", "", "", "0", "", "0")
_BOARD_RANGE_SLICE = slice(3, 5)
_NUMBER_PATTERN = re.compile(r"\s*+[0-9]{1,9}\s*+")
_MAX_UNUSED_LABELS = 100
_RESULT_ENTRY_PATTERN = re.compile(r"([1-7])(NT|[NSHDC♠♥♦♣])(X{0,2})([NESW]?)(X{0,2})(=|[+-][0-9]{1,2})?")
_RISK_LETTER_PATTERN = re.compile(r"(?<=..)[DR*]")
_PASSED_OUT_VALUES = ("P", "PASS", "AP", "ALLPASS", "PASSED", "PASSOUT", "PASSEDOUT")


class BoardLabel(NamedTuple):
    """A board's qx label, such as o1 or c1: its number and its room."""

    number: int
    is_closed: bool = False

    def __str__(self) -> str:
        return f"{'c' if self.is_closed else 'o'}{self.number}"

    def get_result_index(self, first_number: int) -> int:
        """Return this board's index in the results, which list each board's open room and then its closed room."""
        start = 2 * (self.number - first_number)
        return start + 1 if self.is_closed else start


class MatchHeader(NamedTuple):
    source_headers: SourceHeaders = SourceHeaders()
    event: str = ""
    first_number: int | None = None
    results: tuple[str, ...] = ()
    has_rooms: bool = False

    def get_result(self, label: BoardLabel) -> str | None:
        """Return the results entry for `label`, or None if it is out of range."""
        index = label.get_result_index(self.first_number or 0)
        return self.results[index].strip() if 0 <= index < len(self.results) else None


def read_header(pairs: Sequence[Pair]) -> MatchHeader:
    values_by_key = dict(pairs)
    fields = values_by_key.get("vg", "").split(",")
    results = tuple(values_by_key.get("rs", "").split(","))
    retained_pairs = tuple((key, text) for key, text in pairs if text and key != "rs")
    if len(retained_pairs) == 1 and _without_range(fields) == _without_range(_DEFAULT_MATCH_FIELDS):
        retained_pairs = ()  # the writer generated this header only to hold the results
    board_range = _parse_board_range(fields)
    return MatchHeader(
        source_headers=SourceHeaders(lin_header=retained_pairs),
        event=", ".join(filter(None, fields[:2])),
        first_number=board_range.start if board_range else None,
        results=results,
        has_rooms=bool(retained_pairs) or any(results[1::2]),
    )


def _without_range(fields: Sequence[str]) -> list[str]:
    return [*fields[: _BOARD_RANGE_SLICE.start], *fields[_BOARD_RANGE_SLICE.stop :]]


def _parse_board_range(fields: Sequence[str]) -> range:
    bounds = [int(text) for text in fields[_BOARD_RANGE_SLICE] if _NUMBER_PATTERN.fullmatch(text)]
    return range(bounds[0], max(bounds) + 1) if bounds else range(0)


def normalise_labels(labels: Sequence[BoardLabel]) -> Sequence[BoardLabel]:
    """Return labels that each index one result: `labels`, or sequential ones if they have duplicates or large gaps."""
    if len(set(labels)) == len(labels) and _has_few_gaps(_compute_board_range(labels), labels):
        return labels
    renumbered_labels = []
    count = 0
    for previous_label, label in zip([None, *labels], labels, strict=False):
        is_second_room = label.is_closed and previous_label == BoardLabel(label.number)
        if not is_second_room:
            count += 1
        renumbered_labels.append(BoardLabel(count, label.is_closed))
    return renumbered_labels


def _compute_board_range(labels: Sequence[BoardLabel]) -> range:
    return range(min(labels).number, max(labels).number + 1)


def _has_few_gaps(board_range: range, labels: Sequence[BoardLabel]) -> bool:
    return len(board_range) <= len(labels) + _MAX_UNUSED_LABELS


def build_header_pairs(retained_pairs: Sequence[Pair], results: Mapping[BoardLabel, str]) -> list[Pair]:
    """Return the header `retained_pairs`, with the board range and the entries of `results`."""
    fields = dict(retained_pairs).get("vg", "").split(",")
    fields += _DEFAULT_MATCH_FIELDS[len(fields) :]
    labels = list(results)
    board_range = _parse_board_range(fields)
    if not _has_few_gaps(board_range, labels) or any(label.number not in board_range for label in labels):
        board_range = _compute_board_range(labels)
    fields[_BOARD_RANGE_SLICE] = str(board_range[0]), str(board_range[-1])
    entries = [results.get(BoardLabel(number, is_closed), "") for number in board_range for is_closed in (False, True)]
    other_pairs = [(key, text) for key, text in retained_pairs if key not in ("vg", "rs")]
    return [("vg", ",".join(fields)), ("rs", ",".join(entries)), *other_pairs]


class Outcome(NamedTuple):
    contract: Contract | None = None
    tricks: int | None = None


def parse_outcome(entry: str) -> Outcome | None:
    """Return the contract and tricks in the results `entry`, or None if it is invalid."""
    text = "".join(entry.upper().split())
    if not text.strip("-?"):
        return Outcome()
    if text.rstrip("=") in _PASSED_OUT_VALUES:
        return Outcome(PASSED_OUT)
    text = _RISK_LETTER_PATTERN.sub(lambda letter: "XX" if letter[0] == "R" else "X", text)
    match = _RESULT_ENTRY_PATTERN.fullmatch(text)
    if not match:
        return None
    level, strain, early_risk, declarer, late_risk, margin = match.groups()
    contract = Contract(int(level), STRAIN_BY_NAME[strain], Risk(early_risk or late_risk), SEAT_BY_NAME.get(declarer))
    if margin is None:
        return Outcome(contract)
    tricks = contract.tricks_needed + int(margin.replace("=", "0"))
    return Outcome(contract, tricks) if 0 <= tricks <= 13 else None


def format_result_entry(contract: Contract | None, tricks: int | None) -> str:
    if contract is None or contract.is_ending:
        return ""
    if contract.strain is None:
        return "PASS"
    declarer = "" if contract.declarer is None else contract.declarer.letter
    entry = f"{contract.level}{contract.strain.code[0]}{declarer}{contract.risk.value.lower()}"
    if tricks is None:
        return entry
    if tricks == contract.tricks_needed:
        return f"{entry}="
    return f"{entry}{tricks - contract.tricks_needed:+}"
