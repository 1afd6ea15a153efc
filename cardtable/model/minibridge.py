"""The rules of MiniBridge, in which announced high-card points replace the auction."""

from collections.abc import Sequence

from cardtable.model.board import Board, Tag
from cardtable.model.calls import Bid, Strain
from cardtable.model.hands import count_points, is_full_deal
from cardtable.model.seats import Seat

MINIBRIDGE_TAG = Tag("Variant", "MiniBridge")
_TOTAL_POINTS = 40
_GAME_LEVELS = (5, 5, 4, 4, 3)  # indexed by strain
PART_SCORE_BIDS = {strain: Bid(1, strain) for strain in Strain}
GAME_BIDS = {strain: Bid(_GAME_LEVELS[strain], strain) for strain in Strain}
CONTRACT_BIDS = (*PART_SCORE_BIDS.values(), *GAME_BIDS.values())


def list_announced_points(board: Board) -> tuple[int, ...]:
    """Return each seat's points, or () unless `board` has MINIBRIDGE_TAG, a full deal, no auction and no 20-20 tie."""
    hands = board.fixed_hands
    if not any(tag[:2] == MINIBRIDGE_TAG[:2] for tag in board.tags) or not hands or not is_full_deal(hands):
        return ()
    points = tuple(count_points(hand or ()) for hand in hands)
    return () if board.game.call_count or 2 * count_side_points(points, Seat.NORTH) == _TOTAL_POINTS else points


def count_side_points(points: Sequence[int], seat: Seat) -> int:
    return points[seat] + points[seat.offset_by(2)]


def find_declarer(board: Board) -> Seat | None:
    """Return the stronger seat of the stronger side of `board`, or None if it is not a MiniBridge board.

    Of two equal partners, return the one that announces first, clockwise from the dealer.
    """
    points = list_announced_points(board)
    if not points:
        return None
    seats = board.with_implied_metadata().effective_dealer.list_clockwise()
    return max(seats, key=lambda seat: (count_side_points(points, seat), points[seat]))
