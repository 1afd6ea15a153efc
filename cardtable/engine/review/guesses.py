"""Detects an alternative that scores better only because it postpones a guess (strategy fusion).

Each layout is solved double dummy, so a postponed guess is always guessed right.
Without this check, cashing the king with nine cards would count as a mistake against any waiting move.
"""

from collections.abc import Sequence

from cardtable.analysis.solver import Solver
from cardtable.engine.card_play.player_state import build_player_state, filter_by_suit
from cardtable.engine.review.odds import compare_cards
from cardtable.model.board import Board
from cardtable.model.cards import Card, Suit
from cardtable.model.play import AnnotatedCard, Play, Position
from cardtable.model.rules import Rules
from cardtable.model.seats import SEATS
from cardtable.model.viewpoint import Viewpoint, build_viewpoint
from cardtable.tasks import Task

_LOOKAHEAD_TRICKS = 4


def build_viewpoint_after(play: Play, board: Board, rules: Rules) -> Viewpoint:
    """Return the viewpoint of the seat on turn after `play`; for dummy, declarer's."""
    game, seat = board.game, play.list_positions(board.get_hands(rules))[-1].next_player
    visible_seats = {game.declarer, game.dummy} if seat in (game.declarer, game.dummy) else {seat}
    hidden_seats = frozenset(other_seat for other_seat in SEATS if other_seat not in visible_seats)
    step = game.call_count + len(play.cards)
    return build_viewpoint(board.with_game(play=play, result=None), rules, hidden_seats, step)


def has_later_guess(
    alternative: Card, suit: Suit, play: Play, board: Board, rules: Rules, solver: Solver
) -> Task[bool]:
    """Return whether, after `alternative`, declarer could still lose a trick in `suit` with a card as good on the odds.

    Follow double-dummy play on the actual deal for a few tricks, returning to `suit` as soon as that costs nothing.
    """
    start_position = play.list_positions(board.get_hands(rules))[-1]
    position, card = start_position, alternative
    while True:
        play, position = play._replace(cards=(*play.cards, AnnotatedCard(card))), position.with_card(card)
        if len(position.tricks) >= min(len(start_position.tricks) + _LOOKAHEAD_TRICKS, position.total_tricks - 1):
            return False
        [values] = yield from solver.solve_card_values_batch([position])
        legal_cards = sorted(position.list_legal_cards(), key=lambda candidate: (candidate.rank, candidate.suit))
        best_cards = [candidate for candidate in legal_cards if values[candidate] == max(values.values())]
        if not position.next_player.is_same_side(start_position.next_player):
            card = best_cards[0]
            continue
        card = _choose_card_towards_suit(suit, best_cards, position)
        losing_cards = [candidate for candidate in filter_by_suit(legal_cards, suit) if candidate not in best_cards]
        if losing_cards and position.trick.cards and position.trick.cards[0].suit is suit:
            state = yield from build_player_state(build_viewpoint_after(play, board, rules))
            for losing_card in {losing_cards[0]: None, losing_cards[-1]: None}:
                if not (yield from compare_cards(losing_card, best_cards, state, solver)).significant_advantages:
                    return True


def _choose_card_towards_suit(suit: Suit, cards: Sequence[Card], position: Position) -> Card:
    """Return the one of `cards`, which ascend by rank, that soonest gets `suit` led from either hand."""

    def is_top(card: Card) -> bool:
        live_cards = (*position.trick.cards, *(held_card for hand in position.hands for held_card in hand or ()))
        return all(other_card.rank <= card.rank for other_card in filter_by_suit(live_cards, card.suit))

    if trick := position.trick.cards:
        return next((card for card in filter_by_suit(cards, trick[0].suit) if is_top(card)), cards[0])
    entries = {card.suit for card in position.hands[position.next_player.offset_by(2)] or () if is_top(card)}
    return max(cards, key=lambda card: (card.suit is suit, card.suit in entries))
