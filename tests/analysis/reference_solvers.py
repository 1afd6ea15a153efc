"""Two reference double-dummy solvers that share no code with the solver's client."""

from functools import cache

from cardtable.model.cards import CARD_BY_CODE


@cache
def search_card_values(position):
    """Search exhaustively, which is feasible for endings of three or four cards."""
    seat = position.next_player
    return {
        card: search_total_tricks(position.with_card(card), seat) - position.count_tricks_won(seat)
        for card in position.list_legal_cards()
    }


def search_total_tricks(position, seat):
    return _compute_total_tricks(position, seat, search_card_values)


def query_endplay_values(position):
    """Call endplay's solve_board in this process, replaying the play from the first trick."""
    from endplay.dds import solve_board
    from endplay.types import Card, Deal, Denom, Player

    deal = Deal()
    tricks = (*position.tricks, position.trick)
    dealt_cards = [(seat, card) for seat, hand in enumerate(position.hands) for card in hand]
    dealt_cards += [(trick.get_player(index), card) for trick in tricks for index, card in enumerate(trick.cards)]
    for seat, card in dealt_cards:
        deal[Player(seat)].add(Card(card.code))
    deal.trump = Denom.nt if position.trumps is None else Denom(position.trumps)
    deal.first = Player(tricks[0].leader)
    for card in position.played_cards:
        deal.play(card.code)
    return {CARD_BY_CODE["SHDC"[card.suit] + card.rank.abbr]: count for card, count in solve_board(deal)}


def query_endplay_total(position, seat):
    return _compute_total_tricks(position, seat, query_endplay_values)


def _compute_total_tricks(position, seat, get_values):
    """Return the final trick count of `seat`'s side."""
    if position.is_over:
        return position.count_tricks_won(seat)
    total = position.count_tricks_won(position.next_player) + max(get_values(position).values())
    return total if seat.is_same_side(position.next_player) else position.total_tricks - total
