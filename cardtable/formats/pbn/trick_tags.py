"""Reads and writes the double-dummy table and par in a board's tags."""

import re

from cardtable.formats import board_tags
from cardtable.formats.pbn.seat_values import parse_seat
from cardtable.model.board import Board, Tag
from cardtable.model.double_dummy import DECLARERS, STRAINS, DoubleDummyAnalysis, TrickTable

TABLE_TAGS = frozenset({"DoubleDummyTricks", "OptimumResultTable", "Ability"})
PAR_TAGS = frozenset({"OptimumScore", "ParContract", "Minimax"})
_CELLS = [(seat, strain) for seat in DECLARERS for strain in STRAINS]
_TRICK_COUNT_BY_TEXT = {str(count): count for count in range(14)}


def _parse_optimum_result_table(board: Board) -> TrickTable:
    tag = board_tags.find_tag(board, "OptimumResultTable")
    if tag is None:
        return {}
    columns = [re.sub(r"^[+-]|\\.*", "", column.strip()).lower() for column in tag.value.split(";")]
    words = board_tags.strip_annotations(tag.trailing_text).replace('"', "").upper().split()
    table = {}
    for start in range(0, len(words), len(columns)):
        row = dict(zip(columns, words[start : start + len(columns)], strict=False))
        seat = parse_seat(row.get("declarer", ""))
        strain = row.get("denomination", "").replace("NT", "N")
        if seat is not None and strain in tuple("NSHDC") and row.get("result") in _TRICK_COUNT_BY_TEXT:
            table[seat, strain.replace("N", "NT")] = _TRICK_COUNT_BY_TEXT[row["result"]]
    return table


def parse_analysis(board: Board) -> DoubleDummyAnalysis | None:
    digits = board_tags.get_tag_value(board, "DoubleDummyTricks").lower()
    table = _parse_optimum_result_table(board)
    if re.fullmatch("[0-9a-f]{20}", digits):
        table |= {cell: int(digit, 16) for cell, digit in zip(_CELLS, digits, strict=True) if digit < "e"}
    # Dealmaster Pro writes 1 for any result under seven. Real ones have a 12 on the other side.
    if {count for count in table.values() if count < 7} == {1} and set(table.values()) != {1, 12}:
        table = {cell: count for cell, count in table.items() if count != 1}
    if not table:
        return None
    return DoubleDummyAnalysis(
        table, board_tags.get_tag_value(board, "OptimumScore"), board_tags.get_tag_value(board, "ParContract")
    )


def with_analysis(board: Board, analysis: DoubleDummyAnalysis) -> Board:
    table = analysis.table
    cells = [cell for cell in _CELLS if cell in table]
    rows = "".join(f"\n{seat.letter} {strain:>2} {table[seat, strain]:>2}" for seat, strain in cells)
    digits = "".join(f"{table[cell]:x}" for cell in cells) if cells == _CELLS else ""
    tags = (
        Tag("DoubleDummyTricks", digits),
        Tag("OptimumResultTable", r"Declarer;Denomination\2R;Result\2R", rows),
        Tag("OptimumScore", analysis.par_score),
        Tag("ParContract", analysis.par_contract),
    )
    stripped_board = board_tags.without_tags(board, {tag.name for tag in tags})
    return board_tags.with_tags(stripped_board, *(tag for tag in tags if tag.value))


def format_par(analysis: DoubleDummyAnalysis) -> str:
    return f"{analysis.par_score} ({analysis.par_contract})" if analysis.par_contract else analysis.par_score
