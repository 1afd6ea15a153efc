from contextlib import closing

import pytest

from cardtable.analysis.review import review_play
from cardtable.analysis.solver import NotSolvableError, Solver, SolverCrashedError, client
from cardtable.formats.holdings import parse_dotted_deal
from cardtable.model.cards import CARD_BY_CODE
from cardtable.model.play import Position
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import Seat
from cardtable.tasks import run_to_completion
from tests.games import DOUBLED_AND_DOWN, build_play
from tests.samples import DEAL, needs_solver, read_single_board

pytestmark = needs_solver

FINESSE = parse_dotted_deal("N:AQ... 54... 32... K6...")
FINESSE_POSITION, KING_PLAYED_POSITION = (
    build_play(Seat.SOUTH, None, cards).list_positions(FINESSE)[-1] for cards in ("S2 S6", "S2 SK")
)
LEAD_POSITION = DOUBLED_AND_DOWN.play.list_positions(DOUBLED_AND_DOWN.hands)[0]


@pytest.fixture
def solver():
    with closing(Solver()) as solver:
        yield solver


def get_values_by_code(task):
    return {card.code: tricks for card, tricks in run_to_completion(task).items()}


def start_task(task):
    next(task)
    return task


def test_a_response_is_cached_and_returned_as_a_copy(solver):
    run_to_completion(solver.solve_card_values(FINESSE_POSITION)).clear()
    solver.close()
    assert get_values_by_code(solver.solve_card_values(FINESSE_POSITION)) == {"SA": 1, "SQ": 2}
    assert solver.position_worker.process is None


def test_a_cancelled_query_does_not_answer_the_next(solver):
    start_task(solver.solve_card_values(FINESSE_POSITION)).close()
    assert get_values_by_code(solver.solve_card_values(KING_PLAYED_POSITION)) == {"SA": 2, "SQ": 1}


def test_concurrent_requests_get_their_own_responses(solver):
    first, second = (
        start_task(solver.solve_card_values(position)) for position in (FINESSE_POSITION, KING_PLAYED_POSITION)
    )
    assert (get_values_by_code(second), get_values_by_code(first)) == ({"SA": 2, "SQ": 1}, {"SA": 1, "SQ": 2})


def test_a_cancelled_query_is_killed_after_the_grace_period(monkeypatch):
    monkeypatch.setattr(client, "_GRACE_PERIOD_SECONDS", -1)
    with closing(Solver()) as solver:
        start_task(solver.solve_card_values(LEAD_POSITION)).close()
        child = solver.position_worker.process.child
        assert get_values_by_code(solver.solve_card_values(FINESSE_POSITION)) == {"SA": 1, "SQ": 2}
        assert child.poll() is not None


def test_a_position_waits_for_neither_a_table_nor_a_review(solver, monkeypatch):
    game = DOUBLED_AND_DOWN
    long_tasks = [
        solver.solve(read_single_board(DEAL), BRIDGE),
        review_play(game.play, game.hands, game.declarer, solver),
    ]
    for task in long_tasks:
        next(task)
    for worker in (solver.table_worker, solver.review_worker):
        monkeypatch.setattr(worker.process, "poll_response", lambda: pytest.fail("the query waited for another worker"))
    assert get_values_by_code(solver.solve_card_values(FINESSE_POSITION)) == {"SA": 1, "SQ": 2}


def test_a_crash_fails_only_the_active_query(solver):
    first, second = (
        start_task(solver.solve_card_values(position)) for position in (LEAD_POSITION, KING_PLAYED_POSITION)
    )
    solver.position_worker.process.child.kill()
    assert get_values_by_code(second) == {"SA": 2, "SQ": 1}
    with pytest.raises(SolverCrashedError):
        run_to_completion(first)


@pytest.mark.parametrize(
    ("hands", "requirement"),
    [
        ((*FINESSE[:3], None), "all four hands"),
        ((*FINESSE[:3], (CARD_BY_CODE["SK"],)), "the same size"),
        ((*FINESSE[:3], FINESSE[0]), "no card in it twice"),
    ],
)
def test_a_bad_position_never_reaches_the_solver(solver, hands, requirement):
    with pytest.raises(NotSolvableError, match=requirement):
        run_to_completion(solver.solve_card_values(Position.from_hands(hands, None, Seat.SOUTH)))
    assert solver.position_worker.process is None
