"""Boards that ask questions at their steps, for the tests of every layer."""

from dataclasses import replace

from cardtable.model.questions import with_comments
from cardtable.model.seats import SEATS, Seat
from tests.sample_boards import build_played_board

ALL_BUT_SOUTH = frozenset(SEATS) - {Seat.SOUTH}


def build_commented_board(comments, cards_played=52, note="", hidden=ALL_BUT_SOUTH, **changes):
    """The game of `played_board`, with only these comments, by the place of their call or card from 0.

    South deals: 1♠ P 2NT P 4♠ X P P P. West leads the ♦K at step 9, and South plays the ♦2 at step 12.
    """
    board = build_played_board(cards_played, note=note, **changes)
    game = with_comments(board.game, [comments.get(step, "") for step in range(board.game.step_count)])
    return board._replace(record=replace(game, hidden_seats=hidden))
