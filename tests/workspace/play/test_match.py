"""Matches with no window, against a computer that always passes."""

from datetime import date

import pytest

from cardtable.errors import CommandRejectedError
from cardtable.model.calls import Contract, Risk, Strain
from cardtable.model.seats import Seat
from cardtable.tasks import run_to_completion
from cardtable.workspace.play.match import Match
from cardtable.workspace.preferences import Preferences
from cardtable.workspace.scene import Outcome
from cardtable.workspace.workspace import Workspace
from tests.samples import format_dotted_deal
from tests.workspace.play.helpers import (
    concede_contract,
    finish_other_table,
    get_match_heading,
    get_visible_seats,
    make_call,
    patch_passing_computer,
)


@pytest.fixture
def statuses():
    return []


@pytest.fixture
def workspace(monkeypatch, statuses):
    patch_passing_computer(monkeypatch)
    return Workspace(Preferences(), lambda _motion: None, statuses.append)


def pass_out_hands(workspace, hand_count):
    """Pass out `hand_count` hands, and stop at the last one's score card."""
    for index in range(hand_count):
        if index:
            workspace.computer_game.start_next_hand()
        make_call(workspace, "PASS")
        finish_other_table(workspace)


def test_the_daily_boards_are_pinned():
    boards = [entry.board for entry in Match.from_date(date(2027, 1, 10)).entries]
    assert list(map(format_dotted_deal, boards)) == [
        "N:K62.AK9.K832.753 A3.86.AJ7654.984 QJ754.T32.QT.JT6 T98.QJ754.9.AKQ2",
        "N:.A854.A843.KJ975 983.JT32.K75.Q32 AT4.976.JT92.T84 KQJ7652.KQ.Q6.A6",
        "N:T972.J64.T532.K6 86.KQ9832.K9.QT8 KQJ5.A7.J7.AJ975 A43.T5.AQ864.432",
        "N:J62.Q74.J543.654 AT.KJT62.T2.JT98 Q853.985.AK97.AK K974.A3.Q86.Q732",
    ]
    assert Match.from_date(date(2027, 1, 11)).entries[0].board != boards[0]


@pytest.mark.parametrize("hand_count", [4, 8, 16])
def test_a_match_ends_after_its_last_hand(workspace, hand_count):
    workspace.computer_game.start_match(hand_count)
    assert get_match_heading(workspace) == f"Hand 1 of {hand_count}"
    pass_out_hands(workspace, hand_count - 1)
    assert workspace.scene.play.score_card.match_summary is None
    workspace.computer_game.start_next_hand()
    pass_out_hands(workspace, 1)
    summary = workspace.scene.play.score_card.match_summary
    assert (summary.outcome, summary.headline) == (Outcome.DRAW, "The match is a draw")
    assert len(summary.rows) == hand_count
    workspace.computer_game.start_next_hand()
    assert get_match_heading(workspace) == f"Hand 1 of {hand_count}"
    assert workspace.describe_waiting_game() == ""


def test_a_lost_hand_explains_its_score_and_loses_the_match(workspace):
    workspace.computer_game.start_match(4)
    concede_contract(workspace, "1C")  # down 7, not vulnerable: 350 points, which is 8 IMPs
    finish_other_table(workspace)
    card = workspace.scene.play.score_card
    assert (card.outcome, card.headline) == (Outcome.LOSS, "You lost this hand by 8 IMPs")
    assert card.summary_lines[0] == "The computer played your cards at another table, and did 350 points better."
    workspace.computer_game.start_next_hand()
    assert get_match_heading(workspace) == "Hand 2 of 4\nMatch: you 0, the computer 8"
    pass_out_hands(workspace, 3)
    summary = workspace.scene.play.score_card.match_summary
    assert (summary.outcome, summary.total) == (Outcome.LOSS, "IMPs: you 0, the computer 8")
    assert summary.rows[0] == ("1", "1♣ by South, down 7", "−8")


