"""Parses the seats in tag values, as letters or as words in any supported language."""

import re
from functools import lru_cache

from cardtable.formats.languages import find_seat
from cardtable.model.seats import SEAT_BY_NAME, Seat


@lru_cache(maxsize=64)
def parse_seat(value: str) -> Seat | None:
    """Return the seat that `value` names, or None. Ignore a leading ^, which marks an irregularity."""
    return find_seat(value.strip(" ^."))


@lru_cache(maxsize=16)
def parse_seats(value: str) -> frozenset[Seat]:
    """Return the seats in `value`, which is a list of words or a sequence of letters such as WE."""
    seats = set()
    for word in re.findall(r"[^\W\d_]+", value.upper()):
        if (seat := find_seat(word)) is not None:
            seats.add(seat)
        elif not word.strip("NESW"):
            seats.update(SEAT_BY_NAME[letter] for letter in word)
    return frozenset(seats)


def with_seat_letter(deal: str) -> str:
    """Return the Deal value `deal` with its first seat, in any language, normalised to N, E, S or W."""
    word, colon, hands = deal.partition(":")
    seat = parse_seat(word) if colon else None
    return deal if seat is None else f"{seat.letter}:{hands}"
