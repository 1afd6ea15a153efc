"""Reads and edits a board's event, site, date and player names, keyed by their PBN tag names."""

import re

from cardtable.formats import board_tags
from cardtable.model.board import Board, Tag
from cardtable.model.seats import SEAT_BY_NAME, SEATS

EVENT_TAGS = ("Event", "Site", "Date")
PLAYER_TAGS = tuple(seat.full_name for seat in SEATS)
_YEAR_FIRST_DATE_PATTERN = re.compile(r"([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})")


def get_metadata(board: Board) -> dict[str, str]:
    event_values = {name: board_tags.get_tag_value(board, name) for name in EVENT_TAGS}
    return event_values | dict(zip(PLAYER_TAGS, board.game.players, strict=True))


def _normalise_date(text: str) -> str:
    """Return a year-first date in PBN's form. Return any other `text` unchanged, since it is ambiguous."""
    match = _YEAR_FIRST_DATE_PATTERN.fullmatch(text)
    return f"{match[1]}.{match[2]:0>2}.{match[3]:0>2}" if match else text


def with_metadata(board: Board, changes: dict[str, str]) -> Board:
    players = list(board.game.players)
    for name, text in changes.items():
        text = " ".join(text.split())
        if name in PLAYER_TAGS:
            players[SEAT_BY_NAME[name.upper()]] = text
            continue
        existing_tag = board_tags.find_tag(board, name) or Tag(name, "")
        board = board_tags.with_tags(
            board, existing_tag._replace(value=_normalise_date(text) if name == "Date" else text)
        )
    return board.with_game(players=tuple(players))
