from contextlib import closing

import pytest

from cardtable.analysis.solver import Solver


@pytest.fixture(scope="module")
def solver():
    with closing(Solver()) as solver:
        yield solver
