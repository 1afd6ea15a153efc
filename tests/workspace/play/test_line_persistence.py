"""A tried line persists across board changes, and across edits that do not change its game."""

import pytest

from cardtable.editing.board_metadata import with_metadata
from cardtable.editing.edits import EditResult
from cardtable.model.calls import Contract, Strain
from cardtable.model.cards import CARD_BY_CODE
from cardtable.model.seats import Seat
from cardtable.tasks import run_to_completion
from cardtable.workspace.state import UnsavedContent
from tests.games import DOUBLED_AND_DOWN as GAME
from tests.games import NO_TRUMPS_WITH_AN_OVERTRICK as OTHER_GAME
from tests.samples import DEAL, export_to_bytes, read_single_board
from tests.workspace.play.helpers import build_board, create_workspace, get_visible_seats

TWO_HEARTS = Contract(2, Strain.HEARTS, declarer=Seat.EAST)
TEXT = export_to_bytes([build_board(GAME), build_board(OTHER_GAME), read_single_board(DEAL)], "pbn").decode()


@pytest.fixture
def workspace():
    workspace = create_workspace(build_board(GAME))
    run_to_completion(workspace.loader.open([TEXT], UnsavedContent()))
    workspace.replay_controller.enter()
    return workspace


def play_alternative_line(workspace):
    workspace.replay_controller.choose_contract(TWO_HEARTS)
    for code in ("HA", "H2"):
        workspace.replay_controller.play(CARD_BY_CODE[code])


def get_table_state(workspace):
    scene = workspace.scene
    return scene.outcome[0], [card.code for trick, _ in scene.play.tricks for card in trick.cards]


def edit_metadata(workspace):
    board = workspace.board
    workspace.table.edit(
        "Board Details", board, EditResult(with_metadata(board, {"North": "Åse", "Event": "Club"})), ""
    )


def test_new_details_leave_the_line_and_its_contract(workspace):
    play_alternative_line(workspace)
    edit_metadata(workspace)
    assert get_table_state(workspace) == ("2♥ by East", ["HA", "H2"])
    assert workspace.scene.seats[Seat.NORTH].title == "North · Åse"


def test_each_board_keeps_its_line_while_the_set_is_open(workspace):
    play_alternative_line(workspace)
    workspace.sets.go_to(1)
    assert get_table_state(workspace) == ("", [])
    workspace.replay_controller.leave()
    workspace.sets.go_to(0)
    workspace.replay_controller.enter()
    assert get_table_state(workspace) == ("2♥ by East", ["HA", "H2"])
    workspace.replay_controller.leave()
    run_to_completion(workspace.loader.open([TEXT], UnsavedContent()))
    workspace.replay_controller.enter()
    assert get_table_state(workspace) == ("", [])


def test_back_to_the_record_forgets_the_line(workspace):
    play_alternative_line(workspace)
    workspace.replay_controller.return_to_record()
    workspace.sets.go_to(1)
    workspace.sets.go_to(0)
    assert workspace.replay.step == 0


def test_a_practice_goes_on_in_the_same_role_with_the_other_hands_hidden(workspace):
    workspace.replay_controller.start_practice(1)
    workspace.replay_controller.play(CARD_BY_CODE["HQ"])
    edit_metadata(workspace)
    assert get_visible_seats(workspace) == "ES"
    workspace.sets.go_to(1)
    assert get_visible_seats(workspace) == "N"  # West declares, so North leads
    workspace.sets.go_to(2)
    assert get_visible_seats(workspace) == ""  # it has no contract, so the user has no seat yet
    workspace.replay_controller.choose_contract(TWO_HEARTS)
    assert get_visible_seats(workspace) == "S"
    workspace.sets.go_to(0)
    assert (get_visible_seats(workspace), get_table_state(workspace)) == ("ES", ("4♠X by North", ["HQ"]))
