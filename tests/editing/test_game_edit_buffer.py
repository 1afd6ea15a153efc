import pytest

from cardtable.editing import annotations, edits
from cardtable.editing.edits import DataCategory, DroppedItem
from cardtable.editing.game_edit_buffer import GameEditBuffer
from cardtable.editing.typed_calls import apply_typed_calls
from cardtable.formats import board_tags
from cardtable.model.board import Board
from cardtable.model.calls import Contract, Risk, Strain
from cardtable.model.cards import NEW_DECK
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import Seat
from tests.samples import DEAL, PLAYED_PBN, read_single_board

DEAL_ONLY_PBN = f'[Dealer "N"]\n[Deal "{DEAL}"]\n'
COMMENTED = PLAYED_PBN.replace("X AP", "X {Too bold} AP").replace("DQ D4", "DQ {Top} D4")
ENDING = '[Deal "N:A... K... Q... J..."]\n[Declarer "N"]\n[Contract "NT"]\n[Play "E"]\nSK SQ SJ SA\n'
INVALID_GAMES = [
    PLAYED_PBN.replace("Pass 2S", "Pass 1C"),
    PLAYED_PBN.replace("S6 S2", "SA S2"),
    PLAYED_PBN.replace('"2SX"', '"4H"'),
    PLAYED_PBN.replace('[Result "7"]', '[Result "many"]'),
]


def build_edit_buffer(text, undo_count=0, calls=""):
    edit_buffer = GameEditBuffer.from_board(read_single_board(text.encode()), BRIDGE)
    for _ in range(undo_count):
        edit_buffer = edit_buffer.without_last_call()
    result = apply_typed_calls(edit_buffer, calls)
    assert result.error_message == ""
    return result.edit_buffer


@pytest.mark.parametrize("text", [DEAL_ONLY_PBN, f'[Deal "{DEAL}"]\n', COMMENTED, ENDING, *INVALID_GAMES])
def test_an_unmodified_buffer_changes_nothing(text):
    edit_buffer = build_edit_buffer(text)
    assert edit_buffer.build_edit() == (edit_buffer.board, ())


def test_the_contract_follows_from_the_calls():
    game = build_edit_buffer(DEAL_ONLY_PBN, calls="1n pass 2♣! X 2H p 4h ap").with_result(11).build_edit().board.game
    assert (game.contract, game.result) == (Contract(4, Strain.HEARTS, declarer=Seat.NORTH), 11)
    assert [annotated_call.is_alerted for annotated_call in game.auction.calls[:4]] == [False, False, True, False]


@pytest.mark.parametrize(
    ("text", "expected_remainder", "expected_message"),
    [
        ("1s 1c p", "1c p", '"1c" was not taken: it has East bid 1♣, which is not higher than 1♠.'),
        ("1s 8c", "8c", '"8c" is not a call. Type calls such as 1n, 2c, p, x, xx or ap.'),
    ],
)
def test_typing_stops_at_a_bad_call(text, expected_remainder, expected_message):
    result = apply_typed_calls(build_edit_buffer(DEAL_ONLY_PBN), text)
    assert (len(result.edit_buffer.auction.calls), result.remaining_text, result.error_message) == (
        1,
        expected_remainder,
        expected_message,
    )


def test_calls_undone_and_made_again_lose_nothing():
    edit_buffer = build_edit_buffer(COMMENTED, 8, "1d 1s p 2s x ap")
    assert edit_buffer.build_edit() == (edit_buffer.board, ())


def test_the_same_strain_and_declarer_keep_the_play():
    board, dropped = build_edit_buffer(PLAYED_PBN, 5, "4s ap").build_edit()
    assert (board.game.contract.code, len(board.game.play.cards), board.game.result) == ("4S", 9, 7)
    assert dropped == (edits.OWN_SCORE,)
    assert board_tags.get_tag_value(board, "Score") == ""


