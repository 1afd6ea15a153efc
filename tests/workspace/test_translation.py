"""The workspace's status messages, undo names and scenes under a pseudo-translation."""

import pytest

from cardtable.errors import CommandRejectedError
from cardtable.model.seats import Seat
from cardtable.tasks import run_to_completion
from cardtable.workspace.state import UnsavedContent
from tests.games import DOUBLED_AND_DOWN as GAME
from tests.pseudo_translation import find_untranslated_words, use_pseudo_translation
from tests.samples import build_pbn_game
from tests.workspace.play.helpers import CALLS, build_board, create_workspace, patch_computer_player
from tests.workspace.play.test_games import advance_one_step, start_game
from tests.workspace.test_commands import RecordingWorkspace


@pytest.fixture(autouse=True)
def pseudo_translation():
    with use_pseudo_translation():
        yield


def test_status_messages_and_undo_names_are_translated():
    workspace = RecordingWorkspace()
    run_to_completion(workspace.loader.open(["\n".join(map(build_pbn_game, (1, 2)))], UnsavedContent()))
    workspace.table.rotate(1)
    run_to_completion(workspace.sets.bid())
    run_to_completion(workspace.sets.bid())  # skips the board, which now has a contract
    run_to_completion(workspace.sets.renumber(5, follow_cycle=False))
    workspace.sets.delete()
    workspace.undo()
    with pytest.raises(CommandRejectedError) as rejection:
        workspace.computer_game.take_back()
    texts = [*filter(None, workspace.status_messages), workspace.undo_name, *workspace.title_names]
    assert len(texts) == 9
    assert find_untranslated_words(" ".join([*texts, str(rejection.value)])) == []


def test_the_scenes_of_a_game_are_translated(monkeypatch):
    patch_computer_player(monkeypatch)
    workspace = start_game(Seat.SOUTH)
    texts = []
    while not (play := workspace.scene.play).score_card:
        texts += [play.turn_text, *play.meanings, *(f"{seat.title} {seat.points}" for seat in workspace.scene.seats)]
        advance_one_step(workspace)
    assert find_untranslated_words(" ".join([*texts, play.score_card.headline, play.score_card.rows[0][0]])) == []


def test_undo_takes_back_a_call_in_a_new_hand(monkeypatch):
    patch_computer_player(monkeypatch)
    workspace = create_workspace(build_board(GAME))
    workspace.computer_game.start_new_hand("seed")
    while not advance_one_step(workspace):
        pass
    workspace.undo()
    assert [move.call for move in workspace.replay.line.tried_auction.calls] == CALLS[:2]


def test_a_new_board_joins_the_set_when_another_deal_replaces_it():
    workspace = RecordingWorkspace()
    workspace.table.set_new_board(workspace.board._replace(fixed_hands=GAME.hands))
    workspace.table.shuffle("seed")
    assert [board.fixed_hands for board in workspace.state.boards] == [GAME.hands]
