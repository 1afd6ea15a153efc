"""The double-dummy review: finds each card of a play that cost tricks."""

from collections.abc import Sequence

from cardtable.analysis.solver import Solver
from cardtable.model.cards import Card
from cardtable.model.hands import Hands
from cardtable.model.play import Play, Position
from cardtable.model.review import PlayError, Review
from cardtable.model.seats import Seat
from cardtable.tasks import Task


def review_play(play: Play, hands: Hands, declarer: Seat, solver: Solver) -> Task[Review]:
    """Return the review of `play`, or raise `SolverError`. A revoke is a play error only if it loses a trick."""
    positions = play.list_positions(hands)
    cards = [annotated_card.card for annotated_card in play.cards]
    tricks = yield from _compute_declarer_tricks(positions, cards, declarer, solver)
    costs = {}
    targets = []
    for index, position in enumerate(positions[:-1]):
        tricks_before = _convert_tricks(tricks[index], declarer, position.next_player, position.total_tricks)
        tricks_after = _convert_tricks(tricks[index + 1], declarer, position.next_player, position.total_tricks)
        if tricks_after < tricks_before:
            costs[index] = tricks_before - tricks_after
            targets.append((position, tricks_before - position.count_tricks_won(position.next_player)))
    better_card_sets = yield from solver.find_cards_reaching(targets)
    play_errors = (
        PlayError(index, positions[index].next_player, cards[index], cost, _sort_high_to_low(better_cards))
        for (index, cost), better_cards in zip(costs.items(), better_card_sets, strict=True)
    )
    return Review(tuple(tricks), tuple(play_errors))


def _compute_declarer_tricks(
    positions: Sequence[Position], cards: Sequence[Card], declarer: Seat, solver: Solver
) -> Task[list[int]]:
    """Return declarer's double-dummy tricks in each position.

    `solve_tricks_along_play` stops at a revoke or the last trick, so later positions are solved separately.
    """
    start = positions[0]
    revokes = (index for index, card in enumerate(cards) if positions[index].is_revoke(card))
    tricks_along_play = yield from solver.solve_tricks_along_play(start, cards[: next(revokes, len(cards))])
    tricks = [
        _convert_tricks(count, start.next_player.offset_by(1), declarer, start.total_tricks)
        for count in tricks_along_play
    ]
    remaining_positions = [position for position in positions[len(tricks) :] if not _is_in_last_trick(position)]
    best_tricks = yield from solver.solve_best_tricks(remaining_positions)
    for position, future_tricks in zip(remaining_positions, best_tricks, strict=True):
        total_tricks = position.count_tricks_won(position.next_player) + future_tricks
        tricks.append(_convert_tricks(total_tricks, position.next_player, declarer, start.total_tricks))
    return tricks + [_play_to_end(position).count_tricks_won(declarer) for position in positions[len(tricks) :]]


def _convert_tricks(tricks: int, counted_seat: Seat, seat: Seat, total_tricks: int) -> int:
    """Return the tricks of `seat`'s side, when `counted_seat`'s side takes `tricks` out of `total_tricks`."""
    return tricks if seat.is_same_side(counted_seat) else total_tricks - tricks


def _is_in_last_trick(position: Position) -> bool:
    return len(position.tricks) >= position.total_tricks - 1


def _play_to_end(position: Position) -> Position:
    while not position.is_over:
        position = position.with_card(position.list_legal_cards()[0])
    return position


def _sort_high_to_low(cards: set[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=lambda card: (-card.rank, card.suit)))
