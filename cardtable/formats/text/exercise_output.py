"""Formats four hands as the exercises print them. It is apart from the other writers because launch needs it."""

from cardtable.formats.options import ExportOptions
from cardtable.model.board import Board
from cardtable.model.rules import find_best_card
from cardtable.model.seats import Seat
lazy from cardtable.formats.pbn.trick_tags import format_par, parse_analysis
lazy from cardtable.model.double_dummy import DECLARERS, STRAINS

UNKNOWN_MARK = "?"
_SEAT_LABELS = [(seat, f"{seat.letter}: ", seat.full_name) for seat in Seat.SOUTH.list_clockwise()]


def format_hands(board: Board, options: ExportOptions, hidden_seats: frozenset[Seat] = frozenset()) -> str:
    rules = options.rules
    hands = board.get_hands(rules)
    labels = _SEAT_LABELS
    if rules.uses_player_numbers:
        labels = [
            (board.effective_dealer.offset_by(player_number), f"Player {player_number}: ", f"Player {player_number}")
            for player_number in (1, 2, 3, 4)
        ]
    format_hand = rules.format_cards if options.unsorted else rules.format_sorted_hand
    text = ""
    if options.show_deck and (deck := board.find_deck(rules)):
        text = f"Deck: {rules.format_cards(deck)}\n"
    for seat, label, _ in labels:
        hand = hands[seat]
        if hand:
            text += f"{label}{format_hand(hand)}\n"
        else:
            text += f"{label}{'hidden' if seat in hidden_seats else UNKNOWN_MARK}\n"
    if options.show_best_card:
        for seat, _, name in labels:
            hand = hands[seat]
            text += f"{name}'s best card: {rules.notation(find_best_card(hand, rules)) if hand else UNKNOWN_MARK}\n"
    if options.tricks and (analysis := parse_analysis(board)):
        for seat in DECLARERS:
            counts = ", ".join(f"{strain} {analysis.table.get((seat, strain), UNKNOWN_MARK)}" for strain in STRAINS)
            text += f"Tricks for {seat.full_name}: {counts}\n"
        if analysis.par_score:
            text += f"Par: {format_par(analysis)}\n"
    return text
