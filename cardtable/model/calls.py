"""Strains, calls and contracts."""

from enum import Enum, IntEnum
from functools import cached_property
from typing import NamedTuple

from cardtable.localization import pgettext
from cardtable.model.cards import Suit
from cardtable.model.seats import Seat

BOOK_TRICKS = 6  # the tricks that a contract's level does not count


class Strain(IntEnum):
    """The four suits and no-trumps, from the lowest in the bidding to the highest."""

    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3
    NO_TRUMPS = 4

    @classmethod
    def from_trumps(cls, trumps: Suit | None) -> Strain:
        return cls.NO_TRUMPS if trumps is None else cls[trumps.name]

    @cached_property
    def trumps(self) -> Suit | None:
        return None if self is Strain.NO_TRUMPS else Suit[self.name]

    @cached_property
    def code(self) -> str:
        return ("C", "D", "H", "S", "NT")[self]

    @cached_property
    def symbol(self) -> str:
        return ("♣", "♦", "♥", "♠", "NT")[self]


class Bid(NamedTuple):
    """A level and a strain. A higher bid compares as greater."""

    level: int
    strain: Strain

    @property
    def code(self) -> str:
        return f"{self.level}{self.strain.code}"

    def __str__(self) -> str:
        return f"{self.level}{self.strain.symbol}"


class NonBid(Enum):
    PASS = "Pass"
    DOUBLE = "X"
    REDOUBLE = "XX"

    @cached_property
    def code(self) -> str:
        return self.value

    def __str__(self) -> str:
        return pgettext("call", "Pass") if self is NonBid.PASS else self.value


Call = Bid | NonBid
PASS, DOUBLE, REDOUBLE = NonBid
BIDS = tuple(Bid(level, strain) for level in range(1, 8) for strain in Strain)
CALLS: tuple[Call, ...] = (*NonBid, *BIDS)

# Both are looked up in upper case.
STRAIN_BY_NAME = {name: strain for strain in Strain for name in (strain.code, strain.code[0], strain.symbol)}
CALL_BY_NAME: dict[str, Call] = {
    **{f"{level}{name}": Bid(level, strain) for level in range(1, 8) for name, strain in STRAIN_BY_NAME.items()},
    **dict.fromkeys(("P", "PASS"), PASS),
    **dict.fromkeys(("X", "D", "DBL"), DOUBLE),
    **dict.fromkeys(("XX", "R", "RDBL"), REDOUBLE),
}


class Risk(Enum):
    UNDOUBLED = ""
    DOUBLED = "X"
    REDOUBLED = "XX"


class Contract(NamedTuple):
    level: int  # 0 when passed out, and for an ending, which has a strain alone
    strain: Strain | None  # None when passed out
    risk: Risk = Risk.UNDOUBLED
    declarer: Seat | None = None

    @property
    def is_ending(self) -> bool:
        """Whether it is a strain with no level, which gives the trumps of an ending."""
        return self.strain is not None and not self.level

    @property
    def is_passed_out(self) -> bool:
        return self.strain is None

    @property
    def trumps(self) -> Suit | None:
        return None if self.strain is None else self.strain.trumps

    @property
    def tricks_needed(self) -> int:
        return BOOK_TRICKS + self.level

    @property
    def code(self) -> str:
        """The notation for files: 4S, 3NTX or Pass."""
        if self.strain is None:
            return PASS.code
        return f"{self.level or ''}{self.strain.code}{self.risk.value}"

    def __str__(self) -> str:
        if self.strain is None:
            return PASS.code
        return f"{self.level or ''}{self.strain.symbol}{self.risk.value}"

    def rotate(self, seat_offset: int) -> Contract:
        if self.declarer is None:
            return self
        return self._replace(declarer=self.declarer.offset_by(seat_offset))


PASSED_OUT = Contract(0, None)
