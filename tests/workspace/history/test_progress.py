from cardtable.model.calls import PASSED_OUT
from cardtable.model.game import Game
from cardtable.model.seats import Seat
from cardtable.workspace.history.hand_file import read_summaries
from cardtable.workspace.history.progress import Role, RoleResults, compute_progress
from tests.workspace.history.hands import PINNED_FILE

(HAND,) = read_summaries(PINNED_FILE, "hand.pbn")  # declared, and lost 14 IMPs
TIED_HAND = HAND._replace(score=790)


def test_only_first_tries_with_a_declarer_count():
    hands = [
        HAND,
        TIED_HAND._replace(is_first_try=False),
        HAND._replace(game=Game(contract=PASSED_OUT), score=0),
        HAND._replace(seat=Seat.WEST, score=200, other_table_score=-790),
        TIED_HAND._replace(other_table_score=None),
        TIED_HAND,
    ]
    assert compute_progress(hands).results_by_role == {
        Role.DECLARER: RoleResults(3, 2, -7, [(0, -14), (2, -7)]),
        Role.DEFENDER: RoleResults(1, 1, 14, [(1, 14)]),
    }


def test_a_hand_leaves_the_moving_average_after_twenty_more():
    results = compute_progress([HAND, *20 * [TIED_HAND]]).results_by_role[Role.DECLARER]
    assert results.moving_averages[-2:] == [(19, -0.7), (20, 0)]
