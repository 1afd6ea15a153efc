from contextlib import closing

import pytest

from cardtable.analysis.solver import Solver


@pytest.fixture(scope="module")
def solver():
    with closing(Solver(core_count=2)) as solver:
        yield solver
