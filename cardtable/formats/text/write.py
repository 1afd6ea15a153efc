"""The text and diagram writers: exercise output or compass diagrams, optionally with the game. Always English."""

import textwrap
from collections.abc import Iterable, Iterator

from cardtable.formats.diagnostics import sanitise_text
from cardtable.formats.game_summary import Cell, Fact, Footnote, GameSummary, TrickRow
from cardtable.formats.holdings import format_holdings
from cardtable.formats.options import ExportOptions
from cardtable.formats.text.exercise_output import format_hands
from cardtable.localization import suspend_translations
from cardtable.model.board import Board
from cardtable.model.seats import COLUMN_SEATS, SEATS

GAME_LINE_PREFIX = "::"  # marks a line from which the reader must parse no card, seat or board number
_LINE_WIDTH = 76
_COLUMN_WIDTH = 10
_INDENT = 14  # of North and South in a diagram
_DIAGRAM_SEPARATOR = "-" * 3 * _INDENT + "\n"


def write_text(boards: Iterable[Board], options: ExportOptions) -> Iterator[str]:
    separator = ""
    board_separator = "\n" if options.rules.uses_player_numbers or options.game else ""
    for board in boards:
        game = format_game(board) if options.game else ""
        yield separator + format_hands(board, options) + game
        separator = board_separator


def _format_heading(board: Board) -> list[str]:
    parts = [
        f"Board {board.number}" if board.number else "",
        f"Dealer {board.dealer.full_name}" if board.dealer is not None else "",
        f"Vulnerable {board.vulnerable.value}" if board.vulnerable else "",
    ]
    return [", ".join(filter(None, parts))] if any(parts) else []


def _format_diagram(board: Board, options: ExportOptions) -> str:
    north, east, south, west = (
        [seat.full_name, *map("{} {}".format, "♠♥♦♣", format_holdings(hand))] if hand else [""] * 5
        for seat, hand in zip(SEATS, board.get_hands(options.rules), strict=True)
    )
    rows = [
        *_format_heading(board),
        *(" " * _INDENT + row for row in north),
        *(left.ljust(2 * _INDENT) + right for left, right in zip(west, east, strict=True)),
        *(" " * _INDENT + row for row in south),
    ]
    return "".join(row.rstrip() + "\n" for row in rows if row.strip())


def write_diagrams(boards: Iterable[Board], options: ExportOptions) -> Iterator[str]:
    separator = ""
    for board in boards:
        yield separator + _format_diagram(board, options) + (format_game(board) if options.game else "")
        separator = _DIAGRAM_SEPARATOR


def format_game(board: Board) -> str:
    """Return the game of `board` as lines that start with `GAME_LINE_PREFIX`, or "" if it has none."""
    return add_game_prefix(format_summary_lines(board))


def add_game_prefix(lines: list[str]) -> str:
    return "".join(f"{GAME_LINE_PREFIX} {line}".rstrip() + "\n" for line in lines)


@suspend_translations()
def format_summary_lines(board: Board) -> list[str]:
    summary = GameSummary(board)
    players = summary.players.items()
    parts = [
        [line for seat, name in players for line in _wrap_with_hanging_indent(_pad_column(seat.full_name), name)],
        _format_auction(summary.auction) + _format_footnotes(summary.auction_footnotes),
        [_pad_column(fact.value) + text for fact, text in summary.facts.items() if fact is not Fact.ROOM],
        _format_tricks(summary.tricks) + _format_footnotes(summary.play_footnotes),
        [line for sentence in summary.review for line in textwrap.wrap(sentence, _LINE_WIDTH, subsequent_indent="  ")],
        _wrap_with_hanging_indent("", summary.note),
    ]
    return [line for part in parts if part for line in ("", *part)]


def _pad_column(text: str) -> str:
    return f"{text} ".ljust(_COLUMN_WIDTH)


def _format_cell(cell: Cell) -> str:
    return _pad_column(f"{cell.text} [{cell.footnote}]" if cell.footnote else cell.text)


def _format_auction(rows: list[list[Cell]]) -> list[str]:
    if not rows:
        return []
    return [
        "".join(_pad_column(seat.full_name) for seat in COLUMN_SEATS),
        *("".join(map(_format_cell, row)) for row in rows),
    ]


def _format_tricks(rows: list[TrickRow]) -> list[str]:
    if not rows:
        return []
    lines = ["Trick  Leader  " + "".join(map(_pad_column, ("Lead", "Second", "Third", "Fourth", "Won by")))]
    for number, row in enumerate(rows, start=1):
        winner = "" if row.winner is None else row.winner.full_name
        lines.append(f"{number:>5}  {row.leader.full_name:<8}{''.join(map(_format_cell, row.cards.values()))}{winner}")
    return lines


def _format_footnotes(footnotes: list[Footnote]) -> list[str]:
    return [
        line
        for footnote in footnotes
        for line in _wrap_with_hanging_indent(f"[{footnote.number}] {footnote.subject}: ", footnote.text)
    ]


def _wrap_with_hanging_indent(label: str, text: str) -> list[str]:
    """Wrap `text` into lines, with `label` before the first and the others indented to match."""
    lines = []
    for paragraph in text.splitlines():
        for line in textwrap.wrap(sanitise_text(paragraph), _LINE_WIDTH - len(label)) or [""]:
            lines.append(label + line)
            label = " " * len(label)
    return lines
