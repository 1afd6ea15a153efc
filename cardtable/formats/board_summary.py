"""The board text that printed pages and web pages share: titles, double-dummy tables and par."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from cardtable.formats.options import VISIBLE_SEATS, ExportOptions
from cardtable.localization import _
from cardtable.model.board import Board
from cardtable.model.calls import STRAIN_BY_NAME
from cardtable.model.cards import Card
from cardtable.model.double_dummy import DECLARERS, STRAINS, DoubleDummyAnalysis
from cardtable.model.rules import Rules

_BID_PATTERN = re.compile(r"(?<![\d+-])([1-7])(NT|[NSHDC])(?![A-WYZa-wyz])")


class TrickTableCell(NamedTuple):
    text: str
    is_makeable: bool = False  # declarer takes at least seven tricks


def get_page_title(options: ExportOptions) -> str:
    return options.title or (_("Lesson sheets") if options.game else _("Hand records"))


def describe_handout_seats(options: ExportOptions) -> str:
    """Return a label such as "North-South's hands", or "" unless `options` is a handout for fixed seats."""
    if options.seats == VISIBLE_SEATS or not options.is_handout:
        return ""
    # Translators: {seats} is one seat, or several joined with hyphens.
    return _("{seats}'s hands").format(seats="-".join(seat.display_name for seat in options.seats))


def format_board_title(board: Board, position: int) -> str:
    return (_("Board {number}") if board.number else _("Deal {number}")).format(number=board.number or position)


def describe_dealer_and_vulnerability(board: Board) -> list[str]:
    """Return a label for the dealer and one for the vulnerability, omitting either if it is unknown."""
    labels = []
    if board.dealer is not None:
        labels.append(_("Dealer {seat}").format(seat=board.dealer.display_name))
    if board.vulnerable:
        labels.append(_("{vulnerability} vul").format(vulnerability=board.vulnerable.display_name))
    return labels


def build_trick_table_rows(analysis: DoubleDummyAnalysis) -> list[list[TrickTableCell]]:
    """Return a header row of strains and a row for each declarer, with a dash for an entry that `analysis` lacks."""
    rows = [[TrickTableCell(""), *(TrickTableCell(STRAIN_BY_NAME[strain].symbol) for strain in STRAINS)]]
    for seat in DECLARERS:
        counts = (analysis.table.get((seat, strain)) for strain in STRAINS)
        cells = (TrickTableCell("–") if count is None else TrickTableCell(str(count), count > 6) for count in counts)
        rows.append([TrickTableCell(seat.letter), *cells])
    return rows


def format_par_lines(analysis: DoubleDummyAnalysis) -> list[str]:
    """Return the par score and then each par contract, with symbols for suits but not for seats: "NS 4♠X-1"."""
    if not analysis.par_score:
        return []
    lines = [_("Par {score}").format(score=analysis.par_score), *filter(None, analysis.par_contract.split("; "))]
    return [_BID_PATTERN.sub(lambda bid: bid[1] + STRAIN_BY_NAME[bid[2]].symbol, line) for line in lines]


def deduplicate_boards(
    boards: Iterable[Board], rules: Rules, is_exempt: Callable[[Board], bool] = lambda _board: False
) -> Iterator[Board]:
    """Yield `boards`, skipping any with the number and hands of an earlier one, such as a match's second table.

    A board for which `is_exempt` returns True is always kept.
    """
    first_board_by_number: dict[int, Board] = {}
    seen_deals: set[tuple[int, tuple[frozenset[Card], ...]]] = set()
    for board in boards:
        number = board.number
        if number and number in first_board_by_number:  # for speed, hands are compared only when a number repeats
            seen_deals.add((number, _build_hands_key(first_board_by_number[number], rules)))
            deal_key = (number, _build_hands_key(board, rules))
            if deal_key in seen_deals and not is_exempt(board):
                continue
            seen_deals.add(deal_key)
        elif number:
            first_board_by_number[number] = board
        yield board


def _build_hands_key(board: Board, rules: Rules) -> tuple[frozenset[Card], ...]:
    return tuple(frozenset(hand or ()) for hand in board.get_hands(rules))
