"""Parses the seat labels above a diagram's hands, and an unlabelled dealer and vulnerability left of North."""

import re
from collections.abc import Collection
from functools import lru_cache

from cardtable.formats.languages import find_seat
from cardtable.formats.source import LineReader
from cardtable.formats.text.headings import Heading, parse_bare_vulnerability, parse_metadata
from cardtable.model.seats import Seat

_WORD = r"(?i:north|east|south|west)"
_INITIAL = "[NESWOZVØÖ]"
_COMMENT = r"\([^)]{0,40}\)"
_LABEL_LINE = re.compile(
    "|".join(rf"""[\s>*#|"',.;•]*+(?:{label}\b(?: ?{_COMMENT})?[\s:*|]*+){{1,4}}""" for label in (_WORD, _INITIAL))
)
_CORNER = re.compile(rf"[\s>]*+({_WORD}|{_INITIAL})(?:(\s++(?i:north|n))?\s*+$|\s++(?=[♠xª]))")
_FIRST_WORDS = [re.compile(rf"[\s>]*+((?:\S++ ){{{count}}}\S++)") for count in (2, 1, 0)]
_TEXT_BEFORE_SPADES = re.compile(r"[\s>]*+([^♠]*\w[^♠]*)♠[^♠]*")


@lru_cache(maxsize=256)
def split_labels(line: str) -> tuple[str, ...]:
    """Return the seat names or initials in `line`, or () if it contains anything else except metadata."""
    if len(line) > 200 or not _LABEL_LINE.fullmatch(text := parse_metadata(line).remaining_text):
        return ()
    return tuple(re.findall(r"\w+", re.sub(_COMMENT, "", text)))


def resolve_labels(labels: list[str], other_labels: Collection[str]) -> list[Seat | None]:
    """Return the seat of each label. "O" is whichever of East and West `other_labels` lacks, or else None."""
    free_seats = {Seat.EAST, Seat.WEST} - set(map(find_seat, other_labels))
    seat_of_o = free_seats.pop() if len(free_seats) == 1 else None
    return [seat_of_o if label == "O" else find_seat(label) for label in labels]


def consume_corner_metadata(lines: LineReader, heading: Heading) -> None:
    """Move an unlabelled dealer and vulnerability from the start of North's first two lines into `heading`."""
    first_line = lines.peek() or ""
    if not (corner := _CORNER.match(first_line)):
        return
    offset = 1 if (lines.peek(1) or "").strip() else 2
    second_line = lines.peek(offset) or ""
    has_dealer = bool(corner[2]) or corner.end() < len(first_line)
    if split_labels(second_line) or (not has_dealer and find_seat(corner[1]) is not Seat.NORTH):
        return
    prefixes = filter(None, (pattern.match(second_line) for pattern in _FIRST_WORDS))
    prefix = next((match for match in prefixes if parse_bare_vulnerability(match[1])), None)
    if prefix and not parse_metadata(second_line).vulnerable:
        heading.vulnerable = parse_bare_vulnerability(prefix[1])
    elif not has_dealer:
        return
    elif not parse_metadata(second_line).vulnerable:
        if not corner[2] or not (prefix := _TEXT_BEFORE_SPADES.fullmatch(second_line)):
            return
        heading.unparsed["vulnerability"] = lines.line_number + offset, prefix[1].strip()
    else:
        prefix = None
    if prefix:
        lines.replace_line(offset, _mask_group(prefix))
    if has_dealer:
        lines.replace_line(0, _mask_group(corner))
        heading.unparsed["dealer"] = lines.line_number, corner[1]
        heading.dealer = heading.labelled_dealer = find_seat(corner[1])


def _mask_group(match: re.Match[str]) -> str:
    """Return the string of `match` with group 1 replaced by spaces."""
    return match.string[: match.start(1)] + " " * len(match[1]) + match.string[match.end(1) :]
