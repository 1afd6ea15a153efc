"""Types for double-dummy results: the trick table and par."""

from typing import NamedTuple

from cardtable.model.seats import Seat

STRAINS = ("NT", "S", "H", "D", "C")
DECLARERS = (Seat.NORTH, Seat.SOUTH, Seat.EAST, Seat.WEST)  # as trick tables list them

type TrickTable = dict[tuple[Seat, str], int]  # by declarer and strain; a file's table may be incomplete


class DoubleDummyAnalysis(NamedTuple):
    table: TrickTable
    par_score: str = ""  # "EW 430"
    par_contract: str = ""  # "EW 3NT+1"
