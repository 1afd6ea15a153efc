"""Finds the parts of a board's game that LIN can represent."""

from dataclasses import replace

from cardtable.formats.lin.transcript import LinTranscript
from cardtable.model.board import Board
from cardtable.model.calls import Contract
from cardtable.model.game import Game
from cardtable.model.hands import Hands
from cardtable.model.play import IllegalCardError, Play
from cardtable.model.seats import SEATS


def get_unmodified_transcript(board: Board) -> LinTranscript | None:
    """Return the LIN transcript of `board`, or None if it has none or its game, hands or dealer have changed."""
    record = board.record
    if isinstance(record, LinTranscript) and record.dealer is board.dealer and record.hands == board.fixed_hands:
        return record
    return None


def extract_representable_game(board: Board, hands: Hands | None) -> Game:
    """Return the game of `board` without the parts that LIN would read back wrongly. Their comments join the note."""
    game = board.game
    auction = game.auction
    if auction and board.dealer not in (None, auction.first_seat):
        auction = None
    auction_contract = auction.contract if auction else None
    contract = auction_contract or game.contract
    if contract and contract.is_ending and (game.leader is None or (auction and auction.calls)):
        contract = None
    play = game.play
    if play and not _is_representable_play(play, hands, contract, is_bid=auction_contract is not None):
        play = None
    dropped_parts = replace(game, auction=None if auction else game.auction, play=None if play else game.play)
    return replace(
        game,
        auction=auction,
        contract=contract,
        play=play,
        result=game.result if game.contract in (None, contract) else None,
        note=game.build_note(list(dropped_parts.iter_comments())),
        hidden_seats=game.hidden_seats if len(game.hidden_seats) == len(SEATS) - 1 else frozenset(),
    )


def _is_representable_play(play: Play, hands: Hands | None, contract: Contract | None, is_bid: bool) -> bool:
    """Return whether `play` survives a round trip through LIN, which omits trumps, leader and each card's player."""
    if contract and (contract.is_passed_out or contract.trumps is not play.trumps):
        return False
    if is_bid and contract and contract.declarer is not play.leader.offset_by(-1):
        return False
    if hands is None:
        return True
    try:
        play.list_positions(hands)
    except IllegalCardError:
        return False
    return True
