"""Save keeps the calls and cards of a game, a practice or a tried line, and shows no hidden card."""

import pytest

from cardtable.model.seats import Seat
from tests.games import DOUBLED_AND_DOWN as GAME
from tests.games import NO_TRUMPS_WITH_AN_OVERTRICK as OTHER_GAME
from tests.gui.play.test_game import play_hinted_moves
from tests.samples import export_to_bytes, read_boards
from tests.workspace.play.helpers import CALLS, CARDS, build_board, patch_computer_player


def read_file(path):
    boards, problems = read_boards(path.read_bytes())
    assert problems == []
    return boards


def list_moves(board):
    game = board.game
    calls = [called.call for called in game.auction.calls] if game.auction else []
    return calls + ([played.card for played in game.play.cards] if game.play else [])


@pytest.fixture
def set_path(driver, monkeypatch):
    patch_computer_player(monkeypatch)
    driver.set_speed("none")
    return driver.open_text_as_file(
        export_to_bytes([build_board(GAME), build_board(OTHER_GAME)._replace(number=2)], "pbn").decode()
    )


def play_other_card(driver):
    """Play a legal card that differs from the recorded one, and return it."""
    replay = driver.workspace.replay
    position = replay.position
    card = next(card for card in position.hands[position.next_player] if card is not CARDS[replay.played_card_count])
    driver.workspace.replay_controller.play(card)
    return card


def test_saving_a_new_hand_twice_updates_one_board(driver):
    driver.set_speed("none")
    driver.workspace.computer_game.start_new_hand("save")
    play_hinted_moves(driver, end_step=1)
    driver.press_keys("Ctrl+S")
    path = driver.choose_file("hand.pbn")
    play_hinted_moves(driver, end_step=driver.workspace.replay.step + 1)
    driver.press_keys("Ctrl+S")
    (board,) = read_file(path)
    assert list_moves(board) == list_moves(driver.workspace.replay.line.as_board)
    assert driver.dialogs == []


def test_a_saved_game_reopens_with_the_other_hands_hidden(driver, launch_app):
    driver.set_speed("none")
    driver.workspace.computer_game.start_new_hand("save")
    play_hinted_moves(driver, end_step=1)
    driver.press_keys("Esc", "Ctrl+S")
    reopened = launch_app()
    reopened.drop_files(driver.choose_file("hand.pbn"))
    assert reopened.workspace.hidden == {Seat.NORTH, Seat.EAST, Seat.WEST}


def test_a_game_on_a_recorded_board_is_appended_and_shows_no_more_cards(driver, set_path):
    original_moves = list(map(list_moves, read_file(set_path)))
    driver.start_play("Bid and Play")
    play_hinted_moves(driver, end_step=len(CALLS) + 5)
    step, faces = driver.workspace.replay.step, driver.face_up_cards
    driver.press_keys("Ctrl+S")
    driver.click_dialog_button("Add to the Set")
    assert list(map(list_moves, read_file(set_path))) == [*original_moves, (CALLS + CARDS)[:step]]
    assert driver.face_up_cards == faces
    assert driver.workspace.replay.is_unfinished_game


def test_a_finished_game_replaces_its_partial_copy(driver, set_path):
    driver.start_play("Bid and Play")
    play_hinted_moves(driver, end_step=len(CALLS))
    driver.press_keys("Ctrl+S")
    driver.click_dialog_button("Add to the Set")
    play_hinted_moves(driver, end_step=len(CALLS) + 52)
    driver.workspace.computer_game.add_to_set()
    driver.press_keys("Ctrl+S")
    assert list(map(list_moves, read_file(set_path)[2:])) == [CALLS + CARDS]


def test_a_game_on_an_earlier_board_is_saved(driver, set_path):
    driver.start_play("Bid and Play")
    play_hinted_moves(driver, end_step=len(CALLS))
    step = driver.workspace.replay.step
    driver.press_keys("PgDown", "Ctrl+S")
    driver.click_dialog_button("Add to the Set")
    assert list_moves(read_file(set_path)[2]) == (CALLS + CARDS)[:step]


@pytest.mark.parametrize("is_practice", [False, True])
def test_a_tried_line_is_saved_to_its_own_file(driver, set_path, is_practice):
    original = set_path.read_bytes()
    driver.press_keys("Ctrl+L", "Down")
    if is_practice:
        driver.workspace.replay_controller.start_practice(1)
    with driver.without_waiting():
        card = play_other_card(driver)
        driver.press_keys("Ctrl+S")
    driver.click_dialog_button("Save As")
    (board,) = read_file(driver.choose_file("line.pbn"))
    assert list_moves(board)[: len(CALLS) + 1] == [*CALLS, card]
    assert set_path.read_bytes() == original


def test_the_set_can_be_saved_without_the_tried_line(driver, set_path):
    driver.press_keys("Ctrl+L", "Down")
    play_other_card(driver)
    driver.press_keys("Ctrl+S")
    driver.click_dialog_button("Save Without It")
    assert len(read_file(set_path)) == 2


def test_a_pasted_game_is_saved_with_its_tried_line(driver):
    driver.paste(export_to_bytes([build_board(GAME)], "pbn").decode())
    driver.press_keys("Ctrl+L", "Down")
    card = play_other_card(driver)
    driver.press_keys("Ctrl+S")
    assert list(map(list_moves, read_file(driver.choose_file("line.pbn")))) == [CALLS + CARDS, [*CALLS, card]]


def test_a_finished_new_hand_is_saved_after_leaving_play(driver, set_path, monkeypatch):
    monkeypatch.setattr("cardtable.workspace.play.match.deal_hands", lambda *_: GAME.hands)
    monkeypatch.setattr("cardtable.workspace.play.match.get_board_dealer", lambda _: GAME.dealer)
    driver.workspace.sets.delete()  # board 1 records this very game
    driver.press_keys("Ctrl+Shift+L")
    play_hinted_moves(driver, end_step=len(CALLS) + 52)
    driver.press_keys("Esc", "Ctrl+S")
    driver.click_dialog_button("Add to the Set")
    assert list(map(list_moves, read_file(set_path)[1:])) == [CALLS + CARDS]


def test_export_of_a_new_hand_has_the_game_so_far(driver):
    driver.set_speed("none")
    driver.workspace.computer_game.start_new_hand("save")
    play_hinted_moves(driver, end_step=1)
    (board,) = read_file(driver.export("PBN", "hand.pbn"))
    assert board.game.call_count == driver.workspace.replay.step


def test_quit_offers_to_save_the_moves_made_since_the_last_save(driver, set_path):
    driver.start_play("Bid and Play")
    play_hinted_moves(driver, end_step=len(CALLS))
    driver.press_keys("Ctrl+S")
    driver.click_dialog_button("Add to the Set")
    play_hinted_moves(driver, end_step=len(CALLS) + 9)
    step = driver.workspace.replay.step
    driver.press_keys("Ctrl+Q")
    driver.click_dialog_button("Save")
    assert list_moves(read_file(set_path)[2]) == (CALLS + CARDS)[:step]