def test_a_match_is_won_when_the_other_table_does_worse(workspace):
    workspace.computer_game.start_match(4)
    entry = workspace.computer_game.pending_other_table
    contract = Contract(4, Strain.SPADES, Risk.UNDOUBLED, Seat.SOUTH)
    entry.other_table = entry.board.with_game(contract=contract, result=8).game  # −100, which is 3 IMPs
    pass_out_hands(workspace, 4)
    summary = workspace.scene.play.score_card.match_summary
    assert (summary.outcome, summary.total) == (Outcome.WIN, "IMPs: you 3, the computer 0")


def test_a_gap_of_ten_points_is_a_draw(workspace):
    workspace.computer_game.start_match(4)
    entry = workspace.computer_game.pending_other_table
    contract = Contract(2, Strain.CLUBS, Risk.REDOUBLED, Seat.EAST)
    entry.other_table = entry.board.with_game(contract=contract, result=8).game  # −560
    concede_contract(workspace, "5C")  # down 11, which is −550
    card = workspace.scene.play.score_card
    assert (card.outcome, card.summary_lines[-1]) == (Outcome.DRAW, "That gap is too small to count.")


def test_a_second_try_does_not_change_the_match(workspace):
    workspace.computer_game.start_match(4)
    concede_contract(workspace, "1C")
    workspace.computer_game.play_current_board()
    pass_out_hands(workspace, 1)
    assert "Only your first try counts." in workspace.scene.play.score_card.summary_lines
    assert get_match_heading(workspace) == "Hand 1 of 4\nMatch: you 0, the computer 8"


def test_giving_up_a_second_try_returns_the_match_to_the_first(workspace):
    workspace.computer_game.start_match(4)
    concede_contract(workspace, "1C")
    expected_card = workspace.scene.play.score_card
    workspace.computer_game.play_current_board()
    workspace.replay_controller.leave()
    workspace.view_controller.hide(frozenset())
    assert get_visible_seats(workspace) == "NESW"
    workspace.computer_game.resume()
    assert workspace.scene.play.score_card == expected_card


def test_the_match_waits_for_the_other_table(workspace):
    workspace.computer_game.start_match(4)
    pass_out_hands(workspace, 3)
    workspace.computer_game.start_next_hand()
    make_call(workspace, "PASS")
    with pytest.raises(CommandRejectedError, match="other table"):
        workspace.computer_game.start_next_hand()
    run_to_completion(workspace.computer_game.play_other_table(workspace.computer_game.pending_other_table, None))
    assert workspace.scene.play.score_card.match_summary is not None


def test_a_finished_daily_match_is_dealt_again_uncounted(workspace):
    workspace.computer_game.start_daily_match()
    pass_out_hands(workspace, 4)
    workspace.computer_game.start_daily_match()
    concede_contract(workspace, "1C")
    assert get_match_heading(workspace) == "Hand 1 of 4\nMatch: you 0, the computer 0"


def test_another_hand_keeps_the_match(workspace, statuses):
    workspace.computer_game.start_match(8)
    make_call(workspace, "1C")
    line = workspace.replay.line
    workspace.computer_game.resume_or_start_new_hand()
    assert statuses[-1] == "Your match is kept, and Play can resume it"
    assert workspace.describe_waiting_game() == "A match, at hand 1 of 8"
    workspace.computer_game.resume()
    assert workspace.replay.line == line


def test_undo_to_an_earlier_hand_keeps_the_hand_in_progress(workspace):
    workspace.computer_game.start_match(4)
    pass_out_hands(workspace, 1)
    workspace.computer_game.start_next_hand()
    line = workspace.replay.line
    workspace.undo()
    workspace.computer_game.start_new_hand()
    workspace.computer_game.resume()
    assert workspace.replay.line == line


def test_a_hand_that_counts_cannot_be_revealed(workspace):
    workspace.computer_game.start_match(4)
    workspace.replay_controller.leave()
    with pytest.raises(CommandRejectedError, match="counts in your match"):
        workspace.view_controller.hide(frozenset())
    with pytest.raises(CommandRejectedError, match="counts in your match"):
        workspace.view_controller.toggle_hidden(Seat.EAST)
    assert get_visible_seats(workspace) == "S"
