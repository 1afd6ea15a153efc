"""Deals and helpers that many tests share."""

import importlib.util

import pytest
from hypothesis import strategies as st

from cardtable.export import TARGETS
from cardtable.formats.diagnostics import Diagnostic
from cardtable.formats.holdings import format_dotted_hand
from cardtable.formats.options import ExportOptions
from cardtable.formats.reading import BoardReader
from cardtable.formats.writing import export_boards
from cardtable.model.board import Board
from cardtable.model.cards import CARD_BY_NOTATION, NEW_DECK
from cardtable.model.hands import validate_hands
from cardtable.model.rules import BRIDGE, RULE_SETS
from cardtable.model.seats import Seat, Vulnerability

needs_solver = pytest.mark.skipif(importlib.util.find_spec("endplay") is None, reason="needs the solver")

DEAL = "N:AK4.QJ2.9753.K84 QJT9.A3.AK2.QJT9 876.KT98.QJT.765 532.7654.864.A32"
OTHER_DEAL = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
# A new deck, dealt by West: North gets the 1st card, the 5th, the 9th and so on.
CODES = [suit + rank for suit in "SHDC" for rank in "A23456789TJQK"]
DECK = f"W\n{''.join(CODES[:26])}\n{''.join(CODES[26:])}\n"
DECK_DEAL = "N:AK95.Q84.J73.T62 T62.AK95.Q84.J73 J73.T62.AK95.Q84 Q84.J73.T62.AK95"
DECK_TEXT = """\
S: C4 C8 CQ D5 D9 DK DA S3 S7 SJ H2 H6 HT
W: C5 C9 CK CA D2 D6 DT S4 S8 SQ H3 H7 HJ
N: C2 C6 CT D3 D7 DJ S5 S9 SK SA H4 H8 HQ
E: C3 C7 CJ D4 D8 DQ S2 S6 ST H5 H9 HK HA
"""
PLAYED_PBN = f"""% PBN 2.1
%BoardsPerPage 6
[Event "Club <b>night</b>"]
[Board "7"]
[West "Wes"]
[North "Nor"]
[East "Eas"]
[South "Sou"]
[Dealer "N"]
[Vulnerable "NS"]
[Deal "{DEAL}"]
[Declarer "E"]
[Contract "2SX"]
[Result "7"]
{{Lead a trump}}
[Score "NS 100"]
[Zebra "kept"]
[DoubleDummyTricks "45654456548777887778"]
[Auction "N"]
1D 1S =1= Pass 2S
X AP
[Note "1:five cards"]
[Play "S"]
DQ D4 D3 DA
S6 S2 SK SQ
- - HQ -
*
"""
PLAYED_LIN = (
    "pn|Sou,Wes,Nor,Eas|st||md|3S876HKT98DQJTC765,S532H7654D864CA32,SAK4HQJ2D9753CK84,|rh||ah|Board 7|sv|n|"
    "mb|1D|mb|1S!|an|five cards|mb|p|mb|2S|mb|d|mb|p|mb|p|mb|p|nt|Lead a trump|"
    "pc|DQ|pc|D4|pc|D3|pc|DA|pc|SQ|pc|S6|pc|S2|pc|SK|pc|HQ|mc|7|zz|1.5|pg||\n"
)


def parse_cards(text):
    return tuple(CARD_BY_NOTATION[word] for word in text.split())


def build_pbn_game(number, deal=DEAL, extra_tags=""):
    return f'[Board "{number}"]\n[Deal "{deal}"]\n{extra_tags}\n'


def read_boards(data):
    """The boards, and the problems that are not just notes."""
    items = list(BoardReader(data))
    return [item for item in items if isinstance(item, Board)], [
        item for item in items if isinstance(item, Diagnostic) and not item.is_warning
    ]


def read_single_board(data):
    boards, diagnostics = read_boards(data)
    assert diagnostics == []
    assert len(boards) == 1
    return boards[0]


def format_dotted_deal(board, rules=BRIDGE):
    return "N:" + " ".join(map(format_dotted_hand, board.get_hands(rules)))


def export_to_bytes(boards, target, warnings=None, **options):
    return b"".join(
        export_boards(boards, TARGETS[target], ExportOptions(**options), ([] if warnings is None else warnings).append)
    )


decks = st.permutations(NEW_DECK).map(tuple)
seats = st.sampled_from(Seat)
rule_sets = st.sampled_from(list(RULE_SETS.values()))


@st.composite
def boards(draw, full=False):
    deck, size = draw(decks), 13 if full else draw(st.just(13) | st.integers(1, 13))
    known_seats = set(Seat) if full else draw(st.just(set(Seat)) | st.sets(seats, min_size=1))
    hands = validate_hands([deck[13 * seat :][:size] if seat in known_seats else None for seat in Seat])
    return Board(None, hands, draw(seats), draw(st.integers(1, 999)), draw(st.sampled_from(Vulnerability)))
