"""The deal of How to Play, and the pages at which its game pauses."""

from enum import IntEnum, auto

from cardtable.model.board import Board
from cardtable.model.cards import CARD_BY_CODE
from cardtable.model.minibridge import MINIBRIDGE_TAG
from cardtable.model.seats import Seat, Vulnerability
from cardtable.workspace.play.line import Line

_HAND_CODES = (
    "S8 S7 S6 S4 H5 DQ DJ D4 D3 C8 C6 C4 C2",
    "S3 H9 H6 H3 H2 DT D8 D5 D2 CK CQ CT C7",
    "SA SK SQ SJ ST S9 HA H7 H4 DA DK CA C3",
    "S5 S2 HK HQ HJ HT H8 D9 D7 D6 CJ C9 C5",
)
_HANDS = tuple(tuple(CARD_BY_CODE[code] for code in codes.split()) for codes in _HAND_CODES)
TUTORIAL_BOARD = Board(None, _HANDS, Seat.NORTH, 1, Vulnerability.NONE, (MINIBRIDGE_TAG,))
_DEAL_KEY = Line(TUTORIAL_BOARD, _HANDS).deal_key


class TutorialPage(IntEnum):
    PARTNERS = 0
    POINTS = auto()
    DECLARER = auto()
    DUMMY = auto()
    TRICKS = auto()
    TRUMPS = auto()
    LEAD = auto()  # the only page that follows the choice of the contract


def is_tutorial(line: Line) -> bool:
    """Return whether `line` is a MiniBridge game on TUTORIAL_BOARD's deal, so that a resumed one is a tutorial too."""
    return line.minibridge_declarer is not None and line.deal_key == _DEAL_KEY


def find_tutorial_page(line: Line, read_page_count: int) -> TutorialPage | None:
    """Return the page at which `line` pauses after `read_page_count` pages, or None if it does not pause."""
    if not is_tutorial(line) or line.cards:
        return None
    if line.is_awaiting_contract:
        return TutorialPage(read_page_count) if read_page_count < TutorialPage.LEAD else None
    return TutorialPage.LEAD if read_page_count <= TutorialPage.LEAD else None
