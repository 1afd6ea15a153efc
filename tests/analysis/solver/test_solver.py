import re
import subprocess
import sys

import pytest

from cardtable.analysis.solver import Solver, SolverError
from cardtable.analysis.solver.process import build_worker_command
from cardtable.model.rules import BRIDGE, FIVE_CARD
from cardtable.model.seats import Seat
from cardtable.tasks import run_to_completion
from tests.samples import DEAL, DECK, OTHER_DEAL, needs_solver, read_single_board

pytestmark = needs_solver


def solve_deal(solver, text, rules=BRIDGE):
    return run_to_completion(solver.solve(read_single_board(text), rules))


def test_whoever_holds_all_the_trumps_takes_every_trick(solver):
    table, score, contract = solve_deal(solver, f"Board 2\n{OTHER_DEAL}")
    assert [table[seat, "S"] for seat in Seat] == [13, 0, 13, 0]
    assert [table[seat, "NT"] for seat in Seat] == [0] * 4
    assert (score, contract) == ("NS 2210", "NS 7S=")


def test_there_is_no_par_without_dealer_and_vulnerability(solver):
    assert solve_deal(solver, OTHER_DEAL).par_score == ""


@pytest.mark.parametrize(
    ("text", "rules"), [(DECK, FIVE_CARD), ("N:A... K... Q... J...", BRIDGE), ("N:AK4.QJ2.9753.K84 - - -", BRIDGE)]
)
def test_only_four_hands_of_13_reach_the_solver(text, rules):
    unused_solver = Solver()
    with pytest.raises(SolverError, match="four hands of 13"):
        solve_deal(unused_solver, text, rules)
    assert unused_solver.table_worker.process is None


def test_the_worker_is_reused_after_a_cancelled_query(solver):
    cancelled_task = solver.solve(read_single_board(DEAL), BRIDGE)
    next(cancelled_task)
    child = solver.table_worker.process.child
    cancelled_task.close()
    assert solve_deal(solver, f"Board 1\n{OTHER_DEAL}").par_score == "NS 1510"
    assert solver.table_worker.process.child is child


def test_a_killed_worker_is_reported_and_replaced(solver):
    task = solver.solve(read_single_board(DECK), BRIDGE)
    next(task)
    solver.table_worker.process.child.kill()
    with pytest.raises(SolverError, match="stopped"):
        run_to_completion(task)
    assert len(solve_deal(solver, f"Board 3\n{OTHER_DEAL}").table) == 20


def test_only_the_worker_for_tables_gets_several_threads():
    solver = Solver(core_count=3)
    workers = [solver.table_worker, solver.review_worker, solver.position_worker, *solver.batch_workers]
    try:
        for worker in workers:
            run_to_completion(worker.run_query(("solve_best_tricks",)))
        assert [worker.process.child.args[-1] for worker in workers] == ["3", "1", "1", "1", "1", "1"]
    finally:
        solver.close()


def test_a_worker_limits_dds_to_its_thread_count(tmp_path):
    script = """
import ctypes, runpy, sys
del sys.argv[0]
dds = runpy.run_path(sys.argv[0], run_name="__main__")["_dds"]
info = ctypes.create_string_buffer(4096)
dds._dll.GetDDSInfo(info)
print(info.raw.decode("latin-1"))
"""
    command = [sys.executable, "-c", script, build_worker_command()[-1], tmp_path / "answers", "1"]
    output = subprocess.check_output(command, input="", text=True)
    assert re.search(r"Number of threads +(\d+)", output)[1] == "1"
