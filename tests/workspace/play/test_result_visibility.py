"""When a lesson's answer and a result may show."""

import pytest

from cardtable.workspace.boards.list_redaction import build_row_viewpoint, get_table_redaction_reason
from tests.games import DOUBLED_AND_DOWN as GAME
from tests.games import build_auction, build_play
from tests.workspace.play.helpers import build_board, create_replay_workspace, create_workspace, parse_seats

NOTE = "Question: What now?\nAnswer: Duck it."
LEAD = build_play(GAME.leader, GAME.trumps, "DQ")
SHORT_RECORDS = {
    "lead problem": {"play": LEAD, "result": None},
    "no play": {"play": None, "result": None},
    "bidding problem": {
        "auction": build_auction(GAME.dealer, "Pass 1C"),
        "play": None,
        "contract": None,
        "result": None,
    },
}


def build_lesson_board(**changes):
    return build_board(GAME, note=NOTE, hidden_seats=parse_seats("NSW"), **changes)


@pytest.mark.parametrize("changes", SHORT_RECORDS.values(), ids=SHORT_RECORDS)
def test_an_incomplete_record_hides_its_answer(changes):
    workspace = create_replay_workspace(build_lesson_board(**changes))
    workspace.replay_controller.go_to_end()
    assert "What now?" in workspace.scene.comments
    assert "Duck" not in workspace.scene.comments
    workspace.view_controller.hide(frozenset())
    assert "Answer: Duck it." in workspace.scene.comments


def test_a_claim_reveals_the_result_on_the_table_and_in_the_list():
    workspace = create_replay_workspace(build_lesson_board(play=LEAD))
    workspace.replay_controller.go_to(14)
    assert get_table_redaction_reason(workspace.viewpoint) == "Results are held back while a hand is hidden."
    assert build_row_viewpoint(workspace, workspace.board, None).game.result is None
    workspace.replay_controller.step(1)
    assert workspace.scene.comments == "The rest is claimed. Down 1, 9 tricks. EW 200.\nWhat now?\nAnswer: Duck it."
    assert get_table_redaction_reason(workspace.viewpoint) == ""
    assert build_row_viewpoint(workspace, workspace.board, None).game.result == 9


def test_the_table_hides_the_result_while_a_hand_is_hidden():
    assert create_workspace(build_board(GAME, hidden_seats=parse_seats("EW"))).scene.outcome == ("4♠X by North", "")
    assert create_workspace(build_board(GAME)).scene.outcome == ("4♠X by North", "Down 1, 9 tricks")


def test_a_stated_contract_does_not_answer_a_bidding_problem():
    workspace = create_workspace(
        build_lesson_board(auction=build_auction(GAME.dealer, "Pass 1C"), play=None, result=None)
    )
    assert workspace.scene.outcome == ("", "")
    workspace.replay_controller.enter()
    workspace.replay_controller.go_to_end()
    assert (workspace.scene.outcome, workspace.scene.play.turn_text) == (("", ""), "West to call")


def test_a_question_comment_hides_its_inline_answer():
    first_call, *other_calls = GAME.auction.calls
    auction = GAME.auction._replace(calls=(first_call._replace(comment="Question: Open? answer: 1♣."), *other_calls))
    workspace = create_replay_workspace(build_board(GAME, auction=auction, hidden_seats=parse_seats("NEW")))
    workspace.replay_controller.step(1)
    assert workspace.scene.comments == "Open?"


def test_comments_that_a_kept_line_replaces_go_after_the_answer():
    play = LEAD._replace(cards=(LEAD.cards[0]._replace(comment="North has the ♦K."),))
    workspace = create_replay_workspace(build_board(GAME, note="Question: What now?", play=play))
    workspace.replay_controller.go_to(14)
    workspace.replay_controller.play(GAME.hands[GAME.leader][0])
    workspace.replay_controller.save_line()
    assert workspace.board.game.note == "Question: What now?\nAnswer: North has the ♦K."


def test_an_undealt_deck_that_is_spread_has_no_hands():
    workspace = create_workspace(build_board(GAME))
    workspace.table.shuffle("any")
    workspace.view_controller.set_spread(True)
    assert (len(workspace.scene.deck), workspace.scene.hands_text) == (52, "")
