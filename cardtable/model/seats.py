"""Seats, vulnerability and the duplicate cycle."""

from enum import Enum, IntEnum
from functools import cached_property

from cardtable.localization import N_, _, pgettext

_SEAT_NAMES = (N_("North"), N_("East"), N_("South"), N_("West"))


class Seat(IntEnum):
    """The four seats, numbered clockwise from North."""

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

    @cached_property
    def letter(self) -> str:
        return "NESW"[self]

    @cached_property
    def full_name(self) -> str:
        """The English name, as files for other programs have it. Messages use `display_name`."""
        return self.name.title()

    @property
    def display_name(self) -> str:
        return _(_SEAT_NAMES[self])

    @cached_property
    def is_north_south(self) -> bool:
        return self % 2 == 0

    def is_same_side(self, other: Seat) -> bool:
        """Return whether `other` is this seat or its partner."""
        return (self - other) % 2 == 0

    def offset_by(self, seat_offset: int) -> Seat:
        return SEATS[(self + seat_offset) % 4]

    def list_clockwise(self) -> tuple[Seat, ...]:
        """Return all four seats in clockwise order, starting with this one."""
        return SEATS[self:] + SEATS[:self]


SEATS = tuple(Seat)
COLUMN_SEATS = Seat.WEST.list_clockwise()  # as books print an auction or a trick
SEAT_BY_NAME = {name: seat for seat in SEATS for name in (seat.letter, seat.name)}


class Vulnerability(Enum):
    NONE = "None"
    NS = "NS"
    EW = "EW"
    ALL = "All"

    @property
    def display_name(self) -> str:
        match self:
            case Vulnerability.NONE:
                return pgettext("vulnerability", "None")
            case Vulnerability.NS:
                return _("NS")
            case Vulnerability.EW:
                return _("EW")
            case Vulnerability.ALL:
                return pgettext("vulnerability", "All")

    def is_vulnerable(self, seat: Seat) -> bool:
        return self is Vulnerability.ALL or (self is not Vulnerability.NONE and seat.letter in self.value)

    def rotate(self, seat_offset: int) -> Vulnerability:
        swapped = {Vulnerability.NS: Vulnerability.EW, Vulnerability.EW: Vulnerability.NS}
        return swapped.get(self, self) if seat_offset % 2 else self


_VULNERABILITY_CYCLE = tuple(Vulnerability)


def get_board_dealer(number: int) -> Seat:
    return SEATS[(number - 1) % 4]


def get_board_vulnerability(number: int) -> Vulnerability:
    cycle_index, offset = divmod(number - 1, 4)
    return _VULNERABILITY_CYCLE[(cycle_index + offset) % 4]


def get_player_number(seat: Seat, dealer: Seat) -> int:
    """Return the number of `seat` from 1 to 4, where player 1 sits on the left of `dealer`."""
    return (seat - dealer - 1) % 4 + 1
