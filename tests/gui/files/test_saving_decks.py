"""A deck that is saved opens again in the same order, with the same dealer."""

import pytest
from PySide6.QtTest import QTest

from cardtable.model.seats import Seat
from tests.gui.app_driver import read_numbered_deals
from tests.samples import DECK, DECK_DEAL, read_boards


def read_decks(path):
    return [(board.deck, board.dealer) for board in read_boards(path.read_bytes())[0]]


def get_deck_and_dealer(driver):
    return driver.workspace.board.deck, driver.workspace.board.dealer


def save_deck_order(driver, name="deck.txt"):
    driver.press_keys("Ctrl+S")
    driver.click_dialog_button("Keep the Order")
    return driver.choose_file(name)


@pytest.mark.parametrize("rules", ["Bridge", "Five"])
def test_a_shuffled_deck_reopens_in_its_order(launch_app, rules):
    driver = launch_app()
    driver.select_option(driver.app.toolbar.rules_combo, rules)
    driver.select_option(driver.app.toolbar.dealer_combo, "West")
    driver.press_keys("Ctrl+R")
    deck = driver.workspace.board.deck
    path = save_deck_order(driver, "mine")
    assert driver.title == "mine.txt"
    driver.select_option(driver.app.toolbar.dealer_combo, "East")
    second_driver = launch_app(path.with_suffix(".txt"))
    second_driver.wait_until_idle()
    assert get_deck_and_dealer(second_driver) == (deck, Seat.WEST)


def test_a_saved_deck_is_still_dealt_afresh_by_other_rules(driver):
    driver.paste(DECK)
    save_deck_order(driver)
    driver.select_option(driver.app.toolbar.rules_combo, "Five")
    assert [len(hand) for hand in driver.workspace.board.get_hands(driver.workspace.rules)] == [5] * 4


def test_an_opened_file_is_left_alone_and_the_new_one_is_saved_without_a_question(driver):
    source_path = driver.open_text_as_file(DECK * 3, "given.txt")
    driver.press_keys("Del")
    path = save_deck_order(driver)
    assert driver.title == "deck.txt"
    driver.press_keys("Del", "Ctrl+S")
    assert driver.dialogs == []
    assert read_decks(path) == read_decks(source_path)[:1]
    assert source_path.read_text() == DECK * 3


def test_the_next_shuffle_can_join_the_saved_deck(driver):
    first = get_deck_and_dealer(driver)
    path = save_deck_order(driver)
    driver.press_keys("Ctrl+R")
    second = get_deck_and_dealer(driver)
    driver.press_keys("Ctrl+S")
    driver.click_dialog_button("Add to the Set")
    assert read_decks(path) == [first, second]


def test_a_note_is_not_lost_to_a_file_of_decks(driver):
    driver.paste(DECK)
    path = save_deck_order(driver)
    driver.press_keys("Ctrl+I")
    driver.type_text("Duck twice")
    driver.press_keys("Ctrl+S")
    driver.click_dialog_button("Choose a Name")
    assert "Duck twice" in driver.choose_file("noted.pbn").read_text()
    assert "Duck" not in path.read_text()


def test_a_name_that_ends_in_pbn_gets_pbn(driver):
    driver.paste(DECK)
    path = save_deck_order(driver, "deck.pbn")
    assert read_numbered_deals(path) == [(1, DECK_DEAL)]


def test_an_unfinished_deck_is_not_saved_as_the_one_before_it(driver):
    editor = driver.panel.deck_panel.editor
    driver.focus(editor)
    editor.selectAll()
    QTest.keyClicks(editor, "SA SK")
    driver.press_keys("Ctrl+S")
    assert driver.dialogs == []
    assert driver.status_text.startswith("Not saved.")
