"""Par's side and sign, from trick tables whose par was worked out on paper."""

import pytest

from tests.samples import needs_solver

pytestmark = needs_solver


def build_trick_table(hearts, spades):
    """Return a table where one side has ten tricks in hearts, the other eight in spades, and nothing else makes."""
    from endplay._dds import ddTableResults
    from endplay.dds.ddtable import DDTable

    results = ddTableResults()
    for index, seat in enumerate("NESW"):
        spade_tricks = 8 if seat in spades else 5
        heart_tricks = 10 if seat in hearts else 3
        for strain, tricks in enumerate([spade_tricks, heart_tricks, 6, 6, 6]):
            results.resTable[strain][index] = tricks
    return DDTable(results)


@pytest.mark.parametrize(
    ("hearts", "spades", "vulnerable", "par"),
    [
        # Two down doubled costs 500 when vulnerable, which is more than their game is worth.
        ("NS", "EW", "EW", ("NS 420", "NS 4H=")),
        ("EW", "NS", "NS", ("EW 420", "EW 4H=")),
        ("NS", "EW", "NS", ("EW -300", "EW 4SX-2")),
        ("EW", "NS", "EW", ("NS -300", "NS 4SX-2")),
        ("NS", "EW", "All", ("EW -500", "EW 4SX-2")),
        ("EW", "NS", "None", ("NS -300", "NS 4SX-2")),
        ("", "", "None", ("NS 0", "Pass")),
    ],
)
def test_par_is_the_declaring_sides_score(hearts, spades, vulnerable, par):
    from cardtable.analysis.solver.worker import compute_par

    assert compute_par(build_trick_table(hearts, spades), "N", vulnerable) == par
