"""MiniBridge and How to Play in the real window."""

from cardtable.model.calls import CALL_BY_NAME
from cardtable.model.seats import Seat
from tests.gui.play.test_game import wait_for_user_turn
from tests.samples import needs_solver
from tests.workspace.play.test_minibridge import SPADE_GAME


def list_visible_labels(bidding_box):
    return [button.text() for button in bidding_box.buttons.values() if button.isVisible()]


def start_tagged_board(driver):
    driver.set_speed("none")
    driver.open_text_as_file(f'[Board "2"]\n[Vulnerable "NS"]\n[Variant "MiniBridge"]\n[Deal "S:{SPADE_GAME}"]\n')
    driver.start_play("Bid and Play")
    return driver.table.game_controls.bidding_box


def test_click_chooses_contract(driver):
    bidding_box = start_tagged_board(driver)
    assert len(list_visible_labels(bidding_box)) == 10
    assert len(driver.face_up_cards) == 26
    driver.click(next(button for button in bidding_box.buttons.values() if button.text() == "♦  11 tricks"))
    game = driver.workspace.viewpoint.game
    assert (game.contract.code, game.declarer) == ("5D", Seat.SOUTH)
    assert not driver.workspace.viewpoint.board.vulnerable.is_vulnerable(Seat.SOUTH)


def test_arrow_keys_choose_contract(driver):
    start_tagged_board(driver)
    driver.press_keys("Up", "Up", "Right", "Return")
    assert driver.workspace.viewpoint.game.contract.code == "5D"


def test_bridge_hand_restores_bidding_box(driver):
    bidding_box = start_tagged_board(driver)
    driver.workspace.computer_game.start_new_hand("1")
    wait_for_user_turn(driver)
    assert bidding_box.buttons[CALL_BY_NAME["5C"]].text() == "5♣"
    assert bidding_box.auto_bid_button.isVisible()


def test_go_on_during_deal_skips_no_page(driver):
    driver.trigger_menu("Help > How to Play")
    assert driver.animator.is_dealing
    driver.click(driver.table.game_controls.lesson_button)
    assert not driver.animator.is_dealing
    assert "North is your partner" in driver.table.scene.comments


def test_resume_before_the_lead_animates_no_deal(driver):
    driver.trigger_menu("Help > How to Play")
    driver.animator.finish()
    driver.press_keys(*["Return"] * 7)
    driver.workspace.table.shuffle()
    driver.workspace.computer_game.resume()
    assert driver.workspace.viewpoint.game.contract.code == "4S"
    assert not driver.animator.is_dealing


@needs_solver
def test_enter_alone_completes_tutorial_and_next_hand_is_minibridge(driver):
    driver.set_speed("none")
    driver.trigger_menu("Help > How to Play")
    driver.press_keys(*["Return"] * 8)
    for _card_index in range(26):
        wait_for_user_turn(driver)
        driver.press_keys("Return")
    wait_for_user_turn(driver)
    assert driver.table.scene.play.score_card.headline == "You made your game"
    driver.click(driver.table.game_controls.score_card.buttons["next hand"])
    assert driver.table.scene.event == "MiniBridge"
