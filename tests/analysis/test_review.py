from random import Random

import pytest

from cardtable.analysis.review import review_play
from cardtable.analysis.solver import NotSolvableError, Solver
from cardtable.formats.holdings import parse_dotted_deal
from cardtable.model.cards import NEW_DECK, SUITS
from cardtable.model.play import AnnotatedCard, Play, Position
from cardtable.model.review import PlayError, Review
from cardtable.model.seats import SEATS, Seat
from cardtable.tasks import run_to_completion
from tests.analysis.reference_solvers import (
    query_endplay_total,
    query_endplay_values,
    search_card_values,
    search_total_tricks,
)
from tests.games import SAMPLE_GAMES, build_play
from tests.samples import needs_solver

pytestmark = needs_solver


def compute_expected_review(play, hands, declarer, get_values, get_total):
    positions = play.list_positions(hands)
    play_errors = []
    for index, annotated_card in enumerate(play.cards):
        position = positions[index]
        seat = position.next_player
        cost = get_total(position, seat) - get_total(positions[index + 1], seat)
        if cost > 0:
            values = get_values(position)
            better_cards = [card for card in values if values[card] == max(values.values())]
            better_cards.sort(key=lambda card: (-card.rank, card.suit))
            play_errors.append(PlayError(index, seat, annotated_card.card, cost, tuple(better_cards)))
    return Review(tuple(get_total(position, declarer) for position in positions), tuple(play_errors))


def generate_random_game(seed, size, revoke_probability):
    """Return a fully played game. Short hands come from the top of the deck, so that they share suits."""
    rng = Random(seed)
    deck = rng.sample(sorted(NEW_DECK, key=lambda card: -card.rank)[: 4 * size + 4], 4 * size)
    hands = tuple(tuple(deck[seat::4]) for seat in SEATS)
    position = start = Position.from_hands(hands, rng.choice([*SUITS, None]), rng.choice(SEATS))
    while not position.is_over:
        cards = position.list_playable_cards() if rng.random() < revoke_probability else position.list_legal_cards()
        position = position.with_card(rng.choice(cards))
    return hands, Play(start.next_player, start.trumps, tuple(map(AnnotatedCard, position.played_cards)))


@pytest.mark.parametrize("game", SAMPLE_GAMES, ids=lambda game: game.contract)
def test_a_whole_game_agrees_with_solve_board_through_the_52nd_card(solver, game):
    review = run_to_completion(review_play(game.play, game.hands, game.declarer, solver))
    assert (len(review.optimal_tricks), review.optimal_tricks[-1]) == (53, game.result)
    assert review == compute_expected_review(
        game.play, game.hands, game.declarer, query_endplay_values, query_endplay_total
    )


@pytest.mark.parametrize(
    ("seed", "size", "revoke_probability"), [(1, 13, 0), (2, 13, 0.1), (3, 5, 0), (4, 5, 0.3), (5, 8, 0.2)]
)
def test_random_play_agrees_with_solve_board(solver, seed, size, revoke_probability):
    hands, play = generate_random_game(seed, size, revoke_probability)
    declarer = play.leader.offset_by(-1)
    review = run_to_completion(review_play(play, hands, declarer, solver))
    assert review == compute_expected_review(play, hands, declarer, query_endplay_values, query_endplay_total)


@pytest.mark.parametrize("size", [1, 2, 3])
def test_endings_of_any_length_and_with_revokes_agree_with_trying_every_line(solver, size):
    for seed in range(30):
        hands, complete_play = generate_random_game(seed, size, revoke_probability=0.4)
        declarer = SEATS[seed % 4]  # either side may be on lead in an ending
        for length in {seed % (4 * size), 4 * size}:
            play = complete_play._replace(cards=complete_play.cards[:length])
            review = run_to_completion(review_play(play, hands, declarer, solver))
            assert review == compute_expected_review(play, hands, declarer, search_card_values, search_total_tricks), (
                seed
            )


def test_card_values_in_endings_agree_with_trying_every_line(solver):
    for seed in range(40):
        hands, play = generate_random_game(seed, 3, revoke_probability=0.3)
        for position in play.list_positions(hands):
            assert run_to_completion(solver.solve_card_values(position)) == search_card_values(position), seed


def test_a_missed_finesse_is_reported(solver):
    hands = parse_dotted_deal("N:AQ... 54... 32... K6...")
    review = run_to_completion(
        review_play(build_play(Seat.SOUTH, None, "S2 S6 SA S4 SQ S5 S3 SK"), hands, Seat.SOUTH, solver)
    )
    assert review.optimal_tricks == (2, 2, 2, 1, 1, 1, 1, 1, 1)
    assert [play_error.description for play_error in review.play_errors] == [
        "Trick 1: North's ♠A gave away a trick; the ♠Q would not"
    ]


def test_unknown_hands_never_reach_the_solver():
    unused_solver = Solver()
    hands = (*SAMPLE_GAMES[0].hands[:2], None, None)
    with pytest.raises(NotSolvableError, match="all four hands"):
        run_to_completion(review_play(build_play(Seat.EAST, None, "DQ"), hands, Seat.NORTH, unused_solver))
    assert unused_solver.review_worker.process is None
