"""A game in the real window. The computer's seats follow a fixed game, in which North plays 4♠X and goes one down."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from cardtable.model.cards import CARD_BY_CODE
from cardtable.model.seats import Seat
from tests.games import DOUBLED_AND_DOWN as GAME
from tests.games import NO_TRUMPS_WITH_AN_OVERTRICK as OTHER_GAME
from tests.gui.app_driver import get_visible_text
from tests.samples import export_to_bytes, needs_solver, read_boards
from tests.workspace.play.helpers import CALLS, CARDS, build_board, patch_computer_player


def wait_for_user_turn(driver):
    def is_ready():
        play = driver.table.scene.play
        return bool(play.call_options or play.legal_cards or play.score_card)

    driver.qtbot.waitUntil(is_ready, timeout=60_000)


def play_hinted_moves(driver, end_step):
    wait_for_user_turn(driver)
    while driver.workspace.replay.step < end_step:
        driver.press_keys("Ctrl+H", "Return")
        wait_for_user_turn(driver)


def list_visible_toolbar_buttons(driver):
    return [get_visible_text(button) for button in driver.app.play_toolbar.buttons.values() if button.isVisible()]


@pytest.fixture
def game_driver(driver, monkeypatch):
    patch_computer_player(monkeypatch)
    driver.set_speed("none")
    driver.open_text_as_file(export_to_bytes([build_board(GAME), build_board(OTHER_GAME)], "pbn").decode())
    driver.start_play("Bid and Play")
    return driver


def test_a_new_hand_needs_no_dialog_and_is_never_an_unsaved_change(driver):
    driver.press_keys("Ctrl+Shift+L")
    assert driver.animator.is_dealing
    driver.press_keys("Esc")
    assert (driver.dialogs, len(driver.face_up_cards)) == ([], 13)
    assert list_visible_toolbar_buttons(driver) == ["Hint", "Take Back", "Claim", "Last Trick", "Leave"]
    assert not driver.app.play_toolbar.slider.isVisible()
    driver.press_keys("Ctrl+Q")
    assert driver.window.isHidden()


@needs_solver
def test_a_whole_hand_by_hint_and_enter(game_driver):
    driver = game_driver
    play_hinted_moves(driver, end_step=len(CALLS) + 52)
    assert driver.workspace.replay.line.cards == tuple(CARDS)
    driver.qtbot.waitUntil(lambda: driver.table.scene.play.score_card.outcome is not None)
    scene = driver.table.scene
    assert scene.play.score_card.rows[1] == ("Other table", "4♠X by North, made", "+790")
    driver.press_keys("Return", "Ctrl+C")
    assert driver.table.scene == scene
    assert list(map(set, read_boards(driver.clipboard_text.encode())[0][0].fixed_hands)) == list(map(set, GAME.hands))
    assert driver.title == "deals.pbn"
    driver.table.action_requested.emit("next hand")
    assert set(driver.face_up_cards) == set(OTHER_GAME.hands[Seat.SOUTH])


def test_the_vertical_arrows_select_in_a_column_of_dummy(game_driver):
    play_hinted_moves(game_driver, end_step=len(CALLS) + 1)
    game_driver.press_keys("Down", "Down", "Down", "Up", "Return")
    assert game_driver.workspace.replay.line.cards[1] is CARD_BY_CODE["D7"]


@pytest.mark.parametrize("keys", ["Ctrl+0", "Ctrl+2", "Ctrl+6", "Ctrl+K", "Ctrl+Shift+C", "Ctrl+U", "Ctrl+Shift+T"])
def test_no_key_shows_a_hidden_hand(game_driver, keys):
    game_driver.press_keys(keys)
    assert set(game_driver.face_up_cards) == set(GAME.hands[Seat.SOUTH])
    assert (game_driver.dialogs, QApplication.clipboard().text(), game_driver.workspace.replay.is_game) == (
        [],
        "",
        True,
    )


def test_the_previews_show_no_board_of_the_set(game_driver):
    game_driver.press_keys("Ctrl+E")
    assert game_driver.dialog.preview.toPlainText() == ""
    game_driver.click_dialog_button("Cancel")
    game_driver.press_keys("Ctrl+P")
    assert not game_driver.dialog.preview.boards


def test_backspace_takes_back_and_showing_the_last_trick_pauses_the_computer(game_driver):
    driver = game_driver
    play_hinted_moves(driver, end_step=len(CALLS) + 6)
    driver.press_keys("Backspace")
    assert driver.workspace.replay.played_card_count == 4
    with driver.without_waiting():
        driver.table.card_selected.emit(CARDS[4])
        driver.press_keys("L")
    driver.qtbot.wait(60)
    assert (driver.table.scene.play.is_last_trick_visible, driver.workspace.replay.played_card_count) == (True, 5)
    driver.press_keys("L")
    wait_for_user_turn(driver)
    assert driver.workspace.replay.played_card_count == 6


def test_the_arrows_choose_among_the_legal_cards(game_driver):
    play_hinted_moves(game_driver, end_step=len(CALLS) + 1)
    game_driver.press_keys("Right", "Right", "Left", "Return")
    assert game_driver.workspace.replay.line.cards[1].code == "DA"


def test_conceding_the_rest_ends_the_hand(game_driver):
    play_hinted_moves(game_driver, end_step=len(CALLS) + 4)
    game_driver.click(game_driver.app.play_toolbar.buttons["claim"])
    assert game_driver.dialog.intValue() == 12
    game_driver.dialog.setIntValue(0)
    game_driver.click_dialog_button("Claim")
    assert game_driver.table.scene.play.score_card.rows[0] == ("You", "4♠X by North, down 9", "−2600")


def test_opening_a_file_ends_the_game_and_shows_the_file(game_driver):
    game_driver.open_text_as_file(export_to_bytes([build_board(OTHER_GAME)] * 2, "pbn").decode(), "other.pbn")
    assert game_driver.workspace.replay is None
    assert len(game_driver.face_up_cards) == 52


@pytest.fixture
def new_hand_driver(driver):
    driver.set_speed("none")
    driver.press_keys("Ctrl+Shift+L")
    wait_for_user_turn(driver)
    return driver


def save_hand(driver):
    driver.press_keys("Ctrl+S")
    return driver.choose_file("hand.pbn").read_bytes()


def export_hand(driver):
    return driver.export("PBN", "hand.pbn").read_bytes()


def copy_hand_from_export(driver):
    driver.copy_as("PBN")
    return driver.clipboard_text.encode()


@pytest.mark.parametrize("write", [save_hand, export_hand, copy_hand_from_export])
def test_a_hand_that_is_written_in_mid_game_is_whole_and_the_game_goes_on_face_down(new_hand_driver, write):
    driver = new_hand_driver
    hands, scene = driver.workspace.board.fixed_hands, driver.table.scene
    (board,), _ = read_boards(write(driver))
    assert list(map(set, board.fixed_hands)) == list(map(set, hands))
    assert driver.table.scene == scene
    assert driver.dialogs == []


def test_printing_in_mid_game_leaves_the_game_as_it_is(new_hand_driver):
    scene = new_hand_driver.table.scene
    new_hand_driver.press_keys("Ctrl+P")
    new_hand_driver.click_dialog_button("Save PDF")
    assert new_hand_driver.choose_file("hand.pdf").read_bytes().startswith(b"%PDF")
    assert new_hand_driver.table.scene == scene


def test_the_wait_message_is_cleared_on_the_users_turn(game_driver):
    wait_for_user_turn(game_driver)
    with game_driver.without_waiting():
        game_driver.press_keys("P", "Return", "Ctrl+H")
        assert game_driver.notice_text == "Wait for your turn"
    wait_for_user_turn(game_driver)
    assert game_driver.notice_text == ""


def test_a_revoke_is_explained_at_the_hand_until_the_next_move(game_driver):
    driver = game_driver
    play_hinted_moves(driver, end_step=len(CALLS) + 1)  # East has led the ♦Q
    driver.qtbot.mouseClick(driver.table, Qt.MouseButton.LeftButton, pos=driver.get_card_point(CARD_BY_CODE["HA"]))
    assert driver.notice_text == "You must follow suit: play a diamond"
    assert driver.status_text == ""
    driver.window.resize(760, 480)
    driver.qtbot.waitUntil(lambda: driver.table.width() <= 760)
    x, y = driver.animator.table_painter.layout.label_rects[Seat.SOUTH].centre
    assert driver.table.move_notice.geometry().contains(int(x), int(y))
    assert driver.table.rect().contains(driver.table.move_notice.geometry())
    driver.press_keys("Ctrl+H", "Return")
    assert driver.notice_text == ""


def test_the_turn_and_the_goal_are_announced(game_driver, monkeypatch):
    announcements = []
    monkeypatch.setattr("cardtable.gui.table.view.post_announcement", lambda _widget, text: announcements.append(text))
    play_hinted_moves(game_driver, end_step=len(CALLS) + 1)
    assert announcements[-1] == (
        "Trick 1: East queen of diamonds. Your turn, from your hand. Spades are trumps. You need 10 tricks to make it."
    )
