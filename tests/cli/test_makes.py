"""`makes` in --where."""

import json

import pytest

from tests.samples import DEAL, OTHER_DEAL, build_pbn_game

NO_SOLVER = "import sys; sys.modules['endplay'] = None"
CRASHING_SOLVER = """
from cardtable.analysis.solver import Solver, SolverCrashedError
def die(*_): raise SolverCrashedError
Solver.find_cards_reaching = die
"""
BOARDS = build_pbn_game(1) + build_pbn_game(2, OTHER_DEAL) + build_pbn_game(3, "N:A... K... Q... J...")


def test_deal_keeps_the_boards_that_make_and_names_one_that_cannot_be_solved(cardtable):
    result = cardtable("deal", "--where", "N: makes 7S", "--to", "json", stdin=BOARDS)
    assert [board["board"] for board in json.loads(result.stdout)] == [2]
    assert result.stderr.splitlines() == [
        "cardtable: note: board 3 is left out: the solver needs four hands of 13 cards",
        "cardtable: note: 1 of 3 deals meet the conditions",
    ]
    assert result.returncode == 0


def test_shuffle_deals_boards_whose_tables_agree(cardtable):
    result = cardtable("shuffle", "-n", 2, "--seed", "a", "--where", "S: makes 5♦", "--tricks", "--to", "json")
    assert [board["tricks"]["S"]["D"] >= 11 for board in json.loads(result.stdout)] == [True, True]


@pytest.mark.parametrize("command", ["deal", "shuffle"])
def test_without_the_solver_one_line_says_how_to_get_it(cardtable, command):
    result = cardtable(command, "--where", "S: makes 4S", stdin=DEAL, prelude=NO_SOLVER)
    [line] = result.stderr.splitlines()
    assert line.startswith('cardtable: "makes" cannot be tested, because the solver is not installed: ')
    assert (result.returncode, result.stdout) == (1, "")


@pytest.mark.parametrize("command", ["deal", "shuffle"])
def test_a_solver_that_stops_leaves_the_output_file_alone(cardtable, tmp_path, command):
    (tmp_path / "out.pbn").write_text("mine")
    where = "N: 13 spades or makes 4S"
    result = cardtable(
        command, "--where", where, "-o", "out.pbn", stdin=f"{OTHER_DEAL}\n{DEAL}", prelude=CRASHING_SOLVER
    )
    assert "the solver stopped" in result.stderr.splitlines()[-1]
    assert (result.returncode, (tmp_path / "out.pbn").read_text()) == (1, "mine")
