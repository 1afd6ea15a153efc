"""Single cases of order, undo and saving."""

import pytest

from cardtable.atomic_file import Destination
from cardtable.editing import edits
from cardtable.errors import CommandRejectedError
from cardtable.tasks import run_to_completion
from cardtable.workspace.files.file_registry import UnsavedChanges
from cardtable.workspace.preferences import Preferences
from cardtable.workspace.state import UnsavedContent
from cardtable.workspace.workspace import Workspace
from tests.workspace.disk_model import (
    extract_content,
    format_decks,
    format_pbn,
    get_note,
    make_content,
    read_contents,
    shuffle_deck,
)

CONTENTS = [make_content(number) for number in (1, 2, 3)]


@pytest.fixture
def workspace():
    return Workspace(Preferences(), lambda _: None, lambda _: None)


@pytest.fixture
def pbn_path(tmp_path):
    path = tmp_path / "club.pbn"
    path.write_text(format_pbn(CONTENTS, header="%Creator: the club\n"))
    return path


@pytest.fixture
def decks_path(tmp_path):
    path = tmp_path / "decks.txt"
    path.write_text(format_decks([shuffle_deck("one"), shuffle_deck("two")]))
    return path


def load_file(workspace, path):
    run_to_completion(workspace.loader.open([path], UnsavedContent()))


def start_save(workspace, path):
    return workspace.saver.save(workspace.saver.capture_set(), Destination.from_path(path))


def list_contents(workspace):
    return [extract_content(board, workspace.rules) for board in workspace.state.boards]


def get_hand_sizes(workspace):
    return {len(hand) for content in list_contents(workspace) for hand in content.hands}


def test_undo_cannot_cut_short_a_file_that_was_being_read(workspace, pbn_path):
    read_task = workspace.loader.open([pbn_path], UnsavedContent())
    next(read_task)
    assert list_contents(workspace) == CONTENTS[:1]
    workspace.table.shuffle("a")
    with pytest.raises(CommandRejectedError):
        workspace.undo()
    run_to_completion(read_task)
    workspace.undo()
    assert list_contents(workspace) == CONTENTS
    assert workspace.title_names == ["club.pbn"]


@pytest.mark.parametrize(
    ("indices", "offset", "order"),
    [([0], -1, "123"), ([2], 1, "123"), ([0, 2], 1, "123"), ([0, 1], 1, "312"), ([1, 2], -1, "231")],
)
def test_moved_boards_stop_at_the_ends(workspace, pbn_path, indices, offset, order):
    load_file(workspace, pbn_path)
    workspace.sets.select(indices, indices[0])
    workspace.sets.move(offset)
    workspace.sets.move(offset)
    assert "".join(get_note(board)[-1] for board in workspace.state.boards) == order


def test_a_header_outlives_a_change_of_order(workspace, pbn_path):
    load_file(workspace, pbn_path)
    workspace.table.shuffle("a")
    workspace.sets.add()
    for _ in CONTENTS:
        workspace.sets.move(-1)
    run_to_completion(start_save(workspace, pbn_path))
    assert read_contents(pbn_path)[1:] == CONTENTS
    text = pbn_path.read_text()
    assert text.count("%Creator: the club") == 1
    assert text.index("%Creator: the club") < text.index("[")


@pytest.mark.parametrize("follow_cycle", [False, True])
def test_hands_are_fixed_in_every_undo_state_once_saved(workspace, decks_path, pbn_path, follow_cycle):
    load_file(workspace, decks_path)
    run_to_completion(workspace.sets.renumber(5, follow_cycle))
    run_to_completion(start_save(workspace, pbn_path))
    workspace.view_controller.set_preferences(rule_set="five-card")
    assert get_hand_sizes(workspace) == {13}
    assert list_contents(workspace) == read_contents(pbn_path)
    workspace.undo()
    assert list_contents(workspace) == read_contents(pbn_path)
    workspace.redo()
    assert workspace.title_names == ["club.pbn"]


def test_hands_stay_fixed_when_an_edit_outlasts_the_save(workspace, decks_path, pbn_path):
    load_file(workspace, decks_path)
    save_task = start_save(workspace, pbn_path)
    renumber_task = workspace.sets.renumber(5, follow_cycle=False)
    run_to_completion(save_task)
    run_to_completion(renumber_task)
    workspace.view_controller.set_preferences(rule_set="five-card")
    assert get_hand_sizes(workspace) == {13}
    assert [board.number for board in workspace.state.boards] == [5, 6]


def test_an_edited_deal_keeps_the_hands_that_it_was_saved_with(workspace, pbn_path, tmp_path):
    load_file(workspace, pbn_path)
    workspace.table.shuffle("a", then_deal=True)
    workspace.table.edit("Note", workspace.board, edits.EditResult(edits.with_note(workspace.board, "note 9")), "")
    path = tmp_path / "deal.pbn"
    run_to_completion(workspace.saver.save(workspace.saver.capture_deal(), Destination.from_path(path)))
    workspace.view_controller.set_preferences(rule_set="five-card")
    assert [extract_content(workspace.board, workspace.rules)] == read_contents(path)
    assert workspace.title_names == ["club.pbn"]


def test_a_file_replaced_while_it_is_read_is_not_shown_as_saved(workspace, pbn_path):
    write_task = workspace.saver.write(Destination.from_path(pbn_path), [b"something else"])
    read_task = workspace.loader.open([pbn_path], UnsavedContent())
    next(read_task)
    run_to_completion(write_task)
    run_to_completion(read_task)
    assert workspace.title_names == ["club.pbn*"]


def test_lin_appended_during_a_save_is_not_dropped_by_the_next(workspace, pbn_path, tmp_path):
    lin_path = tmp_path / "match.lin"
    lin_path.write_text("qx|o1|md|3SAKQJT98765432,HAKQJT98765432,DAKQJT98765432,|zz|its own|pg||\n")
    load_file(workspace, pbn_path)
    save_task = start_save(workspace, pbn_path)
    run_to_completion(workspace.loader.append([lin_path]))
    assert workspace.saver.capture_set().default_destination is None
    run_to_completion(save_task)
    assert workspace.saver.capture_set().default_destination is None
    run_to_completion(start_save(workspace, pbn_path))
    assert workspace.saver.capture_set().default_destination.path == pbn_path


def test_appending_counts_the_problems_that_are_too_many_to_list(workspace, pbn_path, tmp_path):
    invalid_path = tmp_path / "invalid.pbn"
    invalid_path.write_text(format_pbn(CONTENTS[:1]) + '\n[Deal "N:x"]\n' * 130)
    load_file(workspace, pbn_path)
    run_to_completion(workspace.loader.append([invalid_path]))
    assert workspace.file.log.describe_overflow() == ["and 30 more problems (130 in all)"]


def recover_changes(workspace, changes):
    def read_changes():
        yield 0
        return changes

    return run_to_completion(workspace.loader.recover(read_changes()))


def test_recovered_work_with_no_board_leaves_the_table_alone(workspace):
    state = workspace.state
    assert not recover_changes(workspace, UnsavedChanges((), 0, None))
    assert workspace.state is state


def test_recovered_boards_with_no_file_are_unsaved_work(workspace):
    assert recover_changes(workspace, UnsavedChanges((workspace.board,), 0, None))
    assert workspace.title_names == ["New set*"]
