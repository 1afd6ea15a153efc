"""A named player's losses: their side's score against par, and the tricks that their own cards lost."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardtable.formats import board_tags
from cardtable.formats.lin.transcript import LinTranscript
from cardtable.formats.pbn.transcript import PbnTranscript
from cardtable.model.board import Board
from cardtable.model.game import EMPTY_GAME, Game
from cardtable.model.review import PlayError
from cardtable.model.seats import SEATS, Seat
from cardtable.tasks import Task

_PAR_PATTERN = re.compile(r"(NS|EW|[NESW])? *([+-]?[0-9]{1,4})")


class PlayerLoss(NamedTuple):
    """A player's loss on one board. A field is None if it is unknown."""

    par_difference: int | None = None  # in points; negative is worse than par
    tricks_lost: int | None = None
    costliest_error: PlayError | None = None


def _read_player_names(board: Board) -> tuple[str, ...]:
    """Return the player names by seat without parsing calls and cards, which is many times slower."""
    record = board.record
    if isinstance(record, LinTranscript):
        return record.players
    if isinstance(record, PbnTranscript):
        transcript_copy = replace(record)  # so that the set does not cache a tag index for each board
        return tuple(transcript_copy.get_value(seat.full_name) for seat in SEATS)
    return board.game.players


def list_player_names(boards: Iterable[Board]) -> Task[list[str]]:
    """Return the player names by descending board count, each with the letter case of its first occurrence."""
    display_names: dict[str, str] = {}
    board_counts: Counter[str] = Counter()
    for board in boards:
        if board.record is not EMPTY_GAME:
            board_counts.update(
                display_names.setdefault(name.casefold(), name) for name in _read_player_names(board) if name
            )
        yield None
    return [name for name, _ in board_counts.most_common()]


def find_player_seats(name: str, board: Board) -> tuple[Seat, ...]:
    """Return the seats whose player is `name`, ignoring case. A program that plays a whole side has two."""
    if not name:
        return ()
    players = zip(SEATS, _read_player_names(board), strict=True)
    return tuple(seat for seat, player in players if player.casefold() == name.casefold())


def parse_north_south_par(text: str) -> int | None:
    """Return North-South's score for a par such as "EW 430", or None if `text` is invalid. The default side is NS."""
    match = _PAR_PATTERN.fullmatch(text.strip().upper())
    if not match:
        return None
    return -int(match[2]) if match[1] in ("EW", "E", "W") else int(match[2])


def read_declared_par(board: Board) -> int | None:
    """Return North-South's par score from the OptimumScore tag of `board`, or None."""
    return parse_north_south_par(board_tags.get_tag_value(board, "OptimumScore"))


def compute_par_difference(score: int | None, par: int | None, seats: Sequence[Seat]) -> int | None:
    """Return North-South's `score` minus `par` for the side of `seats`, or None if any of these is undefined."""
    return None if score is None or par is None else convert_to_side(score - par, seats)


def convert_to_side(north_south_gain: int | None, seats: Sequence[Seat]) -> int | None:
    """Return `north_south_gain` for the side of `seats`, or None unless they are all on one side."""
    if north_south_gain is None or len({seat.is_north_south for seat in seats}) != 1:
        return None
    return north_south_gain if seats[0].is_north_south else -north_south_gain


def compute_player_loss(
    seats: Sequence[Seat], game: Game, par_difference: int | None, play_errors: Sequence[PlayError] | None
) -> PlayerLoss:
    """Total the `play_errors` of `seats`, counting dummy's as declarer's. The first wins a tie for costliest."""
    if play_errors is None:
        return PlayerLoss(par_difference)
    own_errors = [
        play_error
        for play_error in play_errors
        if (game.declarer if play_error.seat is game.dummy else play_error.seat) in seats
    ]
    return PlayerLoss(
        par_difference,
        sum(play_error.cost for play_error in own_errors),
        max(own_errors, key=lambda play_error: play_error.cost, default=None),
    )
