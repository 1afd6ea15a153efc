"""Helpers that run the bidder in all four seats, each from its own viewpoint."""

from cardtable.model.auction import AnnotatedCall, Auction
from cardtable.model.board import Board
from cardtable.model.calls import CALL_BY_NAME
from cardtable.model.cards import CARD_BY_CODE
from cardtable.model.game import Game
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import SEATS, Seat, Vulnerability
from cardtable.tasks import run_to_completion
from cardtable.workspace.autoplay import complete_auction


def parse_hand(text):
    return tuple(
        CARD_BY_CODE[suit + rank] for suit, ranks in zip("SHDC", text.split("."), strict=True) for rank in ranks
    )


def run_auction(board):
    return run_to_completion(complete_auction(board, BRIDGE)).game.auction


def list_call_codes(auction):
    return [annotated_call.call.code for annotated_call in auction.calls]


def choose_next_call(hand, calls, vulnerable=Vulnerability.NONE):
    """Return the code of the call that `hand` makes after `calls`, which start with North's."""
    auction = Auction(Seat.NORTH, tuple(AnnotatedCall(CALL_BY_NAME[call.upper()]) for call in calls.split()))
    assert len(set(parse_hand(hand))) == 13
    hands = tuple(parse_hand(hand) if seat is auction.next_caller else None for seat in SEATS)
    board = Board(fixed_hands=hands, dealer=Seat.NORTH, vulnerable=vulnerable, record=Game(auction=auction))
    return list_call_codes(run_auction(board))[-1]
