"""The HTML of a board's diagram: hands, compass, double-dummy table and par."""

import re

from cardtable.formats.board_summary import (
    TrickTableCell,
    build_trick_table_rows,
    describe_dealer_and_vulnerability,
    format_par_lines,
)
from cardtable.formats.holdings import format_holdings
from cardtable.formats.html.fragments import render_accessible_text, render_class_attribute, render_section, render_text
from cardtable.formats.options import ExportOptions
from cardtable.formats.pbn.trick_tags import parse_analysis
from cardtable.localization import _
from cardtable.markup import Html, build_html
from cardtable.model.board import Board
from cardtable.model.cards import SUITS, Hand
from cardtable.model.hands import count_points
from cardtable.model.seats import SEATS, Seat

_RANK_PATTERN = re.compile("10|.")


def render_diagram(
    board: Board, title: str, options: ExportOptions, corners: Html, hidden_seats: frozenset[Seat]
) -> Html:
    facts = (t"<p>{fact}</p>\n" for fact in describe_dealer_and_vulnerability(board))
    seat_hands = zip(SEATS, board.get_hands(options.rules), strict=True)
    hands = (_render_hand(seat, hand, options) for seat, hand in seat_hands if hand)
    hidden_letters = " ".join(seat.letter for seat in sorted(hidden_seats))
    hidden_attribute = t' data-hidden="{hidden_letters}"' if hidden_seats else ""
    return build_html(
        t'<div class="diagram"{hidden_attribute}><header><h2>{title}</h2>\n{facts}</header>\n'
        t"{hands}{_render_compass(board)}{corners}</div>\n"
    )


def _render_hand(seat: Seat, hand: Hand, options: ExportOptions) -> Html:
    points_text = _("{points} HCP").format(points=count_points(hand))
    points = t" <small>{points_text}</small>" if options.points else ""
    suits = (
        t"<li{render_class_attribute(_get_length_class(ranks))}>"
        t"{render_text(suit.symbol)} {' '.join(_RANK_PATTERN.findall(ranks))}</li>\n"
        for suit, ranks in zip(SUITS, format_holdings(hand), strict=True)
    )
    return build_html(
        t'<div class="hand {seat.letter}"><h3>{seat.display_name}{points}</h3>\n<ul>{suits}</ul>\n</div>\n'
    )


def _get_length_class(ranks: str) -> str:
    """Return the CSS class that keeps a long holding on one line, or "" for a short one."""
    if len(ranks) > 8:
        return "longest"
    return "long" if len(ranks) > 6 else ""


def is_vulnerable(board: Board, seat: Seat) -> bool:
    return board.vulnerable is not None and board.vulnerable.is_vulnerable(seat)


def _render_compass(board: Board) -> Html:
    """Return the compass. It repeats the heading, so it is hidden from screen readers."""
    letters = []
    for seat in SEATS:
        classes = "vulnerable" if is_vulnerable(board, seat) else "", "dealer" if seat is board.dealer else ""
        letters.append(t"<span{render_class_attribute(seat.letter, *classes)}>{seat.letter}</span>")
    return build_html(t'<div class="compass" aria-hidden="true">{letters}</div>\n')


def render_analysis(board: Board) -> Html:
    analysis = parse_analysis(board)
    if analysis is None:
        return Html()
    header, *rows = build_trick_table_rows(analysis)
    strains = (t'<th scope="col">{render_text(cell.text)}</th>' for cell in header[1:])
    body = (t'<tr><th scope="row">{row[0].text}</th>{map(_render_trick_count, row[1:])}</tr>\n' for row in rows)
    caption = render_accessible_text(_("Tricks that each declarer takes at best play"))
    par_lines = (build_html(t"<p>{render_text(line)}</p>\n") for line in format_par_lines(analysis))
    return build_html(
        t'<table class="trick-table"><caption>{caption}</caption>\n'
        t"<thead><tr><td></td>{strains}</tr>\n</thead>\n<tbody>{body}</tbody>\n</table>\n",
        render_section("par", *par_lines),
    )


def _render_trick_count(cell: TrickTableCell) -> Html:
    return build_html(t"<td><b>{cell.text}</b></td>" if cell.is_makeable else t"<td>{cell.text}</td>")