@pytest.mark.parametrize("calls", ["1d 1h ap", "1d p p 1s ap", "1d", "ap", ""])
def test_another_contract_drops_the_play_and_keeps_its_comments(calls):
    edit_buffer = build_edit_buffer(COMMENTED, 8, calls)
    game = edit_buffer.build_edit().board.game
    assert (game.play, game.result, game.note) == (None, None, "Lead a trump\nToo bold\nTop")
    assert set(edit_buffer.build_edit().dropped_items) == {
        edits.PLAY,
        edits.RESULT,
        edits.OWN_SCORE,
        DroppedItem(DataCategory.EXPLANATION, "1♠"),
    }


def test_a_stated_contract_lasts_until_it_is_outbid():
    pbn_text = DEAL_ONLY_PBN + '[Contract "2S"]\n[Declarer "E"]\n[Result "8"]\n'
    assert build_edit_buffer(pbn_text, calls="1d 2s").build_edit().dropped_items == ()
    assert build_edit_buffer(pbn_text, calls="1d 2n").build_edit().dropped_items == (
        edits.RESULT,
        DroppedItem(DataCategory.CONTRACT),
    )


def test_the_play_limits_the_result():
    assert build_edit_buffer(PLAYED_PBN).possible_results == range(1, 13)  # each side has one trick
    assert build_edit_buffer(ENDING).with_result(0).result == 1


def test_a_deck_keeps_its_hands_when_it_gets_a_game():
    deck = Board(NEW_DECK)
    contract = Contract(3, Strain.CLUBS, Risk.DOUBLED, Seat.NORTH)
    board = GameEditBuffer.from_board(deck, BRIDGE).with_contract(contract).build_edit().board
    assert (board.fixed_hands, board.game.contract) == (deck.get_hands(BRIDGE), contract)


def test_correcting_an_invalid_auction_keeps_the_play():
    board, dropped = build_edit_buffer(INVALID_GAMES[0], calls="2s x ap").build_edit()
    assert (board.game.diagnostics, len(board.game.play.cards), dropped) == (
        (),
        9,
        (DroppedItem(DataCategory.FAULTY_AUCTION),),
    )


def build_buffer_with_question(step):
    board = annotations.with_question(read_single_board(PLAYED_PBN), step, "What now?", BRIDGE).board
    return GameEditBuffer.from_board(annotations.with_answer(board, step, "Be bold.", BRIDGE).board, BRIDGE)


@pytest.mark.parametrize(("step", "calls"), [(0, "1c"), (0, "1c ap"), (3, ""), (3, "3s"), (3, "4s ap"), (3, "4h ap")])
def test_a_question_and_its_answer_stay_when_their_call_is_corrected(step, calls):
    game = (
        apply_typed_calls(build_buffer_with_question(step).truncate_calls(step), calls)
        .edit_buffer.build_edit()
        .board.game
    )
    assert annotations.get_annotations(game, step)[:2] == ("What now?", "Be bold.")
    assert annotations.get_annotations(game, None)[:2] == ("", "Lead a trump")


def test_a_question_about_the_lead_follows_the_lead_to_the_end_of_a_longer_auction():
    game = (
        apply_typed_calls(build_buffer_with_question(8).truncate_calls(5), "3s p 4s ap")
        .edit_buffer.build_edit()
        .board.game
    )
    assert annotations.get_annotations(game, 11)[:2] == ("What now?", "Be bold.")
    assert game.note == "Lead a trump"


@pytest.mark.parametrize("step", [3, 8, 12])
def test_a_question_whose_step_is_removed_moves_to_the_note_as_plain_text(step):
    game = build_buffer_with_question(step).truncate_calls(1).build_edit().board.game
    assert game.note == "Lead a trump\nWhat now?\nAnswer: Be bold."


@pytest.mark.parametrize("calls", ["", "7s", "7s ap"])
@pytest.mark.parametrize("step", [0, 1, 4, 7, 8, 9, 17])
def test_no_truncation_loses_or_repeats_a_question_or_an_answer(step, calls):
    for count in range(8):
        game = (
            apply_typed_calls(build_buffer_with_question(step).truncate_calls(count), calls)
            .edit_buffer.build_edit()
            .board.game
        )
        text = " ".join([game.note, *(move.comment for move in game.moves)])
        assert [text.count(words) for words in ("What now?", "Be bold.", "Lead a trump")] == [1, 1, 1], count
